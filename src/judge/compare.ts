import type { Comparison } from '../problem/comparison';
import { entryType, isRich, type Signature, type ValueType } from '../problem/signature';
import { frameOf, rowsUnder } from '../problem/tables';
import { formatValue, isNumber, isRecord, type Value } from '../problem/values';
import { conversionsOf, partsOf, richForms, type TypedValue } from './representations';

export interface MatchOptions extends Comparison {
  shape?: Signature['shape'];
  /**
   * The two outputs come from programs in two languages. Each may represent a value in its own way, `any-order`
   * holds at every level, and printed text must keep its spacing.
   */
  acrossLanguages?: boolean;
  /** Printed text must keep its spacing, its lines and the way that it writes numbers, as in a plain task. */
  isVerbatim?: boolean;
  /** The types of the two values, where they are known. */
  types?: { output: ValueType; expected: ValueType };
  /** A program works in single precision, so even its whole floating-point numbers are inexact. */
  singlePrecision?: boolean;
}

const decimal = /^[-+]?(\d+(?:\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const numberInText = /(-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?)/;
/** What the order of floating-point operations can change: a share of a number, or a little where it should be zero. */
const roundingError = { relative: 1e-9, ofZero: 1e-12 };
const fullDigits = 15;
const unknown: ValueType = { kind: 'unknown' };

/**
 * Whether an output counts as the expected one. The comparison's checker plays no part, and under
 * `several-answers` a false means only that the two differ.
 */
export function outputsMatch(output: Value, expected: Value, options: MatchOptions): boolean {
  const { shape, types, acrossLanguages } = options;
  if (shape === 'stdin' && typeof output === 'string' && typeof expected === 'string')
    return pairwise(tokensOf(output, options), tokensOf(expected, options), (a, b) =>
      tokensMatch(a, b, options),
    );
  if (shape === 'sql' && frameOf(expected)) return tablesMatch(output, expected, options);
  const [a, b] = [
    { value: output, type: types?.output ?? unknown },
    { value: expected, type: types?.expected ?? unknown },
  ];
  const partsMatch =
    (mode: Comparison['mode']) =>
    (x: TypedValue, y: TypedValue): boolean =>
      outputsMatch(x.value, y.value, {
        ...options,
        mode,
        shape: undefined,
        types: { output: x.type, expected: y.type },
      });
  if (Array.isArray(output) && Array.isArray(expected)) {
    // The calls of a class keep their order; it is each result that may come in any.
    if (shape === 'class') return pairwise(partsOf(a), partsOf(b), partsMatch(options.mode));
    // Two ways of writing one record or date would not sort side by side.
    if (!acrossLanguages && freeLevels(options) > 0 && isRich(a.type) && a.type.kind !== 'bytes')
      return inAnyOrder(partsOf(a), partsOf(b), partsMatch(freeLevels(options) > 1 ? 'any-order' : 'exact'));
  }
  const depth = acrossLanguages || isRich(a.type) ? 0 : freeLevels(options);
  return valuesMatch(
    { ...a, value: sorted(output, depth, options) },
    { ...b, value: sorted(expected, depth, options) },
    options,
  );
}

function freeLevels({ mode }: Comparison): number {
  return mode === 'any-order-nested' ? 2 : Number(mode === 'any-order');
}

function valuesMatch(a: TypedValue, b: TypedValue, options: MatchOptions): boolean {
  if (a.type.kind === 'table' || b.type.kind === 'table') return tablesMatch(a.value, b.value, options);
  const forms = richForms(a, b);
  if (forms) return matchAsWritten(...forms, { ...options, mode: 'exact' });
  if (matchAsWritten(a, b, options)) return true;
  if (!options.acrossLanguages) return false;
  return conversionsOf(a, b).some(([first, second]) => valuesMatch(first, second, options));
}

function matchAsWritten(a: TypedValue, b: TypedValue, options: MatchOptions): boolean {
  const [x, y] = [a.value, b.value];
  const match = (first: TypedValue, second: TypedValue): boolean => valuesMatch(first, second, options);
  if (x === y) return true;
  if (isNumber(x) && isNumber(y)) {
    const isExact = ({ value, type }: TypedValue): boolean =>
      isInteger(value) && !(options.singlePrecision && type.kind === 'double');
    return isExact(a) && isExact(b) ? BigInt(x) === BigInt(y) : floatsMatch(Number(x), Number(y), options);
  }
  if (typeof x === 'string' && typeof y === 'string') return folded(x, options) === folded(y, options);
  if (Array.isArray(x) && Array.isArray(y)) {
    if (pairwise(partsOf(a), partsOf(b), match)) return true;
    const isUnordered =
      (options.acrossLanguages === true && freeLevels(options) > 0) ||
      a.type.kind === 'set' ||
      b.type.kind === 'set';
    return isUnordered && inAnyOrder(partsOf(a), partsOf(b), match);
  }
  if (!isRecord(x) || !isRecord(y)) return false;
  const entry = ({ type }: TypedValue, key: string, value: Value = null): TypedValue => ({
    value,
    type: entryType(type, key),
  });
  const keys = Object.keys(x);
  return (
    keys.length === Object.keys(y).length &&
    keys.every((key) => Object.hasOwn(y, key) && match(entry(a, key, x[key]), entry(b, key, y[key])))
  );
}

function floatsMatch(x: number, y: number, { tolerance }: Comparison): boolean {
  if (!Number.isFinite(y)) return Object.is(x, y);
  if (tolerance === undefined)
    return Math.abs(x - y) <= (y === 0 ? roundingError.ofZero : roundingError.relative * Math.abs(y));
  // The slack is for an error of exactly the tolerance, which binary fractions overshoot.
  return Math.abs(x - y) <= tolerance * (1 + 1e-9) * Math.max(1, Math.abs(y));
}

function tokensOf(text: string, options: MatchOptions): string[] {
  const lines = folded(text, options).split('\n');
  const exactly = (kept: string[]): string[] => kept.join('\n').split(numberInText);
  const trimmed = lines
    .map((line) => line.trimEnd())
    .join('\n')
    .trimEnd()
    .split('\n');
  if (options.acrossLanguages || (options.isVerbatim && freeLevels(options) === 0)) return exactly(trimmed);
  const wordsOf = (line: string): string[] => line.split(/\s+/).filter(Boolean);
  const rows = lines.map(wordsOf).filter((words) => words.length > 0);
  if (freeLevels(options) === 0) return rows.flat();
  const withinLines = rows.length === 1 || freeLevels(options) === 2;
  return rows
    .map((words) => (withinLines ? words.sort() : words).join(' '))
    .sort()
    .flatMap(wordsOf);
}

/** Two integers have to be written alike, since they may be strings of digits. */
function tokensMatch(output: string, expected: string, options: MatchOptions): boolean {
  if (output === expected) return true;
  const isFraction = (options.acrossLanguages ? /[.e]/i : /\./).test(output + expected);
  if (!isFraction || !decimal.test(output) || !decimal.test(expected)) return false;
  // "12.5" is not "12.50" in a report. Only a number that is printed in full can show rounding error.
  const isFormatted =
    options.isVerbatim &&
    options.tolerance === undefined &&
    Math.max(output.length, expected.length) < fullDigits;
  return (
    !isFormatted &&
    Number.isFinite(Number(expected)) &&
    floatsMatch(Number(output), Number(expected), options)
  );
}

function tablesMatch(output: Value, expected: Value, comparison: Comparison): boolean {
  const [actual, wanted] = [frameOf(output), frameOf(expected)];
  // An empty list of rows cannot name its columns.
  if (wanted?.headers.length === 0) return actual?.values.length === 0;
  const rows = actual && wanted && rowsUnder(wanted.headers, actual);
  if (!rows) return false;
  const mode = comparison.mode === 'any-order-nested' ? 'any-order' : comparison.mode;
  return outputsMatch(rows, rowsUnder(wanted.headers, wanted) ?? [], {
    ...comparison,
    mode,
    shape: undefined,
    types: undefined,
  });
}

function sorted(value: Value, depth: number, comparison: Comparison): Value {
  if (depth === 0 || !Array.isArray(value)) return value;
  return value.map((item) => sorted(item, depth - 1, comparison)).sort((a, b) => order(a, b, comparison));
}

/** Values that match sort side by side. */
function order(a: Value, b: Value, comparison: Comparison): number {
  if (isNumber(a) && isNumber(b)) {
    const areEqual =
      isInteger(a) && isInteger(b) ? BigInt(a) === BigInt(b) : floatsMatch(Number(a), Number(b), comparison);
    return areEqual ? 0 : a < b ? -1 : 1;
  }
  if (Array.isArray(a) && Array.isArray(b)) {
    for (const [index, item] of a.slice(0, b.length).entries()) {
      const difference = order(item, b[index] ?? null, comparison);
      if (difference !== 0) return difference;
    }
    return a.length - b.length;
  }
  const [first, second] = [folded(formatValue(a), comparison), folded(formatValue(b), comparison)];
  return first < second ? -1 : Number(first > second);
}

function pairwise<T>(a: T[], b: T[], match: (x: T, y: T) => boolean): boolean {
  return a.length === b.length && a.every((item, index) => match(item, b[index] as T));
}

function inAnyOrder<T>(a: T[], b: T[], match: (x: T, y: T) => boolean): boolean {
  const unmatched = [...b];
  const takesMatch = (item: T): boolean => {
    const at = unmatched.findIndex((other) => match(item, other));
    return at >= 0 && unmatched.splice(at, 1).length > 0;
  };
  return a.length === b.length && a.every(takesMatch);
}

function folded(text: string, { ignoreCase }: Comparison): string {
  return ignoreCase ? text.toLowerCase() : text;
}

function isInteger(value: Value): boolean {
  return typeof value === 'bigint' || Number.isSafeInteger(value);
}
