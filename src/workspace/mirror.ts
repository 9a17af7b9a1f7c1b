import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { readFile, realpath, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Snapshot } from '../problem/snapshot';
import { blamingDisk } from '../sandbox/disk';
import { contains } from '../sandbox/exposure';
import { removeScratch } from '../sandbox/scratch';
import { syncMirror, contentsOf, type Contents, type StampIndex } from './mirror-files';
import { takeSlot, type Slot } from './mirror-store';
import { packageLinksOf } from './packages';
import { requireWhole } from './snapshot';

/** A snapshot laid out in the cache. No file of the user's own is ever shown to the sandbox. */
export interface Mirror {
  /** The project's root there. */
  root: string;
  /** Holds the root, and the projects beside it that it builds with. */
  top: string;
  /** Where build tools keep what they may use again. It lasts from job to job. */
  builds: string;
  /** Where Assay keeps what it sets up for the project. Tests cannot write there. */
  tools: string;
  /** The installed packages that its links lead to. */
  packages: string[];
  release(): Promise<void>;
}

/** Mirrors that are only read, which several builds of one snapshot can share. */
const shared = new Map<Snapshot, { mirror: Promise<Mirror>; users: number }>();

/**
 * Brings the project's mirror up to date, and holds it until it is released.
 *
 * @param purpose Names a use that is to have a mirror of its own.
 */
export async function openMirror(snapshot: Snapshot, purpose = ''): Promise<Mirror> {
  requireWhole(snapshot);
  let slot: Slot | undefined;
  try {
    const real = realpathSync(snapshot.project.root);
    slot = await takeSlot(real, purpose);
    const [top = '', builds = '', tools = ''] = ['tree', 'builds', 'tools'].map((it) =>
      path.join(slot?.folder ?? '', it),
    );
    const { readable, links } = packageLinksOf(snapshot);
    const root = path.join(top, real.slice(path.parse(real).root.length));
    const mirror = { root, top, builds, tools, packages: readable, release: slot.release };
    await update(mirror, slot.folder, contentsOf(snapshot, links));
    return mirror;
  } catch (error) {
    await slot?.release();
    throw blamingDisk('cache', error);
  }
}

/** The same, for a caller whose sandbox does not write to it. */
export async function openSharedMirror(snapshot: Snapshot): Promise<Mirror> {
  const use = shared.get(snapshot) ?? { mirror: openMirror(snapshot), users: 0 };
  shared.set(snapshot, use);
  use.users++;
  const leave = (): boolean => --use.users === 0 && shared.delete(snapshot);
  const mirror = await use.mirror.catch((error: unknown) => {
    leave();
    throw error;
  });
  let isHeld = true;
  return {
    ...mirror,
    async release() {
      if (isHeld && leave()) await mirror.release();
      isHeld = false;
    },
  };
}

/** Reads a file that the sandbox could write. A link there must not have us read what the sandbox cannot. */
export async function readBack(file: string, within: string[]): Promise<Buffer | undefined> {
  const real = await realpath(file).catch(() => undefined);
  return real && within.some((folder) => contains(folder, real)) && (await stat(real)).isFile()
    ? readFile(real)
    : undefined;
}

/** Equal for two snapshots that hold the same files and packages, apart from those that are left out of account. */
export function digestOf(snapshot: Snapshot, without: string[] = []): string {
  const { links, stamp } = packageLinksOf(snapshot);
  const { stamps } = contentsOf(snapshot, links);
  // A commit stays the same while the files on the disk are edited, and so do the results of its tests.
  const { id = '', files = [] } = snapshot.disk.commit ?? {};
  const fixed = files.filter((it) => !snapshot.overlay.has(it));
  for (const file of [...without, ...fixed]) stamps.delete(file);
  return createHash('sha256')
    .update([snapshot.project.root, stamp, id, ...fixed, ...stamps.keys()].join('\0'))
    .update(new Float64Array(stamps.values()))
    .digest('hex')
    .slice(0, 32);
}

async function update(mirror: Mirror, folder: string, contents: Contents): Promise<void> {
  const file = path.join(folder, 'stamps');
  let stampIndex = await readStampIndex(file);
  // A file that has become private may live on in what was built from it.
  const hasLostFile = [...contents.snapshot.disk.withheld].some(
    ([name, why]) => why !== 'a problem with its answers' && stampIndex?.has(name),
  );
  const startAfresh = async (): Promise<StampIndex> => {
    await Promise.all([mirror.top, mirror.builds].map(removeScratch));
    for (const made of [mirror.top, mirror.builds, mirror.tools]) mkdirSync(made, { recursive: true });
    return new Map();
  };
  if (!stampIndex || hasLostFile || !existsSync(mirror.builds)) stampIndex = await startAfresh();
  // Tests may have left it in a state that cannot be read.
  const hasChanged = await syncMirror(mirror, contents, stampIndex).catch(async () => {
    await rm(file, { force: true });
    return syncMirror(mirror, contents, (stampIndex = await startAfresh()));
  });
  if (hasChanged) await writeStampIndex(file, stampIndex);
}

/** The count, then two numbers for each file, then the names. JSON would take several times as long. */
async function writeStampIndex(file: string, stampIndex: StampIndex): Promise<void> {
  const numbers = new Float64Array([stampIndex.size, ...[...stampIndex.values()].flat()]);
  await writeFile(file, [Buffer.from(numbers.buffer), [...stampIndex.keys()].join('\0')]);
}

async function readStampIndex(file: string): Promise<StampIndex | undefined> {
  try {
    const bytes = await readFile(file);
    const count = bytes.readDoubleLE();
    const names = bytes.toString('utf8', 8 + count * 16).split('\0');
    const stampIndex: StampIndex = new Map();
    names.forEach((name, at) =>
      stampIndex.set(name, [bytes.readDoubleLE(8 + at * 16), bytes.readDoubleLE(16 + at * 16)]),
    );
    return stampIndex.size === count ? stampIndex : undefined;
  } catch {
    return undefined;
  }
}
