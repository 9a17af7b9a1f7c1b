import type { Language } from '../languages/language';
import { findLanguage, languageOfFile } from '../languages/registry';
import type { Edit } from '../workspace/edits/apply';
import { blocksOf, fencedBlocks, withoutThinking, type Block } from './blocks';
import { editsOfDiff } from './diffs';

const searchMark = /^<{5,9} ?SEARCH\b/;
const dividerMark = /^={5,9}\s*$/;
const replaceMark = /^>{5,9} ?REPLACE\b/;
const diffStart = /^(diff --git |--- \S.*\n\+\+\+ |\*\*\* (Begin Patch|Update File:)|@@( |$))/m;
const notCode = ['text', 'txt', 'plaintext', 'output', 'console', 'math'];

/** The edits in a reply, in every form that models write them, in order. */
export function editsIn(reply: string, usual: Language): Edit[] {
  const { replacements, rest } = replacementsIn(withoutThinking(reply));
  const fenced = fencedBlocks(rest);
  const isDiff = ({ tag, code }: Block): boolean =>
    ['diff', 'patch'].includes(tag) || code.search(diffStart) === 0;
  const unfenced =
    fenced.length === 0 && diffStart.test(rest) ? editsOfDiff(rest.slice(rest.search(diffStart))) : [];
  const explicit = [
    ...replacements,
    ...unfenced,
    ...fenced.filter(isDiff).flatMap(({ code, path }) => editsOfDiff(code, path)),
  ];
  const blocks = (explicit.length > 0 ? fenced : blocksOf(rest)).filter(
    (block) => !isDiff(block) && block.code && (block.path ?? !block.isAlternative),
  );
  const whole = blocks.flatMap(({ tag, code, path }): Edit[] => {
    const language = path ? languageOfFile(path) : (findLanguage(tag) ?? (tag ? undefined : usual));
    // Beside explicit edits, a block with no file of its own only illustrates them.
    const isEdit = path
      ? !explicit.some((it) => it.path === path)
      : explicit.length === 0 && language && !notCode.includes(tag) && (!language.isShell || usual.isShell);
    return isEdit ? [{ kind: 'block', path, code: path ? withoutLabel(code, path) : code, language }] : [];
  });
  return [...explicit, ...whole];
}

/** A first line that is only a comment with the file's name is no part of the file. */
function withoutLabel(code: string, path: string): string {
  const [first = '', ...rest] = code.split('\n');
  const isLabel =
    first.includes(path) && /^(file(name)?)?$/i.test(first.replace(path, '').replace(/\W/g, ''));
  return isLabel ? rest.join('\n').replace(/^\n+/, '') : code;
}

/** Search-and-replace blocks are read by their own marks, since they may hold fences or stand in none. */
function replacementsIn(reply: string): { replacements: Edit[]; rest: string } {
  const lines = reply.split('\n');
  const [replacements, rest]: [Edit[], string[]] = [[], []];
  let [path, since]: [string | undefined, number] = [undefined, 0];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? '';
    const find = (mark: RegExp, from: number): number =>
      lines.findIndex((it, index) => index > from && mark.test(it.trimStart()));
    const divider = searchMark.test(line.trimStart()) ? find(dividerMark, at) : -1;
    const end = divider < 0 ? -1 : find(replaceMark, divider);
    if (end < 0) {
      rest.push(line);
      continue;
    }
    const margin = line.length - line.trimStart().length;
    const part = (from: number, to: number): string =>
      lines
        .slice(from + 1, to)
        .map((it) => `${it.slice(margin)}\n`)
        .join('');
    const above = rest.slice(since).filter((it) => it.trim());
    // A lone word, such as CHANGELOG, is a path too.
    const word = /^\w[\w-]*$/.exec(above.at(-1)?.trim() ?? '')?.[0];
    path = above.slice(-2).reverse().map(pathOnLine).find(Boolean) ?? word ?? path;
    replacements.push({
      kind: 'replace',
      path,
      search: part(at, divider),
      replacement: part(divider, end),
      areLines: true,
    });
    // Inside a fence, the path would be taken for code.
    if (path && rest.at(-1)?.trim() === path) rest.pop();
    [at, since] = [end, rest.length];
  }
  return { replacements, rest: rest.join('\n') };
}

/** A line that is a path, perhaps as a heading, a comment or a fence's title, or a sentence that ends by quoting one. */
function pathOnLine(line: string): string | undefined {
  if (line.length > 300) return undefined;
  const bare = line
    .replace(/^\s*```[\w+#-]*(?=[\s:]|$)|\b(?:file(?:name)?|path|title)\s*[:=]/gi, '')
    .replace(/^[\s#*`"':]*(?:\/\/ )?|(?<![\s*`"':])[\s*`"':]+$/g, '');
  if (/^[^\s`]*(\.\w+|\/\w+|\wfile)$/.test(bare)) return bare;
  return /`([^\s`]+\.\w+)`[\s*:.]*$/.exec(line)?.[1];
}
