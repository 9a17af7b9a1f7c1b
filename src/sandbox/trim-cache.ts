import { readdir, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { bytesWritten } from './scratch';

/** Something younger may be another window's work in progress. */
const settledMs = 10 * 60_000;

/** Removes the least recently used entries of a cache's folder until it fits. If that fails, the next call tries again. */
export async function trimCache(root: string, limitBytes: number): Promise<void> {
  try {
    const entries = await Promise.all(
      (await readdir(root)).map(async (name) => {
        const entry = path.join(root, name);
        return { entry, usedAt: (await stat(entry)).mtimeMs, bytes: await bytesWritten(entry, 0) };
      }),
    );
    let total = 0;
    for (const { entry, usedAt, bytes } of entries.sort((a, b) => b.usedAt - a.usedAt)) {
      total += bytes;
      const unwanted = total > limitBytes || path.basename(entry).startsWith('partial-');
      if (unwanted && Date.now() - usedAt > settledMs) await rm(entry, { recursive: true, force: true });
    }
  } catch {
    // Another window may be trimming it too.
  }
}
