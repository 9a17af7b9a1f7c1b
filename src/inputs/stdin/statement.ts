import type { Problem } from '../../problem/problem';
import { readFormatBlock } from './format-block';
import { readFormatProse } from './format-prose';
import type { Layout } from './layout';
import { restricts } from './restriction';
import { plainNotation } from './tex';

/** A contest statement, taken apart for reading its input. */
export interface ContestStatement {
  /** What comes before the description of the input. */
  story: string;
  constraints: string[];
  /** The ways to read that description, which the samples have yet to decide between. */
  layouts: Layout[];
}

const inputHeading =
  /^(?:inputs?(?: (?:format|specification|data))?(?: \(.*\))?|入力(?:形式)?|输入格式)\s*[:：]?$/i;
const endHeading =
  /^(?:outputs?(?: (?:format|specification|data))?(?: \(.*\))?|出力(?:形式)?|输出格式|notes?|scoring)\s*[:：]?$/i;
const subtaskHeading =
  /^(?:partial (?:scores?|points?|credits?)|subtasks?|subscores?|scor(?:e|ing)|部分点|小課題)\b/i;
/** No description of a format has a longer line, and the patterns are not made for one. */
const longestLine = 1000;

export function readContestStatement({ task, constraints }: Problem): ContestStatement {
  const lines = linesOf(task);
  const start = lines.findIndex((line) => inputHeading.test(line));
  const description = until(start < 0 ? [] : lines.slice(start + 1), endHeading);
  const stated = until(linesOf(constraints), subtaskHeading);
  const block = readFormatBlock(until(description, subtaskHeading));
  const prose = readFormatProse(description, stated.join('\n'));
  const drawn = block ? [block, withJoinedRows(block)] : [];
  const layouts = [
    ...drawn.map((it) => ({ ...it, constraints: it.constraints.flatMap(boundsIn).filter(restricts) })),
    ...(prose ? [prose] : []),
  ];
  return {
    story: until(lines.slice(0, Math.max(start, 0)), subtaskHeading).join('\n'),
    constraints: stated,
    layouts,
  };
}

/** A grid of characters is often drawn with spaces that the input does not have. */
function withJoinedRows(layout: Layout): Layout {
  const lines = layout.lines.map(({ fields, repeat }) => ({
    repeat,
    fields: fields.map((field) => (repeat && field.count ? { ...field, isJoined: true } : field)),
  }));
  return { ...layout, lines };
}

function linesOf(text: string): string[] {
  return text
    .split('\n')
    .map((line) => plainNotation(line.slice(0, longestLine)).trim())
    .filter(Boolean);
}

function until(lines: string[], heading: RegExp): string[] {
  const end = lines.findIndex((line) => line.length < 60 && heading.test(line));
  return end < 0 ? lines : lines.slice(0, end);
}

/** The formulas that a sentence has in brackets, or else the sentence. */
function boundsIn(line: string): string[] {
  const bracketed = [...line.matchAll(/\(([^()<>]*[<>][^()]*)\)/g)].map(([, formula = '']) => formula);
  const bounds = bracketed.filter((formula) => !/^ ?\d ?<= ?[ij] ?<= ?[\w-]+ ?$/.test(formula));
  return bracketed.length > 0 ? bounds : [line];
}
