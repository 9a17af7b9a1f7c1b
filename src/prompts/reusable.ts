import { placeholdersOf, type Placeholders } from './render';

export const promptJobs = ['solve', 'translate', 'optimize'] as const;
export type PromptJob = (typeof promptJobs)[number];

/** Text by the name of a part or a variable. */
export type Values = Record<string, string>;

/** A prompt that serves many tasks. What it does not fix is asked for each time that it is used. */
export interface ReusablePrompt {
  name: string;
  description: string;
  job: PromptJob;
  /** A Mustache template. Without one, the wording is Assay's own for the job and the strategy. */
  wording?: string;
  fixed: Partial<Record<Part, string>>;
  /** The user's own. The wording and the fixed parts may both use them. */
  variables: Record<string, Variable>;
  /** What the user should hear of its file, such as a key that means nothing. None keeps it from being used. */
  cautions?: string[];
}

export interface Variable {
  description?: string;
  default?: string;
}

/** What a prompt can either fix or ask for. */
export const parts = {
  language: { label: 'Language', description: 'Programming language' },
  strategy: { label: 'Strategy', description: 'How the model is asked, and what follows a failure' },
  requirements: { label: 'Requirements', description: 'How the code must be written' },
  task: { label: 'Task', description: 'What the code must do' },
  examples: { label: 'Examples', description: 'Inputs with their outputs' },
  constraints: { label: 'Constraints', description: 'Bounds on the input' },
  template: { label: 'Code template', description: 'Code to start with' },
};

export type Part = keyof typeof parts;
export const partNames = Object.keys(parts) as Part[];
export const problemParts: Part[] = ['task', 'examples', 'constraints', 'template'];
export const usuallyFixed: Part[] = ['language', 'strategy', 'requirements'];

/** What the editor supplies: the selected text, the open file's text, and that file's name. */
export const editorPlaceholders = ['selection', 'file', 'fileName'];

/** What Assay works out from the parts and the code. */
const derivedPlaceholders = [
  ...['title', 'question', 'timeLimit', 'stdin', 'conventions', 'interpreter'],
  ...['code', 'sourceLanguage', 'rules', 'originalPrompt'],
];

export const reservedNames = [...partNames, ...editorPlaceholders, ...derivedPlaceholders];

export const variableName = /^\p{L}[\p{L}\d_-]*$/u;
const variableInText = /\{\{\s*(\p{L}[\p{L}\d_-]*)\s*\}\}/gu;

export function isPart(name: string): name is Part {
  return Object.hasOwn(parts, name);
}

/** Whether a name is Assay's, and so cannot be a variable of the user's. */
export function isReserved(name: string): boolean {
  return reservedNames.includes(name);
}

/** Every name that a wording and the fixed parts use. */
export function namesIn(wording: string, fixed: ReusablePrompt['fixed']): string[] {
  const inParts = [...Object.values(fixed).join('\n').matchAll(variableInText)].map(([, name = '']) => name);
  return [...new Set([...placeholdersOf(wording), ...inParts])];
}

/** Whether a wording has a place of its own for the task. */
export function placesTask(names: string[]): boolean {
  return ['task', 'question', 'originalPrompt'].some((name) => names.includes(name));
}

/**
 * Makes a variable of each name that no header lists. A problem's own text may have double braces for reasons of its
 * own, so a name that stands only there stays as it is written until it gets a value.
 */
export function withAllVariables(prompt: ReusablePrompt): ReusablePrompt {
  const { wording = '', fixed } = prompt;
  const variables = new Map(Object.entries(prompt.variables));
  const add = (name: string, variable: Variable): unknown =>
    variables.has(name) || isReserved(name) || !variableName.test(name) || variables.set(name, variable);
  for (const name of namesIn(wording, { requirements: fixed.requirements })) add(name, {});
  for (const [written, name = ''] of Object.values(fixed).join('\n').matchAll(variableInText))
    add(name, { default: written });
  return { ...prompt, variables: Object.fromEntries(variables) };
}

/** Whether a variable's value is only its own placeholder, in our syntax or an agent's. */
export function isAsWritten(value = ''): boolean {
  return /^(\{\{[^{}]+\}\}|\$\{\w+\})$/.test(value);
}

/** A fixed part is no Mustache template, since code and examples have braces of their own. Only known names are filled. */
export function withVariables(text: string, values: Placeholders): string {
  return text.replace(variableInText, (written, name: string) => {
    const value = Object.hasOwn(values, name) ? values[name] : undefined;
    return typeof value === 'string' ? value : written;
  });
}
