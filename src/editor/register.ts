import * as vscode from 'vscode';
import type { HistoryItem } from './history';
import { McpServerProvider } from './mcp-server';
import type { ProblemItem } from './problems/list';
import type * as Editor from './start';

type Loaded = typeof Editor & Awaited<ReturnType<typeof Editor.startApp>>;

interface Contributions {
  commands: { command: string }[];
  languageModelTools: { name: string }[];
}

/** Tells VS Code what Assay offers. All the code behind it is loaded when something is first used. */
export class Registration {
  private loading?: Promise<Loaded>;
  private readonly historyChanges = new vscode.EventEmitter<void>();
  private readonly problemChanges = new vscode.EventEmitter<void>();
  private readonly mcpServer: McpServerProvider;

  constructor(private readonly context: vscode.ExtensionContext) {
    this.mcpServer = new McpServerProvider(context, () => this.load());
    context.subscriptions.push(
      ...this.commands(),
      ...this.views(),
      ...this.tests(),
      ...this.tools(),
      ...this.mcpServer.register(),
      vscode.languages.registerCodeLensProvider(
        { scheme: 'file' },
        {
          provideCodeLenses: async (document) =>
            isOn('codeLens') ? (await this.load()).solutionLenses(document) : [],
        },
      ),
      vscode.languages.registerCodeActionsProvider(
        { scheme: 'file' },
        { provideCodeActions: async (document, range) => (await this.load()).stubActions(document, range) },
        { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
      ),
      vscode.workspace.onDidSaveTextDocument((document) => {
        if (isOn('runOnSave')) void this.use(({ app, runOnSave }) => runOnSave(app, document));
      }),
    );
    if (isOn('companion.enabled') || isOn('startupProblem')) setImmediate(() => void this.load());
  }

  async close(): Promise<void> {
    await (await this.loading)?.app.close();
  }

  private get contributions(): Contributions {
    return (this.context.extension.packageJSON as { contributes: Contributions }).contributes;
  }

  private commands(): vscode.Disposable[] {
    return this.contributions.commands.map(({ command }) =>
      vscode.commands.registerCommand(command, (argument: never) =>
        this.use(({ app, commandTable }) => commandTable[command.replace('assay.', '')]?.(app, argument)),
      ),
    );
  }

  private views(): vscode.Disposable[] {
    return [
      this.historyChanges,
      this.problemChanges,
      vscode.window.registerCustomEditorProvider('assay.form', {
        resolveCustomTextEditor: (document, panel) =>
          this.use(({ app, tabs, openFormEditor }) => openFormEditor(app, tabs, document, panel)),
      } satisfies vscode.CustomTextEditorProvider),
      vscode.window.registerWebviewPanelSerializer('assay.statement', {
        deserializeWebviewPanel: (panel) => this.use(({ app }) => app.statement.restore(panel)),
      }),
      vscode.window.registerTreeDataProvider<ProblemItem>('assay.problems', {
        onDidChangeTreeData: this.problemChanges.event,
        getChildren: async (parent) => (await this.load()).app.problems.children(parent),
        getTreeItem: (item) => item,
      }),
      vscode.window.registerWebviewViewProvider('assay.problem', {
        resolveWebviewView: (view) => this.use(({ app }) => app.view.attach(view)),
      }),
      vscode.window.registerTreeDataProvider<HistoryItem>('assay.history', {
        onDidChangeTreeData: this.historyChanges.event,
        getChildren: async (parent) => (await this.load()).app.history.children(parent),
        getTreeItem: (item) => item,
      }),
    ];
  }

  private tests(): vscode.Disposable[] {
    const controller = vscode.tests.createTestController('assay', 'Assay');
    let explorer: Editor.TestExplorer | undefined;
    const discover = (): Promise<void> =>
      this.use(({ app, TestExplorer }) => {
        if (!explorer) this.context.subscriptions.push((explorer = new TestExplorer(app, controller)));
        return explorer.discover();
      });
    controller.refreshHandler = controller.resolveHandler = discover;
    controller.createRunProfile('Run', vscode.TestRunProfileKind.Run, async (request, token) => {
      if (!explorer) await discover();
      await this.use(() => explorer?.run(request, token));
    });
    return [controller];
  }

  private tools(): vscode.Disposable[] {
    return this.contributions.languageModelTools.map(({ name }) =>
      vscode.lm.registerTool(name, {
        invoke: async ({ input }, token) => {
          const { app, answerAgent } = await this.load();
          return new vscode.LanguageModelToolResult([
            new vscode.LanguageModelTextPart(await answerAgent(app, name, input, token)),
          ]);
        },
      }),
    );
  }

  private async use(work: (loaded: Loaded) => unknown): Promise<void> {
    const loaded = await this.load();
    await loaded.app.guarded(() => work(loaded));
  }

  private load(): Promise<Loaded> {
    return (this.loading ??= import('./start').then(async (editor) => {
      const started = await editor.startApp(this.context);
      started.app.history.onDidChange(() => this.historyChanges.fire());
      started.app.problems.onDidChange(() => this.problemChanges.fire());
      const followExclusions = (): void => this.mcpServer.exclude(editor.keptFromAgents(started.app));
      started.app.drafts.onDidChange(followExclusions);
      followExclusions();
      return { ...editor, ...started };
    }));
  }
}

function isOn(setting: string): boolean {
  return Boolean(vscode.workspace.getConfiguration('assay').get(setting));
}
