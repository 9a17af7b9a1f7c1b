// What the calls that a project's tests made on a file are good for: inputs, and differences between two runs.
import groupBy from 'lodash/groupBy';
import mapValues from 'lodash/mapValues';
import uniqBy from 'lodash/uniqBy';
import type { RecordedCall } from '../../languages/common/writing/probes';
import { plainName } from '../../problem/signature';
import { formatValue, isRecord, type Value } from '../../problem/values';
import type { Finding } from './findings';
import type { Suggestions } from './proposals';
import type { Recording } from './recording';

/** The arguments under each name, none twice. Those that the tests gave themselves come first. */
export function inputsIn(calls: RecordedCall[]): Suggestions {
  const byName = groupBy(
    calls.toSorted((a, b) => Number(a.isInner) - Number(b.isInner)),
    ({ name }) => plainName(name),
  );
  return new Map(
    Object.entries(byName).map(([name, own]) => [
      name,
      [...new Map(own.map(({ args }) => [formatValue(args), args])).values()],
    ]),
  );
}

/** For each name, the smallest call that had one outcome in every run of the original and another in each of the translation. */
export function differingCalls(before: Recording[], after: Recording[]): Finding[] {
  const onlyIn = (runs: Recording[], others: Recording[]): RecordedCall[] => {
    const [own, theirs] = [runs, others].map((all) => all.map(({ calls }) => new Set(calls.map(outcomeKey))));
    // A refactoring is free to call its own functions otherwise.
    return (runs[0]?.calls ?? []).filter(
      (it) =>
        !it.isInner &&
        own?.every((seen) => seen.has(outcomeKey(it))) &&
        !theirs?.some((seen) => seen.has(outcomeKey(it))),
    );
  };
  const changed = new Map(onlyIn(after, before).map((it) => [callKey(it), it]));
  const pairs = onlyIn(before, after).flatMap((was) => {
    const now = changed.get(callKey(was));
    return now && !isOtherState(was.outcome, now.outcome) ? { was, now } : [];
  });
  return Object.entries(groupBy(pairs, ({ was }) => was.name)).flatMap(([name, alike]): Finding[] => {
    const [first] = alike.sort((a, b) => callKey(a.was).length - callKey(b.was).length);
    // Where more of its calls vary between the original's own runs than differ, those that differ do so by luck.
    if (!first || varyingCallsOf(name, before) > uniqBy(alike, ({ was }) => callKey(was)).length) return [];
    const { was, now } = first;
    const input = `${name}${was.isConstant ? '' : `(${was.args.map(written).join(', ')})`}`;
    const smallest = {
      input,
      expected: describeOutcome(was, now),
      output: describeOutcome(now, was),
      origin: 'reference',
      verdict: 'wrong-answer',
    } as const;
    return [{ name, status: 'differs', inputs: alike.length, smallest }];
  });
}

/** How many of a name's calls were made in every run, and not with the same outcomes in each. */
function varyingCallsOf(name: string, runs: Recording[]): number {
  const outcomes = runs.map(({ calls }) =>
    mapValues(
      groupBy(
        calls.filter((it) => it.name === name),
        callKey,
      ),
      (same) => [...new Set(same.map(outcomeKey))].sort().join(),
    ),
  );
  return Object.entries(outcomes[0] ?? {}).filter(
    ([call, first]) => outcomes.every((it) => call in it) && outcomes.some((it) => it[call] !== first),
  ).length;
}

function callKey({ name, self = null, args }: RecordedCall): string {
  return formatValue([name, self, args]);
}

function outcomeKey(call: RecordedCall): string {
  return callKey(call) + formatValue(call.outcome);
}

/** Whether two values differ only in fields that one object has and the other lacks, or in what was not written in full. */
function isOtherState(own: Value, other: Value): boolean {
  if (Array.isArray(own) && Array.isArray(other))
    return own.length === other.length && own.every((it, at) => isOtherState(it, other[at] ?? null));
  if ([own, other].some((it) => isRecord(it) && it.$class === '...')) return true;
  if (!isRecord(own) || !isRecord(other)) return formatValue(own) === formatValue(other);
  const isObject = '$class' in own && '$class' in other;
  return Object.keys({ ...own, ...other }).every((key) =>
    key in own && key in other ? isOtherState(own[key] ?? null, other[key] ?? null) : isObject,
  );
}

function describeOutcome({ outcome }: RecordedCall, other: RecordedCall): string {
  const { result = null, raised, self = null, args = [] } = outcome;
  const differs = (own: Value, theirs: Value = null): boolean => !isOtherState(own, theirs);
  return [
    raised === undefined ? written(result) : `raises ${written(raised)}`,
    ...(differs(self, other.outcome.self) ? [`left its object as ${written(self)}`] : []),
    ...(differs(args, other.outcome.args) ? [`left its arguments as ${args.map(written).join(', ')}`] : []),
  ].join(', ');
}

function written(value: Value): string {
  return formatValue(value).replace(/\{"\$class":"([^"]*)",?/g, '$1{');
}
