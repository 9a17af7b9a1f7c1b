import { signatureOf } from '../execution/signature-of';
import { withUnreadLines } from '../importers/everyday';
import { wantsChecker } from '../judge/checker';
import { comparisonOf } from '../judge/comparison';
import { askingAbout } from '../judge/doubts';
import type { CaseResult, Judgement } from '../judge/judgement';
import { isSame } from '../problem/merge-problems';
import { hasSameInput, type Case, type Problem } from '../problem/problem';
import type { Program } from '../problem/program';
import { programIn, type Check } from './checks';
import type { RunControl } from './events';
import { hasHeardOfFailure, isRepeated } from './repetition';
import { standingAttempts, type RunState } from './state';
import { HelperWriter, type StressHelpers } from './stress/writer';

export const checkerNote =
  'Answers that differ from the expected ones were judged by a checker that the model wrote.';

/**
 * Judges on the problem's cases and on every case that has failed. A case that the model stands against becomes a
 * question. A run that also stress tests shares its `writer`.
 */
export function examplesCheck(
  problem: Problem,
  state: RunState,
  helpers: StressHelpers,
  control: RunControl,
  writer = new HelperWriter(problem, helpers),
): Check {
  const { examples, cases } = problem;
  return {
    activity: 'Running the examples',
    async judge(candidate, snapshot, signal) {
      const known = withFailedCases([...examples, ...cases], state);
      const judgement = await judgeWithChecker(writer, programIn(snapshot, candidate), known, {
        ...control,
        signal,
      });
      if (!hasHeardOfFailure(state)) return judgement;
      // A small model repeats itself for want of a better idea, which is no reason to doubt the user.
      const insists = isRepeated(state, candidate) && !helpers.model?.isWeak;
      const earlier = standingAttempts(state).flatMap((attempt) => attempt.judgement.cases);
      const givesAgain = (result: CaseResult): boolean =>
        earlier.some(
          (it) =>
            hasSameInput(it, result) &&
            isSame([it.output, it.outputFiles], [result.output, result.outputFiles]),
        );
      return askingAbout(
        judgement,
        (result) => insists || (result.sentence !== undefined && givesAgain(result)),
      );
    },
  };
}

/** Where several answers are valid and the candidate gives another than the example's, the model's checker decides. */
export async function judgeWithChecker(
  writer: HelperWriter,
  candidate: Program,
  cases: Case[],
  control: RunControl,
): Promise<Judgement> {
  const { problem, helpers } = writer;
  const { signal } = control;
  const judgement = withUnreadLines(
    await helpers.workbench.judge(problem, candidate, { cases, signal }),
    problem,
  );
  if (!wantsChecker(problem, judgement)) return judgement;

  const signature = await signatureOf(problem, candidate);
  const { checker } = await writer.get(['checker'], signature, control);
  if (!checker) return withNote(judgement, writer.shortfalls.get('checker'));
  const comparison = { ...comparisonOf(problem, signature), checker };
  const checked = await helpers.workbench.judge({ ...problem, comparison }, candidate, { cases, signal });
  return withNote({ ...checked, checker }, checkerNote);
}

export function withFailedCases(cases: Case[], { failedCases }: RunState): Case[] {
  return [...cases, ...failedCases.filter((failed) => !cases.some((it) => hasSameInput(it, failed)))];
}

function withNote(judgement: Judgement, note: string | undefined): Judgement {
  return note ? { ...judgement, notes: [...(judgement.notes ?? []), note] } : judgement;
}
