import type { Language } from '../language';
import { modules } from './modules';
import { openJava } from './runtime';
import { semantics } from './semantics';
import { spelling } from './spelling';
import { standalone } from './standalone';
import { syntax } from './syntax';
import { testFiles } from './test-files';

export const java: Language = {
  id: 'java',
  name: 'Java',
  aliases: [],
  extensions: ['java'],
  fence: 'java',
  lineComment: '//',
  fileCase: 'pascal',
  syntax,
  semantics,
  look: { pattern: /\bclass \w[^]*\)\s*\{/, rank: 9 },
  typeRank: 1,
  input: /\bSystem\s*\.\s*in\b|\bIO\s*\.\s*readln\b/,
  errorTypes:
    /^(Throwable|(Illegal(Argument|State)|NullPointer|Arithmetic|NumberFormat|\w*IndexOutOfBounds|NoSuchElement|UnsupportedOperation|DateTime(Parse)?|Runtime|IO|)Exception)$/,
  runtime: openJava,
  modules,
  spelling,
  standalone,
  testFiles,
  download: 'https://adoptium.net',
};
