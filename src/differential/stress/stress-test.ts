import type { Input } from '../../execution/run-result';
import type { Runner } from '../../execution/runner';
import { signatureOf } from '../../execution/signature-of';
import { isFailure } from '../../execution/verdict';
import { inputSpaceOf } from '../../inputs/input-space';
import type { InputSpace } from '../../inputs/space';
import { formatInput, readInput } from '../../judge/cases';
import { comparisonOf } from '../../judge/comparison';
import { notRun, type Judgement } from '../../judge/judgement';
import { mergeJudgements } from '../../judge/merge';
import { isolationOf, type Workbench } from '../../judge/workbench';
import { isPlain } from '../../languages/conventions';
import type { Case, Problem } from '../../problem/problem';
import type { Program } from '../../problem/program';
import type { Signature } from '../../problem/signature';
import { counterexampleIn, search } from '../engine';
import { InputSource } from './input-source';
import { reachOf } from './plain/reach';
import { StressPolicy, type StressResult } from './policy';
import { withPrograms, type HelperPrograms, type Programs } from './programs';
import {
  counterexampleReport,
  doubted,
  searchReport,
  uncoveredReport,
  unfitReferenceReport,
  unrepeatedReport,
  withCoverage,
} from './reports';
import { scheduleInputs } from './schedule';
import { vetReference, vetUsersGenerator } from './vetting';
import { tryWorstCases } from './worst-cases';

/** What a test could use. */
export interface HelperNeeds {
  signature: Signature;
  /** Where several answers are valid, and the problem has nothing to tell them from wrong ones. */
  checker: boolean;
  /** A generator and a validator, where the text was not enough. */
  inputs: boolean;
}

export interface StressOptions {
  /** A function is asked only once the candidate has passed `cases`. */
  helpers?: HelperPrograms | ((needs: HelperNeeds) => Promise<HelperPrograms>);
  /** Known cases to judge first, with the same build. */
  cases?: Case[];
  /** Inputs to try before any new one, such as earlier counterexamples. */
  suspects?: string[];
  seed?: number;
  /** For trying inputs. Shrinking and the worst cases come on top. */
  budgetMs?: number;
  /** For a candidate that need be no faster than its reference, such as a translation. */
  skipsWorstCases?: boolean;
  /** Whether a pass needs the inputs to have run nearly all of the candidate's lines. */
  needsCoverage?: boolean;
  signal?: AbortSignal;
}

const stressableShapes: Signature['shape'][] = ['function', 'class', 'round-trip', 'stdin'];

/** Looks for a valid input on which a candidate crashes, is too slow, or differs from a reference. */
export async function stressTest(
  workbench: Workbench,
  problem: Problem,
  candidate: Program,
  options: StressOptions = {},
): Promise<Judgement> {
  const { cases = [], signal } = options;
  const signature = await signatureOf(problem, candidate);
  if (!stressableShapes.includes(signature.shape)) {
    const known = cases.length > 0 ? await workbench.judge(problem, candidate, { cases, signal }) : undefined;
    const skipped = notRun('Inputs cannot be made for this kind of problem, so it was not stress tested.');
    return known && isFailure(known.verdict) ? known : mergeJudgements([known, skipped], skipped);
  }
  return withPrograms([workbench, problem, signature, signal], async (programs) => {
    const { runner, failure } = await programs.solution(candidate);
    if (!runner) return failure;
    const known = cases.length > 0 ? await programs.judge(runner, cases) : undefined;
    const stressed =
      known && isFailure(known.verdict) ? undefined : await stress(programs, [candidate, runner], options);
    return { ...mergeJudgements([known, stressed], stressed), ...isolationOf(runner.isolation) };
  });
}

/** Undefined where a stress test cannot be run at all. */
export function needsOf(problem: Problem, signature: Signature): HelperNeeds | undefined {
  return stressableShapes.includes(signature.shape)
    ? needsWith(problem, signature, inputSpaceOf(problem, signature))
    : undefined;
}

function needsWith(problem: Problem, signature: Signature, space: InputSpace | undefined): HelperNeeds {
  const { mode, checker } = comparisonOf(problem, signature);
  return {
    signature,
    checker: mode === 'several-answers' && !checker,
    inputs: !space || space.unread.length > 0,
  };
}

async function stress(
  programs: Programs,
  [program, candidate]: [Program, Runner],
  options: StressOptions,
): Promise<Judgement> {
  const { problem, signature } = programs;
  const space = inputSpaceOf(problem, signature);
  const helpers =
    typeof options.helpers === 'function'
      ? await options.helpers(needsWith(problem, signature, space))
      : (options.helpers ?? {});
  if (!space && !helpers.generator && !helpers.usersGenerator)
    return notRun(
      'It was not stress tested, since Assay cannot tell what the inputs look like. Give it a generator, or let a model write one.',
    );
  const fault = helpers.usersGenerator && (await vetUsersGenerator(programs, helpers.usersGenerator));
  if (fault) return notRun(`The generator cannot be used. ${fault}`);

  const reference = helpers.reference && (await vetReference(programs, helpers.reference));
  if (reference && !reference.runner) return unfitReferenceReport(reference.judgement);
  const source = await InputSource.open(programs, space, helpers, options.seed ?? 1);
  const checker = helpers.checker ?? problem.comparison?.checker;
  const policy = new StressPolicy(programs, source, {
    candidate,
    reference: reference?.runner,
    checker: checker && (await programs.helper(checker, 'check', ['args', 'output', 'expected'])).runner,
  });
  const tried: Input[] = [];
  const judgement = await explore(policy, source, signature, options, tried);
  if (!isPlain(problem)) return judgement;
  // Nothing says that a plain task covers an input of our own making, unless a reference has an answer to it.
  const isVouchedFor = reference ?? helpers.usersGenerator ?? problem.constraints.trim();
  if (isFailure(judgement.verdict) && !isVouchedFor) return uncoveredReport(judgement);
  if (judgement.verdict !== 'passed' || !options.needsCoverage) return judgement;
  const cases = tried.map((input) => ({ input: formatInput(input) }));
  return withCoverage(judgement, await reachOf(programs, { program, problem, signature }, cases));
}

/** Tries many ordinary inputs, which it adds to `tried`, and then the worst cases. */
async function explore(
  policy: StressPolicy,
  source: InputSource,
  signature: Signature,
  { suspects = [], budgetMs = 3000, skipsWorstCases }: StressOptions,
  tried: Input[],
): Promise<Judgement> {
  const reported = async (
    by: StressPolicy,
    results: StressResult[],
    pattern?: string,
  ): Promise<Judgement | undefined> => {
    const found = await counterexampleIn(by, results);
    if (!found) return undefined;
    const kind = pattern ? `a worst case with ${pattern}` : 'a valid input';
    const failure = counterexampleReport(found, signature, `${kind} (${source.describe(found.input)})`);
    if (found.isConfirmed) return failure;
    return unrepeatedReport(failure, found.actual.ok && (await by.referenceRepeats(found)));
  };
  const known: Input[] = suspects.map((text) => readInput(signature, text));
  const began = performance.now();
  const results = await search(
    policy,
    (soFar) => scheduleInputs(source, known, budgetMs, soFar),
    ({ status }) => status === 'differs',
  );
  tried.push(...results.map(({ input }) => input));
  const isComplete = performance.now() - began < budgetMs;
  const counterexample = await reported(policy, results);
  if (counterexample) return doubted(counterexample, source.doubts);
  if (skipsWorstCases) return searchReport(results, source.doubts, { isComplete });

  const worst = source.isBounded ? await tryWorstCases(policy, source) : undefined;
  const searched = searchReport(results, source.doubts, { more: worst?.compared, isComplete });
  const { checks = [], notes = ['No worst case was tried, since nothing says how large an input may be.'] } =
    worst ?? {};
  const rest: Judgement = { verdict: 'unchecked', checks, cases: [], notes };
  const failure =
    worst?.failure && (await reported(policy.forLargeInputs, [worst.failure.result], worst.failure.pattern));
  if (!failure) return mergeJudgements([searched, rest], searched);

  // An input whose answer is larger than promised may well be slow, or overflow.
  const isSure = source.doubts.length === 0 && source.space?.answerLimit === undefined;
  const doubt = notRun(
    `${failure.reason ?? 'The answer differs on a worst case.'}\nThat input may not be a valid one.`,
  );
  const hasAnswer = worst.failure?.result.expected !== undefined && failure.verdict !== 'time-limit';
  return mergeJudgements([searched, isSure || hasAnswer ? doubted(failure, source.doubts) : doubt], searched);
}
