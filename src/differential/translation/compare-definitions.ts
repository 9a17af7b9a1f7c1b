import type { Builder } from '../../judge/builder';
import { counted } from '../../wording';
import { coverageByLines, withProbes } from '../coverage';
import { lacksHarness, namesLeftOut, withOutlines } from './borrowed-outline';
import type { Callers } from './callers';
import { compareByCalls } from './compare-calls';
import { compareThroughDrivers } from './driver-functions';
import { Evidence } from './evidence';
import type { Examination } from './examination';
import { notChecked } from './findings';
import { sides, type Both } from './matching';
import { withVariables } from './offers';
import { pairUp } from './pairing';
import { definitionsReachedFrom, type ParsedProgram } from './parsed-program';
import type { ProjectTests } from './project-tests';
import type { Proposals } from './proposals';
import { findingsOf } from './row-findings';
import type { Scope } from './scope';
import { Unit } from './unit';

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
      compareByCalls(this.callers, units, programs, proposals, scope),
      scope.isPart ? undefined : this.tests.compare(candidate),
    ]);
    const isHarnessed = sides.every((side) => !lacksHarness(programs[side]));
    const driven =
      isHarnessed && called.compiled?.verdict !== 'compile-error'
        ? await compareThroughDrivers(programs, rows, this.callers, {
            ...proposals,
            answers: scope.answers,
            aimAt: scope.aimAt,
          })
        : { results: [], faults: [] };

    const [own = [], other = []] = await Promise.all(sides.map((side) => executableLinesOf(programs[side])));
    const evidence = new Evidence(programs.original, own);
    const sources = [called, ...driven.results, ...(inPlace ? [inPlace] : [])];
    evidence.add(sources.flatMap(({ lines }) => lines.original));
    const findings = findingsOf(rows, programs, { called, driven, inPlace }, evidence, scope);
    const unread = rows.filter(
      (row) => row.own.length > 0 && !findings.some(({ name }) => name === row.paired.name),
    );
    return {
      findings: [
        ...findings,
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
      behaviours: [
        ...called.results.flatMap(({ behaviours }) => behaviours ?? []),
        ...driven.results.flatMap(({ behaviours, row, unit }) =>
          behaviours ? { ...behaviours, driven: row?.paired.name ?? unit.name } : [],
        ),
      ],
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
}

async function executableLinesOf(program: ParsedProgram): Promise<number[]> {
  return [...new Set((await withProbes(program, {}))?.lines)].sort((a, b) => a - b);
}
