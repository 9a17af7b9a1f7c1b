import path from 'node:path';
import { CancellationError, type TextDocument, type Uri } from 'vscode';
import { UserError } from '../../errors';
import { withWrittenExamples } from '../../importers/everyday';
import { hasMarkers, markedCode, markedReference } from '../../importers/markers';
import { compareSources } from '../../importers/same-source';
import { withPlainNewlines } from '../../importers/text';
import { withStatement, type SourceFile } from '../../jobs/problems';
import { findLanguage, languageNamed, languageOfFile } from '../../languages/registry';
import type { Program, Source } from '../../problem/program';
import { titleOf } from '../../store/problem-folder';
import { addressOf, documentAt, type Address, type Target } from '../address';
import type { App } from '../app';
import { ownerOfTab } from '../documents';
import { ownerOf, tiedOwnerOf, type Owner } from '../drafts/ownership';
import { hostFor } from '../jobs/host';
import type { Job } from '../jobs/job';
import { pickProblem } from '../problems/list';
import { choiceIn, projectOfFile } from '../project/locating';
import type { Judged } from './ledger';

/** A solution in the editor, with the problem that it is for, as both were at one moment. */
export interface SolutionFile extends Owner, Judged {
  /** Where a later action finds both again. */
  address: Address;
  uri: Uri;
  fileName: string;
  /** The whole file, markers and all. */
  text: string;
  program: Source;
}

interface LookupOptions {
  /** The problem that it was for, which only its markers can overrule. */
  known?: Owner;
  /** Otherwise a file whose problem cannot be told is an error. */
  mayAsk?: boolean;
}

/** Reads a file and its problem as they are now, whichever problem the form has turned to. */
export async function solutionFileAt(
  app: App,
  target?: Target,
  options: LookupOptions = {},
): Promise<SolutionFile> {
  const address = addressOf(app, target);
  const owner = await ownerAt(app, address, options);
  const document = await documentAt(address.file);
  const { uri } = document;
  const [fileName, source] = [path.basename(document.fileName), sourceOf(document)];
  const { problem } = withWrittenExamples(owner.problem);
  const [program, text] = [programOf(document), document.getText()];
  // The tests and files that were chosen in a form go with that form's problem.
  const draft = app.drafts.withId(owner.draftId);
  const choice = {
    ...(draft && choiceIn(draft.content)),
    problemFile: owner.problemFile,
  };
  const project = source && (await projectOfFile(source.file, languageNamed(program.language), choice));
  // A file that names its own problem is asked again each time.
  const key = owner.link ? {} : { draftId: owner.draftId, problemFile: owner.problemFile };
  return {
    ...{ ...owner, problem, uri, fileName, text, file: nameOf(uri) },
    address: { file: address.file, ...key },
    program: { ...program, project },
  };
}

/** What a file is called in the ledger and in a problem's ties. */
export function nameOf(uri: Uri): string {
  return uri.scheme === 'file' ? uri.fsPath : uri.toString();
}

/** Whether it is the user's own, and not an attempt in a tab of Assay's, whose verdict says nothing of the problem. */
export function isUsersFile({ uri }: SolutionFile): boolean {
  return ownerOfTab(uri) === undefined;
}

async function ownerAt(app: App, address: Address, { known, mayAsk = true }: LookupOptions): Promise<Owner> {
  const { drafts } = app;
  const document = await documentAt(address.file);
  const [text, file] = [document.getText(), nameOf(document.uri)];
  const draft = known ? undefined : await drafts.at(address);
  draft?.requireReadable();
  const held = known ?? draft?.stated;
  const named = hasMarkers(text) ? markedReference(text, document.fileName) : undefined;
  if (held && compareSources(named, held.problem.source) !== 'different') return held;

  const chosenFile = choiceIn(drafts.current.content).file;
  const owner =
    (await ownerOf(drafts, sourceOf(document), (imported) => withStatement(hostFor(app), imported))) ??
    (chosenFile === file && !drafts.current.isBlank
      ? drafts.current.stated
      : await tiedOwnerOf(drafts, file));
  return owner ?? askForOwner(app, document, mayAsk);
}

async function askForOwner(app: App, { uri, fileName }: TextDocument, mayAsk: boolean): Promise<Owner> {
  const { drafts } = app;
  const [name, file] = [path.basename(fileName), nameOf(uri)];
  const problems = await app.problems.all();
  if (!mayAsk || problems.length === 0)
    throw new UserError(
      `Assay does not know which problem ${name} solves. Paste the problem into Assay's form first.`,
    );
  const likely = [drafts.tiedTo(file), drafts.current].flatMap((draft) =>
    problems.filter(({ draftId }) => draft && draftId === draft.id),
  );
  const key = await pickProblem([...new Set([...likely, ...problems])], `Which problem does ${name} solve?`);
  const draft = key && (await drafts.at(key));
  if (!draft) throw new CancellationError();
  draft.requireReadable();
  drafts.tie(draft, [file]);
  drafts.show(draft);
  return draft.stated;
}

/** Runs a job that names its file and its problem. `command` is the one that does it again after a reload. */
export function runOn(
  app: App,
  solution: SolutionFile,
  [verb, command, reference]: [verb: string, command: string, reference?: string],
  work: (job: Job) => Promise<void>,
): Promise<void> {
  return app.jobs.run(`${verb} ${solution.fileName}`, (job) => {
    job.subtitle = titleOf(solution.problem);
    job.origin = { command, ...solution.address, reference };
    return work(job);
  });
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
