import { readFileSync, realpathSync } from 'node:fs';
import { assetPath } from '../../paths';
import { pathsToExpose } from '../exposure';
import type { Backend, Candidate, ResolvedCommand } from './backend';
import { tethered } from './bare';

/** A Mac has no /dev/shm, and makes the locks of a pool of processes by a system call. */
const semaphores = '(allow ipc-posix-sem)';

export const seatbelt: Candidate = {
  name: 'sandbox-exec',
  platform: 'darwin',
  remedy: 'It does not work inside another sandbox: start the editor or the terminal directly.',
  variants: () => [backend(readFileSync(assetPath('sandbox', 'backends', 'seatbelt.sb'), 'utf8'))],
};

function backend(baseProfile: string): Backend {
  return {
    isolation: {
      name: 'sandbox-exec',
      gaps: ['seeing which files exist', 'processes that detach themselves'],
    },
    helpers: 1,
    needsLifeline: true,
    wrap: (job) => tethered(job, ['/usr/bin/sandbox-exec', ...profileOptions(baseProfile, job), ...job.argv]),
  };
}

/** Paths go in as parameters, so that no name can change the profile. Seatbelt matches real paths only. */
function profileOptions(
  baseProfile: string,
  { readable, scratch, output, writable = [], sharesMemory }: ResolvedCommand,
): string[] {
  const grants = [
    ...pathsToExpose(readable).map((entry) => ({ entry, rights: 'file-read*' })),
    ...[scratch, output, ...writable].flatMap((entry) =>
      entry ? { entry, rights: 'file-read* file-write*' } : [],
    ),
  ];
  const rules = grants.map(
    ({ rights }, index) => `(allow ${rights} file-map-executable (subpath (param "PATH_${index}")))`,
  );
  return [
    ...['-p', [baseProfile, ...rules, ...(sharesMemory ? [semaphores] : [])].join('\n')],
    ...grants.flatMap(({ entry }, index) => ['-D', `PATH_${index}=${realpathSync.native(entry)}`]),
  ];
}
