import { cStyle, withoutComments } from '../languages/common/scanning/comments';
import { guessLanguage } from '../languages/common/scanning/pasted-template';
import { findLanguage, languageOfFile } from '../languages/registry';
import { urlOf } from '../leetcode/locator';
import { valuesOf } from '../problem/arguments';
import { problemOf, withCase, type Case, type Problem } from '../problem/problem';
import { tryParseValue } from '../problem/values';
import { imported, type Imported, type ImportOptions } from './imported';
import { markedCode, markedLanguage, markedRange, markedReference } from './markers';
import { importStatement } from './statement';

const toolLine =
  /^\s*(?:@lc|@leet|\[[^\]]+\] \S|https?:\S+$|Created by |leetgo: |(?:algorithms|database|shell|concurrency)$|(?:Easy|Medium|Hard) \(|(?:Likes|Dislikes|Total Accepted|Total Submissions|Testcase Example):|!\/|-\*-)/;

/** The room that vscode-leetcode leaves for a line of a description, beside the widest comment mark. */
const wrappedAt = 76;
/** A heading, a row of a table, or a line that was indented, which that extension marks with a word joiner. */
const ownLine =
  /^(?:(?:Input|Output|Explanation|Example|Constraints|Note|输入|输出|解释|示例|提示)[ \d]*(?:[:：]|$)|\||\+-|\u2060)/;

/** Reads a solution file: its code, which problem it is for, and the statement if its opening comments hold one. */
export function importSourceFile(text: string, options: ImportOptions): Imported {
  const { fileName = '' } = options;
  const code = markedCode(text);
  const named = markedLanguage(text);
  const language =
    (named && (findLanguage(named)?.id ?? named)) ?? languageOfFile(fileName)?.id ?? guessLanguage(code);
  const reference = markedReference(text, fileName);

  const comments = openingComments(text.slice(0, markedRange(text)?.start));
  const header = comments.join('\n');
  const prose = comments.map((line) => (toolLine.test(line) ? '' : line));
  const hasStatement = /^[ \t]*(?:Sample )?(?:Input|输入)/im.test(prose.join('\n'));
  const stated = hasStatement
    ? statementIn(prose, /^[ \t]*Testcase Example:/m.test(header), options)
    : imported(problemOf({}));
  const difficulty = (['Easy', 'Medium', 'Hard'] as const).find((level) => header.includes(`\n${level} (`));
  const source = reference && {
    site: reference.site,
    url: urlOf(reference),
    slug: reference.slug,
    number: reference.number,
    difficulty,
  };
  const problem: Problem = {
    ...stated.problem,
    title: /^[ \t]*\[[^\]]+\] (.+)/m.exec(header)?.[1] ?? stated.problem.title,
    ...(language && isUnwritten(code, language) && { templates: { [language]: `${code.trim()}\n` } }),
    ...(source && { source }),
  };
  return {
    ...stated,
    problem: listedCases(text).reduce(withCase, problem),
    ...(language && { program: { language, code } }),
    ...(reference && (hasStatement ? { copyOf: reference } : { reference })),
    ...(!hasStatement &&
      !reference && {
        notices: [{ reason: 'The file holds code but no statement. Paste the statement too.' }],
      }),
  };
}

/** Reads a statement in comments. Its notices keep the lines of the file. */
function statementIn(lines: string[], isWrapped: boolean, options: ImportOptions): Imported {
  const joined: { text: string; line: number }[] = [];
  for (const [at, text] of lines.entries()) {
    const last = joined.at(-1);
    if (last && isWrapped && wrapsTo(lines[at - 1] ?? '', text)) last.text = `${last.text.trimEnd()} ${text}`;
    else joined.push({ text, line: at + 1 });
  }
  const read = importStatement(joined.map(({ text }) => text).join('\n'), options);
  const placed = <Item extends { line?: number }>(item: Item): Item =>
    item.line === undefined ? item : { ...item, line: joined[item.line - 1]?.line ?? item.line };
  return { ...read, notices: read.notices.map(placed), corrections: read.corrections.map(placed) };
}

/** Whether vscode-leetcode broke a line here, which it does only where the next word would not have fitted. */
function wrapsTo(line: string, next: string): boolean {
  const [word] = /^\S+/.exec(next) ?? [];
  const startsAnew = ownLine.test(next) || (line.trimEnd().endsWith(']') && next.startsWith('['));
  return (
    word !== undefined && line.trim() !== '' && !startsAnew && `${line.trimEnd()} ${word} `.length > wrappedAt
  );
}

/** The comments above the first code, without their marks. Every line keeps its number. */
function openingComments(text: string): string[] {
  const lines: string[] = [];
  let closer: string | undefined;
  for (const line of text.split('\n')) {
    const [opened, mark] = (closer ? null : /^\s*(\/\*|"""|''')\*?/.exec(line)) ?? [''];
    if (mark) closer = mark === '/*' ? '*/' : mark;
    if (closer) {
      const [inside = '', ...after] = line.slice(opened.length).split(closer);
      lines.push(inside.replace(/^\s*\*(?: |$)/, ''));
      if (after.length > 0) closer = undefined;
    } else if (/^\s*(?:$|#(?!include|define|pragma)|\/\/|--|%|;)/.test(line)) {
      lines.push(line.replace(/^\s*(?:#+|\/\/+|--|%+|;+) ?/, ''));
    } else break;
  }
  return lines;
}

/** Whether the code is still the site's template, with no body filled in. */
function isUnwritten(code: string, language: string): boolean {
  const bare = withoutComments(code, findLanguage(language) ?? cStyle);
  return (
    bare.trim() !== '' &&
    !/\b(?:if|for|while|select)\b|\breturn +\S|\w\.\w+\(|\w ?[-+]?= ?(?! |function)/i.test(bare)
  );
}

/** Inputs without outputs, which vscode-leetcode and its fork keep in comments. */
function listedCases(text: string): Case[] {
  const quoted = /Testcase Example: +('.*'|".*")[ \t]*$/m.exec(text)?.[1];
  const sample = quoted && tryParseValue(quoted);
  const added = [...text.matchAll(/@lcpr case=start\n\s*(?:\/\/|#|--) ?(.*)\n.*@lcpr case=end/g)].map(
    ([, line = '']) =>
      line.replace(/(?<!\\)"(?:[^"\\]|\\.){0,10000}"|\\n/g, (part) => (part === '\\n' ? '\n' : part)).trim(),
  );
  return [...(typeof sample === 'string' && valuesOf(sample) ? [sample] : []), ...added].map((input) => ({
    input,
  }));
}
