import { javascript } from '../javascript';
import { withModuleExports } from '../javascript/exports';
import { syntax } from '../javascript/syntax';
import { testFiles } from '../javascript/test-files';
import type { Language } from '../language';
import { replacing } from './replacing';
import { openTypeScript } from './runtime';
import { spelling } from './spelling';
import { standalone } from './standalone';

export const typescript: Language = {
  id: 'typescript',
  name: 'TypeScript',
  aliases: ['ts', 'tsx', 'typescriptreact'],
  extensions: ['ts', 'mts', 'cts', 'tsx'],
  fence: 'typescript',
  lineComment: '//',
  fileCase: 'kebab',
  syntax,
  semantics: javascript.semantics,
  look: { pattern: /\w\??: (?:number|string|boolean|\w*Node)\b/, rank: 6 },
  typeRank: 6,
  input: javascript.input,
  embedded: true,
  errorTypes: javascript.errorTypes,
  runtime: openTypeScript,
  modules: javascript.modules,
  withExports: withModuleExports,
  imports: [javascript.id],
  replacing,
  spelling,
  standalone,
  testFiles,
};
