import { wordingOf } from '../../assistant/reusable/built-in';
import { sketchOf } from '../../assistant/reusable/sketch';
import { partsOf } from '../../assistant/reusable/variables';
import { UserError } from '../../errors';
import { withInputsAsVariables } from '../../prompts/input-variables';
import {
  isPart,
  isReserved,
  namesIn,
  parts,
  usuallyFixed,
  variableName,
  type Part,
  type PromptJob,
  type ReusablePrompt,
  type Variable,
} from '../../prompts/reusable';
import type { Action } from '../actions';
import type { Field, Section } from '../sheet/messages';
import { orFault, type Content, type Screen } from '../sheet/sheet';
import { partField, previewOf } from './fields';
import { exportActions, library, mayReplace } from './files';
import type { Seed, UnfinishedPrompt, UnfinishedPrompts } from './unfinished';

const jobs: { id: PromptJob; name: string }[] = [
  { id: 'solve', name: 'Solving a task' },
  { id: 'translate', name: 'Translating code' },
  { id: 'optimize', name: 'Optimising code' },
];

const wordingHint =
  'Write {{selection}} or {{file}} for the text in the editor. Any new name in double braces, here or in a fixed part, becomes a variable of your own.';

/** Makes a reusable prompt: what it is called, what stays fixed, and how it is worded. */
export class MakingScreen implements Screen {
  readonly values: Record<string, string>;
  private readonly seed: Seed;

  constructor(
    private readonly begun: UnfinishedPrompt,
    private readonly unfinished: UnfinishedPrompts,
    private readonly done: (savedIn?: string) => void,
  ) {
    this.seed = begun.seed;
    const { name = '', description = '', job = 'solve' } = this.seed.prompt ?? {};
    const place = library().folderOf('workspace') ? 'workspace' : 'personal';
    this.values = { name: name && `${name} (copy)`, description, job, place, ...begun.values };
  }

  onSet(): Promise<void> {
    return this.unfinished.keep({ ...this.begun, values: this.values });
  }

  async describe(): Promise<Content> {
    const { result: prompt, fault: unreadable } = await orFault(() => this.prompt());
    const { result: text, fault = unreadable } = await orFault(() => prompt && sketchOf(prompt, blank));
    const offered = partsOf(prompt ?? this.outline());
    const fixed = offered
      .filter((part) => this.isFixed(part))
      .map((part) => partField(part, this.valueOf(part)));
    return {
      title: 'New reusable prompt',
      intro: 'Tick what is the same for every task. Assay asks for the rest each time you use the prompt.',
      sections: [
        {
          isRow: true,
          fields: [this.line('name', 'Name', 'Date helper'), this.line('description', 'Description')],
        },
        {
          title: 'Wording',
          fields: [
            { id: 'job', label: 'The prompt is for', kind: 'choice', choices: jobs, value: this.job },
            { id: this.wordingField, label: 'Text', kind: 'code', value: this.wording, hint: wordingHint },
          ],
        },
        {
          title: 'What stays fixed',
          isRow: true,
          fields: offered.map((part) => ({
            ...{ id: `fix-${part}`, label: parts[part].label, kind: 'tick' },
            value: this.isFixed(part) ? 'on' : '',
          })),
        },
        { isRow: true, fields: fixed.filter(({ kind }) => kind === 'choice') },
        { fields: fixed.filter(({ kind }) => kind !== 'choice') },
        ...Object.entries(prompt?.variables ?? {}).map(([name, variable]) => variableSection(name, variable)),
        { title: 'Where it is kept', fields: [this.placeField()] },
      ],
      preview: previewOf(text ?? ''),
      notices: fault ? [{ tone: 'error', message: fault }] : [],
      actions: [
        { label: 'Save', primary: true, run: () => this.save() },
        ...exportActions(() => this.namedPrompt()),
        { label: 'Cancel', run: () => this.finish() },
      ],
    };
  }

  private get job(): PromptJob {
    return jobs.find(({ id }) => id === this.values.job)?.id ?? 'solve';
  }

  /** Each job keeps its own wording, so that looking at another loses nothing. */
  private get wordingField(): string {
    return `wording-${this.job}`;
  }

  private get wording(): string {
    const { job = 'solve', wording } = this.seed.prompt ?? { wording: this.seed.wording };
    const copied = job === this.job ? wording : undefined;
    return this.values[this.wordingField] ?? copied ?? wordingOf(this.outline());
  }

  private isFixed(part: Part): boolean {
    const { prompt } = this.seed;
    const atFirst = prompt ? prompt.fixed[part] !== undefined : usuallyFixed.includes(part);
    return (this.values[`fix-${part}`] ?? (atFirst ? 'on' : '')) !== '';
  }

  private valueOf(part: Part): string {
    return this.values[part] ?? this.seed.prompt?.fixed[part] ?? this.seed.parts[part] ?? '';
  }

  /** The prompt with Assay's own wording, and nothing fixed but its strategy. */
  private outline(): ReusablePrompt {
    const { name = '', description = '' } = this.values;
    const fixed = this.isFixed('strategy') ? { strategy: this.valueOf('strategy') } : {};
    return { name: name.trim(), description: description.trim(), job: this.job, fixed, variables: {} };
  }

  private prompt(): ReusablePrompt {
    const { wording } = this;
    if (!wording.trim()) throw new UserError('The prompt has no text. Write some under Wording.');
    const outline = this.outline();
    // With the strategy left open, an unchanged wording follows whichever is chosen.
    const follows = outline.job === 'solve' && !this.isFixed('strategy') && wording === wordingOf(outline);
    const worded = { ...outline, ...(!follows && { wording: `${wording.trimEnd()}\n` }) };
    const chosen = partsOf(worded).filter((part) => this.isFixed(part));
    const fixed = Object.fromEntries(chosen.map((part) => [part, this.valueOf(part).trimEnd()]));
    const prompt = withInputsAsVariables({ ...worded, fixed });
    const names = namesIn(wordingOf(prompt), prompt.fixed).filter(
      (it) => !isReserved(it) && variableName.test(it),
    );
    const known = new Map(Object.entries({ ...prompt.variables, ...this.seed.prompt?.variables }));
    return {
      ...prompt,
      variables: Object.fromEntries(names.map((it) => [it, this.variable(it, known.get(it))])),
    };
  }

  private namedPrompt(): ReusablePrompt {
    const prompt = this.prompt();
    if (!prompt.name) throw new UserError('Give the prompt a name first.');
    return prompt;
  }

  private variable(name: string, copied?: Variable): Variable {
    const description = this.values[`about-${name}`] ?? copied?.description;
    const typed = this.values[`default-${name}`];
    const value = typed === undefined ? copied?.default : typed || undefined;
    return { ...(description && { description }), ...(value !== undefined && { default: value }) };
  }

  private line(id: string, label: string, placeholder?: string): Field {
    return { id, label, kind: 'line', value: this.values[id] ?? '', placeholder };
  }

  private placeField(): Field {
    const choices = [
      ...(library().folderOf('workspace') ? [{ id: 'workspace', name: 'This workspace' }] : []),
      { id: 'personal', name: 'My personal prompts, for every workspace' },
    ];
    return { id: 'place', label: 'Save it in', kind: 'choice', choices, value: this.values.place ?? '' };
  }

  private async save(): Promise<void> {
    const place = this.values.place === 'workspace' ? 'workspace' : 'personal';
    const file = await library().save(this.namedPrompt(), place, mayReplace);
    if (!file) throw new UserError('Another prompt there has this name. Give this one a name of its own.');
    await this.finish(file);
  }

  private async finish(savedIn?: string): Promise<void> {
    await this.unfinished.forget(this.begun);
    this.done(savedIn);
  }
}

function variableSection(name: string, { default: value = '', description = '' }: Variable): Section<Action> {
  return {
    title: `Your variable {{${name}}}`,
    isRow: true,
    fields: [
      { id: `default-${name}`, label: 'Default', kind: 'line', value, placeholder: 'None' },
      { id: `about-${name}`, label: 'What it is for', kind: 'line', value: description },
    ],
  };
}

function blank(name: string): string {
  return `‹${isPart(name) ? parts[name].label.toLowerCase() : name}›`;
}
