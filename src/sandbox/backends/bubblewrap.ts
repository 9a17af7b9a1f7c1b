import { lstatSync, readlinkSync, realpathSync } from 'node:fs';
import path from 'node:path';
import which from 'which';
import { assetPath } from '../../paths';
import { linuxSystemPaths, pathsToExpose } from '../exposure';
import { megabyte, type Backend, type Candidate, type ResolvedCommand } from './backend';

export const bubblewrap: Candidate = {
  name: 'bubblewrap',
  platform: 'linux',
  remedy: 'Install the bubblewrap package. Containers and Ubuntu 24.04 also have to allow user namespaces.',
  variants() {
    const programs = { bwrap: locate('bwrap'), prlimit: realpathSync(locate('prlimit')) };
    return [backend(programs, 'current'), backend(programs, 'before 0.8')];
  },
};

/** Releases before 0.8 can neither cap a tmpfs nor forbid further user namespaces. */
function backend(programs: { bwrap: string; prlimit: string }, release: 'current' | 'before 0.8'): Backend {
  const current = release === 'current';
  const system = linuxSystemPaths();
  const systemMounts = system.flatMap(mirror);
  const inMemory = (folder: string, { limits }: ResolvedCommand): string[] => [
    ...(current ? ['--size', String(limits.scratchMb * megabyte)] : []),
    ...['--tmpfs', folder],
  ];
  return {
    isolation: { name: 'bubblewrap', gaps: [] },
    hasPrivateTmp: current,
    helpers: 2,
    foldsSignals: true,
    // There is no --new-session: the process starts in a session of its own, whose group we kill.
    wrap: (job) => [
      programs.bwrap,
      ...['--unshare-all', '--unshare-user', '--die-with-parent', '--cap-drop', 'ALL'],
      ...systemMounts,
      // The sandbox has a loopback of its own, and this gives it its usual name.
      ...['--ro-bind', assetPath('sandbox', 'backends', 'hosts'), '/etc/hosts'],
      ...['--proc', '/proc', '--dev', '/dev'],
      ...(current ? ['--disable-userns', ...inMemory(job.scratch, job)] : bind('--bind', job.scratch)),
      ...(job.sharesMemory ? inMemory('/dev/shm', job) : []),
      ...pathsToExpose([...job.readable, programs.prlimit], system).flatMap((entry) =>
        bind('--ro-bind', entry),
      ),
      ...[job.output ?? [], job.writable ?? []].flat().flatMap((folder) => bind('--bind', folder)),
      ...['--remount-ro', '/dev', '--remount-ro', '/', '--chdir', job.cwd ?? job.output ?? job.scratch],
      ...['--', programs.prlimit, ...resourceLimits(job), '--', ...job.argv],
    ],
  };
}

/** Set inside the user namespace, where the limit on processes counts only the sandbox's own. */
function resourceLimits({ limits }: ResolvedCommand): string[] {
  return [
    '--core=0',
    `--nproc=${limits.processes + 1}`,
    `--fsize=${limits.scratchMb * megabyte}`,
    ...(limits.dataMb ? [`--data=${limits.dataMb * megabyte}`] : []),
    ...(limits.stackMb ? [`--stack=${limits.stackMb * megabyte}`] : []),
  ];
}

/** Keeps a link such as /bin a link, so that programs find their libraries relative to their real place. */
function mirror(entry: string): string[] {
  const isRootLink = path.dirname(entry) === '/' && lstatSync(entry).isSymbolicLink();
  return isRootLink && realpathSync(entry).startsWith('/usr/')
    ? ['--symlink', readlinkSync(entry), entry]
    : bind('--ro-bind', entry);
}

function bind(option: string, entry: string): string[] {
  return [option, entry, entry];
}

function locate(program: string): string {
  const found = which.sync(program, { nothrow: true });
  if (!found) throw new Error(`${program} is not on the PATH`);
  return found;
}
