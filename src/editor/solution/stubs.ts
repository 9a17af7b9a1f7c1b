import {
  CodeAction,
  CodeActionKind,
  window,
  workspace,
  type Range,
  type TextDocument,
  type Uri,
} from 'vscode';
import { defaultStrategy } from '../../assistant/strategies';
import { UserError } from '../../errors';
import { importStub } from '../../importers/everyday/commented-code';
import { describeNotice } from '../../importers/imported';
import { hasMarkers } from '../../importers/markers';
import { withPlainNewlines } from '../../importers/text';
import { newSolveRun } from '../../jobs/solve';
import { languageNamed, languageOfFile } from '../../languages/registry';
import { findStubs, withBracesClosed, type Stub } from '../../languages/common/scanning/stubs';
import type { Program } from '../../problem/program';
import { qualifiedNameOf } from '../../workspace/edits/stubs';
import type { App } from '../app';
import { projectOfFile } from '../project/locating';
import { budgetSetting } from '../settings';
import { Solving } from '../solving';

/** A stub, with the lines that it and its comment take. */
type PlacedStub = Stub & { firstLine: number; lastLine: number };

interface FileStubs {
  program: Program;
  stubs: PlacedStub[];
}

export interface StubLocation {
  uri: Uri;
  line: number;
}

/** The editor asks for code actions at every move of the cursor. */
const parsed = new WeakMap<TextDocument, { version: number; found: Promise<FileStubs | undefined> }>();
const longestFile = 500_000;

export async function stubActions(document: TextDocument, { start }: Range): Promise<CodeAction[]> {
  const stub = stubAt(await stubsOf(document), start.line);
  if (!stub || stub.comments.length === 0) return [];
  const action = new CodeAction(`Solve ${stub.definition.name} in place with Assay`, CodeActionKind.QuickFix);
  const location: StubLocation = { uri: document.uri, line: start.line };
  action.command = { title: action.title, command: 'assay.solveInPlace', arguments: [location] };
  return [action];
}

/** Solves the stub at a place, or at the cursor. The form stays as it is. */
export async function solveInPlace(app: App, location?: StubLocation | Uri): Promise<void> {
  const editor = window.activeTextEditor;
  const given = location && 'line' in location ? location : undefined;
  const document = given ? await workspace.openTextDocument(given.uri) : editor?.document;
  const found = document && (await stubsOf(document));
  const stub = stubAt(found, given?.line ?? editor?.selection.active.line ?? 0);
  if (!document || !found || !stub)
    throw new UserError(
      'Put the cursor in a function that has no body yet, in a file that has been saved once.',
    );
  if (stub.comments.length === 0)
    throw new UserError(`Say what ${stub.definition.name} should do in a comment, with an example or two.`);

  const { problem, notices } = importStub(found.program, stub);
  if (
    notices.length > 0 &&
    !(await window.showWarningMessage(notices.map(describeNotice).join(' '), 'Solve anyway'))
  )
    return;
  const name = await qualifiedNameOf(found.program, stub);
  const isShared = found.stubs.some((it) => it !== stub && it.definition.name === stub.definition.name);
  const run = await newSolveRun({
    problem: {
      ...problem,
      title: stub.definition.name,
      task: isShared ? `${problem.task}\n\nWrite ${name}.` : problem.task,
    },
    stub: name,
    language: languageNamed(found.program.language),
    project: await projectOfFile(document.fileName, languageNamed(found.program.language)),
    strategy: defaultStrategy,
    stress: app.draft.form.stress,
    model: await app.models.chosen(),
    budget: budgetSetting(),
  });
  await new Solving(app, run).advance();
}

function stubAt(found: FileStubs | undefined, line: number): PlacedStub | undefined {
  return found?.stubs.find(({ firstLine, lastLine }) => firstLine <= line && line <= lastLine);
}

function stubsOf(document: TextDocument): Promise<FileStubs | undefined> {
  const { version } = document;
  const known = parsed.get(document);
  const found = known?.version === version ? known.found : readStubs(document);
  parsed.set(document, { version, found });
  return found;
}

async function readStubs(document: TextDocument): Promise<FileStubs | undefined> {
  const language = languageOfFile(document.fileName);
  const text = document.getText();
  if (document.uri.scheme !== 'file' || !language?.syntax || text.length > longestFile || hasMarkers(text))
    return undefined;
  const code = withBracesClosed({ language: language.id, code: withPlainNewlines(text) });
  const program = { language: language.id, code };
  const lineAt = (offset: number): number => code.slice(0, offset).split('\n').length - 1;
  const stubs = (await findStubs(program)).map((stub) => {
    const { start, end } = stub.definition.range;
    return { ...stub, firstLine: lineAt(start), lastLine: lineAt(end) };
  });
  return { program, stubs };
}
