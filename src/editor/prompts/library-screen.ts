import path from 'node:path';
import { Uri, ViewColumn, window, workspace } from 'vscode';
import { partsAskedBy, variablesOf } from '../../assistant/reusable/variables';
import { strategyNamed } from '../../assistant/strategies';
import { languageNamed } from '../../languages/registry';
import { parts, problemParts, type ReusablePrompt, type Values } from '../../prompts/reusable';
import type { LibraryEntry, LibraryPlace } from '../../store/prompt-library';
import { listed } from '../../wording';
import type { Action } from '../actions';
import type { Item, Section } from '../sheet/messages';
import type { Content, Screen } from '../sheet/sheet';
import { exportActions, library, shownPath } from './files';
import type { UnfinishedPrompt, UnfinishedPrompts } from './unfinished';

interface Ways {
  use(entry: LibraryEntry): void;
  make(from?: ReusablePrompt): Promise<void>;
  continue(prompt: UnfinishedPrompt): void;
}

/** A place with no hint is left out while it is empty. */
const places: [place: LibraryPlace, title: string, hint?: string][] = [
  [
    'workspace',
    'This workspace',
    'Prompts that you save here go into .assay/prompts, so you can commit and share them.',
  ],
  ['personal', 'Personal', 'Prompts that you save here are yours in every workspace.'],
  ['skill', "This workspace's skills"],
  ['prompt-file', "This workspace's prompt files"],
  ['personal-skill', 'Personal skills'],
  ['built-in', 'Built in'],
];

/** A longer list gets a box to search it. */
const mostAtAGlance = 20;

export class LibraryScreen implements Screen {
  readonly values: Values = {};

  constructor(
    private readonly unfinished: UnfinishedPrompts,
    private readonly ways: Ways,
  ) {}

  async describe(): Promise<Content> {
    const { search = '' } = this.values;
    const all = await library().entries();
    const words = search.toLowerCase().split(/\s+/);
    const entries = all.filter(({ id, label, prompt }) =>
      words.every((word) => `${id} ${label} ${prompt?.description ?? ''}`.toLowerCase().includes(word)),
    );
    const searching: Section<Action> = {
      fields: [{ id: 'search', label: 'Search', kind: 'line', value: search }],
    };
    const lists: Section<Action>[] = [
      { title: 'Unfinished', items: this.unfinished.all.map((prompt) => this.unfinishedItem(prompt)) },
      ...places.map(([place, title, hint]) => {
        const items = entries.filter((entry) => entry.place === place).map((entry) => this.itemOf(entry));
        return { title, hint: items.length === 0 && !search ? hint : undefined, items };
      }),
    ];
    return {
      title: 'Prompt library',
      intro:
        'A reusable prompt keeps what your tasks have in common, and asks for the rest each time you use it.',
      sections: [
        ...(search || all.length > mostAtAGlance ? [searching] : []),
        ...lists.filter(({ items = [], hint }) => items.length > 0 || hint),
      ],
      notices: entries.length === 0 ? [{ tone: 'info', message: 'No prompt has these words.' }] : [],
      actions: [{ label: 'New prompt', primary: true, run: () => this.ways.make() }],
    };
  }

  private unfinishedItem(prompt: UnfinishedPrompt): Item<Action> {
    const { name, description = '' } = prompt.values;
    return {
      title: name?.trim() || 'A prompt with no name yet',
      description,
      detail: `Begun ${new Date(prompt.begunAt).toLocaleString('en-GB', { dateStyle: 'long', timeStyle: 'medium' })}`,
      actions: [
        { label: 'Continue', primary: true, run: () => this.ways.continue(prompt) },
        { label: 'Discard', run: () => this.unfinished.forget(prompt) },
      ],
    };
  }

  private itemOf(entry: LibraryEntry): Item<Action> {
    const { place, label: title, file, prompt, fault } = entry;
    const ofFile = file ? fileActions(file) : [];
    const where = file && (place === 'personal' ? path.basename(file) : shownPath(file));
    if (!prompt || fault)
      return { title, description: fault ?? '', detail: where ?? '', isFaulty: true, actions: ofFile };
    // Exported as what it is, an agent's file would only lose the rest of its header.
    const exports = exportActions(() => prompt).slice(
      0,
      place.endsWith('skill') ? 0 : place === 'prompt-file' ? 1 : 2,
    );
    return {
      title,
      description: prompt.description,
      cautions: prompt.cautions,
      detail: [...summaryOf(prompt), where].filter(Boolean).join(' · '),
      actions: [
        { label: 'Use', primary: true, run: () => this.ways.use(entry) },
        ...exports,
        { label: 'Make a copy', run: () => this.ways.make(prompt) },
        ...ofFile,
      ],
    };
  }
}

function summaryOf(prompt: ReusablePrompt): (string | undefined)[] {
  const { language, strategy } = prompt.fixed;
  const open = partsAskedBy(prompt);
  const asksForProblem = problemParts.every((part) => open.includes(part));
  const asked = [
    ...(asksForProblem ? ['the problem'] : []),
    ...open
      .filter((part) => !asksForProblem || !problemParts.includes(part))
      .map((part) => parts[part].label.toLowerCase()),
    ...variablesOf(prompt),
  ];
  return [
    language && languageNamed(language).name,
    strategy && strategyNamed(strategy).name,
    asked.length > 0 ? `Asks for ${listed(asked)}` : undefined,
  ];
}

function fileActions(file: string): Action[] {
  const uri = Uri.file(file);
  async function remove(): Promise<void> {
    const detail = `This deletes ${file}, and cannot be undone.`;
    if (await window.showWarningMessage('Delete this prompt?', { modal: true, detail }, 'Delete'))
      await workspace.fs.delete(uri);
  }
  return [
    { label: 'Edit', run: () => window.showTextDocument(uri, { viewColumn: ViewColumn.Beside }) },
    { label: 'Delete', run: remove },
  ];
}
