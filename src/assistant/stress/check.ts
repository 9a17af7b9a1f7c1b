import { askingAbout } from '../../judge/doubts';
import type { Judge, Judgement } from '../../judge/judgement';
import { isPlain } from '../../languages/conventions';
import { checkOfProgram, programIn, type Check } from '../checks';
import type { RunControl } from '../events';
import { hasHeardOfFailure, isRepeated } from '../repetition';
import type { RunState } from '../state';
import { PlainTester } from './plain-tester';
import { StressTester, type TesterOptions } from './tester';
import type { HelperWriter } from './writer';

export type Tester = StressTester | PlainTester;

const rightOfReply =
  'The reference is a brute force, and may itself be wrong. If you are sure that your output is right, send the same code again.';

/** A site's statement says which inputs are valid. For a plain task a model has to, unless the user's generator does. */
export function testerFor(writer: HelperWriter, options: TesterOptions = {}): Tester {
  const { model } = writer.helpers;
  const needsModel = isPlain(writer.problem) && !options.generator;
  return needsModel && model && !model.isWeak
    ? new PlainTester(writer, options)
    : new StressTester(writer, { ...options, needsCoverage: true });
}

/**
 * The loop's check after the examples. One serves a whole run. A candidate that the model stands by, after hearing
 * of the disagreement, is neither failed nor passed.
 */
export function stressCheck(tester: Tester, state: RunState, control: RunControl): Check {
  return tester instanceof PlainTester ? plainCheck(tester, state, control) : siteCheck(tester, control);
}

function siteCheck(tester: StressTester, control: RunControl): Check {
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

function plainCheck(tester: PlainTester, state: RunState, control: RunControl): Check {
  return {
    activity: 'Stress testing',
    needsNoCase: true,
    async judge(candidate, snapshot, signal) {
      const judgement = await tester.test(programIn(snapshot, candidate), { ...control, signal });
      return askingAbout(judgement, () => hasHeardOfFailure(state) && isRepeated(state, candidate));
    },
  };
}
