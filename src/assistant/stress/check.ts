import type { Judge, Judgement } from '../../judge/judgement';
import { checkOfProgram, type Check } from '../checks';
import type { RunControl } from '../events';
import type { StressTester } from './tester';

const rightOfReply =
  'The reference is a brute force, and may itself be wrong. If you are sure that your output is right, send the same code again.';

/**
 * The loop's check after the examples. One serves a whole run. A candidate that the model stands by, after hearing
 * of the disagreement, is neither failed nor passed.
 */
export function stressCheck(tester: StressTester, control: RunControl): Check {
  const challenged = new Map<string, Judgement>();
  const judge: Judge = async (candidate, signal) => {
    const pairing = (): string => JSON.stringify([candidate.code.trim(), tester.programs.reference?.code]);
    const earlier = challenged.get(pairing());
    if (earlier?.cases[0]) return tester.unsettled(earlier, earlier.cases[0]);

    const judgement = await tester.test(candidate, { ...control, signal });
    if (!tester.restsOnModel(judgement)) return judgement;
    challenged.set(pairing(), judgement);
    return { ...judgement, reason: [judgement.reason, rightOfReply].filter(Boolean).join('\n') };
  };
  return checkOfProgram('Stress testing', judge);
}
