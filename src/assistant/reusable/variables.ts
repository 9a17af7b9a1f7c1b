import { UserError } from '../../errors';
import { closestName } from '../../prompts/near-miss';
import { placeholdersOf, sectionsOf } from '../../prompts/render';
import {
  editorPlaceholders,
  isPart,
  isReserved,
  namesIn,
  placesTask,
  problemParts,
  reservedNames,
  withVariables,
  type Part,
  type ReusablePrompt,
  type Values,
} from '../../prompts/reusable';
import { wordingOf } from './built-in';

/** Every placeholder that the prompt uses, with the parts of a problem that `{{question}}` stands for. */
export function namesUsedBy(prompt: ReusablePrompt): string[] {
  const names = namesIn(wordingOf(prompt), prompt.fixed);
  const showsQuestion = names.includes('question') || names.includes('originalPrompt');
  return showsQuestion ? [...new Set([...names, ...problemParts])] : names;
}

/** Whether the wording has a gap for the task. One that has none is followed by the problem, if there is one. */
export function needsTask(prompt: ReusablePrompt): boolean {
  return placesTask(placeholdersOf(wordingOf(prompt)));
}

/** Whether the prompt is about the text in the editor, and so is whole without a problem. */
export function isAboutEditor(prompt: ReusablePrompt): boolean {
  return !needsTask(prompt) && namesUsedBy(prompt).some((name) => name === 'selection' || name === 'file');
}

/** The parts that matter to a prompt, whether it fixes them or not. */
export function partsOf(prompt: ReusablePrompt): Part[] {
  const { job } = prompt;
  const used = namesUsedBy(prompt);
  const settings: Record<typeof job, Part[]> = {
    solve: ['language', 'strategy', 'requirements'],
    translate: ['language', 'requirements'],
    optimize: ['requirements'],
  };
  // A solution is judged on examples even where the model is not shown them.
  const matters = (part: Part): boolean =>
    used.includes(part) || (job === 'solve' && (part === 'examples' || !needsTask(prompt)));
  return [...settings[job], ...problemParts.filter(matters)];
}

export function partsAskedBy(prompt: ReusablePrompt): Part[] {
  return partsOf(prompt).filter((part) => prompt.fixed[part] === undefined);
}

/** The user's own variables, and those of the editor's that the prompt uses. */
export function variablesOf(prompt: ReusablePrompt): string[] {
  const used = namesUsedBy(prompt);
  return [...Object.keys(prompt.variables), ...editorPlaceholders.filter((name) => used.includes(name))];
}

/** The variables that have neither a value nor a default. One that opens a section may stay empty. */
export function missingVariables(prompt: ReusablePrompt, given: Values): string[] {
  const optional = sectionsOf(wordingOf(prompt));
  return variablesOf(prompt).filter(
    (name) =>
      !valueIn(given, name)?.trim() &&
      prompt.variables[name]?.default === undefined &&
      !optional.includes(name),
  );
}

/**
 * What was given comes first, then what the prompt fixes, then the defaults. The requirements keep their placeholders
 * until the text is made, since the form or a comparison may choose the language.
 */
export function valuesOf(
  prompt: ReusablePrompt,
  given: Values,
  language?: string,
): { parts: ReusablePrompt['fixed']; variables: Values } {
  const variables = Object.fromEntries(
    variablesOf(prompt).map((name) => [name, valueIn(given, name) ?? prompt.variables[name]?.default ?? '']),
  );
  const fixed = Object.entries(prompt.fixed).map(([part, text]) => [
    part,
    part === 'requirements' ? text : withVariables(text, { ...variables, ...(language && { language }) }),
  ]);
  const typed = Object.entries(given).filter(([name]) => isPart(name));
  return { parts: Object.fromEntries([...fixed, ...typed]) as ReusablePrompt['fixed'], variables };
}

export function refuseMissing(prompt: ReusablePrompt, given: Values, remedy: string): void {
  const missing = missingVariables(prompt, given);
  if (missing.length === 0) return;
  const names = missing.map((name) => `{{${name}}}`).join(' and ');
  const [meant] = missing.flatMap((name) =>
    isReserved(name) ? [] : (closestName(name, reservedNames) ?? []),
  );
  const slip = meant ? ` If you meant {{${meant}}}, correct the prompt.` : '';
  throw new UserError(`The prompt "${prompt.name}" needs a value for ${names}. ${remedy}${slip}`);
}

/** A variable may be called `constructor`, which every object seems to have. */
function valueIn(values: Values, name: string): string | undefined {
  return Object.hasOwn(values, name) ? values[name] : undefined;
}
