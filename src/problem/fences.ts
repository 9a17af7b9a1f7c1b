// The one reader of Markdown's fences, in tasks, prompts and replies.
import MarkdownIt from 'markdown-it';

export interface Fence {
  /** All that follows the marks on the first line. */
  info: string;
  content: string;
  /** Its lines, counted from 0, with the marks. */
  first: number;
  end: number;
  /** False when the text ends inside it. */
  closed: boolean;
}

const markdown = new MarkdownIt('zero').enable(['fence', 'code', 'list', 'blockquote']);

export function fencesIn(text: string, firstLine = 0): Fence[] {
  if (!/```|~~~/.test(text)) return [];
  return markdown.parse(text, {}).flatMap(({ type, info, content, map }): Fence[] => {
    const [first = 0, end = 0] = map?.map((line) => firstLine + line) ?? [];
    // People and models indent their fences further than Markdown allows.
    if (type === 'code_block') return fencesIn(content, first);
    if (type !== 'fence') return [];
    const closed = end - first > content.replace(/(?<=[^\n])$/, '\n').split('\n').length;
    return [{ info: info.trim(), content, first, end, closed }];
  });
}

/** The lines that are in fenced blocks, with their marks. */
export function fencedLines(fences: Fence[]): Set<number> {
  return new Set(
    fences.flatMap(({ first, end }) => Array.from({ length: end - first }, (_, at) => first + at)),
  );
}

/** The text with an empty line in place of each mark of these fences, so that every line keeps its number. */
export function withoutFenceMarks(text: string, fences = fencesIn(text)): string {
  const marks = new Set(fences.flatMap(({ first, end, closed }) => (closed ? [first, end - 1] : first)));
  return text
    .split('\n')
    .map((line, at) => (marks.has(at) ? '' : line))
    .join('\n');
}

/** The lines that are in none of these fences. */
export function outsideFences(text: string, fences = fencesIn(text)): string {
  const fenced = fencedLines(fences);
  return text
    .split('\n')
    .filter((_, at) => !fenced.has(at))
    .join('\n');
}
