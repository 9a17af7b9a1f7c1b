import path from 'node:path';
import { Uri, window, type TextDocument } from 'vscode';
import { newRunState } from '../../assistant/state';
import { excerptOf, type Excerpt } from '../../assistant/translate/excerpt';
import { UserError } from '../../errors';
import { isFailure } from '../../execution/verdict';
import { answerRun } from '../../jobs/questions';
import { saveTestsJob } from '../../jobs/save-tests';
import { translateJob, type TranslateOrder, type TranslationResult } from '../../jobs/translate';
import { verifyJob } from '../../jobs/verify';
import type { Language } from '../../languages/language';
import { knownLanguages, languageNamed } from '../../languages/registry';
import type { Source } from '../../problem/program';
import type { UserAnswer } from '../../problem/question';
import { readRun } from '../../store/history';
import type { Action } from '../actions';
import type { App } from '../app';
import { columnOf } from '../documents';
import { hostFor } from '../jobs/host';
import { projectOfFile } from '../project/locating';
import { remediesFor } from '../remedies';
import { budgetSetting } from '../settings';
import { offerToolchain } from '../setup';
import { documentOf, programOf, sourceOf } from '../solution/subject';
import { markUnreached, reportRows } from './report';
import { TranslatedFile } from './translated-file';

/** Translates the file or what is selected in it, unsaved edits included, and opens the result beside it. */
export async function translateFile(app: App, uri?: Uri): Promise<void> {
  const document = await documentOf(uri);
  const excerpt = await selectedIn(document);
  const target = await pickTarget(document, excerpt);
  if (target !== 'whole file') return target && translate(app, document, target, excerpt);
  const again = await pickTarget(document);
  if (again && again !== 'whole file') await translate(app, document, again);
}

/** Compares the file with the original from which it was translated or refactored. It asks no model. */
export async function verifyFile(app: App, uri?: Uri): Promise<void> {
  const document = await documentOf(uri);
  const fileName = path.basename(document.fileName);
  const [file] = (await window.showOpenDialog({ title: `The original of ${fileName}` })) ?? [];
  if (!file) return;
  const original = await documentOf(file);
  const verify = (userAnswers: UserAnswer[] = []): Promise<void> =>
    app.jobs.run(`Compare ${fileName} with ${path.basename(original.fileName)}`, async (job) => {
      const order = {
        reference: await inItsProject(original),
        program: await inItsProject(document),
        fileName,
        userAnswers,
      };
      const verification = await verifyJob(hostFor(app, job), order);
      const { judgement } = verification;
      job.show({
        result: { ...judgement, cases: [] },
        rows: reportRows(verification, { original, translation: () => Promise.resolve(document) }),
        actions: [
          { label: 'Compare again', run: () => verify(userAnswers) },
          ...savingTests(app, verification, () => Promise.resolve(document)),
        ],
        answer: (answers) => verify([...userAnswers, ...answers]),
      });
      app.diagnostics.show(document, judgement);
      markUnreached(app, verification, { original });
    });
  await verify();
}

/** A reusable prompt brings its own first prompt, and says itself whether there is a problem. */
export function translate(
  app: App,
  document: TextDocument,
  target: Language,
  excerpt?: Excerpt,
  reusable?: Pick<TranslateOrder, 'firstPrompt' | 'problem'>,
  answered?: { runId: string; answers: UserAnswer[] },
): Promise<void> {
  return app.jobs.run(`Translate ${describe(document, excerpt)} into ${target.name}`, async (job) => {
    const host = hostFor(app, job);
    const stored = answered && (await readRun({ id: answered.runId }));
    if (stored) await answerRun(host, stored, answered.answers, budgetSetting());
    const run = stored?.state ?? newRunState(target.id, budgetSetting());
    const again: Action = {
      label: 'Try again',
      primary: true,
      run: () => translate(app, document, target, excerpt, reusable),
    };
    job.show({ run, actions: [again] });
    // A stretch that holds no definition can only be run by itself.
    const isAlone = excerpt?.names.length === 0;
    const original = await inItsProject(document, isAlone ? excerpt.code : document.getText());
    const source = excerpt || reusable ? undefined : sourceOf(document);
    const order = {
      program: original,
      selection: isAlone ? undefined : excerpt?.code,
      language: target.id,
      source,
      fileName: document.fileName,
      ...reusable,
    };
    const translation = await translateJob(host, order, stored ?? { state: run });
    const { code, judgement, fault, runId = '' } = translation;
    if (fault) job.notify({ tone: 'error', message: fault.message, actions: remediesFor(fault) });
    if (code === undefined) return job.show({ run, result: judgement, actions: [again] });

    const file = new TranslatedFile(app, document, { ...translation, code, language: target.id });
    const sides = { original: document, translation: () => file.open() };
    job.show({
      run,
      result: judgement,
      rows: reportRows(translation, sides),
      actions: [
        ...(fault ? [again] : []),
        { label: 'Open translation', run: () => file.open() },
        ...savingTests(app, translation, () => file.open()),
      ],
      answer: (answers) => translate(app, document, target, excerpt, reusable, { runId, answers }),
    });
    if (!isAlone) markUnreached(app, translation, sides);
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

export async function selectedIn(
  document: TextDocument,
  editor = window.activeTextEditor,
): Promise<Excerpt | undefined> {
  if (editor?.document !== document || editor.selection.isEmpty) return undefined;
  const program = programOf(document, document.getText());
  const lines = program.code.split('\n');
  const offsetOf = ({ line, character }: typeof editor.selection.start): number =>
    lines.slice(0, line).reduce((sum, text) => sum + text.length + 1, character);
  return excerptOf(program, { start: offsetOf(editor.selection.start), end: offsetOf(editor.selection.end) });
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
