// Whether two calls did the same: their results, their arguments afterwards, and all else that can be seen.
import mapValues from 'lodash/mapValues';
import pickBy from 'lodash/pickBy';
import type { Returned, RunResult } from '../../execution/run-result';
import { outputsMatch } from '../../judge/compare';
import { standIn } from '../../languages/common/harness/protocol';
import { formatRaised } from '../../problem/raised';
import { entryType, isRich, itemType, plainName, type ValueType } from '../../problem/signature';
import { formatValue, isRecord, type Value } from '../../problem/values';
import type { Answer } from '../engine';
import { errorIn } from './deliberate-errors';
import { sides, type Both } from './matching';
import { leavesOf } from './types';
import type { Unit } from './unit';

export interface Observed {
  unit: Unit;
  input: Value[];
  expected: Answer;
  actual: RunResult;
}

const tolerances = { double: 1e-9, single: 1e-4, printed: 1e-5 };
const unknown: ValueType = { kind: 'unknown' };

/** @param anyOrder Whether the original's lists and lines come in an order that nothing defines. */
export function observationsMatch({ unit, input, expected, actual }: Observed, anyOrder = false): boolean {
  const wanted = errorIn(expected);
  const raised = actual.ok ? errorIn(actual) : actual.raised;
  // Another language has other types of error, and may word them otherwise. But a slip is no error on purpose.
  if (wanted && unit.isSameLanguage)
    return raised?.types[0] === wanted.types[0] && raised?.message === wanted.message;
  if (wanted) return raised !== undefined;
  if (!actual.ok || raised) return false;
  const match = valueMatcher(unit, anyOrder);
  return (
    resultsAndArgumentsMatch(unit, input, { original: expected, translation: actual }, match) &&
    effectsMatch(expected, actual, match, anyOrder)
  );
}

/** Whether two programs printed the same, but for space at the ends of lines and the precision of fractions. */
export function printsMatch(output: Value, expected: Value): boolean {
  return outputsMatch(output, expected, {
    acrossLanguages: true,
    shape: 'stdin',
    mode: 'exact',
    tolerance: tolerances.printed,
  });
}

export function filesMatch({ effects: own }: Answer, { effects: other }: Answer): boolean {
  const [first, second] = [own?.files, other?.files];
  if (!first || !second) return true;
  return Object.keys({ ...first, ...second }).every(
    (name) => name in first && name in second && printsMatch(second[name] ?? '', first[name] ?? ''),
  );
}

/** What a call did, in words. Of a sequence of calls, only the last is told, since the others led up to it. */
export function describeObservation(unit: Unit, input: Value[], answer: Answer): string {
  const raised = errorIn(answer);
  if (raised) return formatRaised(raised);
  const calls = unit.callsOf(input);
  const { routine, args = [] } = calls.at(-1) ?? {};
  const result = resultAt(unit, answer, calls.length - 1).output;
  const effects = [
    ...changedIn(answer, args).map(
      (at) =>
        `left ${routine?.original.params[at]?.name} as ${formatValue(answer.effects?.arguments[at]?.output ?? null)}`,
    ),
    ...(answer.effects?.collaborations ?? []).map(
      ([path, given]) =>
        `called ${path.replace(/^\d+/, 'the stand-in')}(${given.map(formatValue).join(', ')})`,
    ),
    ...describeOutputs(answer),
  ];
  return [...(result === null && effects.length > 0 ? [] : [formatValue(result)]), ...effects].join(', ');
}

export function describeOutputs({ effects }: Answer): string[] {
  return [
    ...(effects?.printed ? [`printed ${JSON.stringify(effects.printed)}`] : []),
    ...Object.entries(effects?.files ?? {}).map(([name, text]) => `wrote ${JSON.stringify(text)} to ${name}`),
  ];
}

/** Whether a call gave or did anything that could show a fault. */
export function isSilent(unit: Unit, input: Value[], answer: Answer): boolean {
  return (
    [answer.output].flat().every((it) => it === null) &&
    formatValue(answer.output) !== '[]' &&
    describeObservation(unit, input, answer) === 'null'
  );
}

type Matcher = (actual: Returned | undefined, expected: Returned | undefined) => boolean;

function valueMatcher({ isSingle }: Unit, anyOrder: boolean): Matcher {
  return (actual, expected) =>
    outputsMatch(actual?.output ?? null, expected?.output ?? null, {
      acrossLanguages: true,
      mode: anyOrder ? 'any-order' : 'exact',
      tolerance: isSingle ? tolerances.single : tolerances.double,
      singlePrecision: isSingle,
      types: { output: actual?.type ?? unknown, expected: expected?.type ?? unknown },
    });
}

function resultsAndArgumentsMatch(
  unit: Unit,
  input: Value[],
  answers: Both<Answer>,
  match: Matcher,
): boolean {
  const calls = unit.callsOf(input);
  const resultOf = (side: keyof Both<unknown>, at: number): Returned => {
    const result = resultAt(unit, answers[side], at);
    return { ...result, type: result.type ?? calls[at]?.routine[side].returns };
  };
  const results = calls.map(({ routine }, at) => {
    const expected = resultOf('original', at);
    if (expected.output === null && unit.isVoid(routine, 'original')) return true;
    // How a field holds its collection is the translation's own affair.
    if (
      routine.original.isMethod &&
      routine.original.access === 'field' &&
      typeof expected.output === 'object'
    )
      return true;
    return match(resultOf('translation', at), expected);
  });
  const { routine, args = [] } = calls.at(-1) ?? {};
  if (!routine || !results.slice(0, -1).every(Boolean)) return false;
  const leftBy = (side: keyof Both<unknown>, at: number): Returned =>
    answers[side].effects?.arguments[at] ?? { output: args[at] ?? null };
  const isShared = (at: number): boolean =>
    sides.every((side) => at < (routine[side].options?.from ?? Infinity));
  const changed = {
    original: changedIn(answers.original, args).filter(isShared),
    translation: changedIn(answers.translation, args).filter(isShared),
  };
  const argumentsMatch = [...changed.original, ...changed.translation].every(
    // An argument that the original has taken for its own can be seen by nobody.
    (at) =>
      !answers.original.effects?.arguments[at] ||
      match(...onSharedFields(leftBy('translation', at), leftBy('original', at))),
  );
  if (results.at(-1) && argumentsMatch) return true;

  return sides.some((side, index) => {
    const other = sides[1 - index] ?? side;
    const { semantics } = unit.programs[side];
    const handsBack =
      !unit.isSameLanguage && (semantics.returnsWhatItChanges === true || !answers[side].effects);
    const parts = changed[other].map((at) => leftBy(other, at));
    const own = unit.isVoid(routine, other) ? [] : [resultOf(other, calls.length - 1)];
    return (
      handsBack &&
      (parts.length > 0 || own.length === 0) &&
      [
        [...parts, ...own],
        [...own, ...parts],
        ...(parts.length > 0 ? [] : args.map((_, at) => [leftBy(other, at)])),
      ].some(
        (all) =>
          all.length > 0 &&
          match(
            resultOf(side, calls.length - 1),
            all.length === 1 ? all[0] : { output: all.map(({ output }) => output) },
          ),
      )
    );
  });
}

function effectsMatch(expected: Answer, actual: Answer, match: Matcher, anyOrder: boolean): boolean {
  if (!expected.effects || !actual.effects) return true;
  const linesOf = (text: string): string => (anyOrder ? text.trimEnd().split('\n').sort().join('\n') : text);
  const [own, other] = [expected.effects, actual.effects].map(({ collaborations }) => ({
    output: collaborations.map(([path, args]) => [plainName(path), args]),
  }));
  return (
    printsMatch(linesOf(actual.effects.printed), linesOf(expected.effects.printed)) &&
    filesMatch(expected, actual) &&
    match(other, own)
  );
}

function resultAt({ methods }: Unit, { output, type }: Answer, at: number): Returned {
  return methods && Array.isArray(output)
    ? { output: output[at] ?? null, type: type && itemType(type, at) }
    : { output, type };
}

/** The places of the arguments that a call has changed. */
function changedIn({ effects }: Answer, args: Value[]): number[] {
  return args.flatMap((given, at) => {
    const left = effects?.arguments[at];
    if (!left || leavesOf(given).includes(standIn)) return [];
    const [after, before] = onSharedFields(left, { output: left.given });
    const types = { output: left.type ?? unknown, expected: unknown };
    return outputsMatch(after.output, before.output, {
      acrossLanguages: true,
      mode: 'exact',
      tolerance: tolerances.double,
      types,
    })
      ? []
      : at;
  });
}

/** An object may have more fields than it was made from, and more on one side than on the other. */
function onSharedFields(first: Returned, second: Returned): [Returned, Returned] {
  const narrowed = (own: Value, other: Value, type: ValueType): Value => {
    if (Array.isArray(own) && Array.isArray(other))
      return own.map((it, at) => narrowed(it, other[at] ?? null, itemType(type, at)));
    if (!isRecord(own) || !isRecord(other) || type.kind !== 'record') return own;
    const theirs = new Map(Object.entries(other).map(([name, item]) => [plainName(name), item]));
    return mapValues(
      pickBy(own, (_, name) => theirs.has(plainName(name))),
      (it, name) => narrowed(it, theirs.get(plainName(name)) ?? null, entryType(type, name)),
    );
  };
  const type = [first, second].find((it) => it.type && isRich(it.type))?.type ?? unknown;
  return [
    { ...first, output: narrowed(first.output, second.output, type) },
    { ...second, output: narrowed(second.output, first.output, type) },
  ];
}
