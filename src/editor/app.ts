import path from 'node:path';
import { CancellationError, window, workspace, type ExtensionContext } from 'vscode';
import { messageOf, UserError } from '../errors';
import { openWorkbench, type Workbench } from '../jobs/host';
import { setUserLanguages } from '../languages/registry';
import { mended, type FaultySetting } from './actions';
import { provideTexts } from './documents';
import type { Draft } from './drafts/draft';
import { Drafts } from './drafts/drafts';
import { DraftStorage } from './drafts/storage';
import { HistoryView } from './history';
import { Jobs } from './jobs/jobs';
import { Accounts } from './leetcode/accounts';
import { Models } from './model/models';
import { ProblemList } from './problems/list';
import { StatementView } from './problems/statement-view';
import { describeError, remediesFor } from './remedies';
import { setting } from './settings';
import { Diagnostics } from './solution/diagnostics';
import { Ledger } from './solution/ledger';
import { Sidebar } from './view/sidebar';
import { problemPlaces } from './workspace';

/** What the commands share in one window. It is made on first use, not at activation. */
export class App {
  readonly log = window.createOutputChannel('Assay', { log: true });
  readonly jobs = new Jobs(this.log);
  readonly history = new HistoryView();
  readonly diagnostics = new Diagnostics();
  readonly drafts: Drafts;
  readonly ledger: Ledger;
  readonly problems: ProblemList;
  readonly statement: StatementView;
  readonly models: Models;
  readonly accounts: Accounts;
  readonly view: Sidebar;
  private bench?: { options: string; workbench: Workbench };

  constructor(readonly context: ExtensionContext) {
    const logError = (error: unknown): void => this.log.error(messageOf(error));
    this.drafts = new Drafts(new DraftStorage(this.storageFolder, logError), problemPlaces);
    this.ledger = new Ledger(path.join(this.storageFolder, 'verdicts.json'), logError);
    this.problems = new ProblemList(this.drafts, this.history, context.workspaceState);
    this.models = new Models(context);
    this.models.onDidChange((change) => this.mend('model', change));
    this.accounts = new Accounts(
      context,
      (message) => this.reportToJob(message),
      (news) => this.mend('account', news),
    );
    this.view = new Sidebar(context.extensionUri);
    this.statement = new StatementView(context, this.drafts, this.accounts);
    const readLanguages = (): Promise<void> =>
      this.guarded(() => setUserLanguages(setting('languages'), 'The setting assay.languages'));
    context.subscriptions.push(
      this.log,
      this.jobs,
      this.history,
      this.problems,
      this.statement,
      this.diagnostics,
      this.models,
      ...provideTexts(),
      workspace.onDidRenameFiles(({ files }) =>
        files.map((it) => this.ledger.move(it.oldUri.fsPath, it.newUri.fsPath)),
      ),
      workspace.onDidChangeConfiguration(
        (change) => change.affectsConfiguration('assay.languages') && readLanguages(),
      ),
    );
    void readLanguages();
  }

  /** The problem that the form shows now. Take it once, before waiting for anything, since the form may move on. */
  get draft(): Draft {
    return this.drafts.current;
  }

  /** Where this workspace's drafts and last result are kept. */
  get storageFolder(): string {
    return (this.context.storageUri ?? this.context.globalStorageUri).fsPath;
  }

  /** The only way to running code, so the one place that asks whether the workspace is trusted. */
  get workbench(): Workbench {
    if (!workspace.isTrusted)
      throw new UserError('Assay runs no code in Restricted Mode. Trust this workspace first.');
    const options = {
      toolchains: setting('toolchains'),
      compilerFlags: setting('compilerFlags'),
      allowUnisolated: setting('allowUnisolated'),
      timeMs: setting('timeLimitMs'),
      memoryMb: setting('memoryLimitMb'),
    };
    if (this.bench?.options !== JSON.stringify(options)) {
      void this.bench?.workbench.close();
      const onSetup = (activity: string): void => this.reportToJob(activity);
      this.bench = { options: JSON.stringify(options), workbench: openWorkbench({ ...options, onSetup }) };
    }
    return this.bench.workbench;
  }

  /** Does work that has no job to show its fault, and shows any as a notification with its remedies. */
  async guarded(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (error instanceof CancellationError) return;
      this.log.error('Failed:', error instanceof UserError ? error.message : error);
      const remedies = remediesFor(error).map((action) => ({ title: action.label, action }));
      void window
        .showErrorMessage(inert(describeError(error)), ...remedies)
        .then((chosen) => chosen?.action.run(''));
    }
  }

  async close(): Promise<void> {
    this.jobs.current?.cancel();
    await Promise.all([this.drafts.flush(), this.bench?.workbench.close()]);
  }

  private mend(what: FaultySetting, news: string): void {
    this.jobs.current?.mend(what, news);
    this.draft.set(this.draft.content, mended(this.draft.notices, what, news));
  }

  private reportToJob(activity: string): void {
    if (this.jobs.current?.activity) this.jobs.current.report(activity);
  }
}

/** A notification turns `[text](command:…)` into a link that runs it, and errors quote sites and files. */
function inert(message: string): string {
  return message.replaceAll('](', ']\u200b(');
}
