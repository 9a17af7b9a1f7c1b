import { benchmark, type Benchmark, type Measurement } from '../differential/stress/benchmark';
import { UserError } from '../errors';
import { isFailure } from '../execution/verdict';
import { verdictNames } from '../judge/evidence';
import { judgeFile } from '../judge/judge-file';
import type { Judge, Judgement } from '../judge/judgement';
import type { Usage } from '../models/model';
import type { Problem } from '../problem/problem';
import type { Program } from '../problem/program';
import { repairMessage } from '../prompts/feedback';
import { optimizationPrompt } from '../prompts/requests';
import { rewriting } from './answers';
import { checkOfProgram, namedTestsCheck } from './checks';
import type { RunControl } from './events';
import { runLoop } from './loop';
import type { Helpers } from './obtain';
import { answersInProject, isProjectFile, judgeInProject, promptInProject } from './optimize-in-project';
import { outcomeOf } from './outcome';
import { addUsage, type RunState } from './state';
import { StressTester } from './stress/tester';
import { HelperWriter } from './stress/writer';

export interface OptimizeRequest {
  problem: Problem;
  program: Program;
  /** The run fills it in as it goes. A version that fails goes back to the model, until its budget is spent. */
  state: RunState;
  seed?: number;
  /** The user's own, in place of the paper's. */
  firstPrompt?: string;
}

export interface Optimization {
  /** The new version, only if it is kept. */
  code?: string;
  /** Of the new version. It is `passed` only if that is kept, and otherwise says why not. */
  judgement: Judgement;
  /** Both versions' figures, where the new one got as far as being measured. */
  benchmark?: Benchmark;
}

export const optimizeAttempts = 3;

const refusals: Partial<Record<Benchmark['outcome'], string>> = {
  level: 'The new version is not measurably faster or smaller than yours.',
  slower: 'The new version is slower.',
};

/** Asks for a more efficient version, and keeps it only if it is right and measures better. */
export async function optimize(
  request: OptimizeRequest,
  helpers: Helpers,
  control: RunControl = {},
): Promise<Optimization> {
  const { problem, program, state, seed } = request;
  const { model, workbench } = helpers;
  const file = isProjectFile(program, problem) ? program : undefined;
  if (!file) {
    control.emit?.({ type: 'working', activity: 'Running the examples' });
    requireWorking(await judgeFile(workbench, problem, program, { signal: control.signal }));
  }

  const spend = (usage: Usage): void => addUsage(state, usage);
  const tester = new StressTester(new HelperWriter(problem, { model, workbench, spend }), {
    reference: program,
    seed,
  });
  let measured: Benchmark | undefined;
  const onCases = async (candidate: Program, signal?: AbortSignal): ReturnType<typeof judgeInProject> => {
    const cases = [...problem.examples, ...problem.cases];
    const judgement = await tester.test(candidate, { ...control, signal }, cases);
    if (judgement.verdict !== 'passed') return { judgement };
    control.emit?.({ type: 'working', activity: 'Measuring both versions' });
    const options = { helpers: tester.programs, seed, signal };
    return { judgement, measured: await benchmark(workbench, problem, [program, candidate], options) };
  };
  const judge: Judge = async (candidate, signal) => {
    const { judgement, ...found } = await (file
      ? judgeInProject(workbench, problem, [file, candidate], { ...control, signal, seed })
      : onCases(candidate, signal));
    if (judgement.verdict !== 'passed') return judgement;
    measured = found.measured;
    const reason = measured
      ? refusals[measured.outcome]
      : 'There is no large input on which to measure the two versions.';
    return reason ? { ...judgement, verdict: 'unchecked', reason } : judgement;
  };
  const plan = {
    model,
    firstPrompt: request.firstPrompt ?? (file ? promptInProject(file, problem) : optimizationPrompt(program)),
    ...rewriting(program, problem.templates[program.language]),
    ...(file && { answers: answersInProject(file) }),
    checks: [
      ...(file ? [] : namedTestsCheck(workbench, program)),
      checkOfProgram('Checking the new version against the old', judge),
    ],
    followUp: (failure: Judgement) => repairMessage(failure, problem),
  };
  const { code, judgement } = outcomeOf(state, await runLoop(plan, state, control));
  return { ...(judgement.verdict === 'passed' && { code }), judgement, benchmark: measured };
}

/** "Before: 812 ms, 21 MB. After: 0.9 ms, 21 MB (nums has 4,096 items)." */
export function describeBenchmark({ input, before, after }: Benchmark): string {
  return `Before: ${describeFigures(before)}. After: ${describeFigures(after)} (${input}).`;
}

function describeFigures({ timeMs, memoryKb, timedOut }: Measurement): string {
  const time = `${timedOut ? 'over ' : ''}${Number(timeMs.toPrecision(3))} ms`;
  return memoryKb ? `${time}, ${Math.round(memoryKb / 1024)} MB` : time;
}

/** The old version is the reference for the new one. It may be too slow, but not wrong. */
function requireWorking({ verdict, reason, cases, checks }: Judgement): void {
  if (checks.length === 0 && verdict === 'unchecked')
    throw new UserError(`The code cannot be run here. ${reason ?? ''}`);
  const isOnlySlow = verdict === 'time-limit' && cases.some((result) => result.verdict === 'passed');
  if (isFailure(verdict) && !isOnlySlow)
    throw new UserError(
      `The code does not pass the examples (${verdictNames[verdict].toLowerCase()}). Fix that before optimising it.`,
    );
}
