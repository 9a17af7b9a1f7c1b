import { notRun, verdictOf, type Judge, type Judgement } from '../judge/judgement';
import { mergeJudgements } from '../judge/merge';
import { judgeByTests, namedTestsOf } from '../judge/tests/judge';
import type { Workbench } from '../judge/workbench';
import { LeetCodeError } from '../leetcode/faults';
import type { Candidate } from '../problem/candidate';
import { hasExpectation } from '../problem/problem';
import type { Program } from '../problem/program';
import type { Snapshot } from '../problem/snapshot';
import type { RunControl } from './events';

/** Something that can pass or fail a change: the cases, the project's tests, a stress test, a comparison, a site. */
export interface Check {
  /** Shown while it works, such as "Running the examples". */
  activity: string;
  /** Whether it can judge code that compiles, and that no example or test has been run on. */
  needsNoCase?: boolean;
  /** @param snapshot The project without the change. A lone problem has none. */
  judge: (candidate: Candidate, snapshot: Snapshot | undefined, signal?: AbortSignal) => Promise<Judgement>;
}

/** A check that looks at a change's main file, as it would stand in the project. */
export function checkOfProgram(activity: string, judge: Judge): Check {
  return { activity, judge: (candidate, snapshot, signal) => judge(programIn(snapshot, candidate), signal) };
}

export function programIn(snapshot: Snapshot | undefined, { language, code, change }: Candidate): Program {
  const [main] = change;
  return {
    language,
    code,
    ...(snapshot && main && { place: { snapshot: snapshot.with(change), path: main.path } }),
  };
}

/** The tests that the user named for a file of theirs, as a list of one check or none. */
export function namedTestsCheck(workbench: Workbench, { place: original }: Program): Check[] {
  const named = original && namedTestsOf(original.snapshot);
  if (!named) return [];
  const judge: Judge = ({ place = original }, signal) =>
    workbench.test(place.snapshot, (bench) => judgeByTests(bench, place, named), signal);
  return [checkOfProgram('Running the tests', judge)];
}

/** Runs the checks in order until one fails. A change that the first could not judge goes no further. */
export async function judgeInOrder(
  checks: Check[],
  candidate: Candidate,
  snapshot: Snapshot | undefined,
  control: RunControl,
): Promise<Judgement> {
  const judgements: Judgement[] = [];
  for (const { activity, judge, needsNoCase } of checks) {
    const sofar = mergeJudgements(judgements);
    const isUntried =
      needsNoCase &&
      sofar.verdict === 'unchecked' &&
      sofar.checks.length > 0 &&
      !sofar.cases.some(hasExpectation);
    if (judgements.length > 0 && !hasPassedSoFar(sofar) && !isUntried) break;
    control.emit?.({ type: 'working', activity });
    judgements.push(await judge(candidate, snapshot, control.signal));
  }
  return mergeJudgements(judgements);
}

/** LeetCode as a run's last check. Trouble with the site goes to `onFault`, and the local verdict stands. */
export function submitting(site: Judge, onFault: (fault: LeetCodeError) => void): Check {
  return checkOfProgram('Submitting to LeetCode', (candidate, signal) =>
    site(candidate, signal).catch((error: unknown) => {
      if (!(error instanceof LeetCodeError)) throw error;
      onFault(error);
      return notRun('LeetCode has not given a verdict on this code.');
    }),
  );
}

/** A case with no expected output only shows what the code gives, so it holds nothing back. Nor does a disagreement that a later judge may settle. */
function hasPassedSoFar({ verdict, cases, isUnsettled }: Judgement): boolean {
  if (isUnsettled) return true;
  const tests = cases.filter((it) => hasExpectation(it) || it.output === undefined);
  return verdict === 'passed' || (verdict === 'unchecked' && verdictOf(tests) === 'passed');
}
