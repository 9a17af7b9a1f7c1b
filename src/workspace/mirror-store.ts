import { createHash } from 'node:crypto';
import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync } from 'node:fs';
import { readdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { lock } from 'proper-lockfile';
import * as z from 'zod';
import { hasCode } from '../errors';
import { cachePath } from '../paths';
import { bytesWritten, removeScratch } from '../sandbox/scratch';
import { statsOf } from './paths';

/** A mirror's folder, which nobody else uses until it is released. */
export interface Slot {
  folder: string;
  release: () => Promise<void>;
}

const mostMirrorsMb = 16_384;
/** The holder of a lock may be held up for this long, as when it copies a large file. */
const staleLockMs = 60_000;
const measuredEveryMs = 10 * 60_000;
const usageName = 'usage.json';
const usageSchema = z.object({ root: z.string(), bytes: z.number() });

/** The project's mirror or, while another job or another version of the code has that, a second one. */
export async function takeSlot(root: string, purpose: string): Promise<Slot> {
  const digest = createHash('sha256')
    .update(root + purpose)
    .digest('hex')
    .slice(0, 12);
  for (let count = 0; ; count++) {
    const folder = path.join(mirrorsFolder(), `${digest}-${count}`);
    const unlock = await tryLock(folder);
    if (!unlock) continue;
    mkdirSync(folder, { recursive: true });
    return { folder, release: () => noteUsage(folder, root).finally(unlock) };
  }
}

/**
 * Where the mirrors are. Web servers and globs pass over whatever lies in a hidden folder, and the usual cache on
 * Linux is one, so tests that pass in the project would fail there.
 */
function mirrorsFolder(): string {
  const isHidden = !process.env.ASSAY_CACHE_DIR && cachePath().includes(`${path.sep}.`);
  const folder = (isHidden && ownFolderIn('/var/tmp')) || cachePath('mirrors');
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return realpathSync.native(folder);
}

/** Removes the mirrors of projects that are gone, and then the least recently used until the rest fit. */
export async function trimMirrors(limitBytes = mostMirrorsMb * 2 ** 20): Promise<void> {
  const parent = mirrorsFolder();
  const mirrors = (await readdir(parent))
    .filter((name) => !name.endsWith('.lock'))
    .map((name) => path.join(parent, name))
    .map((folder) => ({ folder, usedAt: statsOf(folder)?.mtimeMs ?? 0, ...usageOf(folder) }));
  let total = 0;
  for (const { folder, root, bytes = 0 } of mirrors.sort((a, b) => b.usedAt - a.usedAt)) {
    const isWanted = root !== undefined && existsSync(root) && (total += bytes) <= limitBytes;
    const unlock = isWanted ? undefined : await tryLock(folder);
    if (unlock) await removeScratch(folder).finally(unlock);
  }
}

/** Adding up a mirror takes a while, so it is done only now and then. */
async function noteUsage(folder: string, root: string): Promise<void> {
  const file = path.join(folder, usageName);
  if (Date.now() - (statsOf(file)?.mtimeMs ?? 0) < measuredEveryMs) return;
  try {
    // A new entry marks the folder as used.
    await rm(file, { force: true });
    await writeFile(file, JSON.stringify({ root, bytes: await bytesWritten(folder, 0) }));
    await trimMirrors();
  } catch {
    // The verdict stands, and the next job tries again.
  }
}

function usageOf(folder: string): Partial<z.infer<typeof usageSchema>> {
  try {
    return usageSchema.parse(JSON.parse(readFileSync(path.join(folder, usageName), 'utf8')));
  } catch {
    return {};
  }
}

async function tryLock(folder: string): Promise<(() => Promise<void>) | undefined> {
  try {
    const unlock = await lock(folder, {
      realpath: false,
      stale: staleLockMs,
      onCompromised: () => undefined,
    });
    return () => unlock().catch(() => undefined);
  } catch (error) {
    if (hasCode(error, 'ELOCKED')) return undefined;
    throw error;
  }
}

/** Anyone can make a folder there, so it counts only if it is this user's and closed to others. */
function ownFolderIn(shared: string): string | undefined {
  const user = process.getuid?.();
  const folder = path.join(shared, `assay-mirrors-${user}`);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const stats = lstatSync(folder);
    return stats.isDirectory() && stats.uid === user && (stats.mode & 0o077) === 0 ? folder : undefined;
  } catch {
    return undefined;
  }
}
