import type { Input, RunResult } from '../../execution/run-result';
import type { Runner } from '../../execution/runner';
import { isLimit } from '../../execution/verdict';
import type { ShrinkOptions } from '../../inputs/generation';
import { outputsMatch, type MatchOptions } from '../../judge/compare';
import { matchingOf } from '../../judge/comparison';
import { asksToPrint, printedAnswerOf } from '../../judge/printed-answers';
import { disagreeOnExistence } from '../../problem/no-answer';
import { isNumber, type Value } from '../../problem/values';
import { hitLimit, tryInput, type Answer, type InputResult, type Policy, type RunPair } from '../engine';
import type { InputSource } from './input-source';
import type { Programs } from './programs';

/** Why an input says nothing about a solution's answers. */
type SkipCause = 'invalid' | 'too-hard' | 'no-reference' | 'several-answers';

export type StressResult = InputResult<Input, SkipCause>;

export interface StressRunners {
  candidate: Runner;
  reference?: Runner;
  checker?: Runner;
}

const referenceMs = { usual: 500, large: 2000 };
/** A candidate that is random, or that reads memory which is not its own, need not go wrong every time. */
const freshTries = 4;
const shrinkingMs = 1000;
/** Timings differ between machines, so only code that takes this many times the limit is called too slow. */
const clearlyOver = 2;

/** Holds a solution to a reference, or without one only to not crashing, on the valid inputs of a problem. */
export class StressPolicy implements Policy<Input, SkipCause> {
  private readonly comparison: MatchOptions;
  private readonly isPrinting: boolean;
  private large?: StressPolicy;
  /** The reference has run into a limit on a large input, and would only do so again. */
  private isOutpaced = false;

  constructor(
    private readonly programs: Programs,
    private readonly source: InputSource,
    private readonly runners: StressRunners,
    private readonly isForLarge = false,
  ) {
    this.comparison = matchingOf(programs.problem, programs.signature);
    this.isPrinting = asksToPrint(programs.problem, programs.signature);
  }

  /** Gives the reference more time, and runs the candidate even where that is not enough. */
  get forLargeInputs(): StressPolicy {
    return (this.large ??= new StressPolicy(this.programs, this.source, this.runners, true));
  }

  get hasReference(): boolean {
    return this.runners.reference !== undefined;
  }

  /** The time that the problem allows the candidate, in its language. */
  get limitMs(): number {
    return this.programs.limitMs;
  }

  async expect(input: Input): Promise<Answer | SkipCause | undefined> {
    const { reference } = this.runners;
    if (!reference || this.isOutpaced) return undefined;
    const result = await this.answer(reference, input, referenceMs[this.isForLarge ? 'large' : 'usual']);
    if (result.ok) return this.isOutOfBounds(result.output) ? 'invalid' : result;
    if (!this.isForLarge) return isLimit(result.verdict) ? 'too-hard' : 'invalid';
    // A brute force may well recurse too deeply. Any other error is how a reference refuses an input.
    this.isOutpaced = isLimit(result.verdict) || /recursion|stack.?overflow/i.test(result.reason);
    return this.isOutpaced ? undefined : 'invalid';
  }

  run(input: Input, isShrinking: boolean): Promise<RunResult> {
    const timeMs = isShrinking ? shrinkingMs : clearlyOver * this.limitMs;
    return this.answer(this.runners.candidate, input, timeMs);
  }

  async agrees({ input, expected, actual }: RunPair<Input>): Promise<boolean | SkipCause> {
    if (!actual.ok) return hitLimit({ actual }) && !this.source.isBounded ? 'too-hard' : false;
    if (!expected) return 'no-reference';
    const { output } = actual;
    const shape = this.isPrinting ? 'stdin' : this.programs.signature.shape;
    if (outputsMatch(output, expected.output, { ...this.comparison, shape })) return true;
    if (this.source.space?.answerLimit !== undefined && this.isOutOfBounds(output)) return 'invalid';
    if (!this.runners.checker) {
      const isOpen =
        this.comparison.mode === 'several-answers' &&
        !disagreeOnExistence(this.programs.problem, output, expected.output);
      return isOpen && 'several-answers';
    }

    const ruling = await this.ruling(input, output, expected.output);
    // A checker that refuses the reference's own answer cannot be believed about this input.
    const isBelieved =
      ruling === true || (await this.ruling(input, expected.output, expected.output)) === true;
    return isBelieved && ruling !== undefined ? ruling : 'several-answers';
  }

  async shrink(input: Input, options: ShrinkOptions<Input>): Promise<void> {
    const stillFails = async (simpler: Input): Promise<boolean> =>
      (await this.source.validates(simpler)) && options.stillFails(simpler);
    await this.source.space?.shrink(input, { ...options, stillFails });
  }

  /** Tries the input in new processes, where nothing is left over from other inputs. */
  async confirms(difference: RunPair<Input>): Promise<boolean> {
    if (difference.expected) this.isOutpaced = false;
    for (let tries = 0; tries < freshTries; tries++) {
      await Promise.all([this.runners.candidate.restart(), this.runners.reference?.restart()]);
      const again = await tryInput(this, difference.input);
      if (again.status === 'differs') return !again.expected || this.isRepeated(difference, again.expected);
    }
    return false;
  }

  /** Whether the reference gives its answer again in each of several new processes. */
  async referenceRepeats(difference: RunPair<Input>): Promise<boolean> {
    for (let tries = 0; tries < freshTries; tries++) {
      await this.runners.reference?.restart();
      const again = await this.expect(difference.input);
      if (typeof again !== 'object' || !(await this.isRepeated(difference, again))) return false;
    }
    return true;
  }

  private async answer(runner: Runner, input: Input, timeMs: number): Promise<RunResult> {
    const result = await this.programs.run(runner, input, timeMs);
    const printed = this.isPrinting ? printedAnswerOf(result, this.programs.signature) : undefined;
    return printed !== undefined && result.ok ? { ...result, output: printed } : result;
  }

  private async isRepeated({ input, expected }: RunPair<Input>, again: Answer): Promise<boolean> {
    return !expected || (await this.agrees({ input, expected, actual: again })) === true;
  }

  private async ruling(input: Input, output: Value, expected: Value): Promise<boolean | undefined> {
    const { checker } = this.runners;
    const result = checker && (await this.programs.run(checker, [input, output, expected]));
    return result?.ok && typeof result.output === 'boolean' ? result.output : undefined;
  }

  /** An answer larger than the statement promises, or than the site's return type holds, shows an input that it never uses. */
  private isOutOfBounds(output: Value): boolean {
    const { signature, source } = this.programs.problem;
    const returns = source && signature?.shape === 'function' ? signature.returns.kind : undefined;
    const typeLimit = returns === 'integer' ? 2 ** 31 : returns === 'long' ? 2 ** 63 : Infinity;
    const limit = Math.min(typeLimit, (this.source.space?.answerLimit ?? Infinity) + 1);
    return [output].flat().some((it) => isNumber(it) && (it >= limit || it < -limit));
  }
}
