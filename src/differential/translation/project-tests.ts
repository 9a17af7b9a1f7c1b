import groupBy from 'lodash/groupBy';
import { posix } from 'node:path';
import { UserError } from '../../errors';
import { keyOf, narrowedTo, runTests, type Selection, type TestBench } from '../../judge/tests/test-run';
import type { Workbench } from '../../judge/workbench';
import type { RecordedCall } from '../../languages/common/writing/probes';
import { languageNamed } from '../../languages/registry';
import type { Program } from '../../problem/program';
import { plainName } from '../../problem/signature';
import { formatValue, isRecord, type Value } from '../../problem/values';
import { isFailing, type TestResult } from '../../runners/runner';
import { isTestFile, runnersFor } from '../../runners/table';
import { counted } from '../../wording';
import { testsRow, type Finding } from './findings';
import type { Suggestions } from './proposals';
import {
  nearSelection,
  record,
  remembered,
  wholeSelection,
  type Recording,
  type TestedFile,
} from './recording';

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

interface TestScope {
  isPart?: boolean;
  tests?: Selection;
}

interface Baseline extends Recording {
  selection: Selection;
  isPartial: boolean;
}

/** A suite that takes longer gives way to the tests near the file. */
const wholeSuiteMs = 240_000;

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
  recorded(translation: Program, scope: TestScope = {}): Promise<Baseline | undefined> {
    this.baseline ??= this.recordOriginal(translation, scope);
    // A cancel may come before anything awaits it.
    this.baseline.catch(() => undefined);
    return this.baseline;
  }

  async settled(): Promise<void> {
    await this.baseline;
  }

  async inputs(translation: Program, scope: TestScope): Promise<Suggestions> {
    const calls = (await this.recorded(translation, scope))?.calls ?? [];
    const byName = groupBy(
      calls.toSorted((a, b) => Number(a.isInner) - Number(b.isInner)),
      ({ name }) => plainName(name),
    );
    return new Map(
      Object.entries(byName).map(([name, own]) => [
        name,
        [...new Map(own.map(({ args }) => [formatValue(args), args])).values()],
      ]),
    );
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
      suspects.length > 0
        ? await this.confirmedBreak(bench, suspects, before.selection, own, other)
        : undefined;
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

    let differing = differingCalls([before], [after]);
    if (differing.length > 0) {
      // A call may give something else each time.
      const again = [
        await record(bench, own, before.selection),
        await record(bench, other, before.selection),
      ];
      differing = again[0] && again[1] ? differingCalls([before, again[0]], [after, again[1]]) : [];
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
    { isPart, tests }: TestScope,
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

  /** Probes and a busy machine can break a test too, so it has to pass and fail again without them. */
  private async confirmedBreak(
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

function brokenBetween(before: Pick<Recording, 'results'>, after: Pick<Recording, 'results'>): TestResult[] {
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

/** For each name, the smallest call that had one outcome in every run of the original and another in each of the translation. */
function differingCalls(before: Recording[], after: Recording[]): Finding[] {
  const callKey = ({ name, self = null, args }: RecordedCall): string => formatValue([name, self, args]);
  const outcomeKey = (call: RecordedCall): string => callKey(call) + formatValue(call.outcome);
  const onlyIn = (runs: Recording[], others: Recording[]): RecordedCall[] => {
    const [own, theirs] = [runs, others].map((all) => all.map(({ calls }) => new Set(calls.map(outcomeKey))));
    // A refactoring is free to call its own functions otherwise.
    return (runs[0]?.calls ?? []).filter(
      (it) =>
        !it.isInner &&
        own?.every((seen) => seen.has(outcomeKey(it))) &&
        !theirs?.some((seen) => seen.has(outcomeKey(it))),
    );
  };
  const changed = new Map(onlyIn(after, before).map((it) => [callKey(it), it]));
  const pairs = onlyIn(before, after).flatMap((was) => {
    const now = changed.get(callKey(was));
    return now && !isOtherState(was.outcome, now.outcome) ? { was, now } : [];
  });
  return Object.entries(groupBy(pairs, ({ was }) => was.name)).flatMap(([name, alike]): Finding[] => {
    const [first] = alike.sort((a, b) => callKey(a.was).length - callKey(b.was).length);
    if (!first) return [];
    const { was, now } = first;
    const input = `${name}${was.isConstant ? '' : `(${was.args.map(written).join(', ')})`}`;
    const smallest = {
      input,
      expected: describeOutcome(was, now),
      output: describeOutcome(now, was),
      origin: 'reference',
      verdict: 'wrong-answer',
    } as const;
    return [{ name, status: 'differs', inputs: alike.length, smallest }];
  });
}

/** Whether two values differ only in fields that one object has and the other lacks, or in what was not written in full. */
function isOtherState(own: Value, other: Value): boolean {
  if (Array.isArray(own) && Array.isArray(other))
    return own.length === other.length && own.every((it, at) => isOtherState(it, other[at] ?? null));
  if ([own, other].some((it) => isRecord(it) && it.$class === '...')) return true;
  if (!isRecord(own) || !isRecord(other)) return formatValue(own) === formatValue(other);
  const isObject = '$class' in own && '$class' in other;
  return Object.keys({ ...own, ...other }).every((key) =>
    key in own && key in other ? isOtherState(own[key] ?? null, other[key] ?? null) : isObject,
  );
}

function describeOutcome({ outcome }: RecordedCall, other: RecordedCall): string {
  const { result = null, raised, self = null, args = [] } = outcome;
  const differs = (own: Value, theirs: Value = null): boolean => !isOtherState(own, theirs);
  return [
    raised === undefined ? written(result) : `raises ${written(raised)}`,
    ...(differs(self, other.outcome.self) ? [`left its object as ${written(self)}`] : []),
    ...(differs(args, other.outcome.args) ? [`left its arguments as ${args.map(written).join(', ')}`] : []),
  ].join(', ');
}

function written(value: Value): string {
  return formatValue(value).replace(/\{"\$class":"([^"]*)",?/g, '$1{');
}
