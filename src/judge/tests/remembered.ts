import { createHash } from 'node:crypto';
import { mkdir, readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { version } from '../../../package.json';
import { cachePath } from '../../paths';
import { trimCache } from '../../sandbox/trim-cache';

/** A snapshot's digest does not show an upgrade of the machine's own tools, so nothing is trusted for long. */
const lifeMs = 3_600_000;
const mostBytes = 16 * 2 ** 20;

/** What tests have lately shown about one state of a project. A record that cannot be read or written is only a miss. */
export class Remembered<T> {
  private readonly file: string;

  constructor(...key: unknown[]) {
    this.file = cachePath(
      'test-results',
      createHash('sha256')
        .update(JSON.stringify([version, key]))
        .digest('hex')
        .slice(0, 32),
    );
  }

  async get(): Promise<T | undefined> {
    try {
      return (await isStale(this.file)) ? undefined : (JSON.parse(await readFile(this.file, 'utf8')) as T);
    } catch {
      return undefined;
    }
  }

  async set(value: T): Promise<void> {
    const folder = path.dirname(this.file);
    try {
      await mkdir(folder, { recursive: true, mode: 0o700 });
      await writeFileAtomic(this.file, JSON.stringify(value), { fsync: false });
      await trimCache(folder, mostBytes);
    } catch {
      // The next job runs the tests again.
    }
  }
}

async function isStale(file: string): Promise<boolean> {
  return Date.now() - (await stat(file)).mtimeMs > lifeMs;
}
