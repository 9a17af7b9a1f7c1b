import path from 'node:path';
import { assetPath } from '../../paths';
import { CompileServer } from '../compile-server';
import { modules } from '../javascript/modules';
import { nodeRuntime } from '../javascript/runtime';
import { importedBy } from '../modules';
import { CompileError, type BuildSource, type Host, type Toolchain } from '../runtime';

/** Runs as JavaScript does, once the types of an ordinary file have been checked. */
export async function openTypeScript(host: Host): Promise<Toolchain> {
  const node = await nodeRuntime('ts')(host);
  const checker = new CompileServer('TypeScript', () =>
    host.sandbox.startEngine({
      engine: 'node',
      script: assetPath('languages', 'typescript', 'checker.child.cjs'),
      readable: [assetPath('languages', 'typescript', 'types')],
      limits: { memoryMb: 1024 },
    }),
  );
  return {
    ...node,
    async build(source, signal) {
      if (isChecked(source)) {
        const { errors } = await checker.compile(sourcesOf(source), signal);
        if (errors.length > 0) throw new CompileError(errors.join('\n'));
      }
      return node.build(source, signal);
    },
    async close() {
      await Promise.all([checker.close(), node.close?.()]);
    },
  };
}

/** Code for a site leans on that site's declarations, which Assay does not have. */
function isChecked({ conventions, whole, skipsTypeCheck }: BuildSource): boolean {
  return !conventions.implicitImports && !whole?.isOnlineJudge && !skipsTypeCheck;
}

/** The solution comes first. A package is not sent, so what it exports may be of any type. */
function sourcesOf(source: BuildSource): Record<string, string> {
  const { code, project } = source;
  const home = project ? path.posix.dirname(project.path) : '';
  const neighbours = (project ? importedBy(project, code, modules) : [])
    .filter((file) => /\.[cm]?tsx?$/.test(file))
    .map((file) => [`/${file}`, project?.snapshot.read(file) ?? ''] as const);
  return {
    [path.posix.join('/', home, 'assay-solution.ts')]: code,
    ...Object.fromEntries(neighbours),
    '/assay-ambient.d.ts': ambientSource(source),
  };
}

/** What the harness or a bundler supplies. */
function ambientSource({ nodeClasses }: BuildSource): string {
  const nodes = nodeClasses.map(({ name }) => (name === 'Node' ? '_Node' : name));
  return [
    'interface ImportMeta { [name: string]: any }',
    ...nodes.map((name) => `declare class ${name} { constructor(...fields: any[]); [field: string]: any }`),
  ].join('\n');
}
