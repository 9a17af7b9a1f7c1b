import { UserError } from '../errors';
import { isLiteralName, LiteralReader } from './literals';
import { formatValue, type Value } from './values';

export interface Argument {
  name?: string;
  value: Value;
  /** The type that the value, or a part of it, was written with, as in `date(2024, 1, 5)`. */
  typeName?: string;
}

export interface Call {
  /** Without the class or module before it. */
  callee: string;
  args: Argument[];
}

/** `nums =`, `nums:`, or `grid[][] =` as GeeksforGeeks writes it. */
const label = /[\p{L}_$][\p{L}\d_$]*(?:\s*\[\w*\])*\s*(?:[=：]|:(?!:))/uy;
const separator = /\s*[,，;；]|[^\S\n]*\n/y;
const gap = /[\s\u200b-\u200d\u2060]/y;

/** `pad(`, `Text.pad(`, `await new Text().pad(`. */
const callOpening =
  /\s*(?:await\s+)?(?:new\s+(?=\w+\(\)\.))?(?:[\w$]+(?:\(\))?(?:\.|::)){0,5}[\p{L}_$][\p{L}\d_$]{0,200} ?\(/uy;

/**
 * Reads the input of a function-style or class-style case: `a = 1, b = [2]`, one argument a line, or a call.
 * Throws a UserError that says what is unreadable.
 */
export function readArguments(input: string): Argument[] {
  const reader = new LiteralReader(input);
  if (calleeOf(input) === undefined) return readListed(reader);
  const { args } = readCall(reader);
  reader.take(/\s*;/y);
  return reader.atEnd() ? args : reader.fail('expected the call to end');
}

/** The function that an input calls, if it is written as a call. */
export function calleeOf(input: string): string | undefined {
  const opening = new LiteralReader(input).take(callOpening)?.slice(0, -1).trim();
  return opening === undefined || isLiteralName(opening) ? undefined : lastName(opening);
}

/** Reads the call that comes next. */
export function readCall(reader: LiteralReader): Call {
  const opening = reader.take(callOpening) ?? reader.fail('expected a call');
  const args: Argument[] = [];
  while (!reader.take(/\s*\)/y)) {
    reader.take(/\s*/y);
    args.push(readArgument(reader));
    if (reader.take(/\s*(?:,|(?=\)))/y) === undefined) reader.fail('expected a comma or )');
  }
  return { callee: lastName(opening.slice(0, -1).trim()), args };
}

/** Reads arguments that are not in a call, to the end of the text. */
function readListed(reader: LiteralReader): Argument[] {
  const args: Argument[] = [];
  let onNewLine = true;
  while (!reader.atEnd()) {
    // In `n = 1,500` and `a = 1, 2, 3`, what follows the comma is no argument of its own.
    args.push(readArgument(reader, !onNewLine && args.at(-1)?.name !== undefined));
    const after = reader.take(separator) ?? reader.take(gap);
    if (after === undefined && !reader.atEnd()) reader.fail('expected a comma or a new line');
    onNewLine = Boolean(after?.endsWith('\n') || reader.take(/[^\S\n]*\n/y));
  }
  return args;
}

function readArgument(reader: LiteralReader, needsName = false): Argument {
  const name = reader.take(label)?.split(/[\s[=:：]/)[0];
  if (!name && needsName) reader.fail('expected the name of the next argument');
  reader.typeName = undefined;
  const value = reader.value();
  const typeName = reader.typeName as string | undefined;
  return { ...(name && { name }), value, ...(typeName && { typeName }) };
}

function lastName(path: string): string {
  return path.split(/[\s.:]/).at(-1) ?? path;
}

/** Each argument as LeetCode writes it, so that two inputs can be compared; undefined for an unreadable input. */
export function valuesOf(input: string): string[] | undefined {
  try {
    return readArguments(input).map(({ value }) => formatValue(value));
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
