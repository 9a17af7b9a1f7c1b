import type { Language } from '../language';
import { withExports } from './exports';
import { modules } from './modules';
import { nodeRuntime } from './runtime';
import { semantics } from './semantics';
import { spelling } from './spelling';
import { standalone } from './standalone';
import { syntax } from './syntax';
import { attributesIn, usesIn } from './uses';
import { testFiles } from './test-files';

export const javascript: Language = {
  id: 'javascript',
  name: 'JavaScript',
  aliases: ['js', 'node', 'nodejs', 'node.js', 'mjs', 'cjs', 'jsx', 'javascriptreact'],
  extensions: ['js', 'mjs', 'cjs', 'jsx'],
  fence: 'javascript',
  lineComment: '//',
  fileCase: 'kebab',
  syntax,
  semantics,
  look: { pattern: /\bfunction\b|=>|\bconstructor\(/, rank: 7 },
  typeRank: 7,
  input: /\bstdin\b|readFileSync\(\s*0|\breadline\b/,
  embedded: true,
  errorTypes: /^(Range|Type|Syntax|URI|Aggregate|)Error$/,
  runtime: nodeRuntime('js'),
  modules: { ...modules, usesIn, attributesIn },
  withExports,
  imports: ['typescript'],
  // It is TypeScript as it stands.
  replacing: (code) => Promise.resolve(code),
  spelling,
  standalone,
  testFiles,
};
