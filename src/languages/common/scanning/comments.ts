// The one reader of comments in code that has no grammar, or may be cut off.
import escapeRegExp from 'lodash/escapeRegExp';
import type { Language } from '../../language';
import { masked, type Span } from './spans';

/** A comment or a docstring, without its marks. */
export interface Comment extends Span {
  text: string;
  /** Counted from 1. */
  line: number;
}

type CommentStyle = Pick<Language, 'lineComment'>;

export const cStyle: CommentStyle = { lineComment: '//' };

const blockComment = /\/\*[^]*?(?:\*\/|(?![^]))/;
const longText = /r?"""[^]*?"""|r?'''[^]*?'''/;
const shortText = /"(?:[^"\\\n]|\\.){0,2000}"|'(?:[^'\\\n]|\\.){0,2000}'|`[^`\n]{0,2000}`/;

/** Comments and quoted texts are found together, because each may hold the marks of the other. */
function scan(code: string, { lineComment }: CommentStyle): { comments: Span[]; texts: Span[] } {
  const hasDocstrings = lineComment === '#';
  const mark = escapeRegExp(lineComment);
  const comment = [
    String.raw`^[ \t]*${mark}.*(?:\n[ \t]*${mark}.*)*|${mark}.*`,
    hasDocstrings
      ? String.raw`(?:^|(?<=\):))[ \t]*(?:${longText.source})`
      : String.raw`(?:^[ \t]*)?${blockComment.source}`,
  ].join('|');
  const [comments, texts]: [Span[], Span[]] = [[], []];
  const pattern = new RegExp(`(${comment})|${longText.source}|${shortText.source}`, 'gm');
  for (const { index: start, 0: whole, 1: isComment } of code.matchAll(pattern))
    (isComment ? comments : texts).push({ start, end: start + whole.length });
  return { comments, texts };
}

/** The comments that start a line. Neighbouring line comments are one. */
export function commentsIn(code: string, style: CommentStyle): Comment[] {
  let [line, counted] = [1, 0];
  return scan(code, style).comments.flatMap(({ start, end }) => {
    if (start > 0 && code[start - 1] !== '\n') return [];
    line += code.slice(counted, start).split('\n').length - 1;
    counted = start;
    return {
      text: withoutMarks(code.slice(start, end).trim(), escapeRegExp(style.lineComment)),
      start,
      end,
      line,
    };
  });
}

/** Spaces in place of the comments. Offsets stay as they are. */
export function withoutComments(code: string, style: CommentStyle): string {
  return masked(code, scan(code, style).comments);
}

/** Spaces in place of the comments, and quotation marks in place of each quoted text. Offsets stay as they are. */
export function withOnlySyntax(code: string, style: CommentStyle): string {
  const { comments, texts } = scan(code, style);
  return masked(masked(code, comments), texts, '"');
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
