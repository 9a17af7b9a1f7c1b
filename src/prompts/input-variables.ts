// `${input:NAME:HINT}` is how skills and VS Code's prompt files name a value that the user is to give.
import { literally } from './render';
import { isReserved, problemParts, variableName, type ReusablePrompt, type Variable } from './reusable';

/** A hint may hold another variable, such as `${file}`. */
export const inputPattern = String.raw`\$\{input:(?<input>(?:[^{}\n]|\{[^{}\n]*\})+)\}`;

/** Inputs that mean to their authors what they mean to Assay. Others, such as `file`, only happen to share a name. */
const sharedNames = [...problemParts, 'question', 'language', 'requirements', 'selection'];

export function inputVariable(name: string, { description = '', default: value }: Variable = {}): string {
  const hint = [plain(description), value === undefined ? '' : `default: ${spelled(value)}`];
  return `\${input:${[name, hint.filter(Boolean).join('; ')].filter(Boolean).join(':')}}`;
}

/** Collects a text's variables while it is read. */
export class Inputs {
  readonly variables = new Map<string, Variable>();

  /** @param alsoOurs The names that Assay fills in here, beyond those that it always does. */
  constructor(private readonly alsoOurs: string[] = []) {}

  /** Takes what stands after `input:`, and gives the placeholder for it. `NAME|DEFAULT` is a common spelling too. */
  read(input: string): string {
    const [, name = '', mark, hint = ''] = /^([^:|]*)(?:([:|])(.*))?$/.exec(input) ?? [];
    const [description = '', value] = mark === '|' ? ['', hint] : hint.split(/(?:^|; )default: (.*)/);
    return this.add(name, {
      ...(description.trim() && { description: description.trim() }),
      ...(value !== undefined && { default: unspelled(value.trim()) }),
    });
  }

  /** The first mention of each field counts. */
  add(written: string, variable: Variable): string {
    const word = written.trim().replace(/[^\p{L}\d_-]+/gu, '-');
    if (sharedNames.includes(word) || this.alsoOurs.includes(word)) return `{{${word}}}`;
    const name = isReserved(word) || !variableName.test(word) ? `input-${word}` : word;
    this.variables.set(name, { ...variable, ...this.variables.get(name) });
    return `{{${name}}}`;
  }
}

/** Lets a prompt of Assay's own format have inputs too, as it does when its text was pasted from a prompt file. */
export function withInputsAsVariables(prompt: ReusablePrompt): ReusablePrompt {
  const inputs = new Inputs();
  const respelled = (text: string, spell: (brace: string) => string): string =>
    text.replace(
      new RegExp(String.raw`(\{?)${inputPattern}`, 'g'),
      (_, brace: string, input: string) => spell(brace) + inputs.read(input),
    );
  // Whoever changes the delimiters wants what follows left as it is.
  const [start = '', rest = ''] = prompt.wording?.split(/(\{\{=[^]*)/) ?? [];
  const wording = respelled(start, literally) + rest;
  const fixed = Object.entries(prompt.fixed).map(([part, text]) => [part, respelled(text, String)]);
  return {
    ...prompt,
    ...(wording && { wording }),
    fixed: Object.fromEntries(fixed) as ReusablePrompt['fixed'],
    variables: { ...Object.fromEntries(inputs.variables), ...prompt.variables },
  };
}

function plain(text: string): string {
  return text.replace(/[\s{}]+/g, ' ').trim();
}

/** A hint is one line with no braces, so any other default is written as a JSON string. */
function spelled(value: string): string {
  if (value && value === plain(value) && !value.startsWith('"')) return value;
  return JSON.stringify(value).replace(
    /[{}\u0085\u2028\u2029]/g,
    (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

function unspelled(text: string): string {
  try {
    return text.startsWith('"') ? String(JSON.parse(text)) : text;
  } catch {
    return text;
  }
}
