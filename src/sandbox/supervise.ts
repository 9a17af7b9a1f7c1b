import { spawn, type ChildProcess } from 'node:child_process';
import { availableParallelism, constants } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { Writable, type Readable } from 'node:stream';
import type { Backend, ResolvedCommand } from './backends/backend';
import { killTree } from './process-tree';
import { makeScratch, removeScratch } from './scratch';
import type { Activity, Command, Confined, Exit } from './types';
import { Watch } from './watch';

/** Runtimes start a thread or so for each core. */
export const defaultLimits = { processes: 128 + availableParallelism(), scratchMb: 64 };
/** How long the streams may stay open after the process, should something unconfined have inherited them. */
const drainMs = 2000;
/** What a shell reports for a command that it cannot start. */
const notStarted: Exit = { code: 127, signal: null };
/** By how much a process's own report of its CPU time may lag. */
const reportStepMs = 100;
/** Compilers look for Visual Studio and the Windows SDK under these. */
const windowsFolders = ['ProgramData', 'ProgramFiles', 'ProgramFiles(x86)'];
const isWindows = process.platform === 'win32';

/** Starts a command in a backend, holds it to its limits, and clears up after it. */
export function supervise(backend: Backend, command: Command): Confined {
  const folder = backend.hasPrivateTmp ? undefined : makeScratch();
  const { processes = defaultLimits.processes, scratchMb = defaultLimits.scratchMb } = command.limits;
  const limits = { ...command.limits, processes, scratchMb };
  const job: ResolvedCommand = { ...command, limits, scratch: folder ?? '/tmp' };
  const child = launch(backend, job);
  const [stdin, stdout, stderr, channel] = child.stdio as unknown as [Writable, Readable, Readable, Readable];

  const kill = (): void => {
    if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
    if (backend.endsTree) child.kill('SIGTERM');
    else killTree(child);
  };
  const folders = [folder, job.output].filter((entry) => entry !== undefined);
  const watch = child.pid
    ? new Watch({
        pid: child.pid,
        limits,
        helpers: backend.helpers,
        folders,
        disk: job.writable?.[0],
        onExcess: kill,
      })
    : undefined;

  const exited = ended(child).then(async (exit) => {
    const findings = await watch?.finish();
    if (folder) await removeScratch(folder);
    return { ...(backend.foldsSignals ? unfoldSignal(exit) : exit), ...findings };
  });
  const input = announcing(stdin, () => watch?.wake());
  const activity = job.reportsCpuTime
    ? reportedActivity(child.stdio[4] as Readable)
    : async (): Promise<Activity> => (await watch?.activity()) ?? {};
  return { isolation: backend.isolation, stdin: input, stdout, stderr, channel, exited, activity, kill };
}

function reportedActivity(reports: Readable): Confined['activity'] {
  let cpuMs: number | undefined;
  createInterface({ input: reports })
    .on('line', (line) => (cpuMs = Number(line) || cpuMs))
    .on('error', () => {});
  return () => Promise.resolve({ cpuMs, cpuStepMs: reportStepMs });
}

function launch(backend: Backend, job: ResolvedCommand): ChildProcess {
  const [program = '', ...args] = backend.wrap(job);
  const child = spawn(program, args, {
    cwd: job.cwd ?? job.output ?? job.scratch,
    env: environment(job),
    stdio: Array<'pipe'>(backend.needsLifeline || job.reportsCpuTime ? 5 : 4).fill('pipe'),
    // A session of its own has no terminal to type into. On Windows, only an attached child ends with us.
    detached: !isWindows,
    windowsHide: true,
    // This shell does not read the escapes that Node would put before quotes.
    windowsVerbatimArguments: /\bcmd\.exe$/i.test(program),
  });
  // A program may end without reading its input; its exit tells the story.
  for (const stream of child.stdio) stream?.on('error', () => {});
  return child;
}

function environment({ argv, env, scratch }: ResolvedCommand): NodeJS.ProcessEnv {
  const system = isWindows
    ? {
        ...Object.fromEntries(windowsFolders.map((name) => [name, process.env[name]])),
        PATH: path.dirname(argv[0] ?? ''),
        TEMP: scratch,
        TMP: scratch,
        USERPROFILE: scratch,
      }
    : { PATH: '/usr/bin:/bin:/usr/local/bin' };
  return { ...system, HOME: scratch, TMPDIR: scratch, ...env };
}

/** Settles when the process has ended, what it left running is killed, and its streams are closed. */
function ended(child: ChildProcess): Promise<Exit> {
  return new Promise((resolve) => {
    let drain: NodeJS.Timeout | undefined;
    const closeStreams = (): void => child.stdio.forEach((stream) => stream?.destroy());
    child.on('error', () => {});
    child.once('exit', () => {
      if (!isWindows) killTree(child);
      drain = setTimeout(() => setImmediate(closeStreams), drainMs);
    });
    child.once('close', (code, signal) => {
      clearTimeout(drain);
      resolve(child.pid ? { code, signal } : notStarted);
    });
  });
}

function unfoldSignal(exit: Exit): Exit {
  const signal = Object.entries(constants.signals).find(([, number]) => number + 128 === exit.code);
  return signal ? { code: null, signal: signal[0] } : exit;
}

/** A stream that says when it is written to, and drops what the process is no longer there to read. */
function announcing(target: Writable, onWrite: () => void): Writable {
  return new Writable({
    write(chunk: Buffer, _encoding, done) {
      onWrite();
      target.write(chunk, () => done());
    },
    destroy(error, done) {
      target.end();
      done(error);
    },
  });
}
