import { posix } from 'node:path';
import { UserError } from '../../errors';
import type { Selection } from '../../judge/tests/test-run';
import type { Workbench } from '../../judge/workbench';
import type { RecordedCall } from '../../languages/common/writing/probes';
import { languageNamed } from '../../languages/registry';
import type { Program } from '../../problem/program';
import { isTestFile, runnersFor } from '../../runners/table';
import { counted } from '../../wording';
import { brokenBetween, confirmedBreak } from './broken-tests';
import type { Finding } from './findings';
import type { Suggestions } from './proposals';
import { differingCalls, inputsIn } from './recorded-calls';
import {
  nearSelection,
  record,
  remembered,
  wholeSelection,
  type Recording,
  type TestedFile,
} from './recording';
import type { Scope } from './scope';

/** What came of running the project's tests with the translation in the original's place. */
export interface InPlace {
  /** The calls that gave something else, and the tests that broke. */
  findings: Finding[];
  /** How many tests passed on both sides. */
  passed: number;
  /** The lines that they ran, on each side. */
  lines: { original: number[]; translation: number[] };
  /** The different calls that they made on the original. */
  calls: RecordedCall[];
  note?: string;
}

interface Baseline extends Recording {
  selection: Selection;
  isPartial: boolean;
}

/** A suite that takes longer gives way to the tests near the file. */
const wholeSuiteMs = 240_000;
/** How often each side's tests run before a recorded call counts as different. Quick suites run the most. */
const [fewestRuns, mostRuns] = [2, 5];
const confirmingMs = 30_000;

/** Runs a project's tests on an original, for the inputs that they give it, and on what may take its place. */
export class ProjectTests {
  private readonly compared = new Map<string, Promise<InPlace | undefined>>();
  private baseline?: Promise<Baseline | undefined>;

  constructor(
    private readonly workbench: Workbench,
    private readonly original: Program,
    private readonly signal?: AbortSignal,
  ) {}

  /** Starts the run on the original. The first translation, or the place where it will stand, settles which tests run. */
  recorded(translation: Program, scope: Scope = {}): Promise<Baseline | undefined> {
    this.baseline ??= this.recordOriginal(translation, scope);
    // A cancel may come before anything awaits it.
    this.baseline.catch(() => undefined);
    return this.baseline;
  }

  async settled(): Promise<void> {
    await this.baseline;
  }

  async inputs(translation: Program, scope: Scope): Promise<Suggestions> {
    return inputsIn((await this.recorded(translation, scope))?.calls ?? []);
  }

  /** Nothing where the translation cannot stand in the original's place, or no test reaches the original. */
  compare(translation: Program): Promise<InPlace | undefined> {
    const comparison = this.compared.get(translation.code) ?? this.compareAnew(translation);
    this.compared.set(translation.code, comparison);
    return comparison;
  }

  private async compareAnew(translation: Program): Promise<InPlace | undefined> {
    const before = await this.recorded(translation);
    const [own, other] = [this.ownFile(translation), inPlaceOf(this.original, translation)];
    if (!before || !own || !other) return undefined;
    const bench = await this.workbench.testBench(this.signal);
    const after = await record(bench, other, before.selection);
    if (!after) return undefined;
    const suspects = brokenBetween(before, after);
    const broken =
      suspects.length > 0 ? await confirmedBreak(bench, suspects, before.selection, own, other) : undefined;
    const isLoaded = after.lines.length > 0 || after.calls.length > 0;
    // Another language may fail to stand there for the build's sake, and not for its own.
    if (!isLoaded && (!broken || own.language !== other.language))
      return {
        findings: [],
        passed: 0,
        lines: { original: [], translation: [] },
        calls: [],
        note: "The project's tests did not load the translation in the original's place.",
      };

    const runs: Record<'before' | 'after', Recording[]> = { before: [before], after: [after] };
    let differing = differingCalls(runs.before, runs.after);
    const began = performance.now();
    const mayRunAgain = (): boolean =>
      runs.after.length < (broken || performance.now() - began > confirmingMs ? fewestRuns : mostRuns);
    // A call may give something else each time.
    while (differing.length > 0 && mayRunAgain()) {
      const [was, now] = [
        await record(bench, own, before.selection),
        await record(bench, other, before.selection),
      ];
      if (was) runs.before.push(was);
      if (now) runs.after.push(now);
      differing = was && now ? differingCalls(runs.before, runs.after) : [];
    }
    const passing = before.results.filter(({ outcome }) => outcome === 'passed').length;
    const ranAlike = suspects.length === 0 || (!broken && after.isComplete);
    return {
      findings: [...differing, ...(broken ? [broken] : [])],
      passed: ranAlike ? passing - suspects.length : 0,
      lines: { original: ranAlike ? before.lines : [], translation: after.lines },
      calls: before.calls,
      ...(before.isPartial && {
        note: `The whole suite takes too long, so only ${counted(before.selection.files?.length ?? 0, 'test file')} ran.`,
      }),
    };
  }

  /** The original, without a translation beside it that tests could take for it. */
  private ownFile({ place: other }: Program): TestedFile | undefined {
    const { place } = this.original;
    if (!place || isTestFile(place.path) || place.snapshot.disk.refusal) return undefined;
    const isBeside =
      other?.snapshot === place.snapshot && other.path !== place.path && place.snapshot.has(other.path);
    const snapshot =
      isBeside && !place.snapshot.project.tests.includes(other.path)
        ? place.snapshot.with([{ path: other.path }])
        : place.snapshot;
    return { ...this.original, place: { ...place, snapshot } };
  }

  private async recordOriginal(
    translation: Program,
    { isPart, tests }: Scope,
  ): Promise<Baseline | undefined> {
    const own = this.ownFile(translation);
    const whole = own && (tests ?? wholeSelection(own));
    if (!own || !whole) return undefined;
    const isInPlace = !isPart && inPlaceOf(this.original, translation) !== undefined;
    if (!isInPlace && !languageNamed(own.language).semantics?.recordsCalls) return undefined;
    const near = nearSelection(own);
    const order = isInPlace ? [whole, near] : [near, whole];
    for (const selection of order.filter((it) => it !== undefined)) {
      const limit = AbortSignal.timeout(selection === whole && !whole.files ? wholeSuiteMs : 2 ** 31 - 1);
      try {
        const bench = await this.workbench.testBench(
          AbortSignal.any([limit, ...(this.signal ? [this.signal] : [])]),
        );
        const recording = await remembered(bench, own, selection);
        const isReached = recording && (recording.lines.length > 0 || recording.calls.length > 0);
        if (isReached && recording.results.some(({ outcome }) => outcome === 'passed'))
          return { ...recording, selection, isPartial: isInPlace && selection === near };
        if (selection === whole) return undefined;
      } catch (error) {
        if (!limit.aborted && !(error instanceof UserError)) throw error;
      }
    }
    return undefined;
  }
}

/** The translation as a file of the original's project, where the tests can load it under the original's name. */
function inPlaceOf(original: Program, translation: Program): TestedFile | undefined {
  const [own, other] = [original.place, translation.place];
  // Its relative imports would lead elsewhere.
  if (!own || !other || posix.dirname(own.path) !== posix.dirname(other.path)) return undefined;
  const isOneProject = own.snapshot.project.root === other.snapshot.project.root;
  const base = isOneProject ? other.snapshot : own.snapshot;
  const without = (file: string): typeof base =>
    own.path !== other.path && base.has(file) ? base.with([{ path: file }]) : base;
  if (!runnersFor(original.language).some(({ languages }) => languages.includes(translation.language)))
    return undefined;
  const { replacing } = languageNamed(translation.language);
  if (original.language !== translation.language && !replacing)
    return { ...translation, place: { snapshot: without(own.path), path: other.path } };
  const adapt =
    original.language === translation.language
      ? undefined
      : (code: string) => replacing?.(code, original.code) ?? Promise.resolve(code);
  return { ...translation, adapt, place: { snapshot: without(other.path), path: own.path } };
}
