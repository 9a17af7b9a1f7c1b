import { languageNamed } from '../../languages/registry';
import { linesReached } from '../coverage';
import { lacksHarness } from './borrowed-outline';
import { compareInSequence } from './call-order';
import type { Caller } from './caller';
import type { Callers } from './callers';
import { compareUnit, type UnitResult } from './compare-unit';
import { DriverProgramCaller } from './driver-program';
import { compiledIfStarted, whyNotBuilt, type Examination } from './examination';
import { notChecked, uncallable, type Finding } from './findings';
import { callsToKeep } from './kept-calls';
import { sides, type Both } from './matching';
import { isConstant } from './offers';
import type { ParsedProgram } from './parsed-program';
import type { TracedSides } from './policy';
import type { Proposals } from './proposals';
import type { Scope } from './scope';
import type { Unit } from './unit';

/** What came of calling the rows that the harness can. */
export interface Called extends Pick<Examination, 'compiled' | 'notes' | 'calls'> {
  results: UnitResult[];
  lines: Both<number[]>;
  /** Whether it is known which of the original's lines ran, or could be if it were called. */
  isMeasured: boolean;
}

/** Builds both sides, and compares each unit alone and then all of them in a mixed order. */
export async function compareByCalls(
  callers: Callers,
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
    callers.original(programs.original, units, proposals),
    callers.translation(programs.translation, units, proposals),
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
    const opened = { original: own.caller, translation: other.caller };
    const unharnessed = sides.filter((side) => opened[side] instanceof DriverProgramCaller);
    await own.caller.restart();
    let results: UnitResult[] = [];
    // Constants come first, since a call may change one.
    for (const unit of units.toSorted(
      (a, b) => Number(isConstant(b.entry.original)) - Number(isConstant(a.entry.original)),
    )) {
      const result = await compareUnit(unit, running);
      results.push({ ...result, finding: await ifTrusted(result.finding, unit, opened) });
    }
    if (unharnessed.length === 0 && results.every(({ finding }) => finding.status !== 'differs'))
      results = await compareInSequence(results, running);
    return {
      results,
      lines: await linesRunBy(results, tracers),
      isMeasured: own.tracer !== undefined || results.every(({ agreed }) => agreed.length === 0),
      calls: unharnessed.length === 0 ? await callsToKeep(results, own.tracer) : undefined,
      compiled: compiledIfStarted(other.caller.runner),
      notes: unharnessed.map(
        (side) =>
          `The ${languageNamed(programs[side].language).name} code was called through a driver that the model wrote.`,
      ),
    };
  } finally {
    await other.close();
  }
}

/** The lines of each side that ran on inputs where the two agreed, or whose difference is shown. */
export async function linesRunBy(
  results: UnitResult[],
  tracers: TracedSides['tracers'],
): Promise<Both<number[]>> {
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
  return { original, translation };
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
