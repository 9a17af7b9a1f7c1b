import { continuedPrompt, expectsError, isAssertion } from '../../languages/common/scanning/assertions';
import { valuesOf } from '../../problem/arguments';
import { fencesIn, withoutFenceMarks } from '../../problem/fences';
import { shortened } from '../../wording';
import { callExamples, type FoundExample } from './calls';
import { findTableExamples } from './example-tables';
import { arrow, firstLine, gives, leadingResult, unquotedResult, type FoundExamples } from './results';
import { findSessions } from './sessions';

export interface WrittenExamples extends FoundExamples {
  /** The text with the lines that hold only examples left empty. */
  rest: string;
  /** Whether the examples are lists of calls on an object. */
  drivesClass: boolean;
}

export interface ExampleSearch {
  /** The functions that the examples may call, where that is known. */
  names?: string[];
  /** Whether `1 -> 2` counts only below a heading such as "Examples", since elsewhere it may state a rule. */
  needsHeading?: boolean;
  /** Whether the problem has examples already that call a function. */
  hasOthers?: boolean;
}

const longestExample = 100_000;
const bullet = /^\s*(?:[-*+•]|\d{1,3}[.)])\s+(?!\s|->|=>)/;
const label = /^\s*(?:(?:for )?examples?(?: \d+)?|e\.g\.|for instance|so)[:,]?\s+/i;
const heading = /^\W*(?:(?:for |some |usage )?examples?|e\.g\.|tests?|test cases)\W*$/i;
const connective = new RegExp(String.raw`(?<!\s)\s*(${arrow})\s*|\s(?:${gives})\s`, 'gi');

/** Finds the examples in a task or a comment: calls with their results, tests, and values joined by an arrow. */
export function findExamples(
  source: string,
  { names = [], needsHeading, hasOthers }: ExampleSearch = {},
): WrittenExamples {
  const original = source.split('\n');
  const lines = withoutFenceMarks(source).split('\n').map(withoutMarkup);
  const sessions = findSessions(lines);
  for (const { start, end } of sessions) lines.fill('', start, end);
  lines.forEach((line, at) => {
    if (at > 0 && expectsError(lines[at - 1] ?? '')) lines.splice(at - 1, 2, '', `${lines[at - 1]}${line}`);
  });
  const text = lines.join('\n').replace(continuedPrompt, (mark) => '\n'.padEnd(mark.length));
  const found: FoundExamples = { examples: [], notices: [] };
  const kept = [...original];
  let isUnderHeading = false;

  for (let at = 0, offset = 0, readUpTo = 0; at < lines.length; offset += (lines[at++] ?? '').length + 1) {
    const line = lines[at] ?? '';
    if (offset < readUpTo || !line.trim()) continue;
    const onwards = text.slice(offset, offset + longestExample);
    const calls = callExamples(onwards, names);
    const isListed: boolean = isUnderHeading || label.test(original[at] ?? '');
    const hasNeighbour = [at - 1, at + 1].some((other) => new RegExp(arrow).test(lines[other] ?? ''));
    const pair: FoundExample | undefined =
      calls.length === 0 && (isListed || !needsHeading)
        ? pairIn(onwards, isListed || hasNeighbour)
        : undefined;
    const read: FoundExample[] = pair ? [pair] : calls;
    isUnderHeading = heading.test(line) || (isUnderHeading && read.length > 0);
    const end = read.at(-1)?.end ?? 0;
    if (
      looksLikeExample(firstLine(onwards.slice(end)), isListed && read.length === 0) &&
      !read.some((it) => 'fault' in it)
    )
      found.notices.push(
        noticeOf(line, at, "It is not one call of the task's function, followed by an arrow and a value."),
      );
    readUpTo = offset + end;
    const hasLead = /\p{L}{2} \p{L}{2}/u.test(
      line.slice(0, read[0]?.start).replace(/assert not|with \w+/, ''),
    );
    const remark = firstLine(onwards.slice(end));
    const isSentence =
      !isAssertion(line) &&
      (hasLead ||
        /^[^#/]*\p{L}/u.test(remark) ||
        (!isListed && read.some((it) => 'isInWords' in it && it.isInWords)));
    for (const example of read) {
      if ('fault' in example) found.notices.push(noticeOf(line, at, example.fault));
      else {
        const { input, expected } = example;
        found.examples.push({
          input,
          expected,
          ...(isSentence && { sentence: sentenceAround(onwards, example) }),
        });
      }
    }

    if (
      read.length === 0 ||
      read.some((it) => 'fault' in it) ||
      isSentence ||
      hasLead ||
      /\p{L}/u.test(remark)
    )
      continue;
    const first = expectsError(original[at - 1] ?? '') ? at - 1 : at;
    kept.fill('', first, at + onwards.slice(0, end).split('\n').length);
  }
  const tabled = findTableExamples(source);
  const examples = [...found.examples, ...tabled.examples];
  const notices = [...found.notices, ...tabled.notices];
  const drivesClass = !hasOthers && examples.length === 0 && sessions.some((it) => 'example' in it);
  for (const session of sessions) {
    if (drivesClass && 'example' in session) examples.push(session.example);
    else {
      const fault = 'fault' in session ? session.fault : 'A class cannot be tested beside other examples.';
      notices.push(noticeOf(original[session.start] ?? '', session.start, fault));
    }
  }
  return {
    examples,
    notices,
    drivesClass,
    rest: found.examples.length > 0 ? withoutEmptyParts(kept) : source,
  };
}

/** A call with a literal argument and then a value, or in a list of examples, any two things with an arrow between. */
function looksLikeExample(text: string, isListed: boolean): boolean {
  const line = text.slice(0, 2000);
  const literal = String.raw`(?:["'[{]|-?\d|\b(?:true|false|null|none)\b)`;
  const callAndValue = new RegExp(
    String.raw`(?<!\bO)(?<=\w)\((?:\w+ ?= ?)?${literal}[^)]*\).*?(?:${literal}|${arrow}|\b(?:rais|throw))`,
    'i',
  );
  return (
    callAndValue.test(line) || (isListed && new RegExp(String.raw`\S\s*(?:${arrow}|==)\s*\S`).test(line))
  );
}

function sentenceAround(text: string, { start, end }: FoundExample): string {
  const before =
    text
      .slice(0, start)
      .split(/(?<=[.!?])\s+/)
      .at(-1) ?? '';
  const [after = ''] = firstLine(text.slice(end)).split(/(?<=[.!?])\s/);
  return shortened(`${before}${text.slice(start, end)}${after}`.trim(), 1000);
}

function noticeOf(line: string, at: number, fault: string): FoundExamples['notices'][number] {
  return { line: at + 1, reason: `Not used as an example: ${shortened(line.trim(), 80)}\n${fault}` };
}

/** `"a b" -> "a-b"`. Text without quotes counts only in a list of examples, since prose has arrows too. */
function pairIn(text: string, isListed: boolean): FoundExample | undefined {
  const line = firstLine(text);
  const joints = [...line.matchAll(connective)].slice(0, 20);
  for (const { index, 0: joint, 1: isArrow } of joints) {
    const input = line.slice(0, index).trim();
    const after = text.slice(index + joint.length);
    const areValues = Boolean(valuesOf(input)?.length);
    const mayBeText = Boolean(isArrow) && joints.length === 1;
    const isText = mayBeText && isListed && !/^$|^["'[({]|\w\(|^(?:input|args?|before)s?$/i.test(input);
    const result = (areValues || isText) && (leadingResult(after) ?? (mayBeText && unquotedResult(after)));
    if (result)
      return { input, expected: result.expected, start: 0, end: index + joint.length + result.length };
  }
  return undefined;
}

/** Backticks inside a call's brackets quote a string; others are Markdown's. */
function withoutMarkup(line: string): string {
  const bare = line.replace(bullet, '').replace(label, '');
  return /^[^(]*`/.test(bare) ? bare.replaceAll('`', '') : bare;
}

/** A heading or a fence goes with the examples that were under it. */
function withoutEmptyParts(lines: string[]): string {
  const text = lines.join('\n');
  const emptied = fencesIn(text).filter(({ content }) => !content.trim());
  const rest = withoutFenceMarks(text, emptied).split('\n');
  return rest.map((line, at) => (heading.test(line) && !rest[at + 1]?.trim() ? '' : line)).join('\n');
}
