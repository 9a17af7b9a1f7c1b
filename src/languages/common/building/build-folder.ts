import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { blamingDisk } from '../../../sandbox/disk';
import { makeScratch, removeScratch } from '../../../sandbox/scratch';
import type { Build } from './runtime';

/** Builds in a new folder that holds these files, and that goes when the build does or fails. */
export async function buildInFolder(
  files: Record<string, string>,
  build: (folder: string) => Promise<Build>,
): Promise<Build> {
  const folder = makeScratch();
  const dispose = (): Promise<void> => removeScratch(folder);
  try {
    await Promise.all(Object.entries(files).map(([name, text]) => writeFile(path.join(folder, name), text)));
    return { ...(await build(folder)), dispose };
  } catch (error) {
    const fault = blamingDisk('temporary', error);
    await dispose();
    throw fault;
  }
}
