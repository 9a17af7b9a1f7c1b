import { UserError } from '../../errors';
import {
  assertions,
  endsInDefiningWord,
  errorReported,
  isAssertion,
  isTestingName,
  prompt,
  resultWrappers,
} from '../../languages/common/scanning/assertions';
import { calleeOf, readCall } from '../../problem/arguments';
import { LiteralReader, tryParseLiteral } from '../../problem/literals';
import { plainName } from '../../problem/signature';
import {
  arrow,
  firstLine,
  gives,
  leadingError,
  leadingResult,
  raised,
  unquotedResult,
  type Result,
} from './results';

/** An example, or why it could not be read. `start` and `end` are offsets. */
export type FoundExample = { start: number; end: number } & (
  { input: string; expected: string; isInWords?: boolean } | { fault: string }
);

const callStart =
  /(?<![\w$]|[\w)]\.|::)(?:await\s+)?(?:new\s+(?=\w+\(\)\.))?(?:[\w$]{1,80}(?:\(\))?(?:\.|::)){0,5}[\p{L}_$][\p{L}\d_$]{0,200} ?\(/gu;
const comment = String.raw`(?:#|\/\/)`;
const pointing = new RegExp(String.raw`;?\s*(?:${comment}[ \t]*)?${arrow}[ \t]*`, 'y');
const stating = new RegExp(String.raw`[;,]?[ \t]*(?:${comment}[ \t]*)?(?:===?|${gives})[ \t]*`, 'iy');
/** These also stand in definitions and in prose, so they count only where the rest is plainly an example. */
const suggesting = new RegExp(String.raw`;?[ \t]*(?:=|:|is\b|${comment})[ \t]*`, 'y');
/** Unlike "should return", these may tell of what the code does today. */
const inWords = /^,?[ \t]*(?!should|must|raises|throws)\p{L}/iu;
const claimsResult = new RegExp(String.raw`\)[ \t]*(?:${arrow}|==|${gives}|raises|throws)`, 'i');
/** Prose, a tag or a call, which may follow a result without an empty line. */
const remark = /\p{L}{2}\W+\p{L}{2,}\W+\p{L}{2}|^[@:#/<]|[:.]$|\w\(/u;
const unreadResult = 'Its result is not a value that Assay can read. Put text in quotes.';

/**
 * The examples that start on a text's first line and are written as calls. Where the functions' names are known,
 * prose about any other function is passed over.
 */
export function callExamples(text: string, names: string[]): FoundExample[] {
  const line = firstLine(text);
  const isTest = isAssertion(line) || /^\s*>>>/.test(line);
  const found: FoundExample[] = [];
  for (const { index: start, 0: opening } of line.matchAll(callStart)) {
    const bare = opening.slice(0, -1);
    const callee = calleeOf(opening) ?? (names.includes(bare) ? bare : undefined);
    if (!callee || start < (found.at(-1)?.end ?? 0)) continue;
    const isWanted = names.some((name) => plainName(name) === plainName(callee));
    if (!isWanted && (isTestingName(callee) || (names.length > 0 && !isTest))) continue;
    const example = exampleAt(text, start, isWanted || isTest);
    // A function that is named like a literal, such as `pair`, is given only its arguments.
    if (example && 'input' in example && !calleeOf(opening))
      example.input = example.input.slice(opening.length, -1);
    if (example) found.push(example);
  }
  if (found.length > 0 || !isAssertion(line)) return found;
  return [{ start: 0, end: line.length, fault: 'It does not compare one call with one value.' }];
}

function exampleAt(text: string, start: number, isLikely: boolean): FoundExample | undefined {
  const line = firstLine(text);
  let before = text.slice(Math.max(0, start - 2000), start);
  const reader = new LiteralReader(text);
  const faulty = (fault: string): FoundExample => ({ start, end: line.length, fault });
  if (endsInDefiningWord(before)) return undefined;
  reader.moveTo(start);
  try {
    readCall(reader);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    // `pad(text, width) returns …` describes the function.
    const describes = /^[^(]*\(\s*[a-z_*][^("']*\)/i.test(line.slice(start));
    // Markdown quotes prose with the same mark as some prompts have.
    const isTyped = prompt.test(line) && !/^\s*> +\S.* $/.test(before);
    const isMeant = isAssertion(line) || isTyped || (claimsResult.test(line) && !describes);
    return isMeant ? faulty(error.message.replace(/ \(its line \d+\)/, '')) : undefined;
  }
  const input = text.slice(start, reader.position).replace(/^await\s+/, '');
  for (const showing of resultWrappers)
    if (showing.before.test(before) && reader.take(showing.after))
      before = before.replace(showing.before, '');

  const isInWords = inWords.test(text.slice(reader.position, reader.position + 40));
  const result = asserted(reader, text, before) ?? stated(reader, text, before, isLikely);
  if (typeof result === 'string') return faulty(result);
  return (
    result && { start, end: reader.position + result.length, input, expected: result.expected, isInWords }
  );
}

function asserted(reader: LiteralReader, text: string, before: string): Result | string | undefined {
  for (const { result, ...patterns } of assertions) {
    const opened = patterns.before.exec(before);
    patterns.after.lastIndex = reader.position;
    const closed = opened && patterns.after.exec(text);
    if (!closed) continue;
    reader.take(patterns.after);
    const captured = opened[1] ?? closed[1];
    if (result === undefined) return leadingResult(text.slice(reader.position)) ?? unreadResult;
    if (result === 'raised') return { expected: raised(captured), length: 0 };
    if (result !== 'leading') return { expected: result, length: 0 };
    return captured && tryParseLiteral(captured) !== undefined
      ? { expected: captured.trim(), length: 0 }
      : unreadResult;
  }
  return undefined;
}

/** A result after an arrow, after words such as "gives", or on the lines below a prompt. */
function stated(
  reader: LiteralReader,
  text: string,
  before: string,
  isLikely: boolean,
): Result | string | undefined {
  const rest = (): string => text.slice(reader.position);
  const lead = before.replace(prompt, '').trim();
  // The call is only a part of what is compared.
  if (/(?:[-+*/%!]|\bnot|\w\()$/.test(lead.replace(/\bassert!?\($/, ''))) return undefined;
  const isPrompted = prompt.test(before) && lead === '';
  if (isPrompted && reader.take(/;?[ \t]*(?:#.*)?(?=\n|$)/y) !== undefined)
    return answerBelow(rest(), before.search(/\S/));
  if (isPrompted && /\n[ \t]*false\s*$/i.test(rest().split('\n', 2).join('\n')))
    return 'It says only what the result is not.';

  const hasArguments = !text.slice(0, reader.position).endsWith('()');
  if (reader.take(pointing))
    return leadingResult(rest()) ?? (hasArguments ? (unquotedResult(rest()) ?? unreadResult) : undefined);
  if (reader.take(stating)) return leadingResult(rest()) ?? (hasArguments ? unreadResult : undefined);
  const error =
    /^[ \t]+(?:\w+ )?(?:raise|throw|panic|reject)/.test(rest()) && leadingError(firstLine(rest()));
  if (error) return error;
  if ((isLikely || lead === '') && reader.take(suggesting)) return leadingResult(rest());
  return isPrompted ? 'It does not compare one call with one value.' : undefined;
}

/** What an interpreter prints. Some documentation puts a prompt before that too. */
function answerBelow(text: string, indent: number): Result | string {
  const below = text.split('\n', 200).slice(1);
  const isAnswer = (line: string): boolean =>
    calleeOf(line) === undefined && tryParseLiteral(line) !== undefined;
  const count = below.findIndex(
    (line, at) => !line.trim() || (prompt.test(line) && (at > 0 || !isAnswer(line.replace(prompt, '')))),
  );
  const taken = count < 0 ? below : below.slice(0, count);
  const lines = taken.map((line) =>
    line
      .replace(prompt, '')
      .replace(/^\s*(?:=>|Out\[\d+\]:) /, '')
      .trim(),
  );
  const upTo = (length: number, expected: string): Result => ({
    expected,
    length: taken.slice(0, length).join('\n').length + 1,
  });
  // Printed lines keep what indentation they have beyond the prompt's.
  const printed = taken
    .map((line) =>
      prompt.test(line) ? line.replace(prompt, '') : line.slice(Math.min(indent, line.search(/\S/))),
    )
    .join('\n');
  if (lines.length === 0) return 'There is no result on the line below it.';
  const error = errorReported(lines);
  if (error !== undefined) return upTo(lines.length, raised(error));
  const last = lines.findIndex((_, at) => tryParseLiteral(lines.slice(0, at + 1).join(' ')) !== undefined);
  // A function that prints may show a value on its first line, and more below it.
  const rest = lines.slice(last + 1);
  if (last >= 0 && rest.length > 0 && !rest.some((line) => remark.test(line)))
    return upTo(lines.length, printed);
  if (last >= 0) return upTo(last + 1, lines.slice(0, last + 1).join(' '));
  return unquotedResult(lines[0] ?? '') ? upTo(lines.length, printed) : unreadResult;
}
