import type { RunResult } from '../../execution/run-result';
import { shrinkCalls, shrinkInput, type ShrinkOptions } from '../../inputs/generation';
import type { UserAnswer } from '../../problem/question';
import type { Value } from '../../problem/values';
import type { Tracer } from '../coverage';
import type { Answer, InputResult, Policy, RunPair } from '../engine';
import type { Caller } from './caller';
import { isLibraryError, refusesArguments } from './deliberate-errors';
import { doubtAbout, type Doubt } from './doubts';
import { classSignatureOf } from './inputs';
import { knownDifferenceIn, type KnownDifference } from './known-differences';
import type { Both } from './matching';
import { observationsMatch, type Observed } from './observations';
import type { Proposals } from './proposals';
import { isSame, type Reference } from './reference';
import type { Routine } from './routine';
import type { Unit } from './unit';

/** Why an input says nothing about a translation. */
type SkipCause =
  | 'unanswered'
  | 'lacks-setup'
  | 'unrepeatable'
  | 'chance'
  | 'narrower-types'
  | 'in-doubt'
  | 'waived'
  | KnownDifference;

export type CallResult = InputResult<Value[], SkipCause>;

/** Both sides as they run, and what has been said of their differences. */
export interface RunningSides {
  reference: Reference;
  translation: Caller;
  disputes?: Proposals['disputes'];
  answers?: UserAnswer[];
}

export interface TracedSides extends RunningSides {
  tracers: Partial<Both<Tracer>>;
  /** The lines that a change touched. The search aims at them, and goes on past the first difference. */
  aimAt?: number[];
}

/** Holds a translation's function or class to the original's. */
export class TranslationPolicy implements Policy<Value[], SkipCause> {
  constructor(
    private readonly unit: Unit,
    private readonly sides: RunningSides,
    /** Whether the original has been seen to get through a call of this routine. */
    private readonly isAnswered: (routine: Routine) => boolean = () => true,
  ) {}

  async expect(input: Value[]): Promise<Answer | SkipCause> {
    const observation = await this.sides.reference.observe(this.unit, input);
    return observation.kind === 'answer' ? observation.answer : 'unanswered';
  }

  async run(input: Value[]): Promise<RunResult | SkipCause> {
    const own = this.unit.inputFor('translation', input);
    return own ? this.sides.translation.call(own) : 'narrower-types';
  }

  async agrees({ input, expected, actual }: RunPair<Value[]>): Promise<boolean | SkipCause> {
    if (!expected) return 'unanswered';
    const { unit } = this;
    if (isLibraryError(expected) && !unit.callsOf(input).every(({ routine }) => this.isAnswered(routine)))
      return 'lacks-setup';
    const observed = { unit, input, expected, actual };
    const excuse = this.excuseFor(observed);
    if (excuse) return excuse;
    if (expected.effects?.hasDrawn) return 'chance';
    const determinism = await this.sides.reference.determinismOf(unit, input, expected);
    if (determinism === 'chance' || determinism === 'unrepeatable') return determinism;
    if (determinism === 'any-order' && observationsMatch(observed, true)) return true;
    const doubt = await this.doubtAbout(observed);
    return doubt ? (doubt.isWaived ? 'waived' : 'in-doubt') : false;
  }

  /** What can be said of two runs without running either again. */
  excuseFor(observed: Observed): true | SkipCause | undefined {
    if (observationsMatch(observed)) return true;
    return refusesArguments(observed.actual, this.unit, 'translation')
      ? 'narrower-types'
      : knownDifferenceIn(observed);
  }

  doubtAbout(observed: Observed): Promise<Doubt | undefined> {
    return doubtAbout(observed, this.sides.disputes, this.sides.answers);
  }

  shrink(input: Value[], options: ShrinkOptions): Promise<Value[]> {
    const { unit } = this;
    return unit.methods
      ? shrinkCalls(classSignatureOf(unit), input, options)
      : shrinkInput(unit.entry.params, input, options);
  }

  /** In new processes, and with the original asked before and after, so that a clock that runs makes no difference. */
  async confirms({ input, expected }: RunPair<Value[]>): Promise<boolean> {
    const { unit, sides } = this;
    const own = unit.inputFor('original', input);
    if (!expected || !own) return false;
    const repeats = async (): Promise<boolean> =>
      isSame(unit, input, await sides.reference.call(unit, own), expected, true);
    await Promise.all([sides.reference.caller.restart(), sides.translation.restart()]);
    if (!(await repeats())) return false;
    const actual = await this.run(input);
    return typeof actual !== 'string' && !observationsMatch({ unit, input, expected, actual }) && repeats();
  }
}
