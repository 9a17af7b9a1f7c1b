import path from 'node:path';
import { assetPath } from '../../paths';
import { insidePath } from '../../sandbox/engines/python-files';
import type { Confined, Isolation } from '../../sandbox/types';
import type { MirroredPlace } from '../common/projects/modules';
import { startingIn, type WorkingFolder } from '../common/harness/observing';
import { programMessage, targetOf } from '../common/harness/protocol';
import type { BuildSource, Host, Toolchain } from '../common/building/runtime';
import { Spare } from '../common/building/spare';
import { canFork, environmentOf as variablesOf } from '../common/harness/whole-program';
import {
  editableFolders,
  environmentFacts,
  installedPython,
  isOutdated,
  type PythonFacts,
} from './environments';
import { importPath, moduleNameOf } from './modules';

type Whereabouts = Pick<BuildSource, 'project' | 'observing'> & { folder?: WorkingFolder };

interface Interpreter extends Pick<Toolchain, 'about' | 'isolation' | 'slowdown'> {
  start: (memoryMb: number, where?: Whereabouts) => Promise<Confined> | Confined;
}

/** As harness/main.py sets it. A thread's stack counts as data. */
const stackMb = 512;
const folder = assetPath('languages', 'python', 'harness');
const script = path.join(folder, 'main.py');
const proofs = {
  function: 'class Solution:\n    def twice(self, n: int) -> int:\n        return 2 * n',
  stdin: 'print(2 * int(input()))',
};

export async function openPython(host: Host): Promise<Toolchain> {
  const { sandbox, executable } = host;
  const embedded = (): Toolchain => toolchainOf(embeddedInterpreter(host), host);
  // The engine's isolation is better than none, unless the user has chosen their own Python.
  const prefersEngine = sandbox.native?.name === 'none' && sandbox.engines.name !== 'none' && !executable;
  const isolation = prefersEngine ? undefined : sandbox.native;
  if (!isolation) return embedded();
  const native = (python: PythonFacts): Toolchain =>
    toolchainOf(installedInterpreter(host, python, isolation), host);
  if (executable) return native(await installedPython(host));
  const installed = await installedPython(host).catch(() => undefined);
  if (!installed) return embedded();
  if (!isOutdated(installed)) return { ...native(installed), fallback: embedded };

  // A project's own environment is still run by its own Python, whose packages the engine may be unable to load.
  const [engine, own] = [embedded(), native(installed)];
  return {
    ...engine,
    build: (source, signal) => (environmentAt(source.project) ? own : engine).build(source, signal),
  };
}

function toolchainOf({ start, ...facts }: Interpreter, { closing }: Host): Toolchain {
  const spare = new Spare(start, closing);
  const forks = canFork && !facts.about.embedded;
  return {
    ...facts,
    proofs,
    warm: (memoryMb) => spare.warm(memoryMb),
    close: () => spare.close(),
    build: ({ code, mode, entries, nodeClasses, conventions, memoryMb, whole, project, observing }) =>
      Promise.resolve({
        greetsAlways: true,
        hidesFiles: facts.about.embedded,
        forks: forks && mode === 'stdin',
        async start(folder) {
          const child = await (project || folder
            ? start(memoryMb, { project, folder, observing })
            : spare.take(memoryMb));
          child.stdin.write(
            programMessage({
              code,
              mode,
              entries: entries.map(targetOf),
              nodeClasses,
              observing,
              standalone: conventions.standalone,
              implicitImports: conventions.implicitImports,
              project: project && placeIn(project, code, facts.about.embedded),
              whole: whole && {
                ...whole,
                forks,
                env: variablesOf(whole),
                args: folder?.args,
                folder: folder?.args && facts.about.embedded ? insidePath(folder.path) : undefined,
              },
            }),
          );
          return child;
        },
      }),
  };
}

function placeIn(project: MirroredPlace, code: string, isEmbedded = false): object {
  const { snapshot } = project;
  const home = project.path;
  const editable = editableFolders({ libraries: librariesOf(project) }, snapshot.project.root);
  const roots = [...importPath(home, snapshot), ...editable].map((it) => path.join(project.folder, it));
  const [folder, file, ...paths] = [project.folder, project.file, ...roots].map((it) =>
    isEmbedded ? insidePath(it) : it,
  );
  return { folder, file, paths, name: moduleNameOf(home, code, snapshot) };
}

function environmentAt(project: MirroredPlace | undefined): PythonFacts | undefined {
  return project && environmentFacts(project.snapshot.project, project.path);
}

function librariesOf(project: MirroredPlace | undefined): string[] {
  return environmentAt(project)?.libraries ?? [];
}

function embeddedInterpreter({ sandbox }: Host): Interpreter {
  return {
    about: { version: 'Pyodide', embedded: true },
    isolation: sandbox.engines,
    slowdown: 3,
    start: (memoryMb, { project, folder: working } = {}) =>
      sandbox.startEngine({
        // A staged folder is mounted, where any other file stays in the engine's memory.
        output: working?.args && working.path,
        engine: 'python',
        script,
        args: librariesOf(project).map(insidePath),
        readable: [
          folder,
          ...(working?.args ? [working.path] : []),
          ...(project ? [project.folder, ...librariesOf(project)] : []),
        ],
        limits: { memoryMb: memoryMb + 256 },
      }),
  };
}

function installedInterpreter({ sandbox }: Host, installed: PythonFacts, isolation: Isolation): Interpreter {
  return {
    about: { version: installed.version, path: installed.executable },
    isolation,
    start(memoryMb, { project, observing, folder: working } = {}) {
      const { executable: python, prefix, libraries } = environmentAt(project) ?? installed;
      return sandbox.start(
        startingIn(working, {
          argv: [python, '-S', '-B', '-X', 'utf8', script, ...libraries],
          readable: [folder, prefix, python, ...libraries, ...(project ? [project.folder] : [])],
          // A fixed seed keeps the order of a set the same from run to run.
          env: { PYTHONHASHSEED: String(observing?.seed ?? 0), TZ: 'UTC', OPENBLAS_NUM_THREADS: '1' },
          limits: { memoryMb: memoryMb + 32, dataMb: memoryMb + stackMb + 256 },
        }),
      );
    },
  };
}
