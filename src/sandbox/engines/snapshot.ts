import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import writeFileAtomic from 'write-file-atomic';
import { assetPath, cachePath } from '../../paths';
import { trimCache } from '../trim-cache';
import type { Confined } from '../types';

const deadlineMs = 120_000;
/** Room for a few, since the editor and the terminal may have different releases of Node. */
const mostBytes = 128 * 2 ** 20;
/** A snapshot holds the results of these, and loads only in the Node that made it. */
const ingredients = ['python.child.cjs', 'boot.py', path.join('pyodide', 'pyodide.js')];

const underway = new Map<string, Promise<void>>();

/** The file of a started Python, which resumes several times sooner than it starts. Made on first use. */
export async function pythonSnapshot(startMaker: () => Confined): Promise<string | undefined> {
  const hash = createHash('sha256').update(JSON.stringify([process.versions, process.arch]));
  for (const name of ingredients) hash.update(readFileSync(assetPath('sandbox', 'engines', name)));
  const file = cachePath('python-snapshots', hash.digest('hex').slice(0, 16));

  if (!existsSync(file)) {
    // Python starts without one too, as when the cache cannot be written.
    if (!underway.has(file))
      underway.set(
        file,
        make(file, startMaker).catch(() => undefined),
      );
    await underway.get(file);
  }
  return existsSync(file) ? file : undefined;
}

async function make(file: string, startMaker: () => Confined): Promise<void> {
  await mkdir(path.dirname(file), { recursive: true });
  const maker = startMaker();
  const timer = setTimeout(() => maker.kill(), deadlineMs);
  maker.stdout.resume();
  maker.stderr.resume();
  const [snapshot, { code }] = await Promise.all([buffer(maker.channel), maker.exited]);
  clearTimeout(timer);
  if (code !== 0) return;
  await writeFileAtomic(file, snapshot);
  await trimCache(path.dirname(file), mostBytes);
}
