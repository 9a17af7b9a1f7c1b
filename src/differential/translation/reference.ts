import type { RunResult } from '../../execution/run-result';
import { isLimit } from '../../execution/verdict';
import { formatValue, isNumber, type Value } from '../../problem/values';
import type { Answer } from '../engine';
import type { Caller } from './caller';
import { asErrorAnswer, errorIn, refusesArguments } from './deliberate-errors';
import { describeObservation, observationsMatch } from './observations';
import { aroundFailures } from './sequences';
import { leavesOf, magnitudeOf } from './types';
import type { Unit } from './unit';

/** What the original makes of an input. Only an answer proves anything. */
export type OriginalRun =
  { kind: 'answer'; answer: Answer } | { kind: 'failure' | 'costly' | 'unrepeatable'; reason: string };

/** What an answer of the original depends on, beside its input. `chance` includes the order of a table. */
export type Determinism = 'deterministic' | 'any-order' | 'chance' | 'unrepeatable';

const limitMs = 500;
const surveyMs = 10_000;
const fewestSurveyed = 30;
const longestAnswer = 20_000;
const mostCostlyInBatch = 3;
const repetitions = 20;
/** After this many answers have come twice, a second run is kept for those that the translation disputes. */
const steadyAfter = 15;
const costly = { kind: 'costly', reason: 'It needs too much time or memory.' } as const;

/** The original, whose answers are kept from one candidate to the next. */
export class Reference {
  private readonly known = new Map<string, OriginalRun>();
  /** By unit, how many answers in a row have come twice. */
  private readonly steadiness = new Map<string, number>();

  private reseeded?: Promise<Caller[]>;

  /** @param openReseeded Starts it under other seeds. */
  constructor(
    readonly caller: Caller,
    private readonly openReseeded: () => Promise<Caller[]> = () => Promise.resolve([]),
  ) {}

  /** Observes batches from their smallest input up, and passes over inputs like one that ran away. */
  async survey(unit: Unit, batches: Value[][][]): Promise<Map<Value[], OriginalRun>> {
    const observations = new Map<Value[], OriginalRun>();
    const frontier: Value[][] = [];
    const times: number[] = [];
    const began = performance.now();
    for (const drawn of batches) {
      await this.caller.expect?.(drawn.flatMap((it) => this.unknownCall(unit, it)));
      const batch = unit.methods ? await aroundFailures(drawn, (it) => this.fails(unit, it)) : drawn;
      const allowed = frontier.length + mostCostlyInBatch;
      for (const input of batch.toSorted((a, b) => magnitudeOf(a) - magnitudeOf(b))) {
        if (frontier.length >= allowed || frontier.some((known) => isBeyond(input, known))) continue;
        if (performance.now() - began > surveyMs && observations.size >= fewestSurveyed) return observations;
        let observation = await this.observe(unit, input);
        if (observation.kind === 'answer') {
          times.push(observation.answer.timeMs ?? 0);
          if (isSlow(observation.answer, Math.min(...times))) observation = costly;
        }
        observations.set(input, observation);
        if (observation.kind === 'costly') frontier.push(input);
      }
    }
    return observations;
  }

  async observe(unit: Unit, input: Value[]): Promise<OriginalRun> {
    const own = unit.inputFor('original', input);
    if (!own) return { kind: 'failure', reason: 'Its types cannot hold the input.' };
    const key = formatValue(own);
    const observation = this.known.get(key) ?? (await this.run(unit, input, own));
    this.known.set(key, observation);
    return observation;
  }

  /** Learns what an answer depends on by asking again, under other seeds, and with its tables given backwards. */
  async determinismOf(unit: Unit, input: Value[], expected: Answer): Promise<Determinism> {
    const isSameIn = (actual: RunResult, anyOrder: boolean): boolean =>
      isSame(unit, input, actual, expected, anyOrder);
    const own = unit.inputFor('original', input) ?? [];
    const again: RunResult[] = [];
    // A map may start at any of its entries, so two runs often agree by luck.
    const times =
      unit.programs.original.semantics.isDynamic || (expected.timeMs ?? 0) > 5 || this.caller.expect
        ? 1
        : repetitions;
    while (again.length < times && again.every((it) => isSameIn(it, false)))
      again.push(await this.call(unit, own));
    if (!again.every((it) => isSameIn(it, true))) return 'unrepeatable';
    for (const reseeded of await (this.reseeded ??= this.openReseeded()))
      again.push(await this.call(unit, own, undefined, reseeded));
    if (!again.every((it) => isSameIn(it, true))) return 'chance';
    if (!again.every((it) => isSameIn(it, false))) return 'any-order';
    const reversed = unit.inputFor('original', unit.withTablesReversed(input)) ?? own;
    if (formatValue(reversed) === formatValue(own)) return 'deterministic';
    const result = await this.call(unit, reversed);
    return isSameIn(result, false) ? 'deterministic' : isSameIn(result, true) ? 'any-order' : 'chance';
  }

  /** Whether the last of a sequence of calls gives another answer under other seeds. */
  async dependsOnChance(
    unit: Unit,
    steps: { unit: Unit; input: Value[] }[],
    expected: Answer,
  ): Promise<boolean> {
    const others = await (this.reseeded ??= this.openReseeded());
    // Where Assay cannot set the seed, each new process has its own, and two often agree by luck.
    for (const reseeded of others.length > 0 ? others : Array<Caller>(repetitions).fill(this.caller)) {
      await reseeded.restart();
      let result: RunResult = expected;
      for (const step of steps)
        result = await this.call(
          step.unit,
          step.unit.inputFor('original', step.input) ?? [],
          undefined,
          reseeded,
        );
      if (!isSame(unit, steps.at(-1)?.input ?? [], result, expected)) return true;
    }
    return false;
  }

  async close(): Promise<void> {
    await Promise.all([this.caller, ...((await this.reseeded) ?? [])].map(({ runner }) => runner.close()));
  }

  async call(unit: Unit, input: Value[], timeMs?: number, caller = this.caller): Promise<RunResult> {
    const result = await caller.call(input, timeMs);
    if (refusesArguments(result, unit, 'original')) return result;
    return asErrorAnswer(result, unit.programs.original) ?? result;
  }

  private unknownCall(unit: Unit, input: Value[]): Value[][] {
    const own = unit.inputFor('original', input);
    return own && !this.known.has(formatValue(own)) ? [own] : [];
  }

  private async fails(unit: Unit, input: Value[]): Promise<boolean> {
    const observation = await this.observe(unit, input);
    return observation.kind === 'answer'
      ? errorIn(observation.answer) !== undefined
      : observation.kind === 'failure';
  }

  private async run(unit: Unit, input: Value[], own: Value[]): Promise<OriginalRun> {
    const first = await this.call(unit, own, limitMs);
    if (!first.ok) return isLimit(first.verdict) ? costly : { kind: 'failure', reason: first.reason };
    if (formatValue(first.output).length > longestAnswer) return costly;
    const steady = this.steadiness.get(unit.name) ?? 0;
    // A slow run may be a cold start, or the machine's doing.
    if (steady >= steadyAfter && !isSlow(first, 0)) return { kind: 'answer', answer: first };

    const second = await this.call(unit, own, limitMs);
    if (!second.ok && second.verdict === 'time-limit') return costly;
    const isRepeated = isSame(unit, input, second, first, true);
    this.steadiness.set(unit.name, isRepeated ? steady + 1 : 0);
    if (!isRepeated) return { kind: 'unrepeatable', reason: 'Its result changes between runs.' };
    return { kind: 'answer', answer: { ...first, timeMs: Math.min(first.timeMs ?? 0, second.timeMs ?? 0) } };
  }
}

/** A slower language has to get through the same input in time. Some code takes long whatever the input. */
function isSlow({ timeMs = 0 }: Answer, fastestMs: number): boolean {
  return timeMs > Math.max(25, 10 * fastestMs);
}

export function isSame(
  unit: Unit,
  input: Value[],
  actual: RunResult,
  expected: Answer,
  anyOrder = false,
): boolean {
  const seen = (it: Answer): string => formatValue([it.output, describeObservation(unit, input, it)]);
  if (!actual.ok) return false;
  if (seen(actual) === seen(expected) || (!unit.isSameLanguage && errorIn(actual) && errorIn(expected)))
    return true;
  return anyOrder && observationsMatch({ unit, input, expected, actual }, true);
}

/** Large numbers run long, and negative ones often for ever. */
function isBeyond(input: Value[], costly: Value[]): boolean {
  const lowest = (it: Value[]): number => Math.min(0, ...leavesOf(it).filter(isNumber).map(Number));
  const size = magnitudeOf(costly);
  if (lowest(costly) < 0) return lowest(input) <= lowest(costly);
  return size > 12 && leavesOf(input).some((it) => isNumber(it) && it >= size);
}
