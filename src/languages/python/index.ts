import type { Language } from '../language';
import { modules } from './modules';
import { openPython } from './runtime';
import { semantics } from './semantics';
import { spelling } from './spelling';
import { standalone } from './standalone';
import { syntax } from './syntax';
import { attributesIn, usesIn } from './uses';
import { testFiles } from './test-files';

export const python: Language = {
  id: 'python3',
  name: 'Python3',
  aliases: ['python', 'py', 'python 3', 'pandas', 'pythondata'],
  extensions: ['py'],
  fence: 'python',
  lineComment: '#',
  fileCase: 'snake',
  syntax,
  semantics,
  look: { pattern: /^[ \t]*def \w+\(/m, rank: 2 },
  typeRank: 3,
  input: /\binput\s*\(|\bstdin\b|\bopen\(0/,
  errorTypes:
    /^(Exception|StopIteration|(Value|Type|Key|Index|Lookup|Runtime|Arithmetic|ZeroDivision|Overflow|Attribute|Assertion|NotImplemented|OS|IO|FileNotFound|Permission|Timeout|Syntax|Unicode\w*|JSONDecode)Error)$/,
  runtime: openPython,
  modules: { ...modules, usesIn, attributesIn },
  spelling,
  standalone,
  testFiles,
};

/** Enough of a function for a reply's code to be recognised by. */
export function outlineOf(functionName: string): string {
  return `def ${functionName}():`;
}
