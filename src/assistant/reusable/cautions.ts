import type { Language } from '../../languages/language';
import type { Problem } from '../../problem/problem';
import { questionParts } from '../../prompts/question';
import { placeholdersShown, type Placeholders } from '../../prompts/render';
import { isAsWritten, namesIn, type ReusablePrompt, type Values } from '../../prompts/reusable';
import { listed } from '../../wording';
import { wordingOf } from './built-in';
import { isAboutEditor, needsTask } from './variables';

/** As much of a use of a prompt as is known. A comparison has no one problem, and no one language. */
interface Use {
  variables?: Values;
  problem?: Problem;
  language?: Language;
}

/** What the user has to hear before a prompt's text leaves: each gap in it, and whatever is amiss in its file. */
export function cautionsOf(prompt: ReusablePrompt, { variables = {}, problem, language }: Use): string[] {
  const { requirements = '' } = variables;
  const known: Placeholders = {
    ...(problem && language && questionParts(problem, language)),
    ...variables,
    requirements,
  };
  const ofProblem = { ...prompt.fixed, requirements: undefined };
  const [inRequirements, inProblem] = [namesIn('', { requirements }), namesIn('', ofProblem)];
  const shown = [
    ...new Set([...placeholdersShown(wordingOf(prompt), known), ...inRequirements, ...inProblem]),
  ];
  const textOf = (name: string): string | undefined =>
    Object.hasOwn(known, name) ? String(known[name]) : undefined;

  const empty = shown.filter((name) => textOf(name)?.trim() === '' && name !== 'task');
  const canFill = (name: string): boolean => name === 'language' || Object.hasOwn(variables, name);
  const unfilled = [
    ...shown.flatMap((name) =>
      isAsWritten(textOf(name)) && name in prompt.variables ? String(known[name]) : [],
    ),
    ...inRequirements.filter((name) => !canFill(name) && !filledLater(prompt).includes(name)).map(braced),
    ...inProblem.filter((name) => !canFill(name)).map(braced),
  ];
  const isAlone =
    prompt.job === 'solve' && problem?.task.trim() === '' && !needsTask(prompt) && !isAboutEditor(prompt);
  return [
    ...(prompt.cautions ?? []),
    ...told(empty.map(braced), 'is empty, and leaves a gap', 'are empty, and leave gaps'),
    ...told(unfilled, 'has no value, and stays as it is', 'have no values, and stay as they are'),
    ...(isAlone ? ['No task is given, so the prompt goes alone.'] : []),
  ];

  function told(names: string[], ofOne: string, ofSeveral: string): string[] {
    const distinct = [...new Set(names)];
    if (distinct.length === 0) return [];
    return [
      `In the prompt "${prompt.name}", ${listed(distinct)} ${distinct.length === 1 ? ofOne : ofSeveral}.`,
    ];
  }
}

/** The placeholders that have text once a prompt meets its problem or its code. */
function filledLater({ job }: ReusablePrompt): string[] {
  const ofProblem = [
    'title',
    'task',
    'examples',
    'constraints',
    'template',
    'question',
    'timeLimit',
    'conventions',
  ];
  return job === 'solve' ? ofProblem : [...ofProblem, 'code', 'sourceLanguage', 'originalPrompt'];
}

function braced(name: string): string {
  return `{{${name}}}`;
}
