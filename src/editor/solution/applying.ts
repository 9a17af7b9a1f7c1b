import { existsSync } from 'node:fs';
import path from 'node:path';
import { Position, Uri, window, workspace, WorkspaceEdit, type TextDocument } from 'vscode';
import type { Change } from '../../problem/change';
import { listed } from '../../wording';
import { plainText } from '../../workspace/edits/exact-text';
import { rebased } from '../../workspace/edits/three-way';
import type { Action } from '../actions';
import { addReplacement, showChange } from '../documents';

/** A change to one of the user's projects, which can be looked at and applied for as long as its result is shown. */
export class ProposedChange {
  constructor(
    private readonly root: string,
    private readonly change: Change,
  ) {}

  actions({ isApplied }: { isApplied: boolean }): Action[] {
    const show = {
      label: 'Show changes',
      icon: 'diff',
      run: () => showChange('Changes', this.root, this.change),
    };
    const apply = {
      label: isApplied ? 'Apply again' : 'Apply',
      icon: 'check',
      inMenu: isApplied,
      run: () => this.apply({ mayAsk: true }),
    };
    return isApplied ? [show, apply] : [apply, show];
  }

  /**
   * Makes it one edit that can be undone, and keeps what the user has typed since. Says whether the files now hold it.
   * Where they have changed the same lines, nothing happens without their word.
   */
  async apply({ mayAsk }: { mayAsk: boolean }): Promise<boolean> {
    const { change: proposed, conflicts } = await this.now();
    if (conflicts.length > 0) {
      if (!mayAsk) return false;
      await showChange('Changes', this.root, proposed);
      const question = `You have since changed the same lines of ${listed(conflicts)}.`;
      const detail = 'The diff shows what you would lose. Undo brings it back.';
      if (!(await window.showWarningMessage(question, { modal: true, detail }, 'Replace my changes')))
        return false;
    }
    const { change, documents } = await this.now();
    const edit = new WorkspaceEdit();
    for (const { path: file, after } of change) {
      const [uri, document] = [this.uriOf(file), documents.get(file)];
      if (after === undefined) edit.deleteFile(uri);
      else if (document) addReplacement(edit, document, after);
      else {
        edit.createFile(uri);
        edit.insert(uri, new Position(0, 0), after);
      }
    }
    if (!(await workspace.applyEdit(edit))) return false;
    for (const { path: file, after } of this.change.toReversed())
      if (after !== undefined)
        await window.showTextDocument(this.uriOf(file), { preview: false, preserveFocus: true });
    const isMerged = change.some(
      (it) =>
        !conflicts.includes(it.path) &&
        this.change.some(
          (own) => own.path === it.path && plainText(own.after ?? '') !== plainText(it.after ?? ''),
        ),
    );
    if (isMerged)
      void window.showInformationMessage(
        'Your later edits were kept. They have not been run with this change.',
      );
    return true;
  }

  /** The change as it applies to the text that the user sees now. */
  private async now(): Promise<ReturnType<typeof rebased> & { documents: Map<string, TextDocument> }> {
    const documents = new Map<string, TextDocument>();
    for (const { path: file } of this.change)
      if (existsSync(this.uriOf(file).fsPath))
        documents.set(file, await workspace.openTextDocument(this.uriOf(file)));
    return { ...rebased(this.change, (file) => documents.get(file)?.getText()), documents };
  }

  private uriOf(file: string): Uri {
    return Uri.file(path.join(this.root, file));
  }
}
