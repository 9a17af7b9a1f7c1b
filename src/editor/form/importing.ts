import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { window, workspace, type Disposable } from 'vscode';
import { UserError } from '../../errors';
import { signatureOf } from '../../execution/signature-of';
import { importProblem } from '../../importers';
import { listenForCompanion } from '../../importers/companion-listener';
import { importFile } from '../../importers/files';
import { describeNotice, type Imported, type ImportOptions } from '../../importers/imported';
import { hasMarkers } from '../../importers/markers';
import { compareSources } from '../../importers/same-source';
import { looksLikeHtml } from '../../importers/statement/html';
import { looksLikeMarkdown } from '../../importers/statement/markdown';
import { identify } from '../../jobs/problems';
import { parseReference, referenceOfUrl } from '../../leetcode/locator';
import { isSame, mergeProblems } from '../../problem/merge-problems';
import type { Problem } from '../../problem/problem';
import { problemExtension } from '../../store/problem-file';
import type { Notice } from '../actions';
import type { App } from '../app';
import type { Draft } from '../drafts/draft';
import type { Owner } from '../drafts/ownership';
import { correctWith, receive, receiveFromFile, receivePaste, type Received } from '../drafts/receiving';
import { completed, fetchReference } from '../leetcode/fetching';
import { unsavedTexts } from '../project/sharing';
import { noticeOf } from '../remedies';
import { setting } from '../settings';
import { openProblem, showDraft } from './files';

type Reader = (options: ImportOptions) => Imported | Promise<Imported>;

const noticesShown = 8;

export async function newProblem(app: App): Promise<void> {
  const { draft } = app;
  const isNewAlready = draft.isBlank && !draft.basis && !draft.form.project;
  await showDraft(app, isNewAlready ? draft : app.drafts.create());
}

export async function openSample(app: App): Promise<void> {
  const text = await readFile(app.context.asAbsolutePath('media/sample.assay.json'), 'utf8');
  await fillForm(app, () => importProblem(text));
}

/** A paste into the task field fills the form only when it is a whole statement; else it is just the task. */
export async function paste(app: App, draft: Draft, text: string, asTask?: string): Promise<void> {
  const word = text.trim();
  const reference =
    referenceOfUrl(word, process.env.ASSAY_LEETCODE_URL) ?? (/^\d+$/.test(word) && parseReference(word));
  try {
    if (reference && (asTask === undefined || reference.slug))
      return await fillForm(app, () => fetchReference(app, reference));
    if (asTask !== undefined && !isWholeStatement(text))
      return void draft.edit((problem) => ({ ...problem, task: asTask }));
    const read: Reader = (options) => importProblem(text, options);
    const imported = await completed(app, await read({}));
    const { problem } = imported;
    const received = await receivePaste(app.drafts, draft, problem, asTask === undefined ? 'box' : 'task');
    if (received.as !== 'known' && (looksLikeHtml(text) || looksLikeMarkdown(text)))
      received.draft.update({ original: { text, task: problem.task } });
    introduce(app, received, imported, read);
    // A form in a tab shows its own file, and the sidebar need not open for that.
    if (received.draft !== draft) await showDraft(app, received.draft);
  } catch (error) {
    draft.set(draft.content, [noticeOf(error)]);
  }
}

export async function importFromEditor(app: App): Promise<void> {
  const editor = window.activeTextEditor;
  if (!editor) throw new UserError('Open a file that holds a problem, or select a statement, first.');
  const { document, selection } = editor;
  const text = document.getText(selection.isEmpty ? undefined : selection);
  if (!selection.isEmpty || document.uri.scheme !== 'file')
    return fillForm(app, (options) => importProblem(text, options));
  if (document.fileName.endsWith(problemExtension)) return openProblem(app, document.uri);
  const { ownCases } = await identify({ file: document.fileName, text });
  const link = (ownCases ?? hasMarkers(text)) && { markedFile: document.fileName, markedCases: ownCases };
  await fillForm(app, (options) => importFile(document.fileName, { ...options, text }), link || undefined);
}

/** Shows a problem in the form, as a new one unless it is here already. The one that the form held stays as it is. */
export async function fillForm(app: App, read: Reader, link?: Owner['link']): Promise<void> {
  const imported = await completed(app, await read({}));
  const received = await (link
    ? receiveFromFile(app.drafts, await withOwnSignature(imported), link)
    : receive(app.drafts, imported.problem));
  introduce(app, received, imported, read);
  await showDraft(app, received.draft);
}

/** A solution goes back between the file's markers, so it has to keep the names that the code there has. */
async function withOwnSignature({ problem, program }: Imported): Promise<Problem> {
  if (!program || problem.signature || Object.keys(problem.templates).length > 0) return problem;
  const signature = await signatureOf(problem, program);
  return signature.shape === 'function' || signature.shape === 'class' ? { ...problem, signature } : problem;
}

/** Says what came of an import, and chooses the language that it is in. */
function introduce(
  app: App,
  { draft, as, merged = [], undo, pastedOver }: Received,
  imported: Imported,
  read: Reader,
): void {
  const { problem, program, notices, corrections } = imported;
  const [onlyTemplate, ...otherTemplates] = Object.keys(problem.templates);
  const language = program?.language ?? (as === 'new' && otherTemplates.length === 0 && onlyTemplate);
  if (language) draft.choose({ language });
  if (as === 'known') {
    const message = `You have this problem already. ${merged.length > 0 ? `Assay ${merged.join(', ')}.` : 'Here it is.'}`;
    return draft.set(draft.content, [{ tone: 'info', message }]);
  }

  const shown = notices.slice(0, noticesShown).map(describeNotice);
  if (notices.length > noticesShown) shown.push(`And ${notices.length - noticesShown} more like these.`);
  const warnings = shown.map((message): Notice => ({ tone: 'warning', message }));
  const restored: Notice = {
    tone: 'info',
    message: `Exponents restored: ${[...new Set(corrections.map(({ from, to }) => `${from} → ${to}`))].join(', ')}.`,
    actions: [{ label: 'Undo exponents', run: keepAsPasted }],
  };
  async function keepAsPasted(): Promise<void> {
    const { task, constraints } = (await read({ restoreExponents: false })).problem;
    draft.edit((now) => mergeProblems(problem, now, { ...problem, task, constraints }).merged);
    draft.dismiss(restored);
  }
  const replaced: Notice = {
    tone: 'info',
    message: 'The pasted text is now the statement of this problem.',
    actions: [{ label: 'Undo', run: takeBack }],
  };
  function takeBack(): void {
    undo?.();
    draft.set(draft.content, []);
  }
  draft.set(draft.content, [
    ...warnings,
    ...(corrections.length > 0 ? [restored] : []),
    ...(undo ? [replaced] : []),
    ...(pastedOver ? [mayCorrect(pastedOver)] : []),
  ]);
  function mayCorrect(old: Draft): Notice {
    const run = (): void => introduce(app, correctWith(app.drafts, old, draft), imported, read);
    const message = `This statement is a new problem, and "${old.name}" stays as it was.`;
    return { tone: 'info', message, actions: [{ label: 'It corrects the old one', run }] };
  }
}

/** Takes in the cases that the user has changed in the source file from which a problem came. */
export async function followMarkedFile({ drafts }: App, draft: Draft): Promise<void> {
  const { markedFile, markedCases } = draft.content;
  if (!markedFile || !markedCases) return;
  const { imported, ownCases } = await identify({ file: markedFile, text: unsavedTexts().get(markedFile) });
  if (!imported || !ownCases || isSame(ownCases, markedCases)) return;
  if (compareSources(imported.problem.source, draft.problem.source) === 'different') return;
  const received = await receiveFromFile(drafts, imported.problem, { markedFile, markedCases: ownCases });
  if (received.draft === draft && received.merged?.length)
    draft.notify({
      tone: 'info',
      message: `The cases of ${path.basename(markedFile)} have changed. Assay ${received.merged.join(', ')}.`,
    });
}

/** Listens for Competitive Companion while the settings ask for it. It fills the form, and never starts a run. */
export function followCompanion(app: App): Disposable {
  let listener: { dispose(): void } | undefined;
  let arrivals = Promise.resolve();
  // A contest comes as one problem after another, so each is saved as it arrives.
  async function take(imported: Imported): Promise<void> {
    const received = await receive(app.drafts, imported.problem);
    if (received.as === 'new') await app.drafts.save(received.draft);
    introduce(app, received, imported, () => imported);
    await showDraft(app, received.draft);
    app.log.info(`Competitive Companion sent "${received.draft.name}"`);
  }
  const restart = (): Promise<void> =>
    app.guarded(() => {
      listener?.dispose();
      if (!setting('companion.enabled')) return;
      listener = listenForCompanion({
        port: setting('companion.port'),
        onProblem: (imported) => void (arrivals = arrivals.then(() => app.guarded(() => take(imported)))),
        onError: (error) => app.draft.notify({ tone: 'error', message: error.message }),
      });
    });
  void restart();
  const watching = workspace.onDidChangeConfiguration(
    (change) => change.affectsConfiguration('assay.companion') && restart(),
  );
  return {
    dispose(): void {
      watching.dispose();
      listener?.dispose();
    },
  };
}

function isWholeStatement(text: string): boolean {
  try {
    const { examples, constraints } = importProblem(text).problem;
    return examples.length > 0 || constraints !== '';
  } catch {
    return false;
  }
}
