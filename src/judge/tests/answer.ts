import { diffWords } from 'diff';
import { isFailure } from '../../execution/verdict';
import { languageOfFile } from '../../languages/registry';
import type { Change, FileChange } from '../../problem/change';
import { chosenFileOf } from '../../problem/project';
import { answerTo, type UserAnswer } from '../../problem/question';
import type { Snapshot } from '../../problem/snapshot';
import { isFailing, type TestResult } from '../../runners/runner';
import { isRunnerSetting, isTestFile, runsAsTest, wholeSuitesOf } from '../../runners/table';
import { listed } from '../../wording';
import { discountEnvironmentErrors } from '../environment-errors';
import { notRun, withQuestions, type Judgement, type TestChanges } from '../judgement';
import { compareNamedTests, compareTests, suitesFor, type Baseline } from './before-and-after';
import { judgementOfRun } from './grading';
import { namedTestsOf, judgeWithoutCode } from './judge';
import { compareSuites } from './nearest-first';
import { keyOf, runOnce } from './test-run';

/**
 * Judges a model's change by the project's tests: first those that the user named, then the rest, and then any that
 * the change brings. The first two are run as the user has them, so nothing that the change does to a test helps it.
 */
export async function judgeAnswer(
  baseline: Baseline,
  change: Change,
  { answers, onStep }: { answers?: UserAnswer[]; onStep?: (activity: string) => void } = {},
): Promise<Judgement> {
  const { snapshot, bench } = baseline;
  const parts = change.map((file) => partsOf(file, snapshot));
  const pathsOf = (holds: (part: Parts) => boolean | undefined): string[] =>
    change.filter((_, at) => holds(parts[at] ?? {})).map(({ path }) => path);
  const rewritten = pathsOf((it) => it.rewritesTests);
  const guarded = pathsOf((it) => it.isSetting).concat(
    rewritten.filter((it) => snapshot.project.tests.includes(it)),
  );
  if (guarded.length > 0 || (rewritten.length > 0 && snapshot.project.testCommand))
    return refusal(`Undo what it changes in ${listed(guarded.length > 0 ? guarded : rewritten)}.`);
  const [code, tests] = [parts.flatMap((it) => it.code ?? []), parts.flatMap((it) => it.tests ?? [])];
  const changed = code.map(({ path }) => path);
  const comparison = { baseline, after: snapshot.with(code), changed };

  const named = namedTestsOf(snapshot);
  const first = named && (await compareNamedTests(comparison, named));
  if (first && first.verdict !== 'passed') return first;
  const unloaded =
    named &&
    !first?.tests?.fixed.length &&
    code.length > 0 &&
    (await judgeWithoutCode(bench, comparison.after, named, changed));
  if (unloaded) return unloaded;

  const suites = suitesFor(changed);
  const hasOthers =
    !named?.command &&
    wholeSuitesOf(snapshot, suites.languages).some(({ files }) =>
      files.some((it) => !named?.files?.includes(it)),
    );
  if (hasOthers && named) onStep?.('Running the rest of the tests');
  const sofar = joined(first, hasOthers ? await compareSuites(comparison, suites, { onStep }) : undefined);
  if (rewritten.length > 0) return judgeRewrite(baseline, change, { rewritten, asTheyWere: sofar, answers });
  if (isFailure(sofar.verdict) || sofar.isUnsettled) return sofar;

  const added =
    tests.length > 0 && !named?.command ? await judgeAddedTests(baseline, change, tests) : undefined;
  if (added && isFailure(added.verdict)) return { ...added, checks: sofar.checks, tests: sofar.tests };
  const facts = {
    ...sofar,
    checks: [...sofar.checks, ...(added?.checks ?? [])],
    notes: [...(sofar.notes ?? []), ...(added?.notes ?? [])],
  };
  if (first || sofar.tests?.fixed.length || added?.verdict === 'passed')
    return { ...facts, verdict: 'passed', reason: undefined };
  const reason =
    sofar.verdict === 'passed'
      ? 'No test broke, but none fails without the change, so nothing shows that it does what was asked.'
      : sofar.reason;
  return { ...facts, verdict: 'unchecked', reason };
}

interface Rewrite {
  /** The test files. */
  rewritten: string[];
  /** How the change does on the tests without its edits of them. */
  asTheyWere: Judgement;
  answers?: UserAnswer[];
}

const [outdated, standing] = ['Yes, that is what I asked for', 'No, keep the old behaviour there'];

/** A task may ask for behaviour that a test forbids. Only the user can say that the test is outdated. */
async function judgeRewrite(
  baseline: Baseline,
  change: Change,
  { rewritten, asTheyWere, answers }: Rewrite,
): Promise<Judgement> {
  const { broken = [] } = asTheyWere.tests ?? {};
  const key = JSON.stringify(['outdated tests', ...broken]);
  const answer = answerTo(key, answers);
  if (broken.length === 0 || answer === standing)
    return refusal(`The tests are right as they were, so undo what it removes from ${listed(rewritten)}.`);
  const changed = change.map(({ path }) => path);
  const now = await compareTests(
    { baseline, after: baseline.snapshot.with(change), changed },
    suitesFor(changed),
  );
  if (now.verdict !== 'passed' || answer === outdated) return now;
  const text = `The change breaks ${listed(broken)}, and rewrites ${listed(rewritten)} to expect the new behaviour. Is that right?`;
  return withQuestions([{ text, key, choices: [{ text: outdated }, { text: standing }] }], {
    ...now,
    tests: asTheyWere.tests,
  });
}

/** The tests that a change brings have to pass. They show something only if they fail without the rest of it. */
async function judgeAddedTests(
  baseline: Baseline,
  change: Change,
  tests: Change,
): Promise<Judgement | undefined> {
  const { snapshot, bench } = baseline;
  const after = snapshot.with(change);
  const files = tests.map(({ path }) => path).filter((path) => runsAsTest(path, after));
  if (files.length === 0) return undefined;
  const keysOf = (results: TestResult[], holds: (test: TestResult) => boolean): Set<string> =>
    new Set(results.filter(holds).map(keyOf));
  const existing = files.filter((it) => snapshot.has(it));
  const before = existing.length > 0 ? (await baseline.of({ files: existing })).results : [];
  const [failedBefore, passedBefore] = [
    keysOf(before, isFailing),
    keysOf(before, ({ outcome }) => outcome === 'passed'),
  ];
  const run = await runOnce(bench, after, { files });
  const failing = run.results.filter((it) => isFailing(it) && !failedBefore.has(keyOf(it)));
  if (failing.length > 0 || run.stop)
    return discountEnvironmentErrors(judgementOfRun({ ...run, results: failing }, files), {
      snapshot: after,
      files,
      isolation: bench.sandbox.native?.name,
    });
  const silenced = run.results.filter((it) => it.outcome === 'skipped' && passedBefore.has(keyOf(it)));
  if (silenced.length > 0)
    return refusal(`It makes the runner skip ${listed(silenced.map(({ name }) => name))}.`);

  const without = await runOnce(bench, snapshot.with(tests), { files });
  const unaffected = keysOf([...before, ...without.results.filter((it) => !isFailing(it))], () => true);
  const telling = run.results.filter((it) => it.outcome === 'passed' && !unaffected.has(keyOf(it)));
  if (telling.length === 0 || !without.results.some(isFailing)) return undefined;
  const names = listed(telling.map(({ name }) => name));
  return {
    verdict: 'passed',
    checks: [{ kind: 'added-tests', count: telling.length }],
    cases: [],
    notes: [`Tests that the model wrote, which fail without the change: ${names}.`],
  };
}

function refusal(detail: string): Judgement {
  return {
    ...notRun(`The answer must not change the tests that judge it, or their settings. ${detail}`),
    verdict: 'compile-error',
  };
}

/** The named tests have passed, so the rest decide only if they are broken or in doubt. */
function joined(named: Judgement | undefined, rest: Judgement | undefined): Judgement {
  if (!named || !rest) return named ?? rest ?? notRun('The project has no test that Assay can run.');
  const decides = isFailure(rest.verdict) || rest.isUnsettled;
  const union = (list: keyof TestChanges): string[] => [
    ...new Set([named, rest].flatMap(({ tests }) => tests?.[list] ?? [])),
  ];
  return {
    ...(decides ? rest : named),
    checks: rest.checks.length > 0 ? rest.checks : named.checks,
    cases: [...rest.cases, ...named.cases],
    tests: { fixed: union('fixed'), broken: union('broken'), failingBefore: union('failingBefore') },
    notes: [...(named.notes ?? []), ...(rest.notes ?? []), ...(!decides && rest.reason ? [rest.reason] : [])],
  };
}

interface Parts {
  code?: FileChange;
  tests?: FileChange;
  /** Whether it does more to the tests than add to them. */
  rewritesTests?: boolean;
  isSetting?: boolean;
}

/** A file's change as what it does to the code, and what it does to the tests. Some sources hold their own. */
export function partsOf(file: FileChange, { project }: Pick<Snapshot, 'project'>): Parts {
  const { path, before = '', after = '' } = file;
  const removesWords = (old: string, fresh: string): boolean =>
    diffWords(old, fresh).some(({ removed }) => removed);
  const isChosen = path === chosenFileOf(project) && !project.tests.includes(path);
  if (isRunnerSetting(path) && !isChosen) return { isSetting: true };
  const within = languageOfFile(path)?.modules?.testsWithin;
  const [old = '', fresh = ''] = within ? [within(before), within(after)] : [];
  const isTest = !isChosen && (isTestFile(path) || project.tests.includes(path));
  if (!old && !fresh)
    return isTest ? { tests: file, rewritesTests: removesWords(before, after) } : { code: file };
  if (old === fresh || file.before === undefined) return { code: file };
  return {
    code: { ...file, after: after.replace(fresh, () => old) },
    tests: { ...file, after: old ? before.replace(old, () => fresh) : `${before}\n${fresh}\n` },
    rewritesTests: removesWords(old, fresh),
  };
}
