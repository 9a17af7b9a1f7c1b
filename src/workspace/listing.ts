import ignore, { type Ignore } from 'ignore';
import { existsSync, readdirSync, readFileSync, type Dirent } from 'node:fs';
import path from 'node:path';
import { knownModules } from '../languages/registry';
import { gitNames } from './git';
import { forEachInTurns } from './pace';
import {
  baseNameOf,
  isAmong,
  isCommonFolder,
  possibleRoots,
  relativeTo,
  repositoryOf,
  statsOf,
} from './paths';

/** What a folder holds, by paths from it. */
export interface Listing {
  /** What git would commit. A submodule, or another repository inside this one, is a single entry. */
  committed: string[];
  ignored: string[];
  /** Folders of installed packages, whose files are in neither list. */
  packages: string[];
}

/** @param mostFiles A walk through a folder that is no repository stops once it has found more than this. */
export async function listingOf(root: string, mostFiles: number): Promise<Listing> {
  const [committed, ignoredEntries] = await (repositoryOf(root) ? askGit(root) : walk(root, mostFiles));
  const environments = knownModules()
    .flatMap(({ environmentMarker }) => (environmentMarker ? `/${environmentMarker}` : []))
    .flatMap((ending) =>
      committed.filter((file) => file.endsWith(ending)).map((it) => it.slice(0, -ending.length)),
    );
  const listing: Listing = {
    committed: environments.length > 0 ? committed.filter((file) => !isAmong(file, environments)) : committed,
    ignored: [],
    packages: environments,
  };
  // The set grows while it is read.
  const entries = new Set(ignoredEntries);
  await forEachInTurns(entries, (entry) => {
    const name = entry.replace(/\/$/, '');
    // A folder of packages may be a link, which git lists as a file.
    if ((name !== entry || !name.includes('.')) && holdsPackages(root, name)) listing.packages.push(name);
    else if (name === entry) listing.ignored.push(entry);
    // An ignored folder that is hidden belongs to some tool.
    else if (name === '.' || !(baseNameOf(name).startsWith('.') || isCache(root, name)))
      for (const child of entriesOf(path.join(root, name))) entries.add(nameOf(name, child));
  });
  return listing;
}

/** Whether a build tool keeps its products in this folder. */
export function isBuildFolder(folder: string, has: (file: string) => boolean): boolean {
  const name = baseNameOf(folder);
  return knownModules().some(
    ({ cacheFolder, buildFolders, manifests }) =>
      name === cacheFolder ||
      (buildFolders?.includes(name) && manifests.some((it) => has(path.posix.join(folder, '..', it)))),
  );
}

/** An ignored folder's name ends in a slash. */
async function askGit(root: string): Promise<[committed: string[], ignored: string[]]> {
  const others = ['--others', '--exclude-standard', ...neverCommitted().flatMap((name) => ['-x', name])];
  const [committed, ignored] = await Promise.all([
    gitNames(root, 'ls-files', '--cached', ...others),
    // Git gives up deep inside a folder that it ignores.
    gitNames(root, 'ls-files', '--ignored', '--directory', ...others).catch(() => ['./']),
  ]);
  return [committed, ignored];
}

/** Applies the .gitignore files as git would, where there is no repository to ask. */
async function walk(root: string, mostFiles: number): Promise<[committed: string[], ignored: string[]]> {
  const [committed, ignored]: [string[], string[]] = [[], []];
  const above = [
    ...possibleRoots(path.dirname(root)).flatMap(rulesIn),
    { folder: root, rules: ignore().add(neverCommitted()) },
  ];
  const folders = [{ folder: '.', above }];
  await forEachInTurns(folders, ({ folder, above }) => {
    const inForce = [...rulesIn(path.join(root, folder)), ...above];
    for (const child of committed.length > mostFiles ? [] : entriesOf(path.join(root, folder))) {
      const name = nameOf(folder, child);
      if (child.name === '.git' || (child.isDirectory() && isCommonFolder(root))) continue;
      if (isIgnored(path.join(root, name), inForce)) ignored.push(name);
      else if (!child.isDirectory() || existsSync(path.join(root, name, '.git'))) committed.push(name);
      else if (isCache(root, name.slice(0, -1))) ignored.push(name);
      else folders.push({ folder: name.slice(0, -1), above: inForce });
    }
  });
  return [committed, ignored];
}

interface Rules {
  folder: string;
  rules: Ignore;
}

function rulesIn(folder: string): Rules[] {
  const file = path.join(folder, '.gitignore');
  if (!statsOf(file)?.isFile()) return [];
  return [{ folder, rules: ignore().add(new TextDecoder().decode(readFileSync(file))) }];
}

/** The nearest rules that speak of an entry decide. */
function isIgnored(entry: string, inForce: Rules[]): boolean {
  const ending = entry.endsWith(path.sep) ? '/' : '';
  for (const { folder, rules } of inForce) {
    const { ignored, unignored } = rules.test(relativeTo(folder, entry) + ending);
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** Young projects often have no .gitignore yet. */
function neverCommitted(): string[] {
  return knownModules().flatMap(({ packageFolder, cacheFolder }) => [
    ...(packageFolder?.isNeverCommitted ? [packageFolder.name] : []),
    ...(cacheFolder ? [cacheFolder] : []),
  ]);
}

function holdsPackages(root: string, name: string): boolean {
  return knownModules().some(
    ({ packageFolder, environmentMarker }) =>
      packageFolder?.name === baseNameOf(name) ||
      (environmentMarker && existsSync(path.join(root, name, environmentMarker))),
  );
}

function isCache(root: string, name: string): boolean {
  const exists = (file: string): boolean => existsSync(path.join(root, file));
  return exists(`${name}/CACHEDIR.TAG`) || isBuildFolder(name, exists);
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

function nameOf(folder: string, child: Dirent): string {
  return `${folder === '.' ? '' : `${folder}/`}${child.name}${child.isDirectory() ? '/' : ''}`;
}
