import { workspace, type CancellationToken } from 'vscode';
import { callTool } from '../jobs/agent/call';
import type { App } from './app';
import { hostFor } from './jobs/host';
import { choiceIn } from './project/locating';

/** Answers the chat agent's call of one of package.json's tools, with JSON. */
export async function answerAgent(
  app: App,
  tool: string,
  input: unknown,
  token: CancellationToken,
): Promise<string> {
  const { draft } = app;
  const stop = new AbortController();
  const listener = token.onCancellationRequested(() => stop.abort());
  const host = {
    ...hostFor(app),
    signal: stop.signal,
    folders: () => (workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath),
    exclude: keptFromAgents(app),
    openProblem: draft.isBlank ? undefined : draft.problem,
  };
  try {
    return await callTool(host, tool, input);
  } finally {
    listener.dispose();
  }
}

/** What the form excludes, which holds for the chat's tools and for the MCP server. */
export function keptFromAgents({ draft }: App): string[] | undefined {
  return choiceIn(draft.content).exclude;
}
