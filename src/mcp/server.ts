import { inspect } from 'node:util';
import type * as Sdk from '@modelcontextprotocol/server';
import type { CallToolResult, McpServer, ServerContext } from '@modelcontextprotocol/server';
import { version } from '../../package.json';
import { messageOf, UserError } from '../errors';
import { callTool, type AgentHost } from '../jobs/agent/call';
import { agentTools } from '../jobs/agent/tools';
import { foldersOf } from './folders';

export interface ServerOptions extends Pick<AgentHost, 'workbench' | 'leetCode' | 'exclude'> {
  /** Those that the user gave. There may be none. */
  folders: string[];
  /** For faults of ours. Standard output belongs to the protocol. */
  log(text: string): void;
}

const instructions =
  'Assay checks code by running it in a sandbox. Only the verdict `passed` is a pass. `unchecked` means that the code could not be judged, for the reason given, and is no sign that it is wrong.';

/** A client gives up on a call that is silent for long, and a project's tests may take minutes. */
const heartbeatMs = 5000;

/** The call names a file, and the client has yet to be asked for its folders, which MCP calls roots. */
class RootsWanted extends Error {}

/** Answers one client on standard input and output, until `close`. The SDK loads here, so no other command waits for it. */
export async function serve(options: ServerOptions): Promise<{ close(): Promise<void> }> {
  const sdk = await import('@modelcontextprotocol/server');
  const { serveStdio } = await import('@modelcontextprotocol/server/stdio');
  return serveStdio(() => serverFor(sdk, options), { onerror: (error) => options.log(messageOf(error)) });
}

function serverFor(sdk: typeof Sdk, options: ServerOptions): McpServer {
  const server = new sdk.McpServer({ name: 'assay', title: 'Assay', version }, { instructions });

  function rootsOf({ mcpReq }: ServerContext): string[] {
    const answer = sdk.inputResponse(mcpReq.inputResponses, 'roots');
    if (answer.kind === 'roots') return answer.roots.map(({ uri }) => uri);
    // Since the protocol of 2026, a client states what it can do with each request.
    const envelope: Record<string, Sdk.ClientCapabilities | undefined> = { ...mcpReq.envelope };
    const capabilities = envelope[sdk.CLIENT_CAPABILITIES_META_KEY] ?? server.server.getClientCapabilities();
    if (capabilities?.roots) throw new RootsWanted();
    return [];
  }

  async function answer(
    name: string,
    input: unknown,
    context: ServerContext,
  ): Promise<CallToolResult | Sdk.InputRequiredResult> {
    const { signal } = context.mcpReq;
    const progress = progressFor(context);
    const folders = (): string[] => foldersOf(rootsOf(context), options.folders);
    try {
      const text = await callTool({ ...options, folders, signal, onProgress: progress.report }, name, input);
      return {
        content: [{ type: 'text', text }],
        structuredContent: JSON.parse(text) as Record<string, unknown>,
      };
    } catch (error) {
      if (error instanceof RootsWanted)
        return sdk.inputRequired({ inputRequests: { roots: sdk.inputRequired.listRoots() } });
      if (error instanceof UserError) return failure(error.message);
      if (!signal.aborted) options.log(inspect(error));
      return failure(
        "Assay met a fault of its own, which says nothing about the code. The server's log has it.",
      );
    } finally {
      progress.stop();
    }
  }

  const annotations = { readOnlyHint: true, openWorldHint: false };
  for (const [name, { title, description, input: inputSchema }] of Object.entries(agentTools))
    server.registerTool(name, { title, description, inputSchema, annotations }, (input, context) =>
      answer(name, input, context),
    );
  return server;
}

function progressFor({ mcpReq }: ServerContext): { report: (activity: string) => void; stop: () => void } {
  const progressToken = mcpReq._meta?.progressToken;
  let [progress, message] = [0, 'Reading the files'];
  function report(activity = message): void {
    message = activity;
    if (progressToken === undefined || mcpReq.signal.aborted) return;
    const params = { progressToken, progress: ++progress, message };
    mcpReq.notify({ method: 'notifications/progress', params }).catch(() => undefined);
  }
  const heartbeat = setInterval(report, heartbeatMs);
  return { report, stop: () => clearInterval(heartbeat) };
}

function failure(text: string): CallToolResult {
  return { content: [{ type: 'text', text }], isError: true };
}
