import { existsSync } from 'node:fs';
import path from 'node:path';
import {
  Range,
  Uri,
  ViewColumn,
  window,
  workspace,
  WorkspaceEdit,
  type MessageItem,
  type TextDocument,
} from 'vscode';
import type { Translation } from '../../assistant/translate';
import { isFailure } from '../../execution/verdict';
import type { Program } from '../../problem/program';
import { saveAsNewFile } from '../../store/new-file';
import { documentAt } from '../address';
import type { App } from '../app';
import { columnOf, untitledDocument } from '../documents';

/** A translation as a document. Only one that has not failed is saved, and never over another file unasked. */
export class TranslatedFile {
  private document?: TextDocument;

  constructor(
    private readonly app: App,
    /** A URI. */
    private readonly original: string,
    private readonly translation: Translation & Program,
    private readonly isOfSelection: boolean,
  ) {}

  /** Shows it beside the original. The first call makes the document, and later ones show that same one. */
  async open(): Promise<TextDocument> {
    const original = await documentAt(this.original);
    // This comes first, since VS Code opens a new unsaved document in the active group if it is not shown at once.
    const { viewColumn = ViewColumn.One } = await window.showTextDocument(original, {
      preserveFocus: true,
      viewColumn: columnOf(original),
    });
    const known = this.document;
    const isGone = !known || (known.isUntitled ? known.isClosed : !existsSync(known.fileName));
    const document = (this.document = isGone
      ? await this.create(original)
      : await documentAt(known.uri.toString()));
    await window.showTextDocument(document, {
      viewColumn: columnOf(document) ?? viewColumn + 1,
      preview: false,
    });
    if (isGone) this.app.diagnostics.show(document, this.translation.judgement);
    return document;
  }

  private async create(original: TextDocument): Promise<TextDocument> {
    const { code, fileName, judgement } = this.translation;
    if (original.uri.scheme !== 'file' || isFailure(judgement.verdict))
      return untitledDocument(this.translation);
    const file = path.join(path.dirname(original.fileName), fileName);
    if (!existsSync(file)) return workspace.openTextDocument(Uri.file(await saveAsNewFile(file, code)));
    const existing = await workspace.openTextDocument(Uri.file(file));
    if (existing.getText() === code) return existing;

    // Another name will not do, since some languages tie a file's name to its class.
    const unsaved = { title: 'Open Unsaved', isCloseAffordance: true };
    const replace = { title: this.isOfSelection ? 'Replace the Whole File' : 'Replace' };
    const choices: MessageItem[] = this.isOfSelection
      ? [{ title: 'Open Unsaved' }, replace]
      : [replace, unsaved];
    const loss = `This translates only your selection, so replacing the file removes everything else in it. You can undo that.`;
    const detail = `${this.isOfSelection ? loss : 'Replacing it is an edit that you can undo.'} Otherwise the translation opens unsaved.`;
    const choice = await window.showWarningMessage(
      `${fileName} already exists.`,
      { modal: true, detail },
      ...choices,
    );
    if (choice?.title !== replace.title) return untitledDocument(this.translation);
    const edit = new WorkspaceEdit();
    edit.replace(existing.uri, new Range(0, 0, existing.lineCount, 0), code);
    await workspace.applyEdit(edit);
    return existing;
  }
}
