import type { Language } from '../language';
import { modules } from './modules';
import { openGo } from './runtime';
import { semantics } from './semantics';
import { spelling } from './spelling';
import { standalone } from './standalone';
import { syntax } from './syntax';
import { testFiles } from './test-files';

export const go: Language = {
  id: 'golang',
  name: 'Go',
  aliases: ['go'],
  extensions: ['go'],
  fence: 'go',
  lineComment: '//',
  fileCase: 'snake',
  syntax,
  semantics,
  look: { pattern: /^func /m, rank: 4 },
  typeRank: 4,
  input: /\bos\.Stdin\b|\bfmt\.Scan/,
  errorTypes: /^(error|panic)$/,
  runtime: openGo,
  modules,
  spelling,
  standalone,
  testFiles,
  download: 'https://go.dev/dl',
};
