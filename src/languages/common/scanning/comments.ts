import type { Language } from '../../language';

/** A comment or a docstring, without its marks. */
export interface Comment {
  text: string;
  /** Where it starts in the code, as an offset and as a line counted from 1. */
  start: number;
  end: number;
  line: number;
}

const blockComment = String.raw`/\*[^]*?\*/`;
const docstring = String.raw`r?"""[^]*?"""|r?'''[^]*?'''`;

/** The comments that start a line. Neighbouring line comments are one. It needs no grammar, so any language will do. */
export function commentsIn(code: string, { lineComment }: Language): Comment[] {
  const mark = lineComment.replace(/[^\w\s]/g, String.raw`\$&`);
  const lines = String.raw`${mark}.*(?:\n[ \t]*${mark}.*)*`;
  const pattern = new RegExp(
    String.raw`^[ \t]*(?:${lineComment === '#' ? docstring : blockComment}|${lines})`,
    'gm',
  );
  let [line, counted] = [1, 0];
  return [...code.matchAll(pattern)].map(({ index: start, 0: whole }) => {
    line += code.slice(counted, start).split('\n').length - 1;
    counted = start;
    return { text: withoutMarks(whole.trim(), mark), start, end: start + whole.length, line };
  });
}

function withoutMarks(comment: string, mark: string): string {
  if (/^r?["']/.test(comment)) {
    const body = comment.replace(/^r?.../, '').slice(0, -3);
    // An ordinary docstring doubles each backslash that its examples have.
    return dedented(comment.startsWith('r') ? body : body.replaceAll('\\\\', '\\'));
  }
  const bare = comment.startsWith('/*')
    ? comment.replace(/^\/\*+!?|(?<!\*)\*+\/$/g, '').replace(/^[ \t]*\*(?: \*)?(?: |$)/gm, '')
    : comment.replace(new RegExp(String.raw`^[ \t]*(?:${mark})+[/!']? ?`, 'gm'), '');
  return dedented(
    bare.replace(/<\/?(?:summary|remarks|example|code|pre|p)>|\{@code(?=\s*$)|@example\b/gm, ''),
  );
}

function dedented(text: string): string {
  const [first = '', ...later] = text.split('\n');
  const margin = later.reduce(
    (least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least),
    Infinity,
  );
  return [first.trim(), ...later.map((line) => line.slice(margin).trimEnd())].join('\n');
}

/** Spaces in place of the comments, and of all but the first mark of a quoted text. Offsets stay as they are. */
export function withOnlySyntax(code: string, { lineComment }: Language): string {
  const mark = lineComment.replace(/[^\w\s]/g, String.raw`\$&`);
  const quoted = String.raw`"(?:[^"\\\n]|\\.){0,2000}"|'(?:[^'\\\n]|\\.){0,2000}'`;
  const pattern = new RegExp(`${docstring}|${blockComment}|${mark}.*|${quoted}`, 'g');
  return code.replace(pattern, (text) =>
    /^("(?!"")|'(?!''))/.test(text) ? '"'.padEnd(text.length) : text.replace(/[^\n]/g, ' '),
  );
}
