import * as vscode from 'vscode';

/** The server runs code as the editor would. */
const passedSettings = ['toolchains', 'compilerFlags', 'languages', 'timeLimitMs', 'memoryLimitMb'];

/** Tells VS Code how to start `assay mcp`, on the editor's own Node. This is a part of activation, so it loads nothing. */
export function registerMcpServer(context: vscode.ExtensionContext): vscode.Disposable[] {
  const changes = new vscode.EventEmitter<void>();
  const affectsServer = (change: vscode.ConfigurationChangeEvent): boolean =>
    [...passedSettings, 'allowUnisolated'].some((name) => change.affectsConfiguration(`assay.${name}`));
  return [
    changes,
    vscode.workspace.onDidGrantWorkspaceTrust(() => changes.fire()),
    vscode.workspace.onDidChangeWorkspaceFolders(() => changes.fire()),
    vscode.workspace.onDidChangeConfiguration((change) => affectsServer(change) && changes.fire()),
    vscode.lm.registerMcpServerDefinitionProvider('assay.mcp', {
      onDidChangeMcpServerDefinitions: changes.event,
      provideMcpServerDefinitions: () => (vscode.workspace.isTrusted ? [definitionFor(context)] : []),
    }),
  ];
}

function definitionFor(context: vscode.ExtensionContext): vscode.McpStdioServerDefinition {
  const settings = vscode.workspace.getConfiguration('assay');
  const values = Object.fromEntries(passedSettings.map((name) => [name, settings.get(name) ?? undefined]));
  const definition = new vscode.McpStdioServerDefinition(
    'Assay',
    process.execPath,
    [
      ...[context.asAbsolutePath('dist/cli.js'), 'mcp', '--settings', JSON.stringify(values)],
      ...(settings.get('allowUnisolated') === true ? ['--allow-unisolated'] : []),
    ],
    { ELECTRON_RUN_AS_NODE: '1' },
    (context.extension.packageJSON as { version: string }).version,
  );
  definition.cwd = vscode.workspace.workspaceFolders?.[0]?.uri;
  return definition;
}
