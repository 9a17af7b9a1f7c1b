import * as z from 'zod';
import { optimize, optimizeAttempts, type Optimization } from '../assistant/optimize';
import { newRunState, type RunState } from '../assistant/state';
import { requestFields } from '../store/history';
import { titleOf } from '../store/problem-folder';
import { withHistory, type Progress } from './history';
import { modelFor, type JobHost } from './host';
import { placed, screenedFrom } from './snapshots';

export const optimizeRequestSchema = requestFields
  .pick({ problem: true, program: true })
  .extend(requestFields.pick({ seed: true, firstPrompt: true }).partial().shape);

/** Has the model make a solution faster or smaller. */
export async function optimizeJob(
  host: JobHost,
  request: z.infer<typeof optimizeRequestSchema>,
  progress: Progress = { state: newRunState(request.program.language, { attempts: optimizeAttempts }) },
): Promise<Optimization & { model: string; state: RunState }> {
  const { problem } = request;
  const { state } = progress;
  const workbench = host.workbench();
  const model = await modelFor(host, problem);
  const program = await placed(host, request.program, { withModel: true, problem });
  const run = { ...request, title: titleOf(problem), language: program.language, model: model.name, state };
  const optimization = await withHistory(host, { job: 'optimize', ...run }, progress, (control) =>
    optimize(
      { ...request, program, state },
      { model: screenedFrom(model, program, problem), workbench },
      control,
    ),
  );
  return { ...optimization, model: model.name, state };
}
