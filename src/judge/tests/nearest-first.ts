import type { Snapshot } from '../../problem/snapshot';
import { isFailing } from '../../runners/runner';
import { wholeSuitesOf } from '../../runners/table';
import { counted, listed } from '../../wording';
import { isFailure } from '../../execution/verdict';
import { discountEnvironmentErrors } from '../environment-errors';
import { verdictOf, type Judgement } from '../judgement';
import { compareTests, slowSuiteMs, suiteTimeOf, type TestComparison } from './before-and-after';
import { caseOf } from './grading';
import { testsNearest } from './nearest';
import { keyOf, narrowedTo, runOnce, type Selection } from './test-run';

export interface Search {
  /** The definitions that changed. */
  names?: string[];
  onStep?: (activity: string) => void;
}

/** A suite that has not been timed is taken to be slow from this many files. */
const manyFiles = 20;
/** With more of the suite than this, little time would be saved. */
const nearShare = 1 / 4;

/** Judges a change by a project's suites. Where they are slow, a broken test near the change ends the run early. */
export async function compareSuites(
  comparison: TestComparison,
  suites: Selection,
  { names, onStep }: Search = {},
): Promise<Judgement> {
  const near = await shortcutTo(suites, comparison.after, comparison.changed, names);
  if (near) {
    onStep?.(`Running the ${counted(near.length, 'test file')} nearest to the change`);
    const broken = await brokenAmong(near, comparison, onStep);
    if (broken) return broken;
    onStep?.('Running the whole suite');
  }
  return compareTests(comparison, suites);
}

/** The test files nearest to some files, where running all the suites would be slow. */
export async function shortcutTo(
  suites: Selection,
  snapshot: Snapshot,
  files: string[],
  names?: string[],
): Promise<string[] | undefined> {
  if (suites.files) return undefined;
  const { languages } = suites;
  const timeMs = await suiteTimeOf(snapshot, suites).get();
  const isSlow = timeMs
    ? timeMs > slowSuiteMs
    : wholeSuitesOf(snapshot, languages).flatMap((it) => it.files).length >= manyFiles;
  const near = isSlow ? testsNearest(files, snapshot, { languages, names, share: nearShare }) : [];
  return near.length > 0 ? near : undefined;
}

/** A test may lean on others of its suite, so it counts only if it passes in the same company without the change. */
async function brokenAmong(
  files: string[],
  { baseline, after, changed }: TestComparison,
  onStep: Search['onStep'],
): Promise<Judgement | undefined> {
  const { bench, snapshot } = baseline;
  const first = await runOnce(bench, after, { files });
  const failing = first.results.filter(isFailing);
  if (failing.length === 0) return undefined;
  onStep?.(
    `${listed(
      failing.map(({ name }) => name),
      2,
    )} failed. Looking whether the change is the cause`,
  );
  const few = narrowedTo(failing.slice(0, 3), { files }, snapshot);
  const [before, run] = await Promise.all([
    baseline.of(few),
    first.stop ? first : runOnce(bench, after, few),
  ]);
  const passed = new Set(before.results.filter(({ outcome }) => outcome === 'passed').map(keyOf));
  for (const test of before.results.filter(isFailing)) passed.delete(keyOf(test));
  const failedFirst = new Set(failing.map(keyOf));
  const cases = run.results
    .filter((it) => isFailing(it) && passed.has(keyOf(it)) && failedFirst.has(keyOf(it)))
    .map((it) => caseOf(it, run));
  const judgement = discountEnvironmentErrors(
    {
      ...{ verdict: verdictOf(cases), reason: cases[0]?.reason, cases, checks: [] },
      tests: { fixed: [], broken: [...new Set(cases.map(({ input }) => input))], failingBefore: [] },
      notes: ['Only the tests nearest to the change were run, so others may be broken too.'],
    },
    { snapshot: after, files: changed, isolation: bench.sandbox.native?.name },
  );
  return isFailure(judgement.verdict) ? judgement : undefined;
}
