import type { Language } from '../languages/language';
import { languageNamed } from '../languages/registry';
import type { Problem } from '../problem/problem';
import type { Program } from '../problem/program';
import { describeQuestion, questionParts, type QuestionParts } from './question';
import {
  bundledWording,
  fenced,
  placeholdersShown,
  renderPrompt,
  renderTemplate,
  type Placeholders,
} from './render';
import { placesTask, withVariables, type Values } from './reusable';

/** Fills in a wording, ours or the user's. The task or the code, and the requirements, follow it if it has no place for them. */
export function openingPrompt(wording: string, parts: QuestionParts & Placeholders): string {
  const { requirements: written = '', ...rest } = parts;
  const question = describeQuestion(parts);
  const requirements = withVariables(String(written), { ...rest, question });
  const all = { ...parts, requirements, question };
  const shown = placeholdersShown(wording, all);
  const own = renderTemplate(wording, all);
  const prompt = carriesSubject(shown, parts) ? own : renderPrompt('with-subject', { code: '', ...all, own });
  return shown.includes('requirements') ? prompt : withRequirements(prompt, requirements);
}

function carriesSubject(shown: string[], parts: QuestionParts & Placeholders): boolean {
  if (parts.code) return ['code', 'selection', 'file'].some((name) => shown.includes(name));
  return placesTask(shown) || !parts.task;
}

/** A prompt, followed by those of the user's requirements that it does not state already. */
function withRequirements(prompt: string, requirements: string): string {
  const stated = new Set(prompt.split('\n').map((line) => line.trim()));
  const unstated = requirements.split('\n').filter((line) => line.trim() && !stated.has(line.trim()));
  if (unstated.length === 0) return prompt;
  return renderPrompt('requirements', { prompt, requirements: unstated.join('\n') });
}

/** The paper's translation prompt, which carries the task and the target's template. */
export function translationPrompt(
  problem: Problem,
  original: Program,
  target: Language,
  variables: Values = {},
): string {
  return openingPrompt(bundledWording('translate-solution'), {
    ...variables,
    ...questionParts(problem, target),
    ...codeParts(problem, languageNamed(original.language), original.code),
  });
}

/** The placeholders of a prompt about code that exists. */
export function codeParts(problem: Problem, source: Language, code: string, variables: Values = {}): Values {
  const asked = { ...questionParts(problem, source), ...variables };
  return {
    sourceLanguage: source.name,
    code: fenced(code, source.fence),
    originalPrompt: renderPrompt('solve', { ...asked, question: describeQuestion(asked) }),
  };
}

export function optimizationPrompt({ language, code }: Program): string {
  const { name, fence } = languageNamed(language);
  return renderPrompt('optimize', { language: name, code: fenced(code, fence) });
}
