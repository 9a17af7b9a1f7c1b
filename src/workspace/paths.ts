import { existsSync, statSync, type Stats } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import path from 'node:path';
import { leadsOut } from '../paths';

/** A folder and those above it that could be a project's root, nearest first. */
export function possibleRoots(folder: string): string[] {
  return isCommonFolder(folder) ? [] : [folder, ...possibleRoots(path.dirname(folder))];
}

/** The home folder, the temporary one and those above them hold all kinds of things, and are no project. */
export function isCommonFolder(folder: string): boolean {
  return (
    folder === path.dirname(folder) || [homedir(), tmpdir()].some((it) => !leadsOut(relativeTo(folder, it)))
  );
}

export function repositoryOf(folder: string): string | undefined {
  return possibleRoots(folder).find((root) => existsSync(path.join(root, '.git')));
}

/** With forward slashes, and `.` for the folder itself. */
export function relativeTo(folder: string, entry: string): string {
  return path.relative(folder, entry).replaceAll(path.sep, '/') || '.';
}

/** Whether a file is one of these entries, or lies in one. All are named from the same root. */
export function isAmong(file: string, entries: string[]): boolean {
  return entries.some(
    (entry) =>
      entry === '.' ||
      (file.startsWith(entry) && (file.length === entry.length || file[entry.length] === '/')),
  );
}

export function baseNameOf(file: string): string {
  return file.slice(file.lastIndexOf('/') + 1);
}

/** Names come from code and prose, so they may be no paths at all. */
export function statsOf(entry: string): Stats | undefined {
  try {
    return statSync(entry, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Changes whenever the file does. */
export function stampOf({ ctimeMs, mtimeMs, size, ino }: Stats): number {
  return ctimeMs + (mtimeMs % 1e6) * 7 + (size % 1e9) * 13 + (ino % 1e6) * 17;
}
