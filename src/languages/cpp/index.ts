import type { Language } from '../language';
import { modules } from './modules';
import { openCpp } from './runtime';
import { semantics } from './semantics';
import { spelling } from './spelling';
import { standalone } from './standalone';
import { syntax } from './syntax';
import { testFiles } from './test-files';

export const cpp: Language = {
  id: 'cpp',
  name: 'C++',
  aliases: ['c++', 'cxx', 'cc'],
  extensions: ['cpp', 'cc', 'cxx'],
  fence: 'cpp',
  lineComment: '//',
  fileCase: 'snake',
  syntax,
  semantics,
  look: { pattern: /\bpublic:|#include|\bvector</, rank: 5 },
  typeRank: 2,
  input: /\bcin\s*(>>|\.\s*(get|read))|\b(scanf|getchar|stdin)\b|\bgetline\s*\(\s*(std::)?cin\b/,
  errorTypes:
    /^(exception|invalid_argument|out_of_range|(runtime|logic|domain|length|range|overflow)_error)$/,
  runtime: openCpp,
  modules,
  spelling,
  standalone,
  testFiles,
  download: 'https://code.visualstudio.com/docs/languages/cpp',
};
