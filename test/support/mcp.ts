import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { cleanEnv, cliPath } from './cli';
import { git } from './project';
import { scratchFolder } from './scratch';

export interface AgentOptions {
  cwd: string;
  args?: string[];
  env?: object;
  /** The folders that the client names. Without them, it does not know of roots. */
  roots?: string[];
  /** Speaks the protocol of 2026, in which a server asks for roots through its result. */
  isModern?: boolean;
  /** How Assay is started. By default it is the built command line. */
  command?: string[];
}

/** The official SDK's client, connected to `assay mcp`. */
export async function startAgent({
  cwd,
  args = [],
  env,
  roots,
  isModern,
  command = [process.execPath, cliPath],
}: AgentOptions) {
  const client = new Client(
    { name: 'test', version: '1' },
    {
      capabilities: roots ? { roots: {} } : {},
      ...(isModern && { versionNegotiation: { mode: { pin: '2026-07-28' } } }),
    },
  );
  if (roots)
    client.setRequestHandler('roots/list', () => ({
      roots: roots.map((it) => ({ uri: pathToFileURL(it).href })),
    }));
  const transport = new StdioClientTransport({
    command: command[0],
    args: [...command.slice(1), 'mcp', ...args],
    cwd,
    env: { ...cleanEnv, ASSAY_DATA_DIR: scratchFolder(), ...env } as Record<string, string>,
    stderr: 'ignore',
  });
  await client.connect(transport);
  /** Gives the result, or `error` for a call that was refused. `text` is all that the agent is told. */
  async function call(name: string, input: object, options = {}) {
    const { content, isError } = await client.callTool(
      { name, arguments: { ...input } },
      { timeout: 170_000, ...options },
    );
    const { text } = content[0] as { text: string };
    return { text, ...(isError ? { error: text } : JSON.parse(text)) };
  }
  return { client, call, pid: transport.pid!, close: () => client.close() };
}

export type Agent = Awaited<ReturnType<typeof startAgent>>;

const half = 'def half(n: int) -> int:\n    return n // 2\n';
const task =
  'Write half(n), which halves n and rounds down.\n\nhalf(4) -> 2\nhalf(-8) -> -4\n\nConstraints:\n-1000 <= n <= 1000';

/** A project in which each tool has a bug to find, and the call that finds it. A new tool needs a row here. */
export const buggyProject = {
  'half.py': half,
  'half.js': 'export function half(n) {\n  return Math.trunc(n / 2);\n}\n',
};
/** Commits the project in this folder with `half.js` still right, which leaves its bug as an uncommitted change. */
export function withBuggyChange(root: string) {
  const write = (text) => writeFileSync(path.join(root, 'half.js'), text);
  write(buggyProject['half.js'].replace('trunc', 'floor'));
  git(root, 'init');
  git(root, 'add', '.');
  git(root, 'commit', '--message', 'Start');
  write(buggyProject['half.js']);
  return root;
}

export const callsThatFindBugs = {
  assay_check: { same: true },
  assay_judge: { file: 'half.js', problem: task, cases: [{ input: 'n = -1', expected: '-1' }] },
  assay_stress: { file: 'half.js', problem: task, reference: { file: 'half.py' } },
  assay_verify: { original: { file: 'half.py' }, translation: { file: 'half.js' } },
};
