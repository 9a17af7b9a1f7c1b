import { standIn } from '../../languages/common/harness/protocol';
import type { Value } from '../../problem/values';
import type { Tracer } from '../coverage';
import { bySize, type RunPair } from '../engine';
import type { UnitResult } from './compare-unit';
import { leavesOf } from './types';
import type { Unit } from './unit';

export interface KeptCall extends RunPair<Value[]> {
  unit: Unit;
  /** The original's statements that it runs. */
  statements: number[];
}

/** Of each path through the original, these many of the smallest inputs. Some may prove impossible to write down. */
const alternatives = 3;

/** The agreed calls from which tests can be chosen, the smallest first. */
export async function callsToKeep(results: UnitResult[], tracer?: Tracer): Promise<KeptCall[]> {
  const kept: KeptCall[] = [];
  for (const { unit, finding, agreed } of results) {
    const counts = new Map<string, number>();
    for (const run of finding.status === 'differs' ? [] : agreed.toSorted(bySize)) {
      if (leavesOf(run.input).includes(standIn)) continue;
      const { statements = [] } = (await tracer?.trace(unit.inputFor('original', run.input) ?? [])) ?? {};
      const path = statements.toSorted().join();
      counts.set(path, (counts.get(path) ?? 0) + 1);
      if ((counts.get(path) ?? 0) <= alternatives) kept.push({ ...run, unit, statements });
    }
  }
  return kept;
}
