import { choiceOf } from '../../assistant/reusable/fill';
import { refuseMissing } from '../../assistant/reusable/variables';
import { firstPrompt, strategies, strategyNamed, type PromptChoice } from '../../assistant/strategies';
import { withTemplates } from '../../assistant/templates';
import { UserError } from '../../errors';
import { withWrittenExamples } from '../../importers/everyday';
import { languageNamed } from '../../languages/registry';
import type { LibraryEntry } from '../../store/prompt-library';
import type { DraftContent } from '../drafts/format';
import { projectPreview } from '../project/preview';
import { library } from '../prompts/files';
import type { Choice, Form } from '../view/messages';

export { templatesFolder } from '../../store/prompt-library';

export const defaultRemedy =
  'Give it a default in the prompt, or use the prompt from the library, which asks for it.';

/** The user's prompts that solve a task. Each has the id under which a form stores it. */
export async function ownPrompts(): Promise<(LibraryEntry & { choiceId: string })[]> {
  return (await library().entries())
    .filter(({ place, prompt }) => place !== 'built-in' && (prompt?.job ?? 'solve') === 'solve')
    .map((entry) => ({
      ...entry,
      choiceId: `${entry.place === 'workspace' ? 'template' : 'personal'}:${entry.id}`,
    }));
}

/** Our strategies, then the user's own prompts. */
export async function strategyChoices(): Promise<Choice[]> {
  return [
    ...strategies.map(({ id, name }) => ({ id, name })),
    ...(await ownPrompts()).map(({ choiceId, id, prompt }) => ({
      id: choiceId,
      name: `Prompt: ${prompt?.name ?? id}`,
    })),
  ];
}

/** A prompt of the user's brings its wording, its strategy and its requirements. The language is the form's. */
export async function promptChoice({ strategy }: Form): Promise<Omit<PromptChoice, 'project'>> {
  if (!strategy.includes(':')) return { strategy: strategyNamed(strategy) };
  const { prompt, fault } = (await ownPrompts()).find(({ choiceId }) => choiceId === strategy) ?? {};
  if (!prompt)
    throw new UserError(fault ?? 'That prompt is no longer in the library. Choose another strategy.');
  refuseMissing(prompt, {}, defaultRemedy);
  return choiceOf(prompt);
}

export async function promptOf(content: DraftContent): Promise<string> {
  const { form } = content;
  const language = languageNamed(form.language);
  const project = await (await projectPreview(content))?.prepare(undefined);
  const problem = await withTemplates(withWrittenExamples(form.problem).problem, language);
  const text = firstPrompt(problem, language, { ...(await promptChoice(form)), project });
  return project?.disclosure.sent.size ? (await project.redactorFor([text])).hide(text) : text;
}
