import { cautionsOf } from '../../assistant/reusable/cautions';
import { choiceOf } from '../../assistant/reusable/fill';
import { refuseMissing } from '../../assistant/reusable/variables';
import { firstPrompt, strategies, strategyNamed, type PromptChoice } from '../../assistant/strategies';
import { withTemplates } from '../../assistant/templates';
import { UserError } from '../../errors';
import { withWrittenExamples } from '../../importers/everyday';
import { languageNamed } from '../../languages/registry';
import type { Problem } from '../../problem/problem';
import type { ReusablePrompt } from '../../prompts/reusable';
import type { LibraryEntry } from '../../store/prompt-library';
import type { Notice } from '../actions';
import type { DraftContent } from '../drafts/format';
import { projectPreview } from '../project/preview';
import { library } from '../prompts/files';
import { orFault } from '../sheet/sheet';
import type { Choice, Form } from '../view/messages';

export const defaultRemedy =
  'Give it a default in the prompt, or use the prompt from the library, which asks for it.';

/** The prompts of the user and the workspace that solve a task. Each has the id under which a form stores it. */
export async function ownPrompts(): Promise<(LibraryEntry & { choiceId: string })[]> {
  return (await library().entries(['workspace', 'personal', 'skill', 'prompt-file']))
    .filter(({ prompt }) => (prompt?.job ?? 'solve') === 'solve')
    .map((entry) => ({ ...entry, choiceId: entry.key.replace(/^workspace:/, 'template:') }));
}

/** Our strategies, then the user's own prompts. */
export async function strategyChoices(): Promise<Choice[]> {
  return [
    ...strategies.map(({ id, name }) => ({ id, name })),
    ...(await ownPrompts()).map(({ choiceId, place, label }) => ({
      id: choiceId,
      name: `${place === 'skill' ? 'Skill' : 'Prompt'}: ${label}`,
    })),
  ];
}

/** A prompt of the user's brings its wording, its strategy and its requirements. The language is the form's. */
export async function promptChoice(form: Form): Promise<Omit<PromptChoice, 'project'>> {
  const prompt = await chosenPrompt(form);
  return prompt ? choiceOf(prompt) : { strategy: strategyNamed(form.strategy) };
}

/** The gaps that the chosen prompt would go out with. What keeps it from going out at all shows in its preview. */
export async function promptNotices(form: Form): Promise<Notice[]> {
  const { result: cautions = [] } = await orFault(async () => {
    const prompt = await chosenPrompt(form);
    if (!prompt || !form.problem.task.trim()) return prompt?.cautions;
    const language = languageNamed(form.language);
    return cautionsOf(prompt, { ...choiceOf(prompt), language, problem: await problemToAsk(form) });
  });
  return cautions.map((message) => ({ tone: 'warning', message }));
}

export async function promptOf(content: DraftContent): Promise<string> {
  const { form } = content;
  const language = languageNamed(form.language);
  const project = await (await projectPreview(content))?.prepare(undefined);
  const text = firstPrompt(await problemToAsk(form), language, { ...(await promptChoice(form)), project });
  return project?.disclosure.sent.size ? (await project.redactorFor([text])).hide(text) : text;
}

function problemToAsk({ problem, language }: Form): Promise<Problem> {
  return withTemplates(withWrittenExamples(problem).problem, languageNamed(language));
}

async function chosenPrompt({ strategy }: Form): Promise<ReusablePrompt | undefined> {
  if (!strategy.includes(':')) return undefined;
  const { prompt, fault } = (await ownPrompts()).find(({ choiceId }) => choiceId === strategy) ?? {};
  if (!prompt)
    throw new UserError(fault ?? 'That prompt is no longer in the library. Choose another strategy.');
  refuseMissing(prompt, {}, defaultRemedy);
  return prompt;
}
