// What a model's change does beyond the tests: the old and the new code are run, and the model hears what differs.
import { compareBehaviour, withDoubt } from '../../differential/change';
import type { Help } from '../../differential/change/differences';
import { lookupsIn, spelledOutIn } from '../../differential/change/lookups';
import { isFailure } from '../../execution/verdict';
import { describeDifference } from '../../judge/evidence';
import { withQuestions, type Difference, type Judgement } from '../../judge/judgement';
import type { Workbench } from '../../judge/workbench';
import type { Change } from '../../problem/change';
import type { Problem } from '../../problem/problem';
import { answerTo } from '../../problem/question';
import type { Snapshot } from '../../problem/snapshot';
import type { Value } from '../../problem/values';
import { renderPrompt } from '../../prompts/render';
import { isTestFile, runsAsTest } from '../../runners/table';
import { listed } from '../../wording';
import { mayModelRead } from '../../workspace/privacy';
import { judgeInOrder, type Check } from '../checks';
import type { RunControl } from '../events';
import type { RunState } from '../state';

interface Run {
  workbench: Workbench;
  problem: Problem;
  state: RunState;
  help?: Help;
}

const mostShown = 12;
const [special, general] = ['Yes, only that input was to change', 'No, it should work in general'];
const lookupKey = 'looks up ';

/** Runs some checks, and adds what now behaves differently. A difference is no failure, but a broken build is. */
export function withBehaviour(checks: Check[], before: Snapshot, run: Run, control: RunControl): Check {
  return {
    activity: 'Checking the change',
    async judge(candidate) {
      const tested = await judgeInOrder(checks, candidate, before, control);
      return compared(tested, { before, change: candidate.change }, run, control);
    },
  };
}

async function compared(
  tested: Judgement,
  { before, change }: { before: Snapshot; change: Change },
  { workbench, problem, state, help }: Run,
  { signal, emit }: RunControl,
): Promise<Judgement> {
  const after = before.with(change);
  const versions = { before, after, changed: change.map(({ path }) => path) };
  const onStep = (activity: string): void => emit?.({ type: 'working', activity });
  const {
    judgement: found,
    reports,
    unsettled = [],
  } = await compareBehaviour(workbench, versions, tested, {
    signal,
    onStep,
    help,
  });
  if (isFailure(found.verdict)) return found;
  // That the old behaviour is kept does not show that the task is done.
  const { differences, unrun, notes } = found;
  const judgement = unsettled.reduce(withDoubt, { ...tested, differences, unrun, notes });
  if (judgement.verdict !== 'passed' || !judgement.differences?.length) return judgement;

  const tests = after.files().filter((it) => isTestFile(it) && runsAsTest(it, after));
  const examples = [...problem.examples, ...problem.cases].map(({ input }) => input).join('\n');
  const [inExamples, inTests] = [
    spelledOutIn(examples),
    spelledOutIn(tests.map((it) => after.read(it)).join('\n')),
  ];
  // A task that names a word, such as a new option, asks for that word to be a case of its own.
  const isAskedFor = (it: Value): boolean =>
    typeof it === 'string' && problem.task.split(/[^\w-]+/).includes(it);
  const calls = lookupsIn(reports, (it) => inExamples(it) || (inTests(it) && !isAskedFor(it)));
  if (calls.length === 0) return judgement;
  const key = lookupKey + calls.join();
  const finding = `The change spells out the input of ${listed(calls)}, which is also a test's, and no other input behaves differently.`;
  const answer = answerTo(key, state.userAnswers);
  if (answer === special) return judgement;
  if (answer) return { ...judgement, verdict: 'wrong-answer', reason: `${finding} The user says: ${answer}` };
  const text = `${finding} Is that special case what you asked for?`;
  return withQuestions([{ text, key, choices: [{ text: special }, { text: general }] }], judgement);
}

/** What to tell the model of the differences that it has not heard of, which it then has. */
export function reviewOf(
  { differences = [], questions }: Judgement,
  snapshot: Snapshot,
  state: RunState,
): string | undefined {
  const keyOf = ({ name, input, after }: Difference): string => JSON.stringify([name, input, after]);
  const fresh = differences.filter(
    (it) => !state.seenDifferences?.includes(keyOf(it)) && mayModelRead(it.file, snapshot),
  );
  if (fresh.length === 0) return undefined;
  state.seenDifferences = [...(state.seenDifferences ?? []), ...fresh.map(keyOf)];
  return renderPrompt('change-review', {
    differences: fresh.slice(0, mostShown).map(describeDifference).join('\n\n'),
    looksUp: questions?.some(({ key }) => key?.startsWith(lookupKey)) ?? false,
  });
}
