import { standIn } from '../../languages/common/harness/protocol';
import type { Value } from '../../problem/values';
import type { Tracer } from '../coverage';
import { bySize, type RunPair } from '../engine';
import type { SubjectResult } from './compare-subject';
import type { Subject } from './subject';
import { leavesOf } from './types';

export interface KeptCall extends RunPair<Value[]> {
  subject: Subject;
  /** The original's statements that it runs. */
  statements: number[];
}

/** Of each path through the original, these many of the smallest inputs. Some may prove impossible to write down. */
const alternatives = 3;

/** The agreed calls from which tests can be chosen, the smallest first. */
export async function callsToKeep(results: SubjectResult[], tracer?: Tracer): Promise<KeptCall[]> {
  const kept: KeptCall[] = [];
  for (const { subject, finding, agreed } of results) {
    const counts = new Map<string, number>();
    for (const run of finding.status === 'differs' ? [] : agreed.toSorted(bySize)) {
      if (leavesOf(run.input).includes(standIn)) continue;
      const { statements = [] } = (await tracer?.trace(subject.inputFor('original', run.input) ?? [])) ?? {};
      const path = statements.toSorted().join();
      counts.set(path, (counts.get(path) ?? 0) + 1);
      if ((counts.get(path) ?? 0) <= alternatives) kept.push({ ...run, subject, statements });
    }
  }
  return kept;
}
