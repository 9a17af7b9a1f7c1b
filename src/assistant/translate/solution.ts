import { stressTest } from '../../differential/stress/stress-test';
import type { Judgement } from '../../judge/judgement';
import type { Workbench } from '../../judge/workbench';
import type { Problem } from '../../problem/problem';
import type { Program } from '../../problem/program';
import { checkOfProgram, type Check } from '../checks';

export const comparingActivity = 'Comparing it with the original';

/** Compares the translation of a solution with its original, on the inputs that their problem allows. */
export function againstOriginal(workbench: Workbench, problem: Problem, original: Program): Check {
  return checkOfProgram(comparingActivity, async (candidate, signal) =>
    ofOriginal(
      await stressTest(workbench, problem, candidate, {
        helpers: { reference: original },
        skipsWorstCases: true,
        signal,
      }),
    ),
  );
}

/** A stress test knows the original only as its reference. */
function ofOriginal({ reason, checks, ...rest }: Judgement): Judgement {
  return {
    ...rest,
    ...(reason && {
      reason: reason.replace(/\b(?:([Tt])he|a) reference\b/g, (_, initial = 't') => `${initial}he original`),
    }),
    checks: checks.map((it) => (it.kind === 'reference' ? { ...it, isOriginal: true } : it)),
  };
}
