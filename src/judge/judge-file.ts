import { opensInput, readsInput } from '../languages/common/parsing/program';
import type { Case, Problem } from '../problem/problem';
import type { Program } from '../problem/program';
import { askingAbout } from './doubts';
import { notRun, type CaseResult, type Judgement } from './judgement';
import { mergeJudgements } from './merge';
import { judgeByTests, namedTestsOf } from './tests/judge';
import type { Workbench } from './workbench';

/** Judges a program by the tests that the user named in its project, if there are any, and then on the cases. */
export async function judgeFile(
  workbench: Workbench,
  problem: Problem,
  program: Program,
  { cases = [...problem.examples, ...problem.cases], signal }: { cases?: Case[]; signal?: AbortSignal } = {},
): Promise<Judgement> {
  const { place } = program;
  const named = place && namedTestsOf(place.snapshot);
  if (!named) return workbench.judge(problem, program, { cases, signal });
  const tested = await workbench.test(place.snapshot, (bench) => judgeByTests(bench, place, named), signal);
  if (tested.verdict !== 'passed' || cases.length === 0) return tested;
  const onCases = await workbench.judge(problem, program, { cases, signal });
  return mergeJudgements([tested, afterNamedTests(onCases, program)]);
}

/** Code that the user's tests call, and that reads nothing and gives nothing, is no script. So the task's blocks are no samples. */
export function afterNamedTests(onCases: Judgement, program: Program): Judgement {
  const isIdle = ({ sentence, output, outputFiles = {} }: CaseResult): boolean =>
    sentence !== undefined && output === '' && !Object.values(outputFiles).some(Boolean);
  const isScript = readsInput(program) || opensInput(program);
  return !isScript && onCases.cases.length > 0 && onCases.cases.every(isIdle)
    ? notRun('The blocks in the task were not used as examples, since the code is not a script.')
    : afterTests(onCases);
}

/**
 * The project's own build has taken the code, so a compile error in the cases is a shortcoming of our build. And where
 * tests have passed it, they count for more than our reading of a sentence.
 */
export function afterTests(onCases: Judgement, { havePassed = true } = {}): Judgement {
  return onCases.verdict === 'compile-error'
    ? notRun(`The examples were not run. ${onCases.reason}`)
    : askingAbout(onCases, ({ sentence }) => havePassed && sentence !== undefined);
}
