import { bestAttempt } from '../../assistant/state';
import { isFailure } from '../../execution/verdict';
import { destinationOf } from '../../jobs/delivery';
import { answerRun } from '../../jobs/questions';
import { canResume, jobs, resumeJob } from '../../jobs/table';
import type { UserAnswer } from '../../problem/question';
import type { Run } from '../../store/history';
import type { Action } from '../actions';
import type { App } from '../app';
import { openUntitled } from '../documents';
import { budgetSetting } from '../settings';
import { ProposedChange } from '../solution/applying';
import { hintPassage } from '../view/markup';
import { hostFor } from './host';

interface Resuming {
  resumes?: boolean;
  /** To the questions that it stopped at. */
  answers?: UserAnswer[];
}

/** Shows a past run of a job on one of the user's files. One that did not get to its end can be carried on. */
export function showStoredRun(
  app: App,
  run: Run,
  { resumes = false, answers }: Resuming = {},
): Promise<void> {
  return app.jobs.run(`${jobs[run.job].title}: ${run.title}`, async (job) => {
    const { state } = run;
    job.modelName = run.model;
    const resume = { label: 'Resume', primary: true, run: () => showStoredRun(app, run, { resumes: true }) };
    job.show({ run: state, actions: [resume] });
    if (answers) await answerRun(hostFor(app, job), run, answers, budgetSetting());
    if (resumes) run.result = (await resumeJob(hostFor(app, job), run)).judgement;
    const hint = run.job === 'hint' ? state.attempts[0]?.reply : undefined;
    job.show({
      run: state,
      result: run.result,
      answer: (given) => showStoredRun(app, run, { resumes: true, answers: given }),
      passage: hint ? await hintPassage(hint) : undefined,
      actions: run.result ? resultActions(run) : canResume(run) ? [resume] : [],
    });
  });
}

function resultActions(run: Run): Action[] {
  const best = bestAttempt(run.state);
  if (!best || isFailure(best.judgement.verdict)) return [];
  const destination = destinationOf(run, best);
  // Code between a file's markers is not the whole of that file.
  const isWholeFile = best.change[0]?.before === run.program?.code;
  if (destination.kind === 'project' && isWholeFile)
    return new ProposedChange(destination.root, best.change).actions({ isApplied: false });
  return ['translate', 'fix', 'optimize'].includes(run.job)
    ? [{ label: 'Open the code', icon: 'go-to-file', run: () => openUntitled(best) }]
    : [];
}
