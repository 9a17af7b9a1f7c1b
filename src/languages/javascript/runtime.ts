import { assetPath } from '../../paths';
import type { Confined } from '../../sandbox/types';
import { startingIn, type WorkingFolder } from '../common/harness/observing';
import { programMessage, targetOf } from '../common/harness/protocol';
import type { BuildSource, Runtime } from '../common/building/runtime';
import { Spare } from '../common/building/spare';
import type { ProgramMessage } from './harness/program';
import { withoutNamespaces } from './namespaces';

const proofs = {
  function: 'function twice(n) { return 2 * n; }',
  stdin: "console.log(2 * Number(require('fs').readFileSync(0, 'utf8')));",
};

/** Both dialects run on the Node that runs Assay, so neither needs a toolchain. */
export function nodeRuntime(extension: ProgramMessage['extension']): Runtime {
  return ({ sandbox, closing }) => {
    const script = assetPath('languages', 'javascript', 'harness', 'main.child.cjs');
    const start = (memoryMb: number, readable: string[] = [], folder?: WorkingFolder): Promise<Confined> =>
      sandbox.startEngine(
        startingIn(folder, {
          engine: 'node',
          script,
          args: [extension],
          readable,
          limits: { memoryMb: memoryMb + 96 },
        }),
      );
    const spare = new Spare(start, closing);
    return Promise.resolve({
      about: { version: `Node ${process.versions.node}`, embedded: true },
      isolation: sandbox.engines,
      proofs,
      warm: (memoryMb) => spare.warm(memoryMb),
      close: () => spare.close(),
      async build(written) {
        const source = { ...written, code: await withoutNamespaces(written.code) };
        return {
          greetsAlways: true,
          async start(folder) {
            const { memoryMb, project } = source;
            const child = await (project || folder
              ? start(memoryMb, project?.readable, folder)
              : spare.take(memoryMb));
            child.stdin.write(
              programMessage(
                messageFor(
                  { ...source, whole: source.whole && { ...source.whole, args: folder?.args } },
                  extension,
                ),
              ),
            );
            return child;
          },
        };
      },
    });
  };
}

function messageFor(source: BuildSource, extension: ProgramMessage['extension']): ProgramMessage {
  const { code, mode, nodeClasses, whole } = source;
  const { standalone, implicitImports } = source.conventions;
  const classes = source.definitions
    .filter((it) => it.kind === 'class')
    .filter(({ type }) => type.kind === 'record' && !type.plain)
    .map(({ name, constructors }): [string, string[]] => [
      name,
      constructors[0]?.params.map((it) => it.name) ?? [],
    ]);
  const entries = source.entries.map(targetOf);
  return {
    code,
    extension,
    mode,
    entries,
    classes: Object.fromEntries(classes),
    nested: source.definitions.flatMap(({ kind, name, scope }) => (scope ? { kind, name, scope } : [])),
    nodeClasses,
    standalone,
    implicitImports,
    whole,
    project: source.project && { folder: source.project.folder, file: source.project.file },
    observing: source.observing,
  };
}
