import path from 'node:path';
import { window, type TextDocument, type Uri } from 'vscode';
import { newRunState } from '../../assistant/state';
import { excerptOf, type Excerpt } from '../../assistant/translate/excerpt';
import { translateJob, type TranslateOrder } from '../../jobs/translate';
import { verifyJob } from '../../jobs/verify';
import type { Language } from '../../languages/language';
import { knownLanguages, languageNamed } from '../../languages/registry';
import type { Source } from '../../problem/program';
import type { Action } from '../actions';
import type { App } from '../app';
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
  const verify = (): Promise<void> =>
    app.jobs.run(`Compare ${fileName} with ${path.basename(original.fileName)}`, async (job) => {
      const order = {
        reference: await inItsProject(original),
        program: await inItsProject(document),
        fileName,
      };
      const verification = await verifyJob(hostFor(app, job), order);
      const { judgement } = verification;
      job.show({
        result: { ...judgement, cases: [] },
        rows: reportRows(verification, { original, translation: () => Promise.resolve(document) }),
        actions: [{ label: 'Compare again', run: verify }],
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
): Promise<void> {
  return app.jobs.run(`Translate ${describe(document, excerpt)} into ${target.name}`, async (job) => {
    const run = newRunState(target.id, budgetSetting());
    const again: Action = {
      label: 'Try again',
      primary: true,
      run: () => translate(app, document, target, excerpt, reusable),
    };
    job.show({ run, actions: [again] });
    const original = await inItsProject(document, excerpt?.code);
    const source = excerpt || reusable ? undefined : sourceOf(document);
    const order = {
      program: original,
      language: target.id,
      source,
      fileName: document.fileName,
      ...reusable,
    };
    const translation = await translateJob(hostFor(app, job), order, { state: run });
    const { code, judgement, fault } = translation;
    if (fault) job.notify({ tone: 'error', message: fault.message, actions: remediesFor(fault) });
    if (code === undefined) return job.show({ run, result: judgement, actions: [again] });

    const file = new TranslatedFile(app, document, { ...translation, code, language: target.id });
    const sides = { original: document, excerpt, translation: () => file.open() };
    job.show({
      run,
      result: judgement,
      rows: reportRows(translation, sides),
      actions: [...(fault ? [again] : []), { label: 'Open translation', run: () => file.open() }],
    });
    markUnreached(app, translation, sides);
    await offerToolchain(app, job, { language: target.id, judgement });
    // A taken name is a question to the user, which the job does not wait for.
    void app.guarded(() => file.open());
  });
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
