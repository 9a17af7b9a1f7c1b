import { UserError } from '../errors';
import type { Language } from '../languages/language';
import { defaultLanguage } from '../languages/registry';
import type { Problem } from '../problem/problem';
import { questionParts } from '../prompts/question';
import { bundledWording } from '../prompts/render';
import { openingPrompt } from '../prompts/requests';
import type { Values } from '../prompts/reusable';
import type { ProjectContext } from './project/context';

export interface Strategy {
  id: string;
  name: string;
  summary: string;
  opening: 'solve' | 'multiway' | 'interview';
  /** After a failure: tell the model, ask the first prompt again, or stop. */
  onFailure: 'feedback' | 'repeat' | 'stop';
  interpreter?: boolean;
  hidesExamples?: boolean;
  /** Solve in Python first, then translate. */
  viaPython?: boolean;
}

export const defaultStrategy: Strategy = {
  id: 'feedback-ci',
  name: 'Feedback with code interpreter',
  summary: 'The model can run its code, and each failure goes back to it.',
  opening: 'solve',
  onFailure: 'feedback',
  interpreter: true,
};

export const strategies: Strategy[] = [
  defaultStrategy,
  {
    id: 'feedback',
    name: 'Feedback',
    summary: 'Each failure goes back to the model.',
    opening: 'solve',
    onFailure: 'feedback',
  },
  {
    id: 'repeated',
    name: 'Repeated',
    summary: 'The same prompt is asked again until a solution passes.',
    opening: 'solve',
    onFailure: 'repeat',
  },
  {
    id: 'repeated-no-examples',
    name: 'Repeated, without examples',
    summary: 'The same prompt is asked again, and the model never sees the examples.',
    opening: 'solve',
    onFailure: 'repeat',
    hidesExamples: true,
  },
  {
    id: 'multiway',
    name: 'Multiway',
    summary: 'The model is asked for five solutions at once, and all are judged.',
    opening: 'multiway',
    onFailure: 'stop',
  },
  {
    ...defaultStrategy,
    id: 'via-python',
    name: 'By way of Python',
    summary: 'The model solves it in Python first, and then translates that.',
    viaPython: true,
  },
  {
    id: 'interview',
    name: 'Interview',
    summary: 'The model gets one try, and is asked for code alone.',
    opening: 'interview',
    onFailure: 'stop',
  },
];

export function strategyNamed(id: string): Strategy {
  const strategy = strategies.find((known) => known.id === id);
  if (strategy) return strategy;
  throw new UserError(
    `There is no strategy "${id}". Choose from ${strategies.map((known) => known.id).join(', ')}.`,
  );
}

export interface PromptChoice {
  strategy: Strategy;
  /** The user's own template, in place of the strategy's opening. */
  template?: string;
  /** The project that the code is for, of which the prompt shows a part. */
  project?: ProjectContext;
  /** Whether the reader can run code. By default only for Python, which is all that a chat's interpreter runs. */
  canRunCode?: boolean;
  /** The values of the template's own variables, and the user's requirements. */
  variables?: Values;
}

/** The language that a strategy's first prompt asks for. */
export function firstLanguage(strategy: Strategy, target: Language): Language {
  return strategy.viaPython ? defaultLanguage : target;
}

export function firstPrompt(problem: Problem, target: Language, choice: PromptChoice): string {
  const { strategy, template, variables, project } = choice;
  const isChange = project?.aim.kind === 'change';
  const language = isChange ? target : firstLanguage(strategy, target);
  const interpreter =
    !isChange && Boolean(strategy.interpreter) && (choice.canRunCode ?? language === defaultLanguage);
  const usual = bundledWording(strategy.opening);
  const opening = openingPrompt(
    isChange && (template ?? usual) === usual ? bundledWording('change') : (template ?? usual),
    {
      ...questionParts(problem, language, interpreter),
      ...(isChange && { conventions: '' }),
      ...variables,
      ...(strategy.hidesExamples && { examples: '' }),
    },
  );
  return project && language === target
    ? project.describe(opening, { hasTools: choice.canRunCode === true })
    : opening;
}
