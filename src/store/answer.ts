import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Change } from '../problem/change';
import type {} from '../problem/program';
import { saveAsNewFile } from './new-file';

/**
 * Saves files that name each other, and so cannot be renamed: in the folder or, where one of the names holds
 * something else there, in a new folder inside it. Gives the files in order.
 */
export async function saveTogether(parent: string, files: Change): Promise<string[]> {
  for (let count = 1; ; count++) {
    const folder = count === 1 ? parent : path.join(parent, `answer${count}`);
    const placed = files.map(({ path: name, after: code = '' }) => ({ file: path.join(folder, name), code }));
    const taken = await Promise.all(placed.map(({ file, code }) => holdsOther(file, code)));
    if (!taken.includes(true)) return Promise.all(placed.map(({ file, code }) => saveAsNewFile(file, code)));
  }
}

async function holdsOther(file: string, code: string): Promise<boolean> {
  return existsSync(file) && (await readFile(file, 'utf8').catch(() => undefined)) !== code;
}
