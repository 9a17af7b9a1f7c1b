import { continueWithAnswers } from '../assistant/continuation';
import { defaultBudget } from '../assistant/state';
import { withUserAnswers } from '../importers/user-answers';
import type { UserAnswer } from '../problem/question';
import type { Run } from '../store/history';
import { runSaver } from './history';
import type { JobHost, StatedProblem } from './host';
import { amendProblem } from './problems';

/** Saves answers with the user's problem, so that no later job asks again. */
export function keepAnswers(host: JobHost, owner: StatedProblem, answers: UserAnswer[]): Promise<void> {
  return amendProblem(host, owner, (problem) => withUserAnswers(problem, answers), 'Your answer');
}

/** Gives a stored run of any job the answers to its questions. It then goes on as one that was interrupted does. */
export async function answerRun(
  host: JobHost,
  run: Run,
  answers: UserAnswer[],
  budget = defaultBudget,
): Promise<void> {
  if (run.problem) {
    await keepAnswers(host, { ...run, problem: run.problem }, answers);
    run.problem = withUserAnswers(run.problem, answers);
  }
  continueWithAnswers(run.state, answers, budget);
  Object.assign(run, { userAnswers: run.state.userAnswers, ending: undefined, result: undefined });
  await runSaver(host, run)();
}
