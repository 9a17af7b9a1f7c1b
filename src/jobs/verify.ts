import type * as z from 'zod';
import { addUsage, newRunState, type RunState } from '../assistant/state';
import { AssistedComparer } from '../assistant/translate/assisted-comparer';
import { comparingActivity } from '../assistant/translate/solution';
import { parseProgram } from '../differential/translation/parsed-program';
import { UserError } from '../errors';
import { candidateOf } from '../prompts/answer-files';
import { requestFields } from '../store/history';
import { withHistory, type Progress } from './history';
import { modelFor, type JobHost } from './host';
import { placed, placeOfTranslation, screenedFrom } from './snapshots';
import type { TranslationResult } from './translate';

/** `program` is the translation, `reference` is its original, and `fileName` is the translation's. */
export const verifyRequestSchema = requestFields
  .pick({ program: true, reference: true, fileName: true })
  .extend(requestFields.pick({ modelUse: true, userAnswers: true }).partial().shape);

export type Verification = TranslationResult & { state: RunState; model?: string };

/** Compares a translation that already exists, or a refactoring, with its original. */
export async function verifyJob(
  host: JobHost,
  request: z.infer<typeof verifyRequestSchema>,
  progress?: Progress,
): Promise<Verification> {
  const { fileName, modelUse = 'none' } = request;
  if (!request.reference.code.trim())
    throw new UserError('The original is empty, so there is nothing to compare.');
  const use = { withModel: modelUse !== 'none' || host.isForAgent === true };
  const original = await placed(host, request.reference, use);
  const { language, code, project } = request.program;
  const translation = {
    language,
    code,
    place: project && (await placeOfTranslation(host, original, project, use)),
  };
  const workbench = host.workbench();
  for (const { language } of [original, translation]) workbench.warm(language);
  const model = modelUse === 'none' ? undefined : screenedFrom(await modelFor(host, undefined), original);
  const state = newRunState(translation.language, { attempts: 1 });

  const verify = async (control: JobHost['control']): Promise<Verification> => {
    control.emit?.({ type: 'working', activity: comparingActivity });
    const helpers = { workbench, model, spend: addUsage.bind(undefined, state) };
    const comparer = new AssistedComparer(await parseProgram(original), helpers, control);
    const check = await comparer
      .compare(translation, [], { answers: request.userAnswers })
      .finally(() => comparer.close());
    state.attempts.push({ ...candidateOf(translation), judgement: check.judgement, reply: '' });
    return { ...check, ...translation, fileName, state, model: model?.name };
  };
  if (!model) return verify(host.control);
  const run = { ...request, title: fileName, language: translation.language, model: model.name, state };
  return withHistory(host, { job: 'verify', ...run }, progress, verify);
}
