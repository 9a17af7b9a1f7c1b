import mapValues from 'lodash/mapValues';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod';
import { UserError } from '../../errors';
import { assetPath } from '../../paths';
import { buildInFolder } from '../common/building/build-folder';
import { compileWithNeighbours, textsOf } from '../common/projects/neighbours';
import { startingWith, variablesFor } from '../common/harness/observing';
import {
  CompileError,
  type BuildSource,
  type Crash,
  type Host,
  type Toolchain,
} from '../common/building/runtime';
import {
  ask,
  findTool,
  rejectedEntriesIn,
  nativeIsolation,
  programName,
  replyingOnStdout,
  runCompiler,
  runSetup,
  unlessAborted,
  type Tool,
} from '../common/building/tools';
import { withInputFile } from '../common/harness/whole-program';
import { buildInModule, moduleAround } from './in-module';
import { lookup } from './modules';
import { implicitPackages, importsOf, sourcesOf } from './sources';

const tool: Tool = { title: 'Go 1.21 or later', candidates: ['go'], remedy: 'Install it from go.dev/dl.' };
const factsSchema = z.object({
  GOROOT: z.string(),
  GOTOOLDIR: z.string(),
  GOVERSION: z.string(),
  GOEXE: z.string(),
});
type Facts = z.infer<typeof factsSchema>;

const proofs = {
  function: 'func twice(n int) int { return 2 * n }',
  stdin: 'package main\nimport "fmt"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(2 * n) }',
};

/** LeetCode imports these from github.com/emirpasic/gods. */
const godsPackages =
  /\bundefined: (redblacktree|avltree|treemap|treeset|priorityqueue|binaryheap|hashset|hashmap|linkedhash\w+|array(list|stack|queue)|linkedlist\w+|doublylinkedlist)\b/;

/** Outside a module it calls the compiler and linker directly, on packages built once, so that no build cache is shared with a solution. */
export async function openGo(host: Host): Promise<Toolchain> {
  const { sandbox } = host;
  const isolation = nativeIsolation(sandbox, 'Go');
  const facts = await findTool(host, tool, describe);
  const { GOROOT, GOTOOLDIR, GOEXE } = facts;
  const go = path.join(GOROOT, 'bin', `go${GOEXE}`);
  const libraries = new Map<string, () => Promise<string>>();
  const libraryWith = (extras: string[]): Promise<string> => {
    const library = libraries.get(extras.join()) ?? packageLibrary(host, facts, extras);
    libraries.set(extras.join(), library);
    return library();
  };

  /** Gives the compiler's complaint, if it has one. */
  async function buildAlone(source: BuildSource, output: string, signal: AbortSignal): Promise<string[]> {
    const { project } = source;
    const own = await sourcesOf(source);
    const { errors } = await compileWithNeighbours(project, lookup, async (neighbours) => {
      const others = mapValues(textsOf(neighbours, project), (text) =>
        text.replace(/^package \w+/m, 'package main').replace(/^func main\(/m, 'func _('),
      );
      const imports = [...own.imports, ...(await Promise.all(Object.values(others).map(importsOf))).flat()];
      const foreign = imports.find((name) => name === 'C' || /^[^/]*\./.test(name));
      if (foreign)
        throw new UserError(
          `The code imports ${foreign}, which is neither in Go's standard library nor in a module of the project.`,
        );
      const isExtra = (name: string): boolean =>
        !Object.hasOwn(implicitPackages, name) &&
        /^\w[\w/]*$/.test(name) &&
        existsSync(path.join(GOROOT, 'src', name));
      const library = await unlessAborted(libraryWith([...new Set(imports)].filter(isExtra).sort()), signal);
      const files = { ...others, ...own.files };
      for (const [name, text] of Object.entries({ ...files, importcfg: await importConfig(library) }))
        await writeFile(path.join(output, name), text);
      const steps = [
        ['compile', '-p', 'main', '-complete', '-dwarf=false', '-o', 'main.a', ...Object.keys(files)],
        ...(source.mode === 'check' ? [] : [['link', '-s', '-w', '-o', programName, 'main.a']]),
      ];
      for (const [name = '', ...args] of steps) {
        const argv = [path.join(GOTOOLDIR, name + GOEXE), '-importcfg', 'importcfg', ...args];
        const command = { argv, readable: [GOROOT, GOTOOLDIR, library], output, env: { GOGC: '400' } };
        const { ok, log } = await runCompiler(sandbox, command, signal);
        if (!ok) return { errors: [log] };
      }
      return { errors: [] };
    });
    return errors;
  }

  return {
    about: { version: facts.GOVERSION, path: go },
    isolation,
    proofs,
    warm: async () => void (await libraryWith([])),
    build: (source, signal) =>
      buildInFolder({}, async (output) => {
        const module = moduleAround(source);
        const [log] = module
          ? await buildInModule(module, { go, sandbox, source, output, signal })
          : await buildAlone(source, output, signal);
        if (log && godsPackages.test(log))
          throw new UserError("The code uses LeetCode's gods library, which is not here.");
        if (log !== undefined)
          throw new CompileError(withoutFolders(log), rejectedEntriesIn(withoutFolders(log), 'go'));
        const command = {
          argv: [path.join(output, programName)],
          readable: [output],
          env: { GOMAXPROCS: '2', ...variablesFor(source.observing) },
          limits: { memoryMb: source.memoryMb + 64 },
        };
        return {
          start(folder) {
            const child = sandbox.start(startingWith(folder, withInputFile(command, source.whole)));
            return Promise.resolve(source.mode === 'calls' ? replyingOnStdout(child) : child);
          },
          explain: explainCrash,
        };
      }),
  };
}

async function describe(file: string): Promise<Facts | undefined> {
  const facts = factsSchema.parse(
    JSON.parse(await ask(file, 'env', '-json', ...Object.keys(factsSchema.shape))),
  );
  return Number(/go1\.(\d+)/.exec(facts.GOVERSION)?.[1]) >= 21 ? facts : undefined;
}

/** A folder with an archive for the harness and each package, which `packages.txt` lists. */
function packageLibrary(
  host: Host,
  { GOROOT, GOTOOLDIR, GOVERSION, GOEXE }: Facts,
  extras: string[],
): () => Promise<string> {
  const sources = assetPath('languages', 'go', 'harness');
  const packages = [...Object.keys(implicitPackages), ...extras];
  const make = async (output: string): Promise<void> => {
    const work = path.join(output, 'work');
    await mkdir(work);
    const listing = await runSetup(host, {
      argv: [
        path.join(GOROOT, 'bin', `go${GOEXE}`),
        'list',
        '-C',
        sources,
        '-export',
        '-deps',
        '-gcflags=all=-dwarf=false',
        '-f',
        '{{if .Export}}archive {{.ImportPath}}={{.Export}}{{end}}',
        '.',
        ...packages,
      ],
      readable: [GOROOT, GOTOOLDIR, sources],
      output,
      env: {
        GOROOT,
        GOCACHE: path.join(work, 'cache'),
        GOTMPDIR: work,
        GOTOOLCHAIN: 'local',
        GOPROXY: 'off',
        GOFLAGS: '-buildvcs=false',
        CGO_ENABLED: '0',
      },
    });
    const archives = [...listing.matchAll(/^archive ([^\s=]+)=(.+)$/gm)];
    await Promise.all(
      archives.map(([, , file = ''], index) => rename(file, path.join(output, `${index}.a`))),
    );
    await writeFile(path.join(output, 'packages.txt'), archives.map(([, name]) => name).join('\n'));
    await rm(work, { recursive: true });
  };
  return host.cache.entry({
    name: 'go',
    title: "Go's standard packages",
    key: [GOVERSION, GOTOOLDIR, ...packages],
    sources,
    make,
  });
}

async function importConfig(library: string): Promise<string> {
  const names = (await readFile(path.join(library, 'packages.txt'), 'utf8')).split('\n');
  return names.map((name, index) => `packagefile ${name}=${path.join(library, `${index}.a`)}\n`).join('');
}

function explainCrash(report: string): Crash {
  const text = withoutFolders(report);
  const finding = /^(panic|fatal error): .*/m.exec(text)?.[0];
  const frames = [...text.matchAll(/^(?:\S*\/)?\w+\.(\S+)\([^(\n]*\n\s+(solution\.go:\d+)/gm)].map(
    ([, name, place]) => `  at ${name} (${place})`,
  );
  return {
    text: finding ? [finding, ...[...new Set(frames)].slice(0, 8)].join('\n') : text,
    outOfMemory: /out of memory/.test(finding ?? ''),
  };
}

function withoutFolders(text: string): string {
  return text.replace(/^([ \t]*)(?:\S.*)?[\\/](?=(solution|driver|support)\.go:)/gm, '$1');
}
