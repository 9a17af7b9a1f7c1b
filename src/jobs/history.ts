import type { RunControl } from '../assistant/events';
import { resume } from '../assistant/resuming';
import { messageOf } from '../errors';
import type { Judgement } from '../judge/judgement';
import { newRun, runFile, saveRun, type Run } from '../store/history';
import type { JobHost } from './host';

/** How far a job has got. A shell that shows the state as it fills gives its own, and a stored run has its id too. */
export type Progress = Pick<Run, 'state'> &
  Partial<Pick<Run, 'id' | 'startedAt' | 'problemFile' | 'draftId'>>;

/** Gives a function that stores the run as it stands. A run goes on even where it cannot be stored. */
export function runSaver(host: JobHost, run: Run): () => Promise<void> {
  let hasWarned = false;
  return async () => {
    try {
      await saveRun(run);
      host.onRunSaved?.();
    } catch (error) {
      if (!hasWarned) host.warn(`The run is not being kept in ${runFile(run)}. ${messageOf(error)}`);
      hasWarned = true;
    }
  };
}

/** Does a model's work on the user's code, and keeps it in History after each step and at the end. */
export async function withHistory<Result extends { judgement: Judgement }>(
  host: JobHost,
  fields: Omit<Run, 'id' | 'startedAt'>,
  progress: Progress | undefined,
  work: (control: RunControl) => Promise<Result>,
): Promise<Result & { runId: string }> {
  const { id, startedAt, problemFile, draftId } = progress ?? {};
  const run: Run = {
    ...newRun({ ...fields, ...host.about }),
    ...(id && { id, startedAt, problemFile, draftId }),
  };
  if (id) resume(run.state, run.state.budget);
  const save = runSaver(host, run);
  const result = await work({ ...host.control, checkpoint: save });
  run.result = result.judgement;
  await save();
  return { ...result, runId: run.id };
}
