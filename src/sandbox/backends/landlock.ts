import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { accessSync, constants, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { assetPath, cachePath } from '../../paths';
import { linuxSystemPaths, pathsToExpose } from '../exposure';
import { megabyte, type Backend, type Candidate, type ResolvedCommand } from './backend';

const devices = ['/dev/null', '/dev/zero', '/dev/random', '/dev/urandom'];
/** Runtimes size themselves by these. Landlock keeps other processes' memory and environment out of /proc. */
const machineFacts = ['/proc', '/sys/devices/system/cpu', '/sys/fs/cgroup', '/sys/kernel/mm'];
const sharedMemory = '/dev/shm';
const signalScopingAbi = 6;
/** Room for what the user's other programs start while the command runs. */
const spareTasks = 1024;

export const landlock: Candidate = {
  name: 'landlock',
  platform: 'linux',
  remedy:
    'It needs Linux 5.13 or later with Landlock on, and a build of Assay made on Linux with a C compiler.',
  variants() {
    const launcher = runnableLauncher();
    const { stdout, stderr, error } = spawnSync(launcher, ['--abi'], { encoding: 'utf8' });
    if (!Number(stdout)) throw new Error(error?.message ?? stderr.trim());
    return [backend(launcher, Number(stdout))];
  },
};

function backend(launcher: string, abi: number): Backend {
  const system = [...linuxSystemPaths(), ...machineFacts.filter((entry) => existsSync(entry))];
  const gaps = ['seeing which files exist and which programs run'];
  if (abi < signalScopingAbi) gaps.push('signals to your other programs');
  return {
    isolation: { name: 'landlock', gaps },
    helpers: 1,
    foldsSignals: true,
    endsTree: true,
    wrap: (job) => [
      launcher,
      ...['--parent', String(process.pid), '--scratch', job.scratch],
      ...(job.output ? ['--output', job.output] : []),
      ...(job.writable ?? []).flatMap((folder) => ['--writable', folder]),
      ...(job.sharesMemory && holdsNothingToOpen(sharedMemory) ? ['--unlisted', sharedMemory] : []),
      ...[...system, ...pathsToExpose(job.readable, system)].flatMap((entry) => ['--read', entry]),
      ...devices.flatMap((device) => ['--device', device]),
      ...resourceLimits(job),
      ...['--', ...job.argv],
    ],
  };
}

/** Landlock cannot give a command a folder of its own, so it gets a shared one only while no other program uses that. */
function holdsNothingToOpen(folder: string): boolean {
  return (
    existsSync(folder) && !readdirSync(folder).some((name) => allows(path.join(folder, name), constants.R_OK))
  );
}

/** The kernel counts all of the user's tasks, so its limit is a backstop; supervision applies the real one. */
function resourceLimits({ limits }: ResolvedCommand): string[] {
  const systemTasks = Number(/\/(\d+)/.exec(readFileSync('/proc/loadavg', 'latin1'))?.[1]);
  return [
    ...(systemTasks ? ['--nproc', String(systemTasks + spareTasks + limits.processes)] : []),
    ...['--fsize', String(limits.scratchMb * megabyte)],
    ...(limits.dataMb ? ['--data', String(limits.dataMb * megabyte)] : []),
    ...(limits.stackMb ? ['--stack', String(limits.stackMb * megabyte)] : []),
  ];
}

/** A .vsix may lose the executable bit and be installed read-only, so then a copy in the cache runs. */
function runnableLauncher(): string {
  const shipped = assetPath('sandbox', 'backends', `launcher-${process.arch}`);
  if (!existsSync(shipped)) throw new Error(`this build has no launcher for ${process.arch}`);
  if (allows(shipped, constants.X_OK)) return shipped;

  const program = readFileSync(shipped);
  const copy = cachePath(
    'sandbox',
    `launcher-${createHash('sha256').update(program).digest('hex').slice(0, 16)}`,
  );
  if (!allows(copy, constants.X_OK)) {
    mkdirSync(path.dirname(copy), { recursive: true });
    writeFileAtomic.sync(copy, program, { mode: 0o755 });
  }
  return copy;
}

function allows(file: string, mode: number): boolean {
  try {
    accessSync(file, mode);
    return true;
  } catch {
    return false;
  }
}
