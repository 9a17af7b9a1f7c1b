import { accessSync, constants, existsSync, mkdirSync, realpathSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import { cachePath } from '../../paths';
import { blamingDisk, requireRoom } from '../../sandbox/disk';
import { bytesWritten } from '../../sandbox/scratch';
import type { Command } from '../../sandbox/types';
import type { MirroredPlace } from '../common/projects/modules';

export const buildFlags = ['-gcflags=all=-dwarf=false', '-buildvcs=false'];
const mostCacheMb = 1024;

/** What the `go` command needs in order to work offline, with the modules that are already downloaded. */
export function goSettings(go: string): Required<Pick<Command, 'env' | 'readable'>> {
  const workspace = process.env.GOPATH?.split(path.delimiter)[0] || path.join(homedir(), 'go');
  const GOMODCACHE = process.env.GOMODCACHE || path.join(workspace, 'pkg', 'mod');
  return { readable: [path.dirname(path.dirname(go)), GOMODCACHE], env: { GOPROXY: 'off', GOMODCACHE } };
}

/** A command that only compiles. It runs none of the project's code, so it alone may use the cache that builds share. */
export async function goBuild(
  go: string,
  place: MirroredPlace,
  args: string[],
): Promise<Omit<Command, 'limits'> & { output: string }> {
  const output = await sharedCache();
  const { env, readable } = goSettings(go);
  return {
    argv: [go, ...args],
    readable: [...readable, ...place.readable],
    output,
    env: { ...env, GOTOOLCHAIN: 'local', CGO_ENABLED: '0', GOCACHE: path.join(output, 'build') },
  };
}

/** It is added up once a day, and starts again if it has outgrown its limit. */
async function sharedCache(): Promise<string> {
  const folder = cachePath('go');
  const today = path.join(folder, `measured-${new Date().toISOString().slice(0, 10)}`);
  try {
    if (!existsSync(today) && (await bytesWritten(folder, 0)) > mostCacheMb * 2 ** 20)
      await rm(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
    requireRoom('cache');
    await writeFile(today, '');
    return realpathSync(folder);
  } catch (error) {
    throw blamingDisk('cache', error);
  }
}
