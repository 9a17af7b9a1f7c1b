import { execFile } from 'node:child_process';
import { homedir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import which from 'which';
import { UserError } from '../../../errors';
import { TimeLimit } from '../../../sandbox/time-limit';
import type { Command, Confined, Isolation, Sandbox } from '../../../sandbox/types';
import { shortened } from '../../../wording';
import { opensInstaller } from './apple-stubs';
import { ToolchainError, type Host } from './runtime';

export interface Tool {
  /** As a sentence would name it. */
  title: string;
  /** Tried in order: names on the PATH, or paths. */
  candidates: string[];
  remedy: string;
}

const probeMs = 60_000;
/** Of CPU time. */
const compileMs = 120_000;
const setupMs = 900_000;
const mostDiagnosticCharacters = 200_000;

/** Finds the first candidate that answers a probe. The user's own choice is the only one tried. */
export async function findTool<T>(
  { executable }: Host,
  tool: Tool,
  probe: (file: string) => Promise<T | undefined>,
): Promise<T> {
  const chosen = executable?.replace(/^~(?=[\\/])/, homedir());
  for (const name of chosen ? [chosen] : tool.candidates) {
    const file = await which(name, { nothrow: true });
    if (file && (await opensInstaller(file))) continue;
    const found = file && (await probe(path.resolve(file)).catch(() => undefined));
    if (found) return found;
  }
  throw new UserError(
    chosen
      ? `${chosen} does not work as ${tool.title}. Correct that path, or remove it to use the PATH.`
      : `Assay cannot find ${tool.title}. ${tool.remedy}`,
  );
}

/**
 * Asks a tool about itself. This runs outside the sandbox, since a version manager's shim needs the
 * user's files; it is given no code, and starts in the home folder, where no project can redirect it.
 */
export async function ask(file: string, ...args: string[]): Promise<string> {
  const options = { cwd: homedir(), timeout: probeMs, windowsHide: true };
  const { stdout, stderr } = await promisify(execFile)(file, args, options).catch(() =>
    promisify(execFile)(file, args, { ...options, cwd: path.parse(file).root }),
  );
  return (stdout || stderr).trim();
}

export function nativeIsolation({ native }: Sandbox, language: string): Isolation {
  if (native) return native;
  throw new UserError(
    `Nothing here can isolate ${language} programs. \`assay doctor\` says how to get a sandbox, or you can allow unisolated runs.`,
  );
}

export interface CompilerResult {
  ok: boolean;
  /** All that it printed. */
  log: string;
}

/** Runs a compiler to its end. */
export async function runCompiler(
  sandbox: Sandbox,
  command: Omit<Command, 'limits'>,
  signal: AbortSignal,
  limitMs = compileMs,
): Promise<CompilerResult> {
  signal.throwIfAborted();
  const compiler = sandbox.start({ ...command, limits: { memoryMb: 3072, scratchMb: 1024, processes: 512 } });
  let log = '';
  for (const stream of [compiler.stdout, compiler.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      if (log.length < mostDiagnosticCharacters) log += text;
    });
  }
  compiler.channel.resume();
  compiler.stdin.end();
  const exit = await guarded(compiler, compiler.exited, signal, limitMs);
  // From 126 up, a status means that it did not start or was killed. But 255 is PHP's plain failure.
  if (exit.exceeded || exit.code === null || (exit.code >= 126 && exit.code !== 255)) {
    const cause = exit.exceeded ? `went over its ${exit.exceeded} limit` : 'did not finish';
    throw new ToolchainError(`The compiler ${cause}. ${shortened(log, 500)}`.trim());
  }
  return { ok: exit.code === 0, log };
}

/** Runs a step that builds Assay's own support code, whose failure is no fault of a solution. */
export async function runSetup(host: Host, command: Omit<Command, 'limits'>): Promise<string> {
  const { ok, log } = await runCompiler(host.sandbox, command, host.closing, setupMs);
  if (ok) return log;
  const tool = path.basename(command.argv[0] ?? '');
  throw new ToolchainError(
    `${tool} cannot build Assay's harness. It may be damaged, or too old.\n${shortened(log, 1000)}`,
  );
}

/** Awaits a compiler's work, and kills it on an abort or when it takes too long. */
export async function guarded<T>(
  compiler: Confined,
  work: Promise<T>,
  signal: AbortSignal,
  limitMs = compileMs,
): Promise<T> {
  const kill = (): void => compiler.kill();
  const limit = new TimeLimit(compiler, limitMs, kill);
  signal.addEventListener('abort', kill);
  if (signal.aborted) kill();
  try {
    const result = await work;
    signal.throwIfAborted();
    return result;
  } finally {
    limit.end();
    signal.removeEventListener('abort', kill);
  }
}

/** For a harness that cannot reach descriptor 3: it replies on standard output, and sends prints to standard error. */
export function replyingOnStdout(child: Confined): Confined {
  return { ...child, channel: child.stdout, stdout: child.stderr, stderr: child.channel };
}

export const programName = process.platform === 'win32' ? 'program.exe' : 'program';

/** Deep enough for 10^5 levels of recursion with large frames. */
export const nativeStackMb = 256;

/** What a linker needs in order to give a program that stack. Linux takes it from a resource limit instead. */
export function stackFlags(target: string): string[] {
  const bytes = nativeStackMb * 2 ** 20;
  if (target.includes('msvc')) return [`/STACK:${bytes}`];
  if (/windows|mingw/.test(target)) return [`-Wl,--stack,${bytes}`];
  return target.includes('apple') ? [`-Wl,-stack_size,0x${bytes.toString(16)}`] : [];
}

/** Stops waiting on an abort, for work that others share and that therefore goes on. */
export async function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  let onAbort = (): void => {};
  const aborted = new Promise<void>((resolve) => (onAbort = resolve));
  signal.addEventListener('abort', onAbort);
  await Promise.race([work, signal.aborted || aborted]).finally(() =>
    signal.removeEventListener('abort', onAbort),
  );
  signal.throwIfAborted();
  return work;
}

/** A driver has one entry a line. Gives those that a compiler complains of, unless it faults the solution itself. */
export function rejectedEntriesIn(log: string, extension: string): number[] | undefined {
  const faultsSolution = new RegExp(
    `^(\\./)?solution\\.${extension}:\\d+(:\\d+)?: (?!note|warning| )`,
    'm',
  ).test(log);
  const places = [...log.matchAll(new RegExp(`\\bdriver\\.${extension}:(\\d+)`, 'g'))];
  return faultsSolution || places.length === 0
    ? undefined
    : [...new Set(places.map(([, line]) => Number(line) - 1))];
}
