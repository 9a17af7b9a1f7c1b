import { cautionsOf } from '../assistant/reusable/cautions';
import { fill, textOf, type FilledPrompt, type PromptUse } from '../assistant/reusable/fill';
import { needsTask } from '../assistant/reusable/variables';
import { firstPrompt } from '../assistant/strategies';
import { UserError } from '../errors';
import type { Run } from '../store/history';
import { guardContest, type JobHost } from './host';
import { contextOf, testBenchIfAny } from './snapshots';

/** A use of a prompt, for the project of its problem if that has one. */
export type PromptOrder = PromptUse & Pick<Run, 'project' | 'changesProject'>;

/** `opening` is the text without a strategy's second step. */
export type WrittenPrompt = FilledPrompt & { text: string; opening: string };

/** A prompt with its values filled in, to carry to a chat or to run. With `runsTests`, it shows how the named tests fail. */
export async function promptJob(
  host: JobHost,
  order: PromptOrder,
  { runsTests = false } = {},
): Promise<WrittenPrompt> {
  const filled = await filledIn(host, order, { runsTests });
  const { problem, job, language, project } = filled;
  if (needsTask(order.prompt) && !problem.task.trim())
    throw new UserError('The prompt has no task yet. Say what the code must do.');
  if (problem.task.trim()) await guardContest(host, problem);
  for (const caution of cautionsOf(order.prompt, filled)) host.warn(caution);
  const text = textOf(filled);
  const redactor = await project?.redactorFor([text]);
  const hidden = (it: string): string => redactor?.hide(it) ?? it;
  return {
    ...filled,
    text: hidden(text),
    opening: hidden(job === 'solve' ? firstPrompt(problem, language, filled) : text),
  };
}

/** All that the prompt's text is made of, with its project as that is now. */
export async function filledIn(
  host: JobHost,
  order: PromptOrder,
  { runsTests = false } = {},
): Promise<FilledPrompt> {
  const filled = await fill(order);
  const project = await contextOf(host, { ...order, problem: filled.problem });
  return { ...filled, project: await project?.prepare(runsTests ? await testBenchIfAny(host) : undefined) };
}
