import path from 'node:path';
import * as esbuild from 'esbuild';

export const root = path.resolve(__dirname, '..');

/** The folder of every package that went into dist/, for the licence notices. */
export const bundledPackages = new Set<string>();

/** These get a file each, so that a program parses one only when it first imports it. */
const lazyPackages = [
  'openai',
  '@anthropic-ai/sdk',
  'sucrase',
  '@vscode/tree-sitter-wasm',
  '@observablehq/plot',
  'linkedom',
  'undici',
  '@secretlint/core',
  '@secretlint/secretlint-rule-preset-recommend',
  '@modelcontextprotocol/server',
  '@modelcontextprotocol/server/stdio',
];

/** A package's entry points share its one file, so that there is one copy of each of its classes. */
function vendorFile(name: string): string {
  const [, scope = '', own] = /^(?:@([^/]+)\/)?([^/]+)/.exec(name) ?? [];
  return `vendor/${scope && `${scope}-`}${own}.js`;
}

export async function bundle(options: esbuild.BuildOptions): Promise<void> {
  const { metafile } = await esbuild.build({
    absWorkingDir: root,
    bundle: true,
    platform: 'node',
    target: 'node20',
    mainFields: ['module', 'main'],
    minifySyntax: true,
    minifyWhitespace: true,
    lineLimit: 300,
    logLevel: 'warning',
    ...options,
    metafile: true,
  });
  for (const input of Object.keys(metafile.inputs)) {
    const folder = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input)?.[0];
    if (folder) bundledPackages.add(folder);
  }
}

export async function bundleLazyPackages(): Promise<void> {
  await Promise.all(
    [...new Set(lazyPackages.map(vendorFile))].map((file) => {
      const names = lazyPackages.filter((name) => vendorFile(name) === file);
      const contents = names.map((name) => `export * from '${name}';`).join('\n');
      const entry = names.length > 1 ? { stdin: { contents, resolveDir: root } } : { entryPoints: names };
      return bundle({ ...entry, outfile: `dist/${file}`, minify: true });
    }),
  );
}

/** Bundles a program into dist/, leaving the lazy packages to their own files. */
export function bundleProgram(options: esbuild.BuildOptions): Promise<void> {
  const redirect: esbuild.Plugin = {
    name: 'lazy-packages',
    setup(build) {
      build.onResolve({ filter: /^[^.]/ }, ({ path: name }) =>
        lazyPackages.includes(name) ? { path: `./${vendorFile(name)}`, external: true } : undefined,
      );
    },
  };
  return bundle({ supported: { 'dynamic-import': false }, plugins: [redirect], ...options });
}
