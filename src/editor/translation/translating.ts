import path from 'node:path';
import { Uri, window, type TextDocument } from 'vscode';
import { newRunState } from '../../assistant/state';
import { excerptOf, type Excerpt } from '../../assistant/translate/excerpt';
import { UserError } from '../../errors';
import { isFailure } from '../../execution/verdict';
import { markedRange } from '../../importers/markers';
import { answerRun } from '../../jobs/questions';
import { saveTestsJob } from '../../jobs/save-tests';
import { translateJob, type TranslateOrder, type TranslationResult } from '../../jobs/translate';
import { verifyJob } from '../../jobs/verify';
import type { Language } from '../../languages/language';
import { knownLanguages, languageNamed } from '../../languages/registry';
import type { Program, Source } from '../../problem/program';
import type { UserAnswer } from '../../problem/question';
import { readRun } from '../../store/history';
import type { Action } from '../actions';
import { addressOf, documentAt, type Target } from '../address';
import type { App } from '../app';
import { columnOf } from '../documents';
import { hostFor } from '../jobs/host';
import { projectOfFile } from '../project/locating';
import { noticeOf } from '../remedies';
import { budgetSetting } from '../settings';
import { offerToolchain } from '../setup';
import { programOf, sourceOf } from '../solution/solution-file';
import { markUnreached, reportRows } from './report';
import { selectedNow, type Selected } from './selection';
import { TranslatedFile } from './translated-file';

/** The part of a file that the user selected, with what it needs from that file. */
export type SelectedPart = Excerpt & { selected: Selected };

/** A translation as its buttons hold it. The file is read each time that it is done. */
export interface TranslationOrder {
  /** A URI. */
  file: string;
  target: Language;
  selected?: Selected;
  /** A reusable prompt makes its own first prompt of the code, and says itself whether there is a problem. */
  promptFor?: (program: Program) => Promise<Pick<TranslateOrder, 'firstPrompt' | 'problem'>>;
}

/** Translates the file or what is selected in it, unsaved edits included, and opens the result beside it. */
export async function translateFile(app: App, given?: Target): Promise<void> {
  const { file } = addressOf(app, given);
  const document = await documentAt(file);
  const part = await selectedIn(document);
  const first = await pickTarget(document, part);
  const target = first === 'whole file' ? await pickTarget(document) : first;
  if (target && target !== 'whole file')
    await translate(app, { file, target, selected: first === target ? part?.selected : undefined });
}

/** Compares the file with the original from which it was translated or refactored. It asks no model. */
export async function verifyFile(app: App, given?: Target): Promise<void> {
  const { file, reference } = addressOf(app, given);
  const title = `The original of ${path.basename(Uri.parse(file).fsPath)}`;
  const original = reference ?? (await window.showOpenDialog({ title }))?.[0]?.toString();
  if (original) await verify(app, file, original);
}

async function verify(
  app: App,
  file: string,
  reference: string,
  userAnswers: UserAnswer[] = [],
): Promise<void> {
  const [document, original] = [await documentAt(file), await documentAt(reference)];
  const fileName = path.basename(document.fileName);
  await app.jobs.run(`Compare ${fileName} with ${path.basename(original.fileName)}`, async (job) => {
    job.origin = { command: 'assay.verify', file, reference };
    const again = { label: 'Compare again', run: () => verify(app, file, reference, userAnswers) };
    job.show({ actions: [again] });
    const order = {
      reference: await inItsProject(original, onItsLines(original.getText())),
      program: await inItsProject(document),
      fileName,
      userAnswers,
    };
    const verification = await verifyJob(hostFor(app, job), order);
    const { judgement } = verification;
    const translation = (): Promise<TextDocument> => documentAt(file);
    job.show({
      result: { ...judgement, cases: [] },
      rows: reportRows(verification, { original: reference, translation }),
      actions: [again, ...savingTests(app, verification, translation)],
      answer: (answers) => verify(app, file, reference, [...userAnswers, ...answers]),
    });
    app.diagnostics.show(document, judgement);
    markUnreached(app, verification, original);
  });
}

export async function translate(
  app: App,
  order: TranslationOrder,
  answered?: { runId: string; answers: UserAnswer[] },
): Promise<void> {
  const { file: uri, target, promptFor } = order;
  const document = await documentAt(uri);
  const part = order.selected && (await partNow(document, order.selected));
  await app.jobs.run(`Translate ${describe(document, part)} into ${target.name}`, async (job) => {
    job.origin = { command: 'assay.translate', file: uri };
    const host = hostFor(app, job);
    const stored = answered && (await readRun({ id: answered.runId }));
    if (stored) await answerRun(host, stored, answered.answers, budgetSetting());
    const run = stored?.state ?? newRunState(target.id, budgetSetting());
    const again: Action = { label: 'Try again', primary: true, run: () => translate(app, order) };
    job.show({ run, actions: [again] });
    // A stretch that holds no definition can only be run by itself.
    const isAlone = part?.names.length === 0;
    const text = part?.selected.text ?? document.getText();
    const request = {
      program: await inItsProject(document, part && !isAlone ? text : onItsLines(text, part?.selected)),
      selection: isAlone ? undefined : part?.code,
      language: target.id,
      source: part || promptFor ? undefined : sourceOf(document),
      fileName: document.fileName,
      ...(await promptFor?.(programOf(document, part?.code))),
    };
    const translation = await translateJob(host, request, stored ?? { state: run });
    const { code, judgement, fault, runId = '' } = translation;
    if (fault) job.notify(noticeOf(fault));
    if (code === undefined) return job.show({ run, result: judgement, actions: [again] });

    const file = new TranslatedFile(
      app,
      uri,
      { ...translation, code, language: target.id },
      part !== undefined,
    );
    job.show({
      run,
      result: judgement,
      rows: reportRows(translation, { original: uri, translation: () => file.open() }),
      actions: [
        ...(fault || isFailure(judgement.verdict) ? [again] : []),
        { label: 'Open translation', run: () => file.open() },
        ...savingTests(app, translation, () => file.open()),
      ],
      answer: (answers) => translate(app, order, { runId, answers }),
    });
    markUnreached(app, translation, document);
    await offerToolchain(app, job, { language: target.id, judgement });
    // A taken name is a question to the user, which the job does not wait for.
    void app.guarded(() => file.open());
  });
}

/** The button for a translation that has agreed on some calls, and has not failed. */
function savingTests(app: App, result: TranslationResult, open: () => Promise<TextDocument>): Action[] {
  if (!result.calls?.length || isFailure(result.judgement.verdict)) return [];
  const run = async (): Promise<void> => {
    const document = await open();
    if (document.isUntitled)
      throw new UserError('Save the translation first, so that its tests can import it.');
    const { saved, message } = await saveTestsJob(hostFor(app), result, document.fileName);
    if (saved)
      await window.showTextDocument(Uri.file(saved), { viewColumn: columnOf(document), preview: false });
    void window.showInformationMessage(message);
  };
  return [{ label: 'Save tests', run }];
}

/** The document's code as the file that it is, so that it can import what stands around it. */
async function inItsProject(document: TextDocument, code?: string): Promise<Source> {
  const program = programOf(document, code);
  const file = sourceOf(document)?.file;
  return file ? { ...program, project: await projectOfFile(file, languageNamed(program.language)) } : program;
}

/** A stretch of a file, by default what lies between its markers, after as many empty lines as keep its line numbers. */
function onItsLines(text: string, range = markedRange(text)): string {
  return range
    ? text.slice(0, range.start).replace(/[^\n]+/g, '') + text.slice(range.start, range.end)
    : text;
}

export async function selectedIn(
  document: TextDocument,
  editor = window.activeTextEditor,
): Promise<SelectedPart | undefined> {
  if (editor?.document !== document || editor.selection.isEmpty) return undefined;
  const program = programOf(document, document.getText());
  const lines = program.code.split('\n');
  const offsetOf = ({ line, character }: typeof editor.selection.start): number =>
    lines.slice(0, line).reduce((sum, text) => sum + text.length + 1, character);
  const selected = {
    text: program.code,
    start: offsetOf(editor.selection.start),
    end: offsetOf(editor.selection.end),
  };
  const excerpt = await excerptOf(program, selected);
  return excerpt && { ...excerpt, selected };
}

async function partNow(document: TextDocument, earlier: Selected): Promise<SelectedPart> {
  const program = programOf(document, document.getText());
  const selected = selectedNow(earlier, program.code);
  const excerpt = await excerptOf(program, selected);
  if (!excerpt)
    throw new UserError(
      `The code that you selected is no longer in ${path.basename(document.fileName)}. Select it again.`,
    );
  return { ...excerpt, selected };
}

function describe(document: TextDocument, excerpt?: Excerpt): string {
  const file = path.basename(document.fileName);
  if (!excerpt) return file;
  const { names } = excerpt;
  return `the selection in ${file}${names.length > 0 && names.length < 4 ? ` (${names.join(', ')})` : ''}`;
}

async function pickTarget(
  document: TextDocument,
  excerpt?: Excerpt,
): Promise<Language | 'whole file' | undefined> {
  const source = programOf(document).language;
  const items = knownLanguages()
    .filter(({ id }) => id !== source)
    .map((language) => ({ label: language.name, description: language.runtime ? undefined : 'not run' }));
  const other = { label: 'Another language…', description: 'not run' };
  const whole = { label: 'Translate the whole file instead…' };
  const choice = await window.showQuickPick([...(excerpt ? [whole] : []), ...items, other], {
    title: `Translate ${describe(document, excerpt)}`,
    placeHolder: 'Into which language?',
  });
  if (choice === whole) return 'whole file';
  const name =
    choice === other ? await window.showInputBox({ prompt: 'The name of the language' }) : choice?.label;
  return name?.trim() ? languageNamed(name) : undefined;
}
