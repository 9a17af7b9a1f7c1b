import path from 'node:path';
import { window, workspace, type TextDocument, type Uri } from 'vscode';
import { UserError } from '../../errors';
import { withWrittenExamples } from '../../importers/everyday';
import { hasMarkers, markedCode, markedReference } from '../../importers/markers';
import { compareSources } from '../../importers/same-source';
import { withPlainNewlines } from '../../importers/text';
import { withStatement, type SourceFile } from '../../jobs/problems';
import { findLanguage, languageNamed, languageOfFile } from '../../languages/registry';
import type { Program, Source } from '../../problem/program';
import { titleOf } from '../../store/problem-folder';
import type { App } from '../app';
import { ownerOf, type Owner } from '../drafts/ownership';
import { hostFor } from '../jobs/host';
import type { Job } from '../jobs/job';
import { choiceIn, projectOfFile } from '../project/locating';

/** A solution in the editor, with the problem that it is for, as both were at one moment. */
export interface SolutionFile extends Owner {
  document: TextDocument;
  fileName: string;
  /** The whole file, markers and all. */
  text: string;
  program: Source;
}

/** The given file or the active one. `known` is the problem that it was for, which only its markers can overrule. */
export async function subjectOf(app: App, uri?: Uri, known?: Owner): Promise<SolutionFile> {
  const document = await documentOf(uri);
  const fileName = path.basename(document.fileName);
  const source = sourceOf(document);
  const named = hasMarkers(document.getText())
    ? markedReference(document.getText(), document.fileName)
    : undefined;
  const isStillKnown = known && compareSources(named, known.problem.source) !== 'different';
  const owner = isStillKnown
    ? known
    : await ownerOf(app.drafts, source, (imported) => withStatement(hostFor(app), imported));
  if (!owner)
    throw new UserError(
      `Assay does not know which problem ${fileName} solves. Paste the problem into Assay's form first.`,
    );
  const { problem } = withWrittenExamples(owner.problem);
  const [program, text] = [programOf(document), document.getText()];
  // The tests and files that were chosen in a form go with that form's problem.
  const draft = app.drafts.withId(owner.draftId);
  const choice = {
    ...(draft && choiceIn(draft.content)),
    problemFile: owner.problemFile,
  };
  const project = source && (await projectOfFile(source.file, languageNamed(program.language), choice));
  return { ...owner, problem, document, fileName, text, program: { ...program, project } };
}

/** The same file and problem, as they are now. The form may have turned to another problem meanwhile. */
export async function refreshed(app: App, subject: SolutionFile): Promise<SolutionFile> {
  const draft = subject.link ? undefined : app.drafts.withId(subject.draftId);
  if (draft) await app.drafts.refresh(draft);
  return subjectOf(app, subject.document.uri, draft?.stated);
}

/** Runs a job that names its file and its problem. `command` is the one that does it again after a reload. */
export function runOn(
  app: App,
  subject: SolutionFile,
  [verb, command]: [verb: string, command: string],
  work: (job: Job) => Promise<void>,
): Promise<void> {
  return app.jobs.run(`${verb} ${subject.fileName}`, (job) => {
    job.subtitle = titleOf(subject.problem);
    job.origin = { command, file: subject.document.uri.toString() };
    return work(job);
  });
}

export async function documentOf(uri?: Uri): Promise<TextDocument> {
  const document = uri ? await workspace.openTextDocument(uri) : window.activeTextEditor?.document;
  if (!document) throw new UserError('Open a source file first.');
  return document;
}

/** Unsaved edits count. */
export function programOf(document: TextDocument, text = markedCode(document.getText())): Program {
  const { languageId, fileName } = document;
  const language = findLanguage(languageId) ?? languageOfFile(fileName) ?? languageNamed(languageId);
  return { language: language.id, code: withPlainNewlines(text) };
}

/** What lies between a document's markers, or else all of it. */
export function codeIn(document: TextDocument): string {
  return withPlainNewlines(markedCode(document.getText()));
}

/** A document that is a file on this machine, with its unsaved edits. */
export function sourceOf(document: TextDocument): SourceFile | undefined {
  return document.uri.scheme === 'file' ? { file: document.fileName, text: document.getText() } : undefined;
}
