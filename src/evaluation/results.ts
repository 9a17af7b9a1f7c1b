import { stat } from 'node:fs/promises';
import { bestAttempt, currentAttempts } from '../assistant/state';
import { UserError } from '../errors';
import { defaultLanguage } from '../languages/registry';
import { readRecorded } from './recorded';
import { readTrials, type Trial, type TrialResult } from './trial';

/** Reads the folder of an evaluation, or a report that the articles' tool recorded. */
export async function readResults(source: string): Promise<TrialResult[]> {
  if (!(await stat(source).catch(() => undefined))?.isDirectory()) return readRecorded(source);
  const trials = await readTrials(source);
  if (trials.length === 0)
    throw new UserError(`${source} holds no results. Give the folder that a comparison wrote.`);
  return trials.map(resultOf);
}

export function isCounted({ status }: TrialResult): boolean {
  return status === 'solved' || status === 'failed';
}

export function resultOf(trial: Trial): TrialResult {
  const { set, task, model, strategy, prompt, language, stress, settings } = trial;
  const { difficulty, date, points, optimization, state, elapsedMs, ranAt } = trial;
  const attempts = currentAttempts({ ...state, language });
  const solvedAt = attempts.findIndex(({ judgement }) => judgement.verdict === 'passed') + 1 || undefined;
  const best = bestAttempt({ ...state, language })?.judgement;
  const python =
    language === defaultLanguage.id ? undefined : bestAttempt({ ...state, language: defaultLanguage.id });
  const unsolved = best?.verdict === 'unchecked' ? 'unchecked' : 'failed';
  const verdict = best?.verdict === 'unchecked' ? best.reason : best?.verdict;
  return {
    ...{ set, task, model, strategy, prompt, language, stress, settings },
    ...{ difficulty, date, points, optimization, elapsedMs, ranAt, solvedAt },
    status: !trial.isFinished ? 'not run' : solvedAt ? 'solved' : unsolved,
    attempts: attempts.length,
    history: attempts,
    attemptLimit: state.budget.attempts,
    usage: state.usage,
    wasPythonRight: python && python.judgement.verdict === 'passed',
    reason: trial.isFinished ? verdict : (trial.fault ?? 'The run was stopped before this trial ended.'),
  };
}
