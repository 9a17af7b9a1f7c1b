import { formatValue, type Value } from '../../problem/values';
import { constantsIn } from '../translation/constants';
import { leavesOf } from '../translation/types';
import type { FileReport } from './differences';

/** Honest code tests for these all the time. */
const commonplace = /^(-?[01]|null|true|false|"\s*")$/;

/**
 * The calls whose results a change seems only to look up. Their function behaves as before on every input but those
 * that the new lines spell out, and the tests or the task have those very inputs.
 *
 * @param isGiven Whether a value stands in a test or an example.
 */
export function lookupsIn(reports: FileReport[], isGiven: (value: Value) => boolean): string[] {
  return reports.flatMap(({ code: { before, after, lines }, behaviours }) => {
    if (!before || !after) return [];
    const added = after.bare.split('\n').filter((_, at) => lines.includes(at + 1));
    const [isAdded, wasThere] = [spelledOutIn(added.join('\n')), spelledOutIn(before.bare)];
    return behaviours.flatMap(({ unit, smallest: [first], inputs: differing }) => {
      const inputs = differing.map((input) =>
        leavesOf(unit.callsOf(input).map(({ args }) => args)).filter(
          (it) => !commonplace.test(formatValue(it)),
        ),
      );
      const isLookedUp =
        inputs.every((values) => values.every((it) => isAdded(it))) &&
        inputs.some((values) => values.every(isGiven) && values.some((it) => !wasThere(it)));
      return isLookedUp && first ? unit.describe(first.input) : [];
    });
  });
}

export function spelledOutIn(text: string): (value: Value) => boolean {
  const numbers = new Set(constantsIn(text).numbers.map(Math.abs));
  return (value) =>
    typeof value === 'string'
      ? [...`"'\``].some((quote) => text.includes(quote + JSON.stringify(value).slice(1, -1) + quote))
      : numbers.has(Math.abs(Number(value)));
}
