import { UserError } from '../errors';
import { readArguments } from '../problem/arguments';
import { argumentsFor, asDeclared, calledPart } from '../problem/as-written';
import { tryParseLiteral } from '../problem/literals';
import { placeArguments } from '../problem/place-arguments';
import { momentOf } from '../problem/rich-values';
import type { Signature, ValueType } from '../problem/signature';
import { formatValue, tryParseValue, ValueReader, type Value } from '../problem/values';
import type { Input } from '../execution/run-result';
import { asTable, readTable } from '../problem/tables';
import type { Expected } from './expected';
import { readExpectedTable } from './expected-table';

/** Reads a case's input for a signature. Throws a UserError that says what is unreadable. */
export function readInput(signature: Signature, text: string): Input {
  if (signature.shape === 'stdin') return text.replace(/\r\n?/g, '\n').replace(/(?<=[^\n])$/, '\n');
  const member = calledPart(signature, text);
  if (member !== signature && member.shape === 'function') return [member.name, ...readInput(member, text)];
  if (signature.shape !== 'function') return readArguments(text).map(({ value }) => value);
  const takesBits = signature.params.every(({ type }) => type.kind === 'integer' || type.kind === 'long');
  const args = argumentsFor(
    takesBits ? text.replace(/\b[01]{32}\b/g, (bits) => String(parseInt(bits, 2))) : text,
    signature,
  );
  return placeArguments(signature.params, args);
}

/** Writes an input as LeetCode does, one argument a line. */
export function formatInput(input: Input): string {
  return typeof input === 'string' ? input : input.map(formatValue).join('\n');
}

export function formatOutput(signature: Signature, output: Value): string {
  return signature.shape === 'stdin' && typeof output === 'string' ? output : formatValue(output);
}

/**
 * Reads an expected output as statements write them, which is not always as a value.
 * `given` is the type that the output turned out to have.
 */
export function readExpected(signature: Signature, text: string, given?: ValueType): Expected | undefined {
  if (signature.shape === 'stdin') return { value: text };
  if (signature.shape === 'sql') return readExpectedTable(text);
  const value = tryParseValue(text);
  if (signature.shape !== 'function') return value === undefined ? leadingValue(text) : { value };

  const { wiring, output, params, returns } = signature;
  const type = output ? params[output.param]?.type : returns;
  const table =
    (given ?? type)?.kind === 'table' &&
    (asTable(value ?? null) ?? readTable(text)) &&
    readExpectedTable(text);
  if (table) return { ...table, value: value ?? text.trim() };
  if (value === undefined && isOwnText(text.trim(), given ?? type)) return { value: text.trim() };
  if (wiring === 'intersection' || (wiring === 'cycle' && typeof value !== 'boolean')) {
    return { value: nodeMentioned(text, wiring === 'cycle' ? -1 : 0) };
  }
  if (output?.firstK && !Array.isArray(value)) return firstElements(text);
  if (type?.kind === 'next-tree-node') return wrapped(value ?? tryParseValue(text.replaceAll('#', '"#"')));
  if (value !== undefined) {
    // Only a comma makes a tuple of what stands in round brackets.
    const meant = (text.includes('(') ? tryParseLiteral(text) : undefined) ?? value;
    return { value: asType(type ? asDeclared(meant, type) : meant, type, text) };
  }
  const literal = tryParseLiteral(text);
  // "(1, 2)" and "A.B" are text where only text can come back.
  if (literal !== undefined && (!mayBeText(given ?? type) || /["'`]/.test(text) || literal === null))
    return { value: asType(asDeclared(literal, given ?? type ?? { kind: 'unknown' }), type, text) };
  const [first, ...alternatives] = text.split(/ or |或者?/).map((part) => tryParseValue(part));
  if (first !== undefined)
    return { value: first, alternatives: alternatives.filter((it) => it !== undefined), isDoubtful: true };
  const arrows = type?.kind === 'list-node' && /^\s*-?\d+(\s*->\s*-?\d+)+/.exec(text)?.[0];
  if (arrows) return { value: arrows.split('->').map(Number), isDoubtful: true };
  if (mayBeText(given ?? type) && !/["'“]/.test(text))
    return { value: text.trim(), isDoubtful: /\s/.test(text.trim()) };
  return leadingValue(text);
}

/** A date, a member of an enum and a drawn table are written without quotes. */
function isOwnText(text: string, type: ValueType | undefined): boolean {
  if (type?.kind === 'optional') return isOwnText(text, type.of);
  if (type?.kind === 'enum') return /^[\w.:-]+$/.test(text);
  return type?.kind === 'table' ? readTable(text) !== undefined : momentOf(text) !== undefined;
}

function mayBeText(type: ValueType | undefined): boolean {
  return type?.kind === 'optional' ? mayBeText(type.of) : type?.kind === 'string';
}

function asType(value: Value, type: ValueType | undefined, text: string): Value {
  if (type?.kind === 'string' && typeof value !== 'string') return text.trim();
  if (type?.kind === 'boolean' && (value === 0 || value === 1)) return value === 1;
  return value === null && type?.kind.endsWith('-node') ? [] : value;
}

/** "tail connects to node index 1", "Intersected at '8'", "no cycle". */
function nodeMentioned(text: string, none: number): Value {
  const number = Number(/-?\d+/.exec(text)?.[0] ?? none);
  return number === none ? null : number;
}

/** "2, nums = [1,2,_]", or a sentence that ends in the array. */
function firstElements(text: string): Expected | undefined {
  const elements = tryParseValue(
    /^[^[]*(\[.*\])/s.exec(text)?.[1]?.replace(/(?:,\s*)?_(?=\s*[,\]])/g, '') ?? '',
  );
  const count = /^\D*?(\d+)(?:[^\d[][^[]*)?\[/.exec(text)?.[1];
  return Array.isArray(elements)
    ? { value: elements.slice(0, count ? Number(count) : undefined) }
    : undefined;
}

/** "5 (the third is left out)". */
function leadingValue(text: string): Expected | undefined {
  try {
    return { value: new ValueReader(text.replace(/^\s*\w+\s*=/, '')).value(), isDoubtful: true };
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

function wrapped(value: Value | undefined): Expected | undefined {
  return value === undefined ? undefined : { value };
}
