import { createHash } from 'node:crypto';
import { cautionsOf } from '../assistant/reusable/cautions';
import { choiceOf } from '../assistant/reusable/fill';
import { refuseMissing } from '../assistant/reusable/variables';
import { newSolveState } from '../assistant/solve';
import { bestAttempt, type Budget } from '../assistant/state';
import type { PromptChoice } from '../assistant/strategies';
import type { Language } from '../languages/language';
import { placeholdersOf } from '../prompts/render';
import { placesTask, type ReusablePrompt, type Values } from '../prompts/reusable';
import type { ProblemSet, Task } from './sets/set';
import type { ModelSettings, Trial, TrialKey } from './trial';

/** A way of asking for code: one of our strategies, or a prompt of the user's with its strategy. */
export interface Method extends Pick<PromptChoice, 'strategy' | 'template' | 'variables'> {
  promptName?: string;
}

/** What is to be compared, apart from the models. */
export interface Design {
  set: ProblemSet;
  methods: Method[];
  languages: Language[];
  budget: Partial<Budget>;
  /** As the host opens the models. */
  modelSettings: ModelSettings;
  stress?: boolean;
  optimize?: boolean;
}

/** As in the paper, these start from one and the same first attempt, so that chance does not part them. */
const twins = new Map([
  ['feedback', 'repeated'],
  ['repeated', 'feedback'],
]);

/** The strategy with which this one shares its first attempt. */
export function firstAttemptSharedWith(strategy: string): string | undefined {
  return twins.get(strategy);
}

/** Prompts as contenders, with what the user should hear of them. Those that share a name go by their labels. */
export function methodsOf(
  prompts: { prompt: ReusablePrompt; label: string }[],
  values: Values,
  remedy: string,
): { methods: Method[]; cautions: string[] } {
  const cautions: string[] = [];
  const methods = prompts.map(({ prompt, label }) => {
    refuseMissing(prompt, values, remedy);
    const choice = choiceOf(prompt, values);
    cautions.push(...cautionsOf(prompt, choice));
    const isUnique = prompts.filter((other) => other.prompt.name === prompt.name).length === 1;
    return { ...choice, promptName: isUnique ? prompt.name : label };
  });
  return { methods, cautions };
}

export function keyOf(
  { set, budget, modelSettings, stress = false }: Design,
  task: Task,
  model: string,
  { strategy, template, variables, promptName }: Method,
  language: Language,
): TrialKey {
  // The task follows a wording that has no place for it, and so is a part of what was asked.
  const follows = template === undefined || placesTask(placeholdersOf(template)) ? [] : ['task'];
  return {
    ...{ set: set.name, task: task.id, model, strategy: strategy.id, language: language.id, stress },
    ...(promptName !== undefined && {
      prompt: { name: promptName, digest: digestOf([template, variables, ...follows]) },
    }),
    settings: { ...newSolveState({ strategy, language }, budget).budget, ...modelSettings },
  };
}

/** Every trial that a design calls for. */
export function plannedTrials(
  design: Design,
  models: string[],
): { key: TrialKey; method: Method; language: Language }[] {
  return design.set.tasks.flatMap((task) =>
    models.flatMap((model) =>
      design.languages.flatMap((language) =>
        design.methods.map((method) => ({
          method,
          language,
          key: keyOf(design, task, model, method, language),
        })),
      ),
    ),
  );
}

export function problemDigestOf({ problem }: Task): string {
  return digestOf([problem.task, problem.examples, problem.cases, problem.constraints, problem.templates]);
}

/** Whether a trial was run on a problem of this set that has been edited since. */
export function isOutdated({ set }: Design, trial: Trial): boolean {
  const task = trial.set === set.name ? set.tasks.find(({ id }) => id === trial.task) : undefined;
  return (
    task !== undefined && trial.problemDigest !== undefined && trial.problemDigest !== problemDigestOf(task)
  );
}

/** Whether nothing is left to ask. A finished trial may still lack the optimisation that is wanted now. */
export function isDone({ optimize }: Design, { isFinished, optimization, state, language }: Trial): boolean {
  const isSolved = bestAttempt({ ...state, language })?.judgement.verdict === 'passed';
  return isFinished && !(optimize && isSolved && !optimization);
}

export function digestOf(content: unknown): string {
  return createHash('sha256').update(JSON.stringify(content)).digest('hex').slice(0, 12);
}
