import { Uri, window, workspace } from 'vscode';
import { UserError } from '../../errors';
import { commandAction } from '../actions';
import type { App } from '../app';
import type { Draft } from '../drafts/draft';
import type { ProblemKey } from '../drafts/drafts';
import { pickProblem } from '../problems/list';

export const newProblemLabel = 'Make it a new problem';
export const sameProblemLabel = 'Save over the old task';

export async function showDraft(app: App, draft: Draft): Promise<void> {
  app.drafts.show(draft);
  await app.view.show('problem');
}

export function rewrittenQuestion({ name }: Draft): string {
  return `You have changed the task of "${name}". Is this a new problem?`;
}

/** The draft to go on with. Where a problem's task has been changed, the user says which problem that is, or cancels. */
export async function settled(app: App, draft: Draft): Promise<Draft | undefined> {
  await app.drafts.refresh(draft);
  draft.requireReadable();
  if (!draft.isRewritten) return draft;
  const answer = await window.showWarningMessage(
    rewrittenQuestion(draft),
    { modal: true, detail: 'A new problem takes only what you have typed, and the old one stays as it was.' },
    newProblemLabel,
    sameProblemLabel,
  );
  if (answer === sameProblemLabel) draft.confirm();
  return answer && (answer === newProblemLabel ? app.drafts.split(draft) : draft);
}

/** Saves a problem and gives its file, unless there is no workspace to save it in. */
export async function saveDraft(app: App, draft: Draft): Promise<string | undefined> {
  const conflictCopy = await app.drafts.save(draft);
  if (conflictCopy) {
    draft.notify({
      tone: 'warning',
      message: 'The problem was also changed elsewhere. That version is kept in a file beside this one.',
      actions: [commandAction('Open it', 'vscode.open', Uri.file(conflictCopy))],
    });
  }
  return draft.file;
}

export async function saveProblemCommand(app: App): Promise<void> {
  const shown = app.draft;
  if (shown.isBlank) throw new UserError('The form is empty, so there is nothing to save.');
  await app.drafts.confirmUnsolved(shown);
  const draft = await settled(app, shown);
  if (!draft) return;
  const file = await saveDraft(app, draft);
  if (!file) throw new UserError('Problems are saved in the workspace. Open a folder first.');
  window.setStatusBarMessage(`Saved ${workspace.asRelativePath(file)}`, 4000);
}

/** Turns the form to a problem file, or to a problem of the list. One of the list brings its latest solution along. */
export async function openProblem(app: App, given?: Uri | ProblemKey): Promise<void> {
  if (given instanceof Uri) return showDraft(app, await app.drafts.open(given.fsPath));
  const key = (given?.draftId ?? given?.problemFile) ? given : await askForProblem(app);
  const draft = key && (await app.drafts.at(key));
  if (!draft) return;
  await showDraft(app, draft);
  const [solution] = await app.problems.solutionsOf(draft);
  await app.statement.turnTo(draft);
  if (solution) await window.showTextDocument(Uri.file(solution), { preserveFocus: true });
}

export async function discardProblem(app: App, key?: ProblemKey): Promise<void> {
  const draft = (key?.draftId ?? key?.problemFile) ? await app.drafts.at(key) : app.draft;
  if (!draft) return;
  const question = draft.file ? `Discard your changes to "${draft.name}"?` : `Discard "${draft.name}"?`;
  const detail = draft.file ? 'It goes back to what its file holds.' : 'It has never been saved.';
  if (
    !draft.hasUnsavedChanges ||
    (await window.showWarningMessage(question, { modal: true, detail }, 'Discard'))
  )
    app.drafts.discard(draft);
}

async function askForProblem(app: App): Promise<ProblemKey | undefined> {
  const problems = await app.problems.all();
  if (problems.length === 0)
    throw new UserError('This workspace has no problem yet. Paste one into the form.');
  return pickProblem(problems, 'Go to which problem?');
}
