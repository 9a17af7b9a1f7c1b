import { isFailure } from '../execution/verdict';
import { notRun, withQuestions, type Judgement } from './judgement';

/**
 * Makes one judgement of several on the same program. The first failure decides. So does a disagreement that is not
 * settled, unless the problem's own hidden tests have passed the program. Otherwise the `decisive` one does, which
 * by default is the first that passed. The evidence of all is kept, and why another is unchecked becomes a note.
 */
export function mergeJudgements(judgements: (Judgement | undefined)[], decisive?: Judgement): Judgement {
  const parts = judgements.filter((part) => part !== undefined);
  const isAccepted = parts.some(
    ({ verdict, checks }) =>
      verdict === 'passed' && checks.some(({ kind }) => kind === 'leetcode' || kind === 'hidden-tests'),
  );
  const deciding =
    parts.find(({ verdict }) => isFailure(verdict)) ??
    parts.find(({ isUnsettled }) => isUnsettled && !isAccepted) ??
    decisive ??
    parts.find(({ verdict }) => verdict === 'passed') ??
    parts[0] ??
    notRun('There is no example or test to check the code against.');
  // That code was only compiled is no news once another judge has run it.
  const wasRun = parts.some(
    ({ checks, cases }) => cases.length > 0 || checks.some(({ kind }) => kind !== 'compiles'),
  );
  const isMoot = ({ checks, cases }: Judgement): boolean =>
    wasRun && cases.length === 0 && checks.length > 0 && checks.every(({ kind }) => kind === 'compiles');
  const notes = parts.flatMap((part) => [
    ...(part.notes ?? []),
    ...(part !== deciding && part.verdict === 'unchecked' && part.reason && !part.questions && !isMoot(part)
      ? [part.reason]
      : []),
  ]);
  const { isolation, isolationGaps } = parts.find((part) => part.isolation) ?? {};
  const checker = parts.find((part) => part.checker)?.checker;
  const { projectFiles, projectFileCount } = parts.find((part) => part.projectFiles) ?? {};
  const tests = parts.find((part) => part.tests)?.tests;
  const { differences, unrun } = parts.find((part) => part.differences) ?? {};
  const merged = {
    ...(differences && { differences, unrun }),
    ...(tests && { tests }),
    ...(projectFiles && { projectFiles, projectFileCount }),
    ...deciding,
    ...(checker && { checker }),
    checks: parts.flatMap(({ checks }) => checks),
    cases: parts.flatMap(({ cases }) => cases),
    ...(isolation && { isolation }),
    ...(isolationGaps && { isolationGaps }),
    ...(notes.length > 0 && { notes: [...new Set(notes)] }),
  };
  const questions =
    isFailure(deciding.verdict) || isAccepted ? [] : parts.flatMap((part) => part.questions ?? []);
  return withQuestions(questions, merged);
}
