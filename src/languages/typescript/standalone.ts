import path from 'node:path';
import { javascriptDebugger, standalone as javascript } from '../javascript/standalone';
import type { Standalone } from '../common/writing/standalone';

export const standalone: Standalone = {
  ...javascript,
  fileName: 'main.ts',
  header: '// @ts-nocheck: the code around the solution has no types.\n',
  debugger: {
    ...javascriptDebugger,
    /** Node runs only some TypeScript, so the debugger follows a source map from plain JavaScript. */
    async launch({ file, source, node }) {
      const { transform } = await import('sucrase');
      const built = file.replace(/\.ts$/, '.cjs');
      const { code, sourceMap } = transform(source, {
        transforms: ['typescript', 'imports'],
        disableESTransforms: true,
        filePath: path.basename(file),
        sourceMapOptions: { compiledFilename: path.basename(built) },
      });
      const map = Buffer.from(JSON.stringify(sourceMap)).toString('base64');
      const { configuration } = await javascriptDebugger.launch({ file: built, source: code, node });
      return {
        configuration: {
          ...configuration,
          resolveSourceMapLocations: null,
          runtimeSourcemapPausePatterns: [built],
          outFiles: [built],
        },
        built: [[built, `${code}\n//# sourceMappingURL=data:application/json;base64,${map}\n`]],
      };
    },
  },
};
