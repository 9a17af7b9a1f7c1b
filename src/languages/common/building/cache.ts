import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import {
  mkdir,
  mkdtemp,
  readdir,
  readFile,
  realpath,
  rename,
  rm,
  stat,
  utimes,
  writeFile,
} from 'node:fs/promises';
import path from 'node:path';
import { cachePath } from '../../../paths';
import { blamingDisk, requireRoom } from '../../../sandbox/disk';
import { trimCache } from '../../../sandbox/trim-cache';

export interface Recipe {
  name: string;
  /** What is made, as it would follow "Preparing". */
  title: string;
  /** The toolchain's version, the flags, and whatever else the result depends on. */
  key: string[];
  /** A folder of sources whose content the result depends on. */
  sources?: string;
  make(folder: string): Promise<unknown>;
}

const mostBytes = 1024 * 2 ** 20;

/** Lists the other files of a folder as they were made. */
const manifestName = '.manifest';
const noticeAfterMs = 2000;

/** The support files of one language's toolchain, each folder of which is built once. */
export class BuildCache {
  /** The folders in use that an earlier process built. */
  private readonly inherited = new Set<string>();
  /** The manifest of each folder in use, as it was when it was taken. */
  private readonly taken = new Map<string, string | undefined>();

  /** @param onSlowBuild Told what is being built, so that the user does not wait in silence. */
  constructor(private readonly onSlowBuild?: (activity: string) => void) {}

  /** Gives the way to a recipe's folder. It is checked at each use, since caches get cleared and damaged. */
  entry(recipe: Recipe): () => Promise<string> {
    let folder: Promise<string> | undefined;
    const prepare = (): Promise<string> =>
      (folder = this.findOrMake(recipe).catch((error: unknown) => {
        folder = undefined;
        throw blamingDisk('cache', error);
      }));
    return async () => {
      const known = folder;
      const found = await (known && isIntact(await known)
        ? known
        : folder && folder !== known
          ? folder
          : prepare());
      if (!this.taken.has(found)) this.taken.set(found, intactManifest(found));
      return found;
    };
  }

  /** Whether a folder in use has been damaged, removed or built again, here or elsewhere, since this was last asked. */
  hasChanged(): boolean {
    const changed = [...this.taken].filter(([folder, manifest]) => intactManifest(folder) !== manifest);
    for (const [folder] of changed) this.taken.delete(folder);
    return changed.length > 0;
  }

  /** Has what it inherited built again, for damage that shows in no file's size or date. Says whether there was any. */
  async discard(): Promise<boolean> {
    const folders = [...this.inherited];
    this.inherited.clear();
    this.taken.clear();
    await Promise.allSettled(folders.map((folder) => rm(path.join(folder, manifestName))));
    return folders.length > 0;
  }

  private async findOrMake(recipe: Recipe): Promise<string> {
    await mkdir(cachePath('toolchains'), { recursive: true });
    const root = await realpath(cachePath('toolchains'));
    const folder = path.join(root, `${recipe.name}-${await digestOf(recipe)}`);
    if (isIntact(folder)) {
      this.inherited.add(folder);
      await utimes(folder, new Date(), new Date()).catch(() => undefined);
      return folder;
    }
    const activity = `Preparing ${recipe.title}, which is done once and can take a minute or two`;
    const notice = setTimeout(() => this.onSlowBuild?.(activity), noticeAfterMs);
    await make(recipe, folder).finally(() => clearTimeout(notice));
    await trimCache(root, mostBytes);
    return folder;
  }
}

async function make(recipe: Recipe, folder: string): Promise<void> {
  const partial = await mkdtemp(path.join(path.dirname(folder), 'partial-'));
  try {
    requireRoom('cache');
    await recipe.make(partial);
    await writeFile(path.join(partial, manifestName), manifestOf(partial));
    // Another window may have got there first, or do so meanwhile.
    if (isIntact(folder)) return;
    await rm(folder, { recursive: true, force: true });
    await rename(partial, folder).catch((error: unknown) => {
      if (!existsSync(folder)) throw error;
    });
  } catch (error) {
    // Clearing up would hide that the disk was full.
    throw blamingDisk('cache', error);
  } finally {
    await rm(partial, { recursive: true, force: true });
  }
}

function isIntact(folder: string): boolean {
  return intactManifest(folder) !== undefined;
}

function intactManifest(folder: string): string | undefined {
  try {
    const manifest = readFileSync(path.join(folder, manifestName), 'utf8');
    return manifest === manifestOf(folder) ? manifest : undefined;
  } catch {
    return undefined;
  }
}

function manifestOf(folder: string): string {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(
    (name) => name !== manifestName,
  );
  const files = names.sort().flatMap((name) => {
    const stats = statSync(path.join(folder, name));
    return stats.isFile() ? [[name, stats.size, stats.mtimeMs]] : [];
  });
  return JSON.stringify(files);
}

async function digestOf({ key, sources = '' }: Recipe): Promise<string> {
  const hash = createHash('sha256').update(JSON.stringify(key));
  const names = sources ? await readdir(sources, { recursive: true }) : [];
  for (const name of names.sort()) {
    const file = path.join(sources, name);
    if ((await stat(file)).isFile()) hash.update(await readFile(file));
  }
  return hash.digest('hex').slice(0, 16);
}
