import { java } from '../java';
import type { Language } from '../language';
import { modulesByTypeName } from '../common/projects/named-types';
import { openKotlin } from './runtime';
import { semantics } from './semantics';
import { spelling } from './spelling';
import { standalone } from './standalone';
import { syntax } from './syntax';
import { testFiles } from './test-files';

export const kotlin: Language = {
  id: 'kotlin',
  name: 'Kotlin',
  aliases: ['kt'],
  extensions: ['kt'],
  fence: 'kotlin',
  lineComment: '//',
  fileCase: 'pascal',
  syntax,
  semantics,
  look: { pattern: /^[ \t]*fun \w+\(/m, rank: 5 },
  typeRank: 9,
  input: /\b(readLine|readln(OrNull)?)\b|\bSystem\s*\.\s*.in\b/,
  errorTypes: java.errorTypes,
  runtime: openKotlin,
  modules: modulesByTypeName('.kt', ['pom.xml', 'build.gradle', 'build.gradle.kts']),
  imports: ['java'],
  spelling,
  standalone,
  testFiles,
  download: 'https://kotlinlang.org/docs/command-line.html',
};
