import uniqBy from 'lodash/uniqBy';
import { formatValue, type Value } from '../../problem/values';
import { bySize, counterexampleIn, hitLimit, type RunPair } from '../engine';
import { errorIn } from './deliberate-errors';
import type { Side } from './matching';
import { TranslationPolicy, type CallResult, type TracedSides } from './policy';
import type { Unit } from './unit';

/** How one function or class behaves differently after a change. */
export interface Behaviours {
  unit: Unit;
  /** Where the unit is a model's driver, the name of the finding that it serves. */
  driven?: string;
  /** The smallest input for each way in which it does. */
  smallest: RunPair<Value[]>[];
  /** All the inputs on which it did. */
  inputs: Value[][];
}

const mostBehaviours = 4;

/** A fix and a regression often share a function, so one difference is not enough to show. */
export async function behavioursIn(
  unit: Unit,
  running: TracedSides,
  results: CallResult[],
): Promise<Behaviours> {
  const kindOf = async (runs: RunPair<Value[]>): Promise<string> =>
    (await traitsOf(unit, running, runs)).join();
  const differing = results.flatMap((it) => (it.status === 'differs' ? it : [])).sort(bySize);
  const kinds = new Map<string, CallResult[]>();
  const seen = new Set<string>();
  for (const runs of differing) {
    const [traits, known] = [await traitsOf(unit, running, runs), seen.size];
    for (const trait of traits) seen.add(trait);
    // An input that only combines what smaller ones did shows no new behaviour.
    if (seen.size > known && kinds.size < mostBehaviours) kinds.set(traits.join(), []);
    kinds.get(traits.join())?.push(runs);
  }

  const found: RunPair<Value[]>[] = [];
  for (const [kind, alike] of kinds) {
    const withinKind = new (class extends TranslationPolicy {
      override async agrees(runs: RunPair<Value[]>): ReturnType<TranslationPolicy['agrees']> {
        return (await super.agrees(runs)) || (await kindOf(runs)) !== kind;
      }
    })(unit, running);
    const smallest = await counterexampleIn(withinKind, alike);
    if (smallest?.isConfirmed) found.push(smallest);
  }
  const smallest = uniqBy(found, ({ input }) => formatValue(input)).sort(bySize);
  return { unit, smallest, inputs: differing.map(({ input }) => input) };
}

/** How each side ends, and whether each changed line runs. A line that does not run cannot be what makes the difference. */
async function traitsOf(
  unit: Unit,
  { tracers, aimAt }: TracedSides,
  runs: RunPair<Value[]>,
): Promise<string[]> {
  if (hitLimit(runs)) return ['limit'];
  const { input, expected, actual } = runs;
  const linesRun = async (side: Side): Promise<number[]> => {
    const { statements = [] } = (await tracers[side]?.trace(unit.inputFor(side, input) ?? [])) ?? {};
    return [...new Set(statements.map((it) => tracers[side]?.probed.lines[it] ?? 0))].sort((a, b) => a - b);
  };
  const [old, fresh] = await Promise.all([linesRun('original'), linesRun('translation')]);
  // A sequence of calls ends wherever its last call does, which says nothing of the difference.
  const ends = unit.methods ? [] : [old.at(-1), fresh.at(-1)];
  const ending = [...ends, actual.ok, expected && errorIn(expected) === undefined].join(' ');
  return [ending, ...(aimAt ?? []).map((it) => `${it} ${fresh.includes(it)}`)];
}
