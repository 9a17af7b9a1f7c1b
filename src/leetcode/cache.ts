import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod';
import { trimCache } from '../sandbox/trim-cache';

export interface CacheEntry<T> {
  savedAt: number;
  value: T;
}

const version = 1;
const mostBytes = 64 * 2 ** 20;

/** A folder of what a site said. An entry that cannot be read or written is only a miss. */
export class Cache<T> {
  private readonly entrySchema: z.ZodType<CacheEntry<T>>;

  constructor(
    private readonly folder: string,
    schema: z.ZodType<T>,
  ) {
    this.entrySchema = z.object({ version: z.literal(version), savedAt: z.number(), value: schema });
  }

  get(key: string): Promise<CacheEntry<T> | undefined> {
    return this.read(this.fileOf(key));
  }

  async all(): Promise<T[]> {
    const values: T[] = [];
    for (const name of await readdir(this.folder).catch(() => [])) {
      const entry = name.endsWith('.json') && (await this.read(path.join(this.folder, name)));
      if (entry) values.push(entry.value);
    }
    return values;
  }

  async set(key: string, value: T): Promise<void> {
    const draft = path.join(this.folder, `${randomUUID()}.tmp`);
    try {
      await mkdir(this.folder, { recursive: true, mode: 0o700 });
      await writeFile(draft, JSON.stringify({ version, savedAt: Date.now(), value }));
      await rename(draft, this.fileOf(key));
      await trimCache(this.folder, mostBytes);
    } catch {
      await rm(draft, { force: true }).catch(() => undefined);
    }
  }

  async delete(key: string): Promise<void> {
    await rm(this.fileOf(key), { force: true }).catch(() => undefined);
  }

  private async read(file: string): Promise<CacheEntry<T> | undefined> {
    try {
      return this.entrySchema.parse(JSON.parse(await readFile(file, 'utf8')));
    } catch {
      return undefined;
    }
  }

  /** Keys come from the site and differ in case alone, so none is used as a file name. */
  private fileOf(key: string): string {
    return path.join(this.folder, `${createHash('sha256').update(key).digest('hex').slice(0, 32)}.json`);
  }
}
