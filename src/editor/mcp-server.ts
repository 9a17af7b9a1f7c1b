import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';

/** The server runs code as the editor would. */
const passedSettings = ['toolchains', 'compilerFlags', 'languages', 'timeLimitMs', 'memoryLimitMb'];

/** What the form excludes is kept here, since VS Code asks for the server before the form has been loaded. */
const excludedKey = 'excluded';

/** Tells VS Code how to start `assay mcp`, on the editor's own Node. This is a part of activation, so it loads nothing. */
export class McpServerProvider implements vscode.McpServerDefinitionProvider {
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onDidChangeMcpServerDefinitions = this.changes.event;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly loadForm: () => Promise<unknown>,
  ) {}

  register(): vscode.Disposable[] {
    const { changes } = this;
    const affectsServer = (change: vscode.ConfigurationChangeEvent): boolean =>
      [...passedSettings, 'allowUnisolated'].some((name) => change.affectsConfiguration(`assay.${name}`));
    return [
      changes,
      vscode.workspace.onDidGrantWorkspaceTrust(() => changes.fire()),
      vscode.workspace.onDidChangeWorkspaceFolders(() => changes.fire()),
      vscode.workspace.onDidChangeConfiguration((change) => affectsServer(change) && changes.fire()),
      vscode.lm.registerMcpServerDefinitionProvider('assay.mcp', this),
    ];
  }

  provideMcpServerDefinitions(): vscode.McpServerDefinition[] {
    return vscode.workspace.isTrusted ? [definitionFor(this.context)] : [];
  }

  /** The server is about to start, so the form has the last word on what is excluded. */
  async resolveMcpServerDefinition(): Promise<vscode.McpServerDefinition> {
    await this.loadForm();
    return definitionFor(this.context);
  }

  exclude(patterns: string[] = []): void {
    const { workspaceState } = this.context;
    if (isDeepStrictEqual(patterns, workspaceState.get(excludedKey, []))) return;
    void workspaceState.update(excludedKey, patterns);
    this.changes.fire();
  }
}

function definitionFor(context: vscode.ExtensionContext): vscode.McpStdioServerDefinition {
  const settings = vscode.workspace.getConfiguration('assay');
  const values = Object.fromEntries(passedSettings.map((name) => [name, settings.get(name) ?? undefined]));
  const definition = new vscode.McpStdioServerDefinition(
    'Assay',
    process.execPath,
    [
      ...[context.asAbsolutePath('dist/cli.js'), 'mcp', '--settings', JSON.stringify(values)],
      ...context.workspaceState.get<string[]>(excludedKey, []).map((it) => `--exclude=${it}`),
      ...(settings.get('allowUnisolated') === true ? ['--allow-unisolated'] : []),
    ],
    { ELECTRON_RUN_AS_NODE: '1' },
    (context.extension.packageJSON as { version: string }).version,
  );
  definition.cwd = vscode.workspace.workspaceFolders?.[0]?.uri;
  return definition;
}
