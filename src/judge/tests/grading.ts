import { isFailing, type TestResult } from '../../runners/runner';
import { counted } from '../../wording';
import { verdictOf, type CaseResult, type Judgement } from '../judgement';
import type { TestRun } from './test-run';

const verdicts = {
  passed: 'passed',
  failed: 'wrong-answer',
  crashed: 'runtime-error',
  unfinished: 'runtime-error',
  unbuilt: 'compile-error',
  skipped: 'unchecked',
} as const;

/**
 * Judges by tests that the user named. Only a run that got to its end is a pass, and only if no test failed and
 * most of them ran.
 *
 * @param files Those of the code and of the tests. An error that names none of them may be the runner's own.
 */
export function judgementOfRun(run: TestRun, files: string[]): Judgement {
  const { results, stop, log, unavailable, flaky } = run;
  const cases = results.map((result) => caseOf(result, run));
  const passed = results.filter(({ outcome }) => outcome === 'passed').length;
  const skipped = results.filter(({ outcome }) => outcome === 'skipped').length - flaky.length;
  const facts = {
    cases,
    checks: passed > 0 ? [{ kind: 'tests' as const, count: passed }] : [],
    ...(skipped > 0 && { notes: [`The runner skipped ${counted(skipped, 'test')}.`] }),
  };
  const unchecked = (reason: string): Judgement => ({
    ...facts,
    verdict: 'unchecked',
    reason: reason.trim(),
  });

  const failing = cases.filter((_, at) => isFailing(results[at] ?? { outcome: 'passed' }));
  if (failing.length > 0) {
    const verdict = verdictOf(failing);
    return { ...facts, verdict, reason: failing.find((it) => it.verdict === verdict)?.reason };
  }
  if (stop) return { ...facts, ...stop };
  if (unavailable.length > 0) return unchecked(unavailable.join('\n'));
  if (!run.isComplete) {
    const isTheCodes = results.length > 0 || files.some((file) => log.includes(file));
    return isTheCodes
      ? {
          ...facts,
          verdict: 'runtime-error',
          reason: `The program ended before all of the tests had run.\n${log}`.trim(),
        }
      : unchecked(`The runner ended before it had run a test.\n${log}`);
  }
  if (flaky.length > 0) return unchecked(describeFlaky(flaky));
  if (passed === 0) return unchecked(`No test ran.\n${log}`);
  if (skipped > passed)
    return unchecked(
      `More of the tests were skipped than ran: ${skipped} of ${skipped + passed}. Take away their marks, and run them again.`,
    );
  if (run.hasStrayError) return unchecked(`No test failed, but the runner reported an error.\n${log}`);
  return { ...facts, verdict: 'passed' };
}

export function describeFlaky(names: string[]): string {
  return `${names.join(', ')} failed, and then passed with the same code. A flaky test gives no verdict.`;
}

export function caseOf(
  { name, outcome, message, printed, timeMs }: TestResult,
  { stop, flaky }: TestRun,
): CaseResult {
  const facts = {
    input: name,
    isTest: true,
    ...(printed && { printed }),
    ...(timeMs !== undefined && { timeMs }),
  };
  if (outcome === 'unfinished' && stop)
    return { ...facts, verdict: stop.verdict, reason: stop.reason.replace(/^A test/, name) };
  const reasons: Partial<Record<TestResult['outcome'], string>> = {
    skipped: flaky.includes(name) ? describeFlaky([name]) : 'The test was skipped.',
    unfinished: message || 'The program ended while this test was running.',
  };
  const reason = reasons[outcome] ?? message;
  return { ...facts, verdict: verdicts[outcome], ...(reason && { reason }) };
}
