import { statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { hasCode, messageOf, UserError } from '../errors';
import { cachePath } from '../paths';

/** A folder that Assay needs is full or cannot be written. No sandbox, toolchain or program is to blame. */
export class DiskError extends UserError {}

export type Place = 'temporary' | 'cache';

const places = {
  temporary: {
    title: 'The temporary folder',
    folder: tmpdir,
    variable: process.platform === 'win32' ? 'TEMP' : 'TMPDIR',
  },
  cache: { title: "Assay's cache", folder: cachePath, variable: 'ASSAY_CACHE_DIR' },
};
const leastFreeMb = 1;
/** A compiler that runs out of room deletes what it wrote, and the largest file that one writes is smaller than this. */
const largestFileMb = 256;
const noRoom = /ENOSPC|EDQUOT|no space left|not enough space|quota exceeded/i;

/** What to throw for an error that came of writing in a place: the disk's fault if it is one, or else the error. */
export function blamingDisk(place: Place, error: unknown): unknown {
  if (error instanceof DiskError) return error;
  const isFull =
    hasCode(error, 'ENOSPC', 'EDQUOT') ||
    freeMb(place) < (noRoom.test(messageOf(error)) ? largestFileMb : leastFreeMb);
  if (isFull) return fullError(place);
  if (!hasCode(error, 'EROFS', 'EACCES', 'EPERM', 'ENOENT', 'ENOTDIR', 'EEXIST')) return error;
  const { title, folder, variable } = places[place];
  return new DiskError(
    `${title}, ${folder()}, cannot be written (${messageOf(error)}). Make it writable, or set ${variable} to another folder.`,
  );
}

/** Programs that cannot write fail in ways that do not say so. */
export function requireRoom(place: Place): void {
  if (freeMb(place) < leastFreeMb) throw fullError(place);
}

function fullError(place: Place): DiskError {
  const { title, folder, variable } = places[place];
  return new DiskError(
    `${title}, ${folder()}, is full. Free some space, or set ${variable} to another folder.`,
  );
}

function freeMb(place: Place): number {
  return freeMbAt(places[place].folder());
}

/** Some file systems have no size to tell. */
export function freeMbAt(folder: string): number {
  try {
    const { blocks, bavail, bsize } = statfsSync(folder);
    return blocks > 0 ? (bavail * bsize) / 2 ** 20 : Infinity;
  } catch {
    return Infinity;
  }
}
