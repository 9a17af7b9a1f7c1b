import { commands, Uri } from 'vscode';
import type { App } from './app';

/** The editor's Markdown preview shows the package's pictures and follows its links, which the extension's page cannot. */
export async function openManual(app: App): Promise<void> {
  await commands.executeCommand(
    'markdown.showPreview',
    Uri.joinPath(app.context.extensionUri, 'docs', 'guide.md'),
  );
}
