import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';

/** A file that the build put in dist/assets. Both this source and its bundles sit one level below the root. */
export function assetPath(...parts: string[]): string {
  return path.join(__dirname, '..', 'dist', 'assets', ...parts);
}

/** A place for what can be made or fetched again. The editor and the terminal share it. */
export function cachePath(...parts: string[]): string {
  const folder =
    process.env.ASSAY_CACHE_DIR || userFolder('Caches', 'LOCALAPPDATA', 'XDG_CACHE_HOME', '.cache');
  return path.join(folder, ...parts);
}

/** A place for what must be kept, such as past runs. The editor and the terminal share it. */
export function dataPath(...parts: string[]): string {
  const folder =
    process.env.ASSAY_DATA_DIR ||
    userFolder('Application Support', 'APPDATA', 'XDG_DATA_HOME', '.local/share');
  return path.join(folder, ...parts);
}

/** Whether a path that should be relative could name something outside its folder, on any system. */
export function leadsOut(name: string): boolean {
  return path.win32.isAbsolute(name) || name.split(/[\\/]/).includes('..');
}

function userFolder(onMac: string, windowsVariable: string, variable: string, inHome: string): string {
  if (process.platform === 'darwin') return path.join(homedir(), 'Library', onMac, 'assay');
  const base = process.env[process.platform === 'win32' ? windowsVariable : variable];
  const [usual, named] = [path.join(homedir(), inHome, 'assay'), base && path.join(base, 'assay')];
  // VS Code's Snap names a folder of its own, which a terminal does not share. What is stored there stays in use.
  const { SNAP_USER_DATA: snap } = process.env;
  return !named || (snap && named.startsWith(snap) && !existsSync(named)) ? usual : named;
}
