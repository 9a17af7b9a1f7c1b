import path from 'node:path';
import { window, type Disposable, type TextEditor } from 'vscode';
import type { Values } from '../../prompts/reusable';
import { promptFileEnding, skillFile } from '../../store/prompt-agent-files';
import { promptPlaces } from '../../store/prompt-library';
import { ownerOfTab } from '../documents';
import { library } from './files';

let latest: TextEditor | undefined;

/** The editor that the user was last in. VS Code has no active one while a sheet has the focus. */
export function lastEditor(): TextEditor | undefined {
  const candidates = [window.activeTextEditor, latest, ...window.visibleTextEditors];
  return (latest = candidates.find((editor) => editor && holdsUsersText(editor)));
}

export function followEditors(changed: () => void): Disposable[] {
  const follow = (): void => {
    lastEditor();
    changed();
  };
  return [window.onDidChangeActiveTextEditor(follow), window.onDidChangeTextEditorSelection(follow)];
}

export function editorValues(editor: TextEditor | undefined): Values {
  if (!editor) return {};
  const { document, selection } = editor;
  return {
    selection: document.getText(selection),
    file: document.getText(),
    fileName: path.basename(document.fileName),
  };
}

function holdsUsersText({ document }: TextEditor): boolean {
  const isPrompt =
    document.fileName.endsWith(promptFileEnding) ||
    path.basename(document.fileName) === skillFile ||
    promptPlaces.some((place) => library().folderOf(place) === path.dirname(document.fileName));
  return !document.isClosed && !isPrompt && document.uri.scheme !== 'output' && !ownerOfTab(document.uri);
}
