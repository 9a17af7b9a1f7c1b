import path from 'node:path';
import { commands, ViewColumn, window, workspace } from 'vscode';
import { cautionsOf } from '../../assistant/reusable/cautions';
import { textOf, type FilledPrompt } from '../../assistant/reusable/fill';
import { missingVariables, partsAskedBy, variablesOf } from '../../assistant/reusable/variables';
import { UserError } from '../../errors';
import { guardContest } from '../../jobs/host';
import { filledIn, promptJob } from '../../jobs/prompt';
import {
  editorPlaceholders,
  problemParts,
  type Part,
  type ReusablePrompt,
  type Values,
} from '../../prompts/reusable';
import type { LibraryEntry } from '../../store/prompt-library';
import { counted } from '../../wording';
import { copy, type Action } from '../actions';
import type { App } from '../app';
import { settled } from '../form/files';
import { hostFor } from '../jobs/host';
import type { Field, Section } from '../sheet/messages';
import { orFault, type Content, type Screen, type Sheet } from '../sheet/sheet';
import { partField, previewOf } from './fields';
import { library } from './files';
import { gather, type Gathered } from './gathering';
import { runPrompt, type PromptRun } from './running';

const chatCommand = 'workbench.action.chat.open';

/** What was entered for each prompt and has not been handed on yet, so that a look at the library loses nothing. */
const waiting = new Map<string, Values>();

/** Asks for what a prompt leaves open, shows the text, and hands it on. */
export class UsingScreen implements Screen {
  readonly values: Values;

  constructor(
    private readonly app: App,
    private readonly sheet: Sheet,
    private readonly entry: LibraryEntry,
    private readonly back: () => void,
  ) {
    this.values = waiting.get(entry.key) ?? {};
  }

  onSet(): void {
    waiting.set(this.entry.key, this.values);
  }

  async describe(): Promise<Content> {
    const back = { label: 'Back to the library', run: this.back };
    const { result: prompt, fault: unreadable = '' } = await orFault(() => this.prompt());
    if (!prompt) {
      const notices = [{ tone: 'error', message: unreadable } as const];
      return { title: this.entry.label, intro: '', sections: [], notices, actions: [back] };
    }
    const gathered = await gather(this.app, prompt, this.values);
    const { use, sources, source } = gathered;
    const choices = sources.map(({ id, name }) => ({ id, name }));
    const sourceField: Field = {
      id: 'problem-from',
      label: 'Which problem',
      kind: 'choice',
      choices,
      value: source.id,
    };
    const { result: filled, fault } = await orFault(() => filledIn(hostFor(this.app), use));
    const { result: text = '', fault: unusable = fault } = await orFault(() => filled && textOf(filled));
    const fieldsOf = (isOfProblem: boolean): Field[] =>
      partsAskedBy(prompt)
        .filter((part) => problemParts.includes(part) === isOfProblem && part in use.values)
        .map((part) => ({ ...partField(part, use.values[part] ?? ''), ...hintOn(part, filled) }));
    const sections: Section<Action>[] = [
      this.codeSection(gathered),
      { title: 'The problem', fields: [...(sources.length > 1 ? [sourceField] : []), ...fieldsOf(true)] },
      { title: 'Your variables', fields: variableFields(prompt, use.values) },
      { title: 'How to write it', fields: fieldsOf(false) },
    ];
    const warnings = filled && !unusable ? cautionsOf(prompt, filled) : [unusable ?? ''];
    return {
      title: prompt.name === this.entry.prompt?.name ? this.entry.label : prompt.name,
      intro: prompt.description,
      sections: sections.filter(({ fields = [], hint }) => fields.length > 0 || hint),
      preview: previewOf(text),
      notices: warnings.map((message) => ({ tone: 'warning', message })),
      actions: [
        { label: 'Copy', primary: true, run: () => this.copy() },
        { label: 'Open in chat', run: () => this.openInChat() },
        { label: 'Run', run: async () => runPrompt(this.app, await this.ready()) },
        back,
      ],
    };
  }

  /** As its file, or the editor of that, has it now. */
  private async prompt(): Promise<ReusablePrompt> {
    const { place, file, key } = this.entry;
    const entries = await library().entries([place]);
    const { prompt, fault } = entries.find((it) => (file ? it.file === file : it.key === key)) ?? {};
    if (!prompt || fault) throw new UserError(fault ?? 'This prompt is no longer in the library.');
    return prompt;
  }

  private codeSection({ editor, selected, use: { prompt } }: Gathered): Section<Action> {
    const { job } = prompt;
    if (job === 'solve' && !variablesOf(prompt).some((name) => editorPlaceholders.includes(name))) return {};
    const section = { title: 'From the editor', actions: [{ label: 'Open a file…', run: openBeside }] };
    if (!editor) return { ...section, hint: 'This prompt uses the open file, and none is open.' };
    const name = path.basename(editor.document.fileName);
    const { isEmpty, start, end } = editor.selection;
    const lines = counted(end.line - start.line + Number(end.character > 0), 'line');
    if (job === 'solve')
      return { ...section, hint: `This uses ${name}, with ${isEmpty ? 'nothing' : lines} selected.` };
    if (!selected) return { ...section, hint: `This uses the whole of ${name}.` };
    const choices = [
      { id: 'selection', name: `The selection in ${name} (${lines}), with what it needs` },
      { id: 'file', name: `The whole of ${name}` },
    ];
    const value = this.values['code-from'] ?? 'selection';
    return { ...section, fields: [{ id: 'code-from', label: 'Which code', kind: 'choice', choices, value }] };
  }

  /** The prompt as it stands now, once nothing is missing and the contest guard has passed. */
  private async ready(): Promise<PromptRun> {
    const { app } = this;
    const prompt = await this.prompt();
    let gathered = await gather(app, prompt, this.values);
    if (gathered.source.id === 'form' && app.draft.isRewritten) {
      if (!(await settled(app, app.draft))) throw new UserError('Say first which problem the form holds.');
      gathered = await gather(app, prompt, this.values);
    }
    const { use, ofFile, editor, excerpt, source } = gathered;
    const [missing] = missingVariables(prompt, use.values);
    if (missing === 'selection')
      throw new UserError('This prompt uses the selection. Select some text in the editor first.');
    if (missing !== undefined)
      throw new UserError(
        editorPlaceholders.includes(missing)
          ? 'This prompt uses the open file. Open one first.'
          : `Give "${missing}" a value first.`,
      );
    const host = hostFor(app);
    // Code that does not say which problem it solves may well be for the one in the form.
    if (use.program) await guardContest(host, (ofFile ?? app.draft).problem);
    const filled = await promptJob(host, use);
    waiting.delete(this.entry.key);
    return { use, filled, editor, excerpt, owner: source.stated };
  }

  private async copy(message = 'The prompt is copied. Paste it into any chat.'): Promise<void> {
    await copy((await this.ready()).filled.text, 'the prompt');
    this.sheet.notify({ tone: 'info', message });
  }

  private async openInChat(): Promise<void> {
    const isOff = workspace.getConfiguration('chat').get('disableAIFeatures') === true;
    if (isOff || !(await commands.getCommands()).includes(chatCommand))
      return this.copy('This editor has no chat turned on, so the prompt is copied instead.');
    // The text waits in the chat's box until the user sends it.
    await commands.executeCommand(chatCommand, {
      query: (await this.ready()).filled.text,
      isPartialQuery: true,
    });
  }
}

function variableFields({ variables }: ReusablePrompt, values: Values): Field[] {
  return Object.entries(variables).map(([name, { description }]) => ({
    ...{ id: `variable-${name}`, label: name, kind: 'text' },
    ...{ value: values[name] ?? '', hint: description },
  }));
}

function hintOn(part: Part, filled?: FilledPrompt): { hint?: string } {
  if (part !== 'examples' || !filled?.variables.examples) return {};
  const { length } = filled.problem.examples;
  return {
    hint:
      length > 0
        ? `Assay read ${counted(length, 'example')}, on which Run checks the code.`
        : 'Assay could not read these, so Run cannot check the code on them. Write each as add(1, 2) -> 3.',
  };
}

async function openBeside(): Promise<void> {
  const [file] = (await window.showOpenDialog({ title: 'The file for this prompt' })) ?? [];
  if (file) await window.showTextDocument(file, { viewColumn: ViewColumn.Beside });
}
