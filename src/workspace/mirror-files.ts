import { createHash } from 'node:crypto';
import {
  chmodSync,
  constants,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
  type Stats,
} from 'node:fs';
import path from 'node:path';
import type { Snapshot } from '../problem/snapshot';
import { isBuildFolder } from './listing';
import { forEachInTurns } from './pace';
import { stampOf, statsOf } from './paths';

/** For each file of a mirror, the stamp of what it was made from and the stamp that it had then. */
export type StampIndex = Map<string, [source: number, copy: number]>;

/** A snapshot as it is to lie on the disk. Files are named from the project's root. */
export interface Contents {
  snapshot: Snapshot;
  stamps: Map<string, number>;
  links: Map<string, string>;
}

export function contentsOf(snapshot: Snapshot, packageLinks: Map<string, string>): Contents {
  const { disk, overlay } = snapshot;
  const stamps = new Map(disk.stamps);
  // Git may track a few files among the packages.
  const taken = foldersOf(packageLinks.size > 0 ? snapshot.files() : []);
  const links = new Map([
    ...[...packageLinks].filter(([file]) => !taken.has(file) && !stamps.has(file)),
    ...disk.links,
  ]);
  for (const [file, target] of links) stamps.set(file, stampOfText(target));
  for (const [file, text] of overlay) {
    links.delete(file);
    if (text === undefined) stamps.delete(file);
    else stamps.set(file, stampOfText(text));
  }
  return { snapshot, stamps, links };
}

/**
 * Makes a folder hold these contents and nothing else, but for the products of builds. A file that is right already
 * is left alone, so that those builds stay warm. Says whether the index has changed.
 *
 * @param top The folder that holds `root`, and whatever the project has outside its root.
 */
export async function syncMirror(
  { top, root }: { top: string; root: string },
  contents: Contents,
  stampIndex: StampIndex,
): Promise<boolean> {
  const { stamps } = contents;
  const gone = [...stampIndex.keys()].filter((file) => !stamps.has(file));
  for (const file of gone) stampIndex.delete(file);
  const folders = foldersOf(stamps.keys());
  const outdated: string[] = [];
  const present: string[] = [];

  const pending = [top];
  await forEachInTurns(pending, (folder) => {
    const name = path.relative(root, folder).replaceAll(path.sep, '/');
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const full = folder + path.sep + entry.name;
      const file = name.endsWith('..')
        ? path.relative(root, full).replaceAll(path.sep, '/')
        : name
          ? `${name}/${entry.name}`
          : entry.name;
      const source = stamps.get(file);
      if (entry.isDirectory() && (folders.has(file) || (root + path.sep).startsWith(full + path.sep)))
        pending.push(full);
      else if (source !== undefined && !entry.isDirectory()) {
        const known = stampIndex.get(file);
        present.push(file);
        if (known?.[0] !== source || known[1] !== stampOf(lstatSync(full))) outdated.push(file);
      }
      // What was compiled from a file that has gone must go too.
      else if (gone.length > 0 || !entry.isDirectory() || !isBuildFolder(file, (it) => stamps.has(it)))
        rmSync(full, { recursive: true, force: true });
    }
  });

  const here = present.length < stamps.size && new Set(present);
  const missing = here ? [...stamps.keys()].filter((file) => !here.has(file)) : [];
  for (const folder of [root, ...[...foldersOf(missing)].map((it) => path.join(root, it))])
    mkdirSync(folder, { recursive: true });
  await forEachInTurns([...outdated, ...missing], (file) => {
    const stats = put(file, root, contents);
    if (stats) stampIndex.set(file, [stamps.get(file) ?? 0, stampOf(stats)]);
  });
  return gone.length + outdated.length + missing.length > 0;
}

/** Gives nothing for a file that the user has deleted meanwhile. */
function put(file: string, root: string, { snapshot, links }: Contents): Stats | undefined {
  const [original, copy] = [path.join(snapshot.project.root, file), path.join(root, file)];
  const earlier = lstatSync(copy, { throwIfNoEntry: false });
  const target = links.get(file);
  if (target !== undefined) {
    rmSync(copy, { force: true });
    symlinkSync(path.resolve(root, target), copy, 'junction');
    return lstatSync(copy);
  }

  const text = snapshot.overlay.get(file);
  const known = text === undefined ? snapshot.disk.pinned.get(file) : Buffer.from(text);
  const stats = statsOf(original);
  if (!known && !stats) return undefined;
  const isRight =
    earlier?.isFile() &&
    earlier.size === (known?.length ?? stats?.size) &&
    readFileSync(copy).equals(known ?? readFileSync(original));
  if (!isRight) {
    if (earlier) rmSync(copy);
    if (known) writeFileSync(copy, known);
    else copyFileSync(original, copy, constants.COPYFILE_FICLONE);
    if (earlier) dateAfter(copy, earlier);
  }
  // A new file may be a script that a test starts.
  if (earlier || known) chmodSync(copy, stats?.mode ?? 0o755);
  return lstatSync(copy);
}

/** Changes a mirror's copy of a file until the mirror is next opened. */
export function rewrite(copy: string, text: string): void {
  const earlier = lstatSync(copy);
  writeFileSync(copy, text);
  dateAfter(copy, earlier);
}

/** Python takes a file of the same size from the same second for the one that it has compiled. */
function dateAfter(copy: string, earlier: Stats): void {
  const later = new Date(Math.min(earlier.mtimeMs, Date.now() + 60_000) + 1000);
  if (later.getTime() > Date.now()) utimesSync(copy, later, later);
}

function foldersOf(files: Iterable<string>): Set<string> {
  const folders = new Set<string>();
  for (const file of files)
    for (let end = file.lastIndexOf('/'); end > 0; end = file.lastIndexOf('/', end - 1))
      if (folders.size === folders.add(file.slice(0, end)).size) break;
  return folders;
}

function stampOfText(text: string): number {
  return createHash('sha1').update(text).digest().readUIntBE(0, 6);
}
