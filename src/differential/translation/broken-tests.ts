import groupBy from 'lodash/groupBy';
import { keyOf, narrowedTo, runTests, type Selection, type TestBench } from '../../judge/tests/test-run';
import { isFailing, type TestResult } from '../../runners/runner';
import { testsRow, type Finding } from './findings';
import type { Recording, TestedFile } from './recording';

/** The tests that passed in one run, and not in the next. */
export function brokenBetween(
  before: Pick<Recording, 'results'>,
  after: Pick<Recording, 'results'>,
): TestResult[] {
  const outcomes = groupBy(after.results, keyOf);
  const failedBefore = new Set(before.results.filter(isFailing).map(keyOf));
  const hasFailure = after.results.some((it) => isFailing(it) && !failedBefore.has(keyOf(it)));
  // A test's name may change from run to run, so one that has gone counts only where something has failed.
  const isBroken = (test: TestResult): boolean =>
    outcomes[keyOf(test)]?.some(isFailing) ?? (hasFailure || after.results.length < before.results.length);
  return before.results
    .filter((it) => it.outcome === 'passed' && !failedBefore.has(keyOf(it)) && isBroken(it))
    .sort((a, b) => Number(keyOf(b) in outcomes) - Number(keyOf(a) in outcomes));
}

/** Probes and a busy machine can break a test too, so it has to pass and fail again without them. */
export async function confirmedBreak(
  bench: TestBench,
  suspects: TestResult[],
  selection: Selection,
  own: TestedFile,
  other: TestedFile,
): Promise<Finding | undefined> {
  const run = async ({ code, adapt, place }: TestedFile, chosen: Selection): ReturnType<typeof runTests> =>
    runTests(
      bench,
      place.snapshot.with([{ path: place.path, after: (await adapt?.(code)) ?? code }]),
      chosen,
      place.path,
    );
  const narrow = narrowedTo(suspects.slice(0, 3), selection, own.place.snapshot);
  for (const chosen of new Set([narrow, selection])) {
    const after = await run(other, chosen);
    if (!after.results.some(isFailing) && !after.hasStrayError) continue;
    const broken = brokenBetween(await run(own, chosen), after).filter(
      ({ name }) => !after.flaky.includes(name),
    );
    const [first] = broken;
    if (!first) continue;
    const failure = after.results.find((it) => keyOf(it) === keyOf(first)) ?? after.results.find(isFailing);
    const verdict =
      after.stop?.verdict === 'time-limit'
        ? 'time-limit'
        : failure?.outcome === 'failed'
          ? 'wrong-answer'
          : 'runtime-error';
    if (after.stop?.verdict === 'unchecked') return undefined;
    const reason = failure?.message ?? after.stop?.reason ?? after.log;
    return {
      name: testsRow,
      status: 'differs',
      inputs: broken.length,
      smallest: { input: first.name, isTest: true, expected: 'It passes.', verdict, reason },
    };
  }
  return undefined;
}
