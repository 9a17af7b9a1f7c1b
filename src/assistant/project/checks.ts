import { isFailure } from '../../execution/verdict';
import { afterNamedTests, afterTests } from '../../judge/judge-file';
import { mergeJudgements } from '../../judge/merge';
import { judgeAnswer } from '../../judge/tests/answer';
import type { Baseline } from '../../judge/tests/before-and-after';
import type { Workbench } from '../../judge/workbench';
import type { Problem } from '../../problem/problem';
import { hasTests } from '../../problem/project';
import type { Check } from '../checks';
import type { RunControl } from '../events';
import type { RunState } from '../state';

/** A change to a project meets its tests, and then the problem's examples. */
export function projectChecks(
  baseline: Baseline,
  workbench: Workbench,
  examples: Check,
  { problem, state }: { problem: Problem; state: RunState },
  { emit }: RunControl,
): Check[] {
  const { snapshot } = baseline;
  const tests: Check = {
    activity: 'Running the tests',
    judge: ({ change }, _, signal) =>
      workbench.test(
        snapshot.with(change),
        () =>
          judgeAnswer(baseline, change, {
            answers: state.userAnswers,
            onStep: (activity) => emit?.({ type: 'working', activity }),
          }),
        signal,
      ),
  };
  const hasCases = problem.examples.length + problem.cases.length > 0;
  if (hasTests(snapshot.project))
    return hasCases
      ? [
          tests,
          { ...examples, judge: async (...args) => afterNamedTests(await examples.judge(...args), args[0]) },
        ]
      : [tests];
  // With no test named, either of the two may show that the change does what was asked.
  const both: Check['judge'] = async (...args) => {
    const tested = await tests.judge(...args);
    if (isFailure(tested.verdict) || (!hasCases && tested.checks.length > 0)) return tested;
    emit?.({ type: 'working', activity: examples.activity });
    const called = await examples.judge(...args);
    // With no example either, what the user needs to know is why no test ran.
    if (tested.checks.length === 0 && !tested.isUnsettled)
      return hasCases || called.verdict !== 'unchecked' ? called : { ...called, reason: tested.reason };
    // That no test shows the change to be right does not matter once the examples have decided.
    const isDecided = called.verdict !== 'unchecked' && !tested.isUnsettled;
    return mergeJudgements([
      afterTests(called, { havePassed: tested.verdict === 'passed' }),
      isDecided ? { ...tested, reason: undefined } : tested,
    ]);
  };
  return [{ ...tests, judge: both }];
}
