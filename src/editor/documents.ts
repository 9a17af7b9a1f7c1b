import { createHash } from 'node:crypto';
import path from 'node:path';
import {
  commands,
  Range,
  Uri,
  window,
  workspace,
  WorkspaceEdit,
  type Disposable,
  type TextDocument,
  type ViewColumn,
} from 'vscode';
import * as z from 'zod';
import { languageNamed } from '../languages/registry';
import type { Change } from '../problem/change';
import type { Program } from '../problem/program';
import { plainText } from '../workspace/edits/exact-text';
import type { ProblemKey } from './drafts/drafts';

/** A text to show in a tab without making a file of it. */
export interface TitledText extends Program {
  title: string;
  /** The problem that it is a solution of. */
  about?: ProblemKey;
}

/** What one of Assay's own tabs stands for: one of the user's files, or else a solution of a problem. */
const tabSchema = z.object({ file: z.string(), draftId: z.string(), problemFile: z.string() }).partial();
type TabOwner = z.infer<typeof tabSchema>;

const scheme = 'assay';
const texts = new Map<string, string>();

export function provideTexts(): Disposable[] {
  return [
    workspace.registerTextDocumentContentProvider(scheme, {
      provideTextDocumentContent: ({ query }) =>
        texts.get(query) ?? 'Open this again from the History view of Assay.',
    }),
    workspace.onDidCloseTextDocument(({ uri }) => uri.scheme === scheme && texts.delete(uri.query)),
  ];
}

/** Absent for any document but a text of Assay's. The address is part of the tab's own, so it outlasts a reload. */
export function ownerOfTab(uri: Uri): (TabOwner & { isGone: boolean }) | undefined {
  if (uri.scheme !== scheme) return undefined;
  return {
    ...tabSchema.parse(Object.fromEntries(new URLSearchParams(uri.fragment))),
    isGone: !texts.has(uri.query),
  };
}

export async function openText(text: TitledText): Promise<void> {
  await window.showTextDocument(uriOf(text));
}

export async function compareTexts(before: TitledText, after: TitledText): Promise<void> {
  await commands.executeCommand(
    'vscode.diff',
    uriOf(before),
    uriOf(after),
    `${before.title} ↔ ${after.title}`,
  );
}

/** Shows a text beside the user's document as it is now, so that the diff hides none of their edits. */
export async function compareWithDocument(document: TextDocument, after: TitledText): Promise<void> {
  const title = `${path.basename(document.fileName)} ↔ ${after.title}`;
  await commands.executeCommand(
    'vscode.diff',
    document.uri,
    uriOf(after, { file: document.uri.toString() }),
    title,
  );
}

/** Shows all the files of a change as diffs, in one tab. */
export async function showChange(title: string, root: string, change: Change): Promise<void> {
  const side = (file: string, text?: string): Uri | undefined =>
    text === undefined
      ? undefined
      : virtualFile(file, plainText(text), { file: Uri.file(path.join(root, file)).toString() });
  const files = change.map(({ path: file, before, after }) => [
    Uri.file(path.join(root, file)),
    side(file, before),
    side(file, after),
  ]);
  await commands.executeCommand('vscode.changes', title, files);
}

/** It can be undone. */
export async function applyText(document: TextDocument, wanted: string): Promise<boolean> {
  const edit = new WorkspaceEdit();
  addReplacement(edit, document, wanted);
  return workspace.applyEdit(edit);
}

/** Replaces only the stretch that differs, so that the cursor and breakpoints elsewhere stay. */
export function addReplacement(edit: WorkspaceEdit, document: TextDocument, wanted: string): void {
  const linesOf = (text: string): string[] => plainText(text).split(/(?<=\n)/);
  const [before, after] = [linesOf(document.getText()), linesOf(wanted)];
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head++;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const range = document.validateRange(new Range(head, 0, before.length - tail, 0));
  edit.replace(document.uri, range, after.slice(head, after.length - tail).join(''));
}

/** Opens a text that the user can edit and save where they like. */
export async function openUntitled(program: Program): Promise<Uri> {
  const { document } = await window.showTextDocument(await untitledDocument(program), { preview: false });
  return document.uri;
}

export async function untitledDocument({ language, code }: Program): Promise<TextDocument> {
  const { editorId, fence } = languageNamed(language);
  return workspace.openTextDocument({ language: editorId ?? fence, content: code });
}

export function columnOf(document: TextDocument): ViewColumn | undefined {
  return window.visibleTextEditors.find((editor) => editor.document === document)?.viewColumn;
}

function uriOf(
  { title, language, code, about }: TitledText,
  owner: TabOwner = { draftId: about?.draftId, problemFile: about?.problemFile },
): Uri {
  const extension = language === 'markdown' ? 'md' : languageNamed(language).extensions[0];
  return virtualFile(`${title}.${extension}`, code, owner);
}

function virtualFile(name: string, text: string, owner: TabOwner): Uri {
  const query = createHash('sha256').update(text).digest('hex').slice(0, 16);
  texts.set(query, text);
  const fragment = new URLSearchParams(Object.entries(owner).filter(([, value]) => value)).toString();
  return Uri.from({ scheme, path: `/${name}`, query, fragment });
}
