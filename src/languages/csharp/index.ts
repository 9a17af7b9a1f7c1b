import type { Language } from '../language';
import { modulesByTypeName } from '../common/projects/named-types';
import { openCSharp } from './runtime';
import { semantics } from './semantics';
import { spelling } from './spelling';
import { standalone } from './standalone';
import { syntax } from './syntax';
import { testFiles } from './test-files';

export const csharp: Language = {
  id: 'csharp',
  name: 'C#',
  aliases: ['cs', 'c-sharp', 'dotnet'],
  extensions: ['cs'],
  fence: 'csharp',
  lineComment: '//',
  fileCase: 'pascal',
  syntax,
  semantics,
  look: { pattern: /^public class[^]*\bpublic \S+ [A-Z]\w*\(/m, rank: 8 },
  typeRank: 8,
  input: /\bConsole\s*\.\s*(Read|In\b|OpenStandardInput)|\bReadLine\(/,
  errorTypes:
    /^(Argument(Null|OutOfRange)?|InvalidOperation|Format|Overflow|DivideByZero|Arithmetic|KeyNotFound|IndexOutOfRange|Not(Supported|Implemented)|IO|)Exception$/,
  runtime: openCSharp,
  modules: modulesByTypeName('.cs', []),
  spelling,
  standalone,
  testFiles,
  download: 'https://dotnet.microsoft.com/download',
};
