import { messageOf, UserError } from '../../errors';
import { readArguments, valuesOf } from '../../problem/arguments';
import type { Case } from '../../problem/problem';
import { tryParseValue } from '../../problem/values';
import { linesOf, proseOf, sampleEnd, textOf, type Line, type StatementSection } from './sections';
import { frameLiteral, inputTables, isBareTable, outputTable } from './tables';

export type ExampleStyle = 'arguments' | 'stdin' | 'tables';

/** The parts of one example, as lines of the statement. */
export interface ExampleLines {
  line: number;
  input?: Line[];
  output?: Line[];
  explanation: Line[];
  /** The page's markup shows where the output ends. */
  isDelimited?: boolean;
}

export interface Example extends Case {
  line: number;
  /** What is wrong with it, or may be. */
  fault?: string;
}

export interface Parts {
  task: Line[];
  constraints: Line[];
  drafts: ExampleLines[];
}

/** Gives each section to the task, the constraints or an example. */
export function gather(sections: StatementSection[], isStdin = false): Parts {
  const parts: Parts = { task: [], constraints: [], drafts: [] };
  const first = firstExample(sections);
  const hasConstraints = sections.some(({ kind }) => kind === 'constraints');
  let draft: ExampleLines | undefined;
  const begin = ({ heading }: StatementSection): ExampleLines => {
    parts.drafts.push((draft = { line: heading.number, explanation: [] }));
    return draft;
  };

  for (const [at, section] of sections.entries()) {
    const { kind, body } = section;
    const inExamples = at >= first;
    if (
      kind === 'constraints' ||
      (kind === 'note' && inExamples && !hasConstraints && !isStdin && statesBounds(body))
    ) {
      append(parts.constraints, body);
      draft = undefined;
    } else if (inExamples && kind === 'example') {
      append(begin(section).explanation, body);
    } else if (inExamples && kind === 'input') {
      const owner = !draft || draft.input || draft.output ? begin(section) : draft;
      Object.assign(owner, { input: body, line: section.heading.number });
    } else if (inExamples && kind === 'output' && !textOf(draft?.output ?? [])) {
      (draft ?? begin(section)).output = body;
    } else if (draft && (kind === 'explanation' || (kind === 'note' && isStdin))) {
      append(draft.explanation, body);
      draft.isDelimited ||= section.heading.text === sampleEnd;
    } else if (draft && (kind === 'output' || continues(section, sections[at - 1]))) {
      append(draft.explanation, linesOf(section));
    } else {
      append(parts.task, [{ number: section.heading.number, text: '' }, ...linesOf(section)]);
      draft = undefined;
    }
  }
  parts.drafts = parts.drafts.filter(
    ({ input, output, explanation }) => input ?? output ?? textOf(explanation),
  );
  return parts;
}

export function examplesOf(drafts: ExampleLines[], style: ExampleStyle): Example[] {
  // Where explanations have headings, everything under an output's heading is output.
  const isWhole = style === 'stdin' && drafts.some((draft) => draft.isDelimited || textOf(draft.explanation));
  return drafts.map((draft) => exampleOf(draft, style, isWhole));
}

function exampleOf(
  { line, input, output, explanation }: ExampleLines,
  style: ExampleStyle,
  isWhole: boolean,
): Example {
  const [answer, remarks] = output && !isWhole ? splitAnswer(output, style) : [output, []];
  const told = proseOf([...remarks, ...explanation]);
  const example: Example = {
    line,
    input: textOf(input ?? []),
    ...(answer && (style === 'stdin' || textOf(answer)) && { expected: textOf(answer) }),
    ...(told && { explanation: told }),
  };
  if (!input) return { ...example, fault: 'It has no line that starts with "Input:".' };
  try {
    const read = { ...example, ...readers[style](example) };
    return read.expected === undefined
      ? { ...read, fault: 'It has no output, so it cannot be checked.' }
      : read;
  } catch (error) {
    return { ...example, fault: messageOf(error) };
  }
}

const readers: Record<ExampleStyle, (example: Case) => Case> = {
  arguments({ input, expected }) {
    const args = isBareTable(input)
      ? frameLiteral(input)
      : withoutRemark(input.trim()).replace(/(?<=[\]"\d])[.,;。，]$/, '');
    readArguments(args);
    if (expected && /^\s*[[{]/.test(expected) && openBrackets(expected) !== 0) {
      throw new UserError("Its output's brackets do not pair up.");
    }
    return { input: args, ...(expected !== undefined && { expected: withoutFullStop(expected.trim()) }) };
  },
  stdin: ({ input, expected }) => ({
    input: `${withoutAnnotations(input)}\n`,
    ...(expected !== undefined && { expected: `${expected}\n` }),
  }),
  tables: ({ input, expected }) => ({
    input: inputTables(input),
    ...(expected !== undefined && { expected: outputTable(expected) }),
  }),
};

/** Before the examples, "Input" and "Output" head descriptions of the format. */
function firstExample(sections: StatementSection[]): number {
  const marked = sections.findIndex(
    ({ kind, isSample }, at) =>
      (kind === 'input' && isSample) || (kind === 'example' && sections[at + 1]?.kind === 'input'),
  );
  const unmarked = sections.findIndex(
    ({ kind, body }, at) => kind === 'input' && (marked < 0 || at < marked) && !isSentence(textOf(body)),
  );
  const start = unmarked >= 0 && (marked < 0 || isArguments(sections[unmarked])) ? unmarked : marked;
  if (start >= 0) return start;
  const heading = sections.findIndex(({ kind }) => kind === 'example');
  return heading >= 0 ? heading : sections.length;
}

/** Spreading into `push` overflows the stack on a long paste. */
function append(lines: Line[], more: Line[]): void {
  for (const line of more) lines.push(line);
}

function isArguments(section: StatementSection | undefined): boolean {
  return Boolean(valuesOf(textOf(section?.body ?? []))?.length);
}

/** A note directly under an explanation is part of it. */
function continues({ kind }: StatementSection, previous: StatementSection | undefined): boolean {
  return kind === 'note' && previous?.kind === 'explanation' && Boolean(previous.body.at(-1)?.text.trim());
}

function statesBounds(lines: Line[]): boolean {
  return /<=|≤|in the range/.test(textOf(lines));
}

/** Tells the answer from the remarks that follow it without a heading. */
function splitAnswer(output: Line[], style: ExampleStyle): [answer: Line[], remarks: Line[]] {
  const lines = output.slice(
    Math.max(
      0,
      output.findIndex(({ text }) => text.trim()),
    ),
  );
  const length = answerLengths[style](lines.map(({ text }) => text.trim()));
  return length < 0 ? [lines, []] : [lines.slice(0, length), lines.slice(length)];
}

/** How many lines the answer takes, or -1 for all of them. */
const answerLengths: Record<ExampleStyle, (lines: string[]) => number> = {
  arguments(lines) {
    // A function may return a data frame.
    if (isBareTable(lines.slice(0, 3).join('\n'))) return answerLengths.tables(lines);
    let depth = 0;
    for (const [at, line] of lines.entries()) {
      depth += openBrackets(line);
      // Rows of bare numbers, as GeeksforGeeks prints a matrix, are one answer too.
      if (depth <= 0 && !(isRow(line) && isRow(lines[at + 1] ?? ''))) return at + 1;
    }
    return lines.indexOf('');
  },
  stdin(lines) {
    const [first = ''] = lines;
    const [word = ''] = first.split(' ');
    // A program may print sentences too, but then its lines tend to start alike.
    return lines.findIndex(
      (line, at) =>
        at > 0 &&
        (isSentence(line) || (!lines[at - 1] && isWordy(line) && !isWordy(first))) &&
        !(isSentence(first) && (lines[at - 1] || line.startsWith(word))),
    );
  },
  tables(lines) {
    const start = lines.findIndex((line) => /^[+|]/.test(line));
    return lines.findIndex((line, at) => at > start && !/^[+|-]/.test(line));
  },
};

function openBrackets(text: string): number {
  const bare = text.replace(/(?<!\\)"(?:[^"\\]|\\.){0,10000}"|'[^']*'|“[^“”]*”/g, '');
  return bare.replace(/[^[{]+/g, '').length - bare.replace(/[^\]}]+/g, '').length;
}

function isRow(line: string): boolean {
  return /^-?\d[\d .-]*$/.test(line);
}

function isWordy(line: string): boolean {
  return (line.slice(0, 400).match(/\b[a-z]{2,}\b/g)?.length ?? 0) >= 3;
}

function isSentence(text: string): boolean {
  const start = text.slice(0, 400);
  if (/^[^\n]{0,30}(?:= *[[{"]|table:)|^[[{"+|]/i.test(start)) return false;
  const words = start.match(/\b[a-z]{2,}\b/gi)?.length ?? 0;
  return (words >= 2 && /[a-z\d)][.:,](?:\s|$)/i.test(start) && /[A-Z]/.test(start)) || /[。、]/.test(start);
}

/** As in `n = 5 (binary 101)`. */
function withoutRemark(input: string): string {
  return input.replace(/(?<=[\]"\d]) {1,3}[(（][^()"\n]{0,100}\p{L}[^()"\n]{0,100}[)）]$/u, '');
}

function withoutFullStop(answer: string): string {
  const bare = answer.replace(/[.。,;]$/, '');
  return bare !== answer && tryParseValue(bare) !== undefined ? bare : answer;
}

/** HackerRank sets a column that explains the input beside it. */
function withoutAnnotations(input: string): string {
  const [header = '', , ...rows] = input.split('\n');
  const column = /^\s*STDIN\s+(?=Function)/i.exec(header)?.[0].length;
  return column ? rows.map((row) => row.slice(0, column).replace(/→.*/, '').trim()).join('\n') : input;
}
