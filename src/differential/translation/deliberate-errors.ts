import type { RunResult } from '../../execution/run-result';
import { diagnosticsIn } from '../../judge/grading';
import type { Definition } from '../../languages/common/parsing/definitions';
import { formatRaised, type Raised } from '../../problem/raised';
import { typesWithin } from '../../problem/signature';
import type { Answer } from '../engine';
import type { Side } from './matching';
import type { ParsedProgram } from './parsed-program';
import type { Unit } from './unit';

/** An error that the original raises on purpose is its answer, and the translation has to fail too. */
interface ErrorAnswer extends Answer {
  raised: Raised;
  /** Whether a statement of the code itself raised it. */
  isStated?: boolean;
}

/**
 * Nothing for a run that succeeded, or that failed by accident, as with an index out of range. An error is on purpose
 * if the code raised, asserted or returned it, or if a library refused what the code gave it.
 */
export function asErrorAnswer(
  result: RunResult,
  { semantics, skeleton }: ParsedProgram,
): ErrorAnswer | undefined {
  if (result.ok || !result.raised) return undefined;
  const { raised, reason, timeMs } = result;
  const [place] = diagnosticsIn(reason).diagnostics ?? [];
  const isStated = place && semantics.raise?.test(skeleton.split('\n')[place.line - 1] ?? '');
  const isAccident = raised.isAccident ?? raised.types.some((it) => semantics.accidents?.test(it));
  return isStated || !isAccident
    ? { ok: true, output: formatRaised(raised), raised, isStated, timeMs }
    : undefined;
}

export function errorIn(answer: Answer): Raised | undefined {
  return (answer as Partial<ErrorAnswer>).raised;
}

export function isLibraryError(answer: Answer): boolean {
  const { raised, isStated } = answer as Partial<ErrorAnswer>;
  return raised !== undefined && !isStated;
}

/** Whether a run failed before the call began, in the constructor of an argument that Assay was making. */
export function refusesArguments(result: RunResult, unit: Unit, side: Side): boolean {
  if (result.ok) return false;
  const { code, definitions } = unit.programs[side];
  const lines = [...result.reason.matchAll(/\bsolution\.\w+:(\d+)/gi)].map(([, line]) => Number(line));
  const lineOf = (offset: number): number => code.slice(0, offset).split('\n').length;
  const isInTrace = ({ range }: Definition): boolean =>
    range.start < range.end && lines.some((line) => lineOf(range.start) <= line && line <= lineOf(range.end));
  const called = unit.routines.map((it) => it[side]);
  const made = called.flatMap(({ params }) => params.flatMap(({ type }) => typesWithin(type)));
  const isMade = (it: Definition): boolean =>
    made.some((type) => type.kind === 'record' && type.name === it.name);
  return !called.some(isInTrace) && definitions.filter(isMade).some(isInTrace);
}
