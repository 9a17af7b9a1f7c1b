import path from 'node:path';
import {
  TabInputCustom,
  TabInputText,
  TextDocumentSaveReason,
  window,
  workspace,
  type Disposable,
  type TextDocument,
  type Uri,
} from 'vscode';
import { messageOf, UserError } from '../../errors';
import { isSame, mergeProblems } from '../../problem/merge-problems';
import type { Problem } from '../../problem/problem';
import { parseProblem, problemExtension, rewriteProblem } from '../../store/problem-file';
import { applyText } from '../documents';
import type { Draft, ProblemTab } from '../drafts/draft';
import type { Drafts } from '../drafts/drafts';

/** Keeps each draft in step with its file: with the text in its tab while it has one, and else with the disk. */
export class ProblemTabs implements Disposable {
  private readonly links = new Map<TextDocument, Link>();
  private readonly subscriptions: Disposable[];

  constructor(private readonly drafts: Drafts) {
    const watcher = workspace.createFileSystemWatcher(`**/*${problemExtension}`);
    const refresh = ({ fsPath }: Uri): void => {
      const draft = drafts.withFile(fsPath);
      if (draft) void drafts.refresh(draft);
    };
    this.subscriptions = [
      watcher,
      ...[watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete].map((event) => event(refresh)),
      workspace.onDidSaveTextDocument(({ uri }) => refresh(uri)),
      workspace.onDidRenameFiles(({ files }) =>
        files.forEach((it) => drafts.move(it.oldUri.fsPath, it.newUri.fsPath)),
      ),
      workspace.onWillSaveTextDocument((event) => {
        const link = this.links.get(event.document);
        if (!link) return;
        event.waitUntil(link.write());
        if (event.reason === TextDocumentSaveReason.Manual)
          event.waitUntil(drafts.confirmUnsolved(link.draft));
      }),
      workspace.onDidChangeTextDocument(({ document }) =>
        this.links.has(document) ? this.links.get(document)?.read() : isProblem(document) && this.follow(),
      ),
      workspace.onDidOpenTextDocument((document) => isProblem(document) && this.follow()),
      window.tabGroups.onDidChangeTabs(() => this.follow()),
      drafts.onDidChange((draft) => void [...this.links.values()].find((it) => it.draft === draft)?.write()),
    ];
  }

  /** Links the problem files that have a tab, and lets go of those that no longer do. */
  async follow(): Promise<void> {
    for (const [document, { draft }] of this.links) {
      if (!document.isClosed && hasTab(document)) continue;
      this.links.delete(document);
      draft.tab = undefined;
      void this.drafts.refresh(draft);
    }
    // A file that cannot be read has no draft, and whatever needs it says so.
    for (const document of workspace.textDocuments.filter((it) => isProblem(it) && hasTab(it)))
      await this.draftOf(document).catch(() => undefined);
  }

  async draftOf(document: TextDocument): Promise<Draft> {
    const draft = this.links.get(document)?.draft ?? (await this.drafts.open(document.uri.fsPath));
    if (!this.links.has(document)) this.links.set(document, (draft.tab = new Link(document, draft)));
    return draft;
  }

  dispose(): void {
    for (const subscription of this.subscriptions) subscription.dispose();
  }
}

/** Makes every edit in the form an edit of the document, and so gives the form the editor's undo, save and restore. */
class Link implements ProblemTab {
  /** What the document holds, as far as both sides have seen. */
  private held: Problem;
  private version = -1;
  private writing = Promise.resolve();

  constructor(
    private readonly document: TextDocument,
    readonly draft: Draft,
  ) {
    this.held = draft.content.saved?.problem ?? draft.problem;
    queueMicrotask(() => {
      this.read();
      void this.write();
    });
  }

  read(): void {
    const { document, draft, held } = this;
    if (document.version === this.version) return;
    const wasNew = this.version < 0;
    this.version = document.version;
    try {
      this.held = parseProblem(document.getText(), path.basename(document.fileName));
    } catch (error) {
      draft.fault = messageOf(error);
      return draft.update({});
    }
    if (!draft.fault && isSame(held, this.held)) return;
    draft.fault = undefined;
    draft.choose({ problem: mergeProblems(held, draft.problem, this.held).merged });
    // It has been read from the disk again, so nobody typed it over anything.
    if (!document.isDirty && !wasNew) draft.confirm();
  }

  write(): Promise<void> {
    return (this.writing = this.writing.then(async () => {
      const { document, draft, held } = this;
      const { problem } = draft;
      if (draft.tab !== this || draft.fault || isSame(problem, held)) return;
      this.held = problem;
      const isApplied = await applyText(document, rewriteProblem(document.getText(), problem)).catch(
        () => false,
      );
      if (!isApplied && this.held === problem) this.held = held;
    }));
  }

  async save(): Promise<void> {
    await this.write();
    if (this.document.isDirty && !(await this.document.save()))
      throw new UserError(
        `${path.basename(this.document.fileName)} was not saved. Save it in its tab first.`,
      );
  }
}

function isProblem({ uri }: TextDocument): boolean {
  return uri.scheme === 'file' && uri.path.endsWith(problemExtension);
}

function hasTab({ uri }: TextDocument): boolean {
  return window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .some(
      ({ input }) =>
        (input instanceof TabInputText || input instanceof TabInputCustom) &&
        input.uri.toString() === uri.toString(),
    );
}
