import {
  Uri,
  ViewColumn,
  window,
  workspace,
  type Disposable,
  type ExtensionContext,
  type WebviewPanel,
} from 'vscode';
import { importQuestion } from '../../importers/question';
import { isFromLeetCode } from '../../importers/same-source';
import type { Draft } from '../drafts/draft';
import type { Drafts, ProblemKey } from '../drafts/drafts';
import type { Accounts } from '../leetcode/accounts';
import { Throttle } from '../view/throttle';
import { renderStatement } from './statement';

const shownKey = 'statement';

/** The reading view of a problem's statement. There is one, and it runs no script. */
export class StatementView implements Disposable {
  private panel?: WebviewPanel;
  private draft?: Draft;
  private readonly redraw = new Throttle(400, () => this.draw());
  private readonly following: Disposable;

  constructor(
    private readonly context: ExtensionContext,
    private readonly drafts: Drafts,
    private readonly accounts: Accounts,
  ) {
    this.following = drafts.onDidChange((draft) => draft === this.draft && this.redraw.request());
  }

  async show(draft: Draft): Promise<void> {
    this.draft = draft;
    const key: ProblemKey = { draftId: draft.id, problemFile: draft.file };
    void this.context.workspaceState.update(shownKey, key);
    // A webview takes the focus late, so it would take it from a solution that is opened next.
    const where = { viewColumn: ViewColumn.One, preserveFocus: true };
    if (this.panel) this.panel.reveal(undefined, true);
    else
      this.adopt(window.createWebviewPanel('assay.statement', draft.name, where, { enableFindWidget: true }));
    await this.draw();
  }

  /** If it is open, it turns to this problem, so that no statement stands beside another problem's code. */
  async turnTo(draft: Draft): Promise<void> {
    if (this.panel) await this.show(draft);
  }

  /** Fills the tab that the editor brings back after a reload. */
  async restore(panel: WebviewPanel): Promise<void> {
    const { draftId, problemFile } = this.context.workspaceState.get<ProblemKey>(shownKey, {});
    const opened =
      problemFile === undefined ? undefined : await this.drafts.open(problemFile).catch(() => undefined);
    const draft = opened ?? this.drafts.withId(draftId);
    if (!draft || this.panel) return void panel.dispose();
    this.draft = draft;
    this.adopt(panel);
    await this.draw();
  }

  dispose(): void {
    this.following.dispose();
  }

  private adopt(panel: WebviewPanel): void {
    this.panel = panel;
    panel.webview.options = { localResourceRoots: [this.folder] };
    panel.onDidDispose(() => (this.panel = this.draft = undefined));
  }

  private get folder(): Uri {
    return Uri.joinPath(this.context.extensionUri, 'dist', 'webview');
  }

  private async draw(): Promise<void> {
    const { draft } = this;
    if (!draft) return;
    // An image tells its server that the file was opened, which an untrusted folder must not be able to arrange.
    const showsImages = workspace.isTrusted;
    const body = await renderStatement(draft.problem, {
      original: await this.originalOf(draft),
      showsImages,
    });
    if (!this.panel || this.draft !== draft) return;
    const { webview } = this.panel;
    const policy = `default-src 'none'; style-src ${webview.cspSource}${showsImages ? '; img-src https: data:' : ''}`;
    this.panel.title = draft.name;
    webview.html = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta name="referrer" content="no-referrer">
    <title>Statement</title>
    <link rel="stylesheet" href="${webview.asWebviewUri(Uri.joinPath(this.folder, 'statement.css')).toString()}">
  </head>
  <body><main class="markup">${body}</main></body>
</html>`;
  }

  /** The statement as it was pasted or as LeetCode sets it, for as long as the task is still the one read from it. */
  private async originalOf({ problem, content: { original } }: Draft): Promise<string | undefined> {
    if (original?.task === problem.task) return original.text;
    const { site, slug } = problem.source ?? {};
    if (!slug || !isFromLeetCode(problem) || !this.accounts.hasAcceptedTerms) return undefined;
    try {
      const question = await (await this.accounts.client(site)).catalog.question({ slug });
      const statements = [question.content, question.translatedContent].flatMap((content) => content || []);
      return statements.find(
        (content) => importQuestion({ ...question, content }).problem.task === problem.task,
      );
    } catch {
      // The problem's own fields say the same, with less formatting.
      return undefined;
    }
  }
}
