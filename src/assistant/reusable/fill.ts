import { parseProgram } from '../../differential/translation/parsed-program';
import { UserError } from '../../errors';
import { importTask, withWrittenExamples } from '../../importers/everyday';
import type { Language } from '../../languages/language';
import { languageNamed } from '../../languages/registry';
import { problemOf, type Problem } from '../../problem/problem';
import type { Program } from '../../problem/program';
import { questionParts } from '../../prompts/question';
import { renderPrompt } from '../../prompts/render';
import { codeParts, openingPrompt } from '../../prompts/requests';
import { parts, problemParts, type ReusablePrompt, type Values } from '../../prompts/reusable';
import { defaultStrategy, firstLanguage, firstPrompt, strategyNamed, type PromptChoice } from '../strategies';
import { withTemplates } from '../templates';
import { briefFor } from '../translate/prompts';
import { wordingOf } from './built-in';
import { valuesOf } from './variables';

/** One use of a reusable prompt. */
export interface PromptUse {
  prompt: ReusablePrompt;
  values: Values;
  /** Gives the parts that are neither among the values nor fixed. */
  problem?: Problem;
  /** The code to translate or optimise. */
  program?: Program;
  canRunCode?: boolean;
}

/** All that a prompt's text, or a run that starts from it, is made of. */
export interface FilledPrompt extends PromptChoice {
  job: ReusablePrompt['job'];
  template: string;
  variables: Values;
  language: Language;
  problem: Problem;
  original?: { language: Language; code: string };
}

export async function fill(use: PromptUse): Promise<FilledPrompt> {
  const { prompt, program, canRunCode } = use;
  const { job } = prompt;
  if (job !== 'solve' && !program?.code.trim())
    throw new UserError(
      `The prompt "${prompt.name}" works on code, and there is none. Give it a source file.`,
    );
  if (use.problem) refuseOwnProblem(prompt, ['task', 'examples']);
  const languageName = job === 'optimize' ? program?.language : valuesOf(prompt, use.values).parts.language;
  if (!languageName?.trim()) throw new UserError('Say which language to write.');
  const language = languageNamed(languageName);
  const { parts: given, variables } = valuesOf(prompt, use.values, language.name);
  const strategy = strategyNamed(given.strategy ?? defaultStrategy.id);
  const source = program && languageNamed(program.language);
  const stated = withWrittenExamples(problemWith(use.problem ?? problemOf({}), given, language)).problem;
  const rules = program && job === 'translate' && briefFor(await parseProgram(program), language).rules;
  return {
    ...{ job, language, strategy, canRunCode },
    template: wordingOf(prompt, strategy.id),
    problem: await withTemplates(stated, language),
    original: source && { language: source, code: program.code },
    variables: {
      ...variables,
      requirements: given.requirements?.trim() ?? '',
      // The model sees examples as they were typed, whether or not Assay could read them.
      ...(given.examples !== undefined && { examples: given.examples.trim() }),
      ...(typeof rules === 'string' && { rules }),
    },
  };
}

/** The text for a chat. That has no loop to take a strategy's second step, so the text asks for it. */
export function textOf(filled: FilledPrompt): string {
  const { job, problem, language, strategy, template, variables, original } = filled;
  const asked = questionParts(problem, language);
  if (job !== 'solve' && original) {
    const code = codeParts(problem, original.language, original.code, variables);
    return openingPrompt(template, { ...asked, ...code, ...variables });
  }
  const prompt = firstPrompt(problem, language, filled);
  const first = firstLanguage(strategy, language);
  return first === language || filled.project?.aim.kind === 'change'
    ? prompt
    : renderPrompt('then-translate', { ...asked, prompt, firstLanguage: first.name });
}

/** A prompt as the way to solve problems that come from elsewhere, as in the form and in a comparison. */
export function choiceOf(prompt: ReusablePrompt, values: Values = {}): PromptChoice {
  if (prompt.job !== 'solve')
    throw new UserError(`The prompt "${prompt.name}" is not for solving a problem. Choose another.`);
  refuseOwnProblem(prompt, problemParts);
  const { parts: given, variables } = valuesOf(prompt, values);
  const all = {
    ...variables,
    ...(given.requirements?.trim() && { requirements: given.requirements.trim() }),
  };
  return {
    strategy: strategyNamed(given.strategy ?? defaultStrategy.id),
    template: prompt.wording,
    ...(Object.keys(all).length > 0 && { variables: all }),
  };
}

/** Otherwise the model would be asked about one problem, and judged on another. */
function refuseOwnProblem({ name, fixed }: ReusablePrompt, among: typeof problemParts): void {
  const part = among.find((it) => fixed[it]?.trim());
  if (part)
    throw new UserError(
      `The prompt "${name}" fixes its own ${parts[part].label.toLowerCase()}, so it cannot be used on another problem.`,
    );
}

function problemWith(problem: Problem, given: ReusablePrompt['fixed'], language: Language): Problem {
  const { task = problem.task, constraints = problem.constraints, template, examples } = given;
  const read = (text: string): Problem['examples'] =>
    text.trim() ? importTask(`${task}\n\nExamples:\n\n${text}`).problem.examples : [];
  return {
    ...problem,
    task,
    constraints,
    examples: examples === undefined ? problem.examples : read(examples),
    templates: template?.trim() ? { ...problem.templates, [language.id]: template } : problem.templates,
  };
}
