import path from 'node:path';
import { Uri, window, workspace, type TextDocument } from 'vscode';
import type { Attempt } from '../../assistant/state';
import { isFailure } from '../../execution/verdict';
import { hasMarkers, markedReference, withMarkedCode } from '../../importers/markers';
import { compareSources } from '../../importers/same-source';
import { destinationOf } from '../../jobs/delivery';
import { languageNamed, languageOfFile } from '../../languages/registry';
import type { Candidate } from '../../problem/candidate';
import { saveTogether } from '../../store/answer';
import type { SolveRun } from '../../store/history';
import { saveAsNewFile } from '../../store/new-file';
import { solutionFileName } from '../../store/problem-folder';
import type { App } from '../app';
import { applyText, compareWithDocument, openUntitled } from '../documents';
import { codeIn } from './solution-file';

/**
 * Puts a new solution in a tab: between the markers of the file that its problem came from, or else in a new file.
 * `before` is what lay between the markers when the run began. Gives the tab's file, if it now holds the solution.
 */
export async function deliver(
  app: App,
  run: SolveRun,
  solution: Attempt,
  before?: string,
): Promise<Uri | undefined> {
  const { problem } = run;
  const { markedFile, folder } = {
    markedFile: undefined,
    folder: undefined,
    ...destinationOf(run, solution),
  };
  const marked = markedFile === undefined ? undefined : await openIfMarked(markedFile);
  const isStillIts =
    marked && compareSources(markedReference(marked.getText(), markedFile), problem.source) !== 'different';
  if (isStillIts) return deliverToMarkers(app, marked, solution, before);
  if (folder) return show(app, await saveAnswer(folder, solution), solution);
  for (const { path: name, after = '' } of solution.change.slice(1))
    await openUntitled({ language: languageOfFile(name)?.id ?? 'plaintext', code: after });
  return openUntitled(solution);
}

/** Saves every file of an answer, opens all but the main one, and gives that. */
async function saveAnswer(folder: string, { change, code, language }: Candidate): Promise<Uri> {
  const usualName = solutionFileName(languageNamed(language));
  if (change.length === 1) return Uri.file(await saveAsNewFile(path.join(folder, usualName), code));
  const [main = '', ...others] = await saveTogether(folder, change);
  for (const file of others)
    await window.showTextDocument(Uri.file(file), { preview: false, preserveFocus: true });
  return Uri.file(main);
}

/** What lies between the markers of the file that a run's result is to go into. */
export async function markedCodeOf({ markedFile }: SolveRun): Promise<string | undefined> {
  const document = markedFile === undefined ? undefined : await openIfMarked(markedFile);
  return document && codeIn(document);
}

/** Code that failed, or whose place the user has written in meanwhile, is only shown until they ask for it. */
async function deliverToMarkers(
  app: App,
  document: TextDocument,
  solution: Attempt,
  before?: string,
): Promise<Uri | undefined> {
  const apply = (): Promise<boolean> =>
    applyText(document, withMarkedCode(document.getText(), solution.code));
  const current = codeIn(document);
  if (current.trim() !== solution.code.trim()) {
    if (current === before && !isFailure(solution.judgement.verdict)) await apply();
    else {
      const code = withMarkedCode(document.getText(), solution.code);
      await compareWithDocument(document, { language: solution.language, code, title: 'Proposed' });
      return void offerAnyway(solution, apply);
    }
  }
  return show(app, document.uri, solution);
}

function offerAnyway({ judgement }: Attempt, apply: () => Promise<unknown>): void {
  const why = isFailure(judgement.verdict)
    ? 'The code does not pass'
    : 'Your files have changed since the run began';
  void window
    .showWarningMessage(`${why}, so it was not applied.`, 'Apply anyway')
    .then((chosen) => chosen && apply());
}

async function show(app: App, uri: Uri, { judgement }: Attempt): Promise<Uri> {
  const { document } = await window.showTextDocument(uri, { preview: false, preserveFocus: true });
  app.diagnostics.show(document, judgement);
  return uri;
}

async function openIfMarked(file: string): Promise<TextDocument | undefined> {
  const document = await workspace.openTextDocument(file).then(undefined, () => undefined);
  return document && hasMarkers(document.getText()) ? document : undefined;
}
