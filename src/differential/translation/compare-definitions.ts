import type { Builder } from '../../judge/builder';
import type { Selection } from '../../judge/tests/test-run';
import { languageNamed } from '../../languages/registry';
import type { UserAnswer } from '../../problem/question';
import { counted } from '../../wording';
import { coverageByLines, linesReached, withProbes } from '../coverage';
import { namesLeftOut, lacksHarness, withOutlines } from './borrowed-outline';
import { compareInSequence } from './call-order';
import type { Caller } from './caller';
import type { Callers } from './callers';
import { compareUnit, type UnitResult } from './compare-unit';
import { DriverProgramCaller } from './driver-program';
import { asRowFinding, compareThroughDrivers, type DriverResults } from './driver-functions';
import { Evidence, unmeasured } from './evidence';
import { compiledIfStarted, whyNotBuilt, type Examination } from './examination';
import { notChecked, testsRow, uncallable, type Finding } from './findings';
import { callsToKeep } from './kept-calls';
import { definitionsReachedFrom, type ParsedProgram } from './parsed-program';
import { sides, type Both, type Offered } from './matching';
import { isConstant, withVariables } from './offers';
import { pairUp, type Row } from './pairing';
import type { InPlace, ProjectTests } from './project-tests';
import type { Proposals, Suggestions } from './proposals';
import { Unit } from './unit';

export interface Scope {
  /** The definitions to compare, as `name` or `Class.method`. They may be private. By default, all that are public. */
  only?: string[];
  /** The lines of the translation at which the search for inputs is to aim. By default, all lines of both sides. */
  aimAt?: number[];
  /** The tests whose calls are recorded. By default, the project's own are chosen. */
  tests?: Selection;
  /** Inputs in place of recorded ones. */
  inputs?: Suggestions;
  /** Whether the translation holds only those definitions, and so cannot take the original's place. */
  isPart?: boolean;
  /** What the user has said to earlier questions. */
  answers?: UserAnswer[];
}

/** What came of calling the rows that the harness can. */
interface Called extends Pick<Examination, 'compiled' | 'notes' | 'calls'> {
  results: UnitResult[];
  lines: Both<number[]>;
  /** Whether it is known which of the original's lines ran, or could be if it were called. */
  isMeasured: boolean;
}

/** Compares what a file offers to its callers with what each of its translations offers. */
export class DefinitionComparer {
  /** By the code that sets it up. */
  private readonly loaded = new Map<string | undefined, Promise<ParsedProgram>>();

  constructor(
    private readonly builder: Builder,
    private readonly callers: Callers,
    private readonly tests: ProjectTests,
    private readonly original: ParsedProgram,
    private readonly signal?: AbortSignal,
  ) {}

  async compare(candidate: ParsedProgram, proposals: Proposals, scope: Scope): Promise<Examination> {
    const [loaded, recorded] = await Promise.all([
      this.load(candidate, proposals),
      this.tests.inputs(candidate, scope).then((it) => scope.inputs ?? it),
    ]);
    const programs = withOutlines(loaded, proposals.inputs);
    const rows = pairUp({ ...programs, names: proposals.names }, scope.only);
    const units = rows.flatMap(({ paired }) =>
      'status' in paired ? [] : new Unit(paired, programs, { recorded, suggested: proposals.inputs }),
    );
    const [called, inPlace] = await Promise.all([
      this.call(units, programs, proposals, scope),
      scope.isPart ? undefined : this.tests.compare(candidate),
    ]);
    const isHarnessed = sides.every((side) => !lacksHarness(programs[side]));
    const driven =
      isHarnessed && called.compiled?.verdict !== 'compile-error'
        ? await compareThroughDrivers(programs, rows, this.callers, { ...proposals, answers: scope.answers })
        : { results: [], faults: [] };

    const [own = [], other = []] = await Promise.all(sides.map((side) => executableLinesOf(programs[side])));
    const evidence = new Evidence(programs.original, own);
    const sources = [called, ...driven.results, ...(inPlace ? [inPlace] : [])];
    evidence.add(sources.flatMap(({ lines }) => lines.original));
    const found = rows.flatMap((row): Finding[] => {
      const result = called.results.find(({ unit }) => unit.name === row.paired.name);
      const direct = 'status' in row.paired ? row.paired : result?.finding;
      const finding = direct && withOtherEvidence(direct, row, evidence, driven, inPlace);
      const isIdle =
        finding?.status === 'not-checked' && isHarnessed && evidence.linesIn(row.own).length === 0;
      // A logger or a pattern cannot be read, and an abstract method has nothing to run. Their users' rows show them.
      if (!finding || (isIdle && !isMade(row, programs.original))) return [];
      if (lacksHarness(programs.original)) return [finding];
      return [
        called.isMeasured || inPlace?.passed ? evidence.weighed(finding, row, rows) : unmeasured(finding),
      ];
    });
    const strays = [
      ...driven.results.flatMap(({ row, finding }) =>
        row || (finding.status === 'agreed' && found.length > 0) ? [] : asRowFinding(finding, finding.name),
      ),
      ...(inPlace?.findings ?? []).filter(
        (it) =>
          it.name === testsRow ||
          (isOffered(it.name, programs.original, scope) && !rows.some((row) => isOwnedBy(row, it.name))),
      ),
    ];
    const unread = rows.filter(
      (row) => row.own.length > 0 && !found.some(({ name }) => name === row.paired.name),
    );
    return {
      findings: [
        ...found,
        ...strays,
        ...(scope.only ? [] : evidence.rest(rows)),
        ...namesLeftOut(programs).map((name) =>
          notChecked(name, 'The translation defines nothing with this name.'),
        ),
      ],
      compiled: called.compiled,
      coverage: {
        original:
          own.length > 0
            ? evidence.coverageOf(
                scope.only &&
                  evidence.linesIn(
                    definitionsReachedFrom(
                      programs.original,
                      rows.flatMap((it) => it.own),
                    ),
                  ),
              )
            : undefined,
        translation:
          other.length > 0
            ? coverageByLines(
                other,
                sources.flatMap(({ lines }) => lines.translation),
              )
            : undefined,
      },
      testsPassed: inPlace?.passed,
      calls: called.calls,
      behaviours: called.results.flatMap(({ behaviours }) => behaviours ?? []),
      driverFaults: driven.faults,
      notes: [
        ...(called.notes ?? []),
        ...(driven.results.length > 0
          ? [`The model wrote ${counted(driven.results.length, 'driver')} to call what Assay cannot.`]
          : []),
        ...(unread.length > 0
          ? [`Only what uses them shows these: ${unread.map(({ paired }) => paired.name).join(', ')}.`]
          : []),
        ...(inPlace?.note ? [inPlace.note] : []),
      ],
    };
  }

  private async load(translation: ParsedProgram, proposals: Proposals): Promise<Both<ParsedProgram>> {
    const programs = { original: this.original, translation };
    const load = (side: keyof Both<unknown>): Promise<ParsedProgram> =>
      withVariables(programs[side], this.builder, {
        observing: this.callers.observing(side, programs, proposals),
        signal: this.signal,
      });
    // A driver in a language that has no harness reads no constant.
    if (sides.some((side) => lacksHarness(programs[side]))) return programs;
    const key = proposals.setup?.original;
    const loading = this.loaded.get(key) ?? load('original');
    this.loaded.set(key, loading);
    const [original, loaded] = await Promise.all([loading, load('translation')]);
    return { original, translation: loaded };
  }

  private async call(
    units: Unit[],
    programs: Both<ParsedProgram>,
    proposals: Proposals,
    { aimAt, answers }: Scope,
  ): Promise<Called> {
    const none = (reason: string): Called => ({
      results: units.map((unit) => ({
        unit,
        finding: uncallable(unit.name, reason),
        agreed: [],
        unrepeatable: [],
      })),
      lines: { original: [], translation: [] },
      isMeasured: true,
    });
    if (units.length === 0) return none('');
    const [own, other] = await Promise.all([
      this.callers.original(programs.original, units, proposals),
      this.callers.translation(programs.translation, units, proposals),
    ]);
    try {
      if (other.failure)
        return {
          ...none(whyNotBuilt('translation', other.failure)),
          ...(!lacksHarness(programs.translation) && { compiled: other.failure }),
        };
      if (own.failure || !own.reference) return none(own.failure ? whyNotBuilt('original', own.failure) : '');
      const tracers = { original: own.tracer, translation: other.tracer };
      const running = {
        reference: own.reference,
        translation: other.caller,
        disputes: proposals.disputes,
        tracers,
        aimAt,
        answers,
      };
      const callers = { original: own.caller, translation: other.caller };
      const driven = sides.filter((side) => callers[side] instanceof DriverProgramCaller);
      await own.caller.restart();
      let results: UnitResult[] = [];
      // Constants come first, since a call may change one.
      for (const unit of units.toSorted(
        (a, b) => Number(isConstant(b.entry.original)) - Number(isConstant(a.entry.original)),
      )) {
        const result = await compareUnit(unit, running);
        results.push({ ...result, finding: await ifTrusted(result.finding, unit, callers) });
      }
      if (driven.length === 0 && results.every(({ finding }) => finding.status !== 'differs'))
        results = await compareInSequence(results, running);
      const [original = [], translation = []] = await Promise.all(
        sides.map(async (side) => {
          const calls = results.flatMap(({ unit, agreed, behaviours }) =>
            [...agreed.map(({ input }) => input), ...(behaviours?.inputs ?? [])].map(
              (input) => unit.inputFor(side, input) ?? [],
            ),
          );
          return linesReached(
            tracers[side]?.probed.lines ?? [],
            (await tracers[side]?.statementsRunBy(calls)) ?? [],
          );
        }),
      );
      return {
        results,
        lines: { original, translation },
        isMeasured: own.tracer !== undefined || results.every(({ agreed }) => agreed.length === 0),
        calls: driven.length === 0 ? await callsToKeep(results, own.tracer) : undefined,
        compiled: compiledIfStarted(other.caller.runner),
        notes: driven.map(
          (side) =>
            `The ${languageNamed(programs[side].language).name} code was called through a driver that the model wrote.`,
        ),
      };
    } finally {
      await other.close();
    }
  }
}

/** A row's finding, once its drivers and the project's tests have had their say. */
function withOtherEvidence(
  finding: Finding,
  row: Row,
  evidence: Evidence,
  driven: DriverResults,
  inPlace?: InPlace,
): Finding {
  if (finding.status === 'differs' || finding.status === 'missing') return finding;
  const { name } = finding;
  const recorded = inPlace?.findings.find((it) => isOwnedBy(row, it.name));
  if (recorded) return { ...recorded, name };
  const disagreeing = ['differs', 'in-doubt'].flatMap((status) =>
    driven.results.filter((it) => it.row === row && it.finding.status === status),
  );
  if (disagreeing[0]) return asRowFinding(disagreeing[0].finding, name);
  if (finding.status !== 'not-checked' || !finding.wantsDriver) return finding;

  const own = evidence.linesIn(row.own);
  const reaches = ({ lines }: Pick<InPlace, 'lines'>): boolean =>
    own.some((line) => lines.original.includes(line));
  const drivers = driven.results
    .filter((it) => it.row === row || reaches(it))
    .flatMap((it) => (it.finding.status === 'agreed' ? it.finding : []));
  const calls = inPlace?.calls.filter((it) => isOwnedBy(row, it.name)).length ?? 0;
  if (drivers[0])
    return {
      ...asRowFinding(drivers[0], name),
      inputs: drivers.reduce((sum, it) => sum + it.inputs, 0),
    } as Finding;
  if (!inPlace?.passed || (!reaches(inPlace) && calls === 0)) return finding;
  return {
    name,
    status: 'agreed',
    inputs: calls,
    isByTests: true,
    sample: { input: name, isTest: true, verdict: 'passed' },
    caveats: [],
  };
}

/** @param recorded The name of a function, a class or `Class.method`. */
function isOwnedBy({ own, paired }: Row, recorded: string): boolean {
  const qualified = (it: Pick<Offered, 'name' | 'owner'>): string =>
    it.owner ? `${it.owner}.${it.name}` : it.name;
  return paired.name === recorded || own.some((it) => qualified(it) === recorded);
}

/** Whether a recorded name that has no row is one that callers rely on. A private function is free to change. */
function isOffered(recorded: string, { variables }: ParsedProgram, { only }: Scope): boolean {
  return !only && variables.some(({ name, isPublic }) => name === recorded && isPublic);
}

/** Whether it is a function that a script makes as it loads, whose lines may all be another's. */
function isMade({ own }: Row, { variables }: ParsedProgram): boolean {
  return own.some(
    (it) => it.kind === 'function' && !isConstant(it) && variables.some(({ range }) => range === it.range),
  );
}

async function executableLinesOf(program: ParsedProgram): Promise<number[]> {
  return [...new Set((await withProbes(program, {}))?.lines)].sort((a, b) => a - b);
}

/** What came through a driver counts only if the driver's answers change when the code under it is broken. */
async function ifTrusted(finding: Finding, { entry }: Unit, callers: Both<Caller>): Promise<Finding> {
  if (finding.status === 'not-checked') return finding;
  for (const side of sides) {
    const caller = callers[side];
    if (caller instanceof DriverProgramCaller && !(await caller.dependsOnCodeOf(entry[side].name)))
      return notChecked(
        finding.name,
        `The driver gave the same answers when the ${side} was broken on purpose, so it is not trusted.`,
      );
  }
  return finding;
}
