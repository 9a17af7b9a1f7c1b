import type { Runner } from '../../../execution/runner';
import { signatureOf } from '../../../execution/signature-of';
import { graderOf } from '../../../judge/grader';
import { grade } from '../../../judge/grading';
import type { CaseResult, Judgement } from '../../../judge/judgement';
import type { Workbench } from '../../../judge/workbench';
import { calleeOf, valuesOf } from '../../../problem/arguments';
import { inputOf, type Case, type Problem } from '../../../problem/problem';
import type { Program } from '../../../problem/program';
import type { Signature } from '../../../problem/signature';

/** What all the programs of one comparison share. */
export interface Setting {
  workbench: Workbench;
  problem: Problem;
  /** Generated cases, which show what is called and with what. */
  samples: Case[];
  signal?: AbortSignal;
}

/** The inputs are small, so a program that takes longer on one is stuck. */
const limitMs = 3000;
const fittedSamples = 200;

/** A solution or a reference, built to be run on generated cases. Each reads a case by its own signature. */
export class Side {
  private constructor(
    private readonly setting: Setting,
    readonly program: Program,
    readonly problem: Problem,
    readonly signature: Signature,
    private readonly runner: Runner,
  ) {}

  /** Gives a judgement where the program cannot be built. The caller closes it. */
  static async open(setting: Setting, program: Program): Promise<Side | Judgement> {
    const { workbench, signal } = setting;
    const problem = withSamples(setting);
    const signature = await signatureOf(problem, program);
    const { runner, failure } = await workbench.build(program, signature, { problem, signal });
    return runner ? new Side(setting, program, problem, signature, runner) : failure;
  }

  grade(cases: Case[]): Promise<CaseResult[]> {
    const { workbench, signal } = this.setting;
    const options = { timeMs: Math.max(limitMs, workbench.usualTimeMs), mostRunaways: 1, signal };
    return grade(cases, graderOf(workbench, this.runner, this.problem, this.signature, options));
  }

  /** What it gives on each case, as an expected output would say it. That is absent where it crashed or did not end. */
  outcomesOf(cases: Case[]): Promise<CaseResult[]> {
    // A case that expects an error is told of any error, as well as of any value.
    return this.grade(cases.map((it) => ({ ...inputOf(it), expected: 'raises' })));
  }

  restart(): Promise<void> {
    return this.runner.restart();
  }

  close(): Promise<void> {
    return this.runner.close();
  }
}

/** A signature is fitted to the first few cases, so those that give the most arguments come first. */
export function withSamples({ problem, samples }: Pick<Setting, 'problem' | 'samples'>): Problem {
  const fitted = [...samples.slice(0, fittedSamples), ...oneOfEachCall(samples)];
  const widths = new Map(fitted.map((it) => [it, valuesOf(it.input)?.length ?? 0]));
  const examples = [...widths].sort(([, a], [, b]) => b - a).map(([it]) => it);
  return { ...problem, style: 'plain', examples, cases: [], templates: {} };
}

export function hasReturned(outcome: CaseResult): boolean {
  return outcome.verdict === 'wrong-answer' && outcome.output !== undefined;
}

/** The first case that calls each function. */
export function oneOfEachCall(cases: Case[]): Case[] {
  return [...new Map(cases.toReversed().map((it) => [calleeOf(it.input), it])).values()];
}

/** Does some work with a program built, and closes it afterwards. */
export async function withSide<T>(
  setting: Setting,
  program: Program,
  work: (side: Side) => Promise<T>,
): Promise<T | Judgement> {
  const side = await Side.open(setting, program);
  return side instanceof Side ? work(side).finally(() => side.close()) : side;
}
