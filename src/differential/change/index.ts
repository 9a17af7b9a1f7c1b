import sumBy from 'lodash/sumBy';
import { isFailure } from '../../execution/verdict';
import { notRun, type Judgement } from '../../judge/judgement';
import { Baseline, compareTests, suitesFor } from '../../judge/tests/before-and-after';
import { namedTestsOf } from '../../judge/tests/judge';
import { compareSuites } from '../../judge/tests/nearest-first';
import type { Workbench } from '../../judge/workbench';
import { runnersFor } from '../../runners/table';
import { listed } from '../../wording';
import type { Versions } from '../../workspace/base';
import { Comparer } from '../translation';
import { brokenBuildsIn } from './builds';
import { changedCodeIn, type ChangedCode } from './changed-code';
import { compareFile, type CompareFile, type FileReport, type Help } from './differences';

export interface ChangeOptions {
  /** The change is a refactoring, so a difference fails it. */
  same?: boolean;
  /** A model's help with the code that Assay cannot call or reach alone. */
  help?: Help;
  signal?: AbortSignal;
  onStep?: (activity: string) => void;
  /** Hears what is known so far, after the tests and after each file. */
  onProgress?: (sofar: CheckedChange) => void;
}

export interface CheckedChange {
  judgement: Judgement;
  reports: FileReport[];
  /** The doubts whether other code still works, which no passing test settles. */
  unsettled?: Judgement[];
}

const mostFiles = 40;

/** Judges a change against the code as it was: by the project's tests, and then by running both versions. */
export async function checkChange(
  workbench: Workbench,
  versions: Versions,
  options: ChangeOptions = {},
): Promise<CheckedChange> {
  const { before, after, changed } = versions;
  const { signal, onStep } = options;
  const code = await changedCodeIn(versions);
  const names = code.flatMap(({ targets }) => targets.map(({ name }) => name));
  onStep?.('Running the tests');
  const tested = await workbench.test(
    after,
    (bench) => {
      const comparison = { baseline: new Baseline(bench, before), after, changed };
      const named = namedTestsOf(after);
      return named
        ? compareTests(comparison, named)
        : compareSuites(comparison, suitesFor(changed), { names, onStep });
    },
    signal,
  );
  return compareBehaviour(workbench, versions, tested, options, code);
}

/** The part of the check that follows the tests, which gave `tested`. It adds to that judgement. */
export async function compareBehaviour(
  workbench: Workbench,
  versions: Versions,
  tested: Judgement,
  { same, signal, onStep, onProgress, help }: ChangeOptions,
  known?: ChangedCode[],
): Promise<CheckedChange> {
  const reports: FileReport[] = [];
  if (isFailure(tested.verdict)) return { judgement: tested, reports };
  onProgress?.({ judgement: tested, reports });
  const code = known ?? (await changedCodeIn(versions));
  if (code.length > 0) onStep?.('Looking for what no longer builds');
  const wasTested = tested.checks.some(({ kind }) => kind === 'tests');
  const unbuilt = await brokenBuildsIn(code, { workbench, versions, wasTested, signal });
  const broken = unbuilt.find(({ verdict }) => isFailure(verdict));
  if (broken) return { judgement: { ...tested, ...broken, checks: tested.checks }, reports };

  const comparing = {
    compare: plainly(workbench),
    help,
    versions,
    wasTested,
    bench: await workbench.testBench(signal),
    named: namedTestsOf(versions.after),
  };
  for (const file of code.slice(0, mostFiles)) {
    onStep?.(`Running the old and the new code of ${file.path}`);
    reports.push(await compareFile(file, comparing));
    onProgress?.({ judgement: withReports(tested, reports, same), reports });
  }
  const left = code.slice(mostFiles).map(({ path }) => path);
  const leftOut = {
    ...notRun(`Assay compares ${mostFiles} files at most, and left out ${listed(left)}.`),
    isUnsettled: same,
  };
  const doubts = [...unbuilt, ...(left.length > 0 ? [leftOut] : [])];
  const judgement = doubts.reduce(withDoubt, withReports(tested, reports, same));
  return { judgement, reports, unsettled: unbuilt.filter((it) => it.isUnsettled) };
}

function plainly(workbench: Workbench): CompareFile {
  return async (before, after, scope, signal) => {
    const comparer = new Comparer(workbench, before, { signal });
    try {
      const alone = await comparer.compare(after, {}, scope);
      // A framework is slow to start, so it is kept for a file of which nothing could be called without it.
      const { place, language } = before;
      const setup =
        place && !alone.behaviours?.some(({ inputs }) => inputs.length > 0) && !alone.calls?.length
          ? runnersFor(language)
              .map((it) => it.setupFor?.(place.path, place.snapshot))
              .find(Boolean)
          : undefined;
      return setup
        ? await comparer.compare(after, { setup: { original: setup, translation: setup } }, scope)
        : alone;
    } finally {
      await comparer.close();
    }
  };
}

function withReports(tested: Judgement, reports: FileReport[], same = false): Judgement {
  const found = reports.flatMap((it) => it.found);
  const gaps = reports.flatMap((it) => it.gaps);
  const count = sumBy(
    reports.flatMap((it) => it.findings),
    (it) => (it.status === 'agreed' || it.status === 'thin' ? it.inputs : 0),
  );
  const facts: Judgement = {
    ...tested,
    checks: [
      ...tested.checks,
      ...(count > 0 && found.length === 0 ? [{ kind: 'reference', count, isOriginal: true } as const] : []),
    ],
    differences: found.map(({ difference }) => difference),
    unrun: reports.flatMap(({ code, unrun }) => (unrun.length > 0 ? { file: code.path, lines: unrun } : [])),
    notes: [...(tested.notes ?? []), ...gaps.map((it) => `Not compared: ${it}`)],
  };
  const certain = found.filter((it) => it.isCertain);
  if (same && certain.length > 0) {
    const names = listed([...new Set(certain.map(({ difference }) => difference.name))]);
    const reason = `The change was to keep all behaviour, and it alters that of ${names}.`;
    return {
      ...facts,
      verdict: 'wrong-answer',
      reason,
      isUnsettled: undefined,
      cases: certain.map(({ shown }) => shown),
    };
  }
  if (tested.isUnsettled) return facts;

  const [statements, unrun] = [
    sumBy(reports, (it) => it.statements.length),
    sumBy(reports, (it) => it.unrun.length),
  ];
  const doubts: [holds: boolean, reason: string][] = [
    [statements > 0 && unrun === statements, 'Neither a test nor an input ran any of the changed lines.'],
    [same && found.length > 0, 'Something behaves differently, although no caller was seen to depend on it.'],
    [
      same && (unrun > 0 || gaps.length > 0),
      'Some of the changed code was not compared, so it may behave differently.',
    ],
  ];
  const [, reason] = doubts.find(([holds]) => holds) ?? [];
  if (reason) return withDoubt(facts, { ...notRun(reason), isUnsettled: true });
  // Where no test can say what is right, only a change that keeps all behaviour can pass.
  const isKept = count > 0 && found.length + gaps.length + unrun === 0;
  if (tested.verdict === 'passed' || !isKept) return facts;
  return {
    ...facts,
    verdict: 'passed',
    reason: undefined,
    notes: [...(facts.notes ?? []), tested.reason ?? []].flat(),
  };
}

/** A doubt that is unsettled keeps the change from passing. Any other is only told. */
export function withDoubt(judgement: Judgement, { reason = '', isUnsettled }: Judgement): Judgement {
  return isFailure(judgement.verdict) || !isUnsettled
    ? { ...judgement, notes: [...(judgement.notes ?? []), reason] }
    : { ...judgement, verdict: 'unchecked', reason: [judgement.reason, reason].filter(Boolean).join('\n') };
}
