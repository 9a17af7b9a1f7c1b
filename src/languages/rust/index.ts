import type { Language } from '../language';
import { modules } from './modules';
import { openRust } from './runtime';
import { semantics } from './semantics';
import { spelling } from './spelling';
import { standalone } from './standalone';
import { syntax } from './syntax';
import { testFiles } from './test-files';

export const rust: Language = {
  id: 'rust',
  name: 'Rust',
  aliases: ['rs'],
  extensions: ['rs'],
  fence: 'rust',
  lineComment: '//',
  fileCase: 'snake',
  syntax,
  semantics,
  look: { pattern: /\bfn \w+/, rank: 3 },
  typeRank: 5,
  input: /\bstdin\b/,
  errorTypes: /^(Err|panic)$/,
  runtime: openRust,
  modules,
  spelling,
  standalone,
  testFiles,
  download: 'https://rustup.rs',
};
