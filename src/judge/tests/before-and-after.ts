import { languageNamed, languageOfFile } from '../../languages/registry';
import type { Snapshot } from '../../problem/snapshot';
import { isFailing, type TestResult } from '../../runners/runner';
import { counted, listed } from '../../wording';
import { digestOf } from '../../workspace/mirror';
import { discountEnvironmentErrors } from '../environment-errors';
import { notRun, verdictOf, type Judgement, type TestChanges } from '../judgement';
import { caseOf, describeFlaky, judgementOfRun } from './grading';
import { Remembered } from './remembered';
import {
  keyOf,
  narrowedTo,
  runOnce,
  runTests,
  type Selection,
  type TestBench,
  type TestRun,
} from './test-run';

/** The results of a project's tests before any change, each selection of which is run at most once. */
export class Baseline {
  private readonly runs = new Map<string, Promise<TestRun>>();

  constructor(
    readonly bench: TestBench,
    readonly snapshot: Snapshot,
  ) {}

  of(wanted: Selection): Promise<TestRun> {
    // A change may bring test files of its own.
    const selection = wanted.files
      ? { ...wanted, files: wanted.files.filter((it) => this.snapshot.has(it)) }
      : wanted;
    const key = JSON.stringify(selection);
    const run = this.runs.get(key) ?? this.recallOrRun(selection);
    this.runs.set(key, run);
    run.catch(() => this.runs.delete(key));
    return run;
  }

  /** A run that has the results of these tests, which is the wider one if that is known already. */
  async including(tests: TestResult[], wider: Selection): Promise<TestRun> {
    if (this.runs.has(JSON.stringify(wider))) return this.of(wider);
    const known = await this.recordOf(wider).get();
    const passed = new Set(known?.results.filter(({ outcome }) => outcome === 'passed').map(keyOf));
    return known && tests.some((it) => passed.has(keyOf(it)))
      ? known
      : this.of(narrowedTo(tests, wider, this.snapshot));
  }

  private async recallOrRun(selection: Selection): Promise<TestRun> {
    const record = this.recordOf(selection);
    const known = await record.get();
    const failing = known?.results.filter(isFailing) ?? [];
    if (known && failing.length === 0) return known;
    // A test may have failed for want of a package that has since been installed.
    const again = known ? narrowedTo(failing, selection, this.snapshot) : selection;
    const fresh = await runOnce(this.bench, this.snapshot, again);
    const stillFailing = new Set(fresh.results.filter(isFailing).map(keyOf));
    if (known && again !== selection && failing.every((it) => stillFailing.has(keyOf(it)))) return known;
    const run = again === selection ? fresh : await runOnce(this.bench, this.snapshot, selection);
    if (run.isComplete && !run.stop && run.unavailable.length === 0) await record.set(run);
    return run;
  }

  private recordOf(selection: Selection): Remembered<TestRun> {
    return new Remembered('baseline', digestOf(this.snapshot), selection);
  }
}

/** A quicker suite takes little longer than starting its runner twice. */
export const slowSuiteMs = 5000;

/** How long some suites of a project lately took, in milliseconds. */
export function suiteTimeOf({ project }: Snapshot, suites: Selection): Remembered<number> {
  return new Remembered('time', project.root, suites);
}

export interface TestComparison {
  baseline: Baseline;
  after: Snapshot;
  /** The files that differ. */
  changed: string[];
}

/** All the suites that could notice a change to these files. */
export function suitesFor(changed: string[]): { languages?: string[] } {
  const languages = changed.map((file) => languageOfFile(file));
  return languages.every((it) => it?.modules && it.syntax)
    ? { languages: [...new Set(languages.map((it) => it?.id ?? ''))].sort() }
    : {};
}

/** Judges a change by tests that the user named, all of which have to pass. */
export async function compareNamedTests(
  { baseline, after, changed }: TestComparison,
  named: Selection,
): Promise<Judgement> {
  const { bench } = baseline;
  const files = [...changed, ...(named.files ?? [])];
  const [before, run] = [await baseline.of(named), await runTests(bench, after, named)];
  const judgement = judgementOfRun(run, files);
  const circumstances = { snapshot: after, files, isolation: bench.sandbox.native?.name };
  return { ...discountEnvironmentErrors(judgement, circumstances), tests: changesBetween(before, run) };
}

/** Runs tests that need not all pass, and fails the change for any that it broke. */
export async function compareTests(
  { baseline, after, changed }: TestComparison,
  selection: Selection,
): Promise<Judgement> {
  const { bench } = baseline;
  const run = await runTests(bench, after, selection);
  const failing = run.results.filter(isFailing);
  if (run.isComplete && !run.stop && run.results.length > failing.length)
    await suiteTimeOf(after, selection).set(run.timeMs);
  // A slow suite is not run again only to learn what a failed change has fixed.
  const some =
    failing.length > 0 && run.timeMs > slowSuiteMs ? await baseline.including(failing, selection) : undefined;
  const before = some && changesBetween(some, run).broken.length > 0 ? some : await baseline.of(selection);
  const tests = changesBetween(before, run);
  const passed = run.results.filter(({ outcome }) => outcome === 'passed').length;
  const facts = {
    tests,
    checks: passed > 0 ? [{ kind: 'tests' as const, count: passed }] : [],
    notes: [
      ...(run.flaky.length > 0 ? [describeFlaky(run.flaky)] : []),
      ...run.unavailable.map((it) => `Some tests were not run. ${it}`),
    ],
  };

  const cases = failing
    .filter(({ name }) => tests.broken.includes(name))
    .map((result) => caseOf(result, run));
  const circumstances = { snapshot: after, files: changed, isolation: bench.sandbox.native?.name };
  if (cases.length > 0)
    return blocking(
      discountEnvironmentErrors(
        { ...facts, cases, verdict: verdictOf(cases), reason: cases[0]?.reason },
        circumstances,
      ),
    );
  // A runner that worked before the change, and cannot get through now.
  if ((!run.isComplete && before.isComplete && failing.length === 0) || (run.stop && !before.stop)) {
    const ending = run.stop ?? {
      verdict: 'runtime-error',
      reason: `The tests no longer run to their end.\n${run.log}`,
    };
    return blocking(discountEnvironmentErrors({ ...facts, cases: [], ...ending }, circumstances));
  }
  const doubt = doubtAbout(before, run, changed);
  if (doubt) return { ...notRun(doubt), ...facts, isUnsettled: true };
  if (passed > 0) return { ...facts, cases: [], verdict: 'passed' };
  const languages = selection.files ? [] : (selection.languages ?? []).map((id) => languageNamed(id).name);
  const reason =
    run.unavailable[0] ??
    (failing.length > 0
      ? `No test passes here, with the change or without it.\n${failing[0]?.message ?? ''}`
      : `The project has no test that Assay can run${languages.length > 0 ? ` for ${listed(languages)}` : ''}.`);
  return discountEnvironmentErrors({ ...notRun(reason), tests }, circumstances);
}

/** A test that fails only for the sandbox's sake gives no verdict, and yet no other check may pass the change. */
function blocking(judgement: Judgement): Judgement {
  return judgement.verdict === 'unchecked' ? { ...judgement, isUnsettled: true } : judgement;
}

/** Why a run with no broken test still does not show that nothing broke. */
function doubtAbout(before: TestRun, after: TestRun, changed: string[]): string | undefined {
  const fresh = after.unavailable.find((_, at) => at >= before.unavailable.length);
  if (fresh) return `The tests ran before the change, and cannot be started with it. ${fresh}`;
  if (after.results.length > 0 && (!after.isComplete || after.stop))
    return `The tests do not run to their end, with the change or without it. ${after.stop?.reason ?? ''}`.trim();
  const passedIn = ({ results }: TestRun): TestResult[] =>
    results.filter((it) => it.outcome === 'passed' && !changed.includes(it.file ?? ''));
  const [earlier, later] = [passedIn(before), passedIn(after)];
  // A test's name may hold a value that changes, so names alone do not show that one is gone.
  const isEdited = changed.some((file) => languageOfFile(file)?.modules?.testsWithin);
  if (isEdited || later.length + after.flaky.length >= earlier.length) return undefined;
  const kept = new Set(later.map(keyOf));
  const lost = earlier
    .filter((it) => !kept.has(keyOf(it)) && !after.flaky.includes(it.name))
    .map(({ name }) => name);
  return `${counted(lost.length, 'test')} passed before the change, and did not run with it: ${listed(lost)}.`;
}

function changesBetween(before: TestRun, after: TestRun): TestChanges {
  const failedBefore = before.results.filter(isFailing);
  const [failing, known] = [new Set(failedBefore.map(keyOf)), new Set(before.results.map(keyOf))];
  const later = new Set(after.results.map(keyOf));
  // A file or a build that did not load has one failure, in place of the results of all its tests.
  const unloaded = failedBefore.filter((it) => !later.has(keyOf(it)));
  const didFail = (test: TestResult): boolean =>
    failing.has(keyOf(test)) ||
    (!known.has(keyOf(test)) &&
      (!before.isComplete ||
        unloaded.some(({ file, outcome }) => outcome === 'unbuilt' || file === test.file)));
  const namesOf = (holds: (test: TestResult) => boolean): string[] => [
    ...new Set(after.results.filter(holds).map(({ name }) => name)),
  ];
  return {
    fixed: namesOf((test) => test.outcome === 'passed' && didFail(test)),
    broken: namesOf((test) => isFailing(test) && !didFail(test)),
    failingBefore: namesOf((test) => isFailing(test) && didFail(test)),
  };
}
