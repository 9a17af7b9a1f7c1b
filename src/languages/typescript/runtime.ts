import path from 'node:path';
import { assetPath } from '../../paths';
import { CompileServer } from '../common/building/compile-server';
import { preloaded } from '../javascript/data-structures';
import { nodeRuntime } from '../javascript/runtime';
import { CompileError, type BuildSource, type Host, type Toolchain } from '../common/building/runtime';

/** Assay does not have the site's declarations of these. */
const leetCodeGlobals = ['_', 'Node', ...Object.values(preloaded).flatMap((it) => Object.keys(it))];

/** Runs as JavaScript does, once the types have been checked. */
export async function openTypeScript(host: Host): Promise<Toolchain> {
  const node = await nodeRuntime('ts')(host);
  const checker = new CompileServer('TypeScript', () =>
    host.sandbox.startEngine({
      engine: 'node',
      script: assetPath('languages', 'typescript', 'checker.child.cjs'),
      readable: [assetPath('languages', 'typescript', 'types')],
      // A check is over before the optimising compiler has paid for itself.
      v8Flags: ['--no-opt'],
      limits: { memoryMb: 1024 },
    }),
  );
  return {
    ...node,
    async build(source, signal) {
      if (isChecked(source)) {
        const errors = await errorsIn(source, checker, signal);
        if (errors.length > 0) throw new CompileError(errors.join('\n'));
      }
      return node.build(source, signal);
    },
    async close() {
      await Promise.all([checker.close(), node.close?.()]);
    },
  };
}

/** LeetCode is the only site that is known to check types. */
function isChecked({ conventions, whole, skipsTypeCheck }: BuildSource): boolean {
  if (skipsTypeCheck) return false;
  return conventions.refusesAsLeetCode || (!conventions.implicitImports && !whole?.isOnlineJudge);
}

/** The compiler asks for the files that it wants. A package is not sent, so what it exports may be of any type. */
async function errorsIn(source: BuildSource, checker: CompileServer, signal: AbortSignal): Promise<string[]> {
  const { code, project } = source;
  const offered = project?.snapshot.files().filter((it) => /\.[cm]?tsx?$/.test(it) && it !== project.path);
  const sources = {
    // The solution comes first.
    [path.posix.join('/', project?.path.replace(/\.\w+$/, '.ts') ?? 'solution.ts')]: code,
    '/assay-ambient.d.ts': ambientSource(source),
    offered: offered?.map((it) => `/${it}`).join('\n') ?? '',
    supplied: source.conventions.implicitImports ? leetCodeGlobals.join('\n') : '',
  };
  for (;;) {
    const { errors, wanted = [] } = await checker.compile(sources, signal);
    if (wanted.length === 0) return errors;
    for (const file of wanted)
      Object.assign(sources, { [file]: project?.snapshot.read(file.slice(1)) ?? '' });
  }
}

/** What the harness or a bundler supplies. */
function ambientSource({ nodeClasses }: BuildSource): string {
  const nodes = nodeClasses.map(({ name }) => (name === 'Node' ? '_Node' : name));
  return [
    'interface ImportMeta { [name: string]: any }',
    ...nodes.map((name) => `declare class ${name} { constructor(...fields: any[]); [field: string]: any }`),
  ].join('\n');
}
