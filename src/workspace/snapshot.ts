import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { isUtf8 } from 'node:buffer';
import { lstatSync, readFileSync, realpathSync, type Stats } from 'node:fs';
import path, { posix } from 'node:path';
import { UserError } from '../errors';
import { knownModules } from '../languages/registry';
import { leadsOut } from '../paths';
import type { Change } from '../problem/change';
import type { Project } from '../problem/project';
import type { DiskState, Snapshot } from '../problem/snapshot';
import { listingOf } from './listing';
import { forEachInTurns } from './pace';
import { baseNameOf, isAmong, isCommonFolder, relativeTo, stampOf, statsOf } from './paths';
import { chosenIn, withholdingIn } from './privacy';

export interface SnapshotOptions {
  /** Whether a model takes part, and so hears what the code prints. An outside agent is one. */
  withModel: boolean;
  /** The text of each editor that has not been saved, by its file's absolute path. */
  unsaved?: ReadonlyMap<string, string>;
}

export const mostFiles = 250_000;
const mostMb = 4096;

/** Finds what belongs to a project now. A file is read when it is first wanted. */
export async function takeSnapshot(project: Project, options: SnapshotOptions): Promise<Snapshot> {
  const disk = await diskStateOf(project, options).catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error;
    return { ...emptyDisk(), refusal: error.message };
  });
  const stored = new ProjectSnapshot(project, disk, new Map());
  const edits = [...(options.unsaved ?? [])].flatMap(([file, text]) => {
    const name = relativeTo(project.root, file);
    if (!stored.has(name) && !chosenIn(project).has(name)) return [];
    // An editor's text has no byte order mark, though its file keeps one.
    const mark = stored.bytes(name)?.toString('utf8', 0, 3) === '\ufeff' ? '\ufeff' : '';
    return [[name, mark + text] as const];
  });
  return new ProjectSnapshot(project, disk, new Map(edits));
}

export function snapshotOfDisk(project: Project, disk: DiskState, overlay: Snapshot['overlay']): Snapshot {
  return new ProjectSnapshot(project, disk, overlay);
}

/** Throws where the project is beyond a limit, or git cannot read it. */
export function requireWhole({ disk }: Snapshot): void {
  if (disk.refusal) throw new UserError(disk.refusal);
}

class ProjectSnapshot implements Snapshot {
  private names?: string[];
  private byFolder?: Map<string, string[]>;

  constructor(
    readonly project: Project,
    readonly disk: DiskState,
    readonly overlay: ReadonlyMap<string, string | undefined>,
  ) {}

  has(file: string): boolean {
    return this.overlay.has(file) ? this.overlay.get(file) !== undefined : this.disk.stamps.has(file);
  }

  exactText(file: string): string | undefined {
    const bytes = this.bytes(file);
    if (bytes && (!isUtf8(bytes) || bytes.includes(0)))
      throw new UserError(
        `${file} is not UTF-8 text, so Assay neither shows nor changes it. Save it with the encoding UTF-8.`,
      );
    return bytes?.toString();
  }

  read(file: string): string | undefined {
    const bytes = this.bytes(file);
    return bytes && legacyHookDecode(bytes).replaceAll('\r\n', '\n');
  }

  files(): string[] {
    const { disk, overlay } = this;
    const added = [...overlay.keys()].filter((file) => !disk.stamps.has(file));
    return (this.names ??= [...disk.stamps.keys(), ...added].filter(
      (file) => !overlay.has(file) || this.has(file),
    ));
  }

  filesIn(folder: string): string[] {
    if (!this.byFolder) {
      this.byFolder = new Map();
      for (const file of this.files()) {
        const parent = file.slice(0, Math.max(0, file.lastIndexOf('/'))) || '.';
        if (!this.byFolder.get(parent)?.push(file)) this.byFolder.set(parent, [file]);
      }
    }
    return this.byFolder.get(folder) ?? [];
  }

  filesUnder(folder: string): string[] {
    return this.files().filter((file) => isAmong(file, [folder]));
  }

  with(change: Change): Snapshot {
    const changed = change.map(({ path: file, after }) => [file, after] as const);
    return new ProjectSnapshot(this.project, this.disk, new Map([...this.overlay, ...changed]));
  }

  bytes(file: string): Buffer | undefined {
    const { stamps, pinned, links } = this.disk;
    const text = this.overlay.get(file);
    if (this.overlay.has(file)) return text === undefined ? undefined : Buffer.from(text);
    const target = links.get(file);
    if (target !== undefined) return this.bytes(target);
    if (pinned.has(file) || !stamps.has(file)) return pinned.get(file);
    const entry = path.join(this.project.root, file);
    const stats = ownStatsOf(entry);
    if (!stats?.isFile()) return undefined;
    // The file may have been saved since it was listed, and what runs must be what was read.
    stamps.set(file, stampOf(stats));
    return pinned.set(file, readFileSync(entry)).get(file);
  }
}

async function diskStateOf(project: Project, options: SnapshotOptions): Promise<DiskState> {
  const { root } = project;
  const disk = emptyDisk();
  const withholdingOf = withholdingIn(project, options);
  const [prefix, realRoot] = [path.join(root, path.sep), realpathSync(root)];
  const chosen = chosenIn(project);
  // The set grows while it is read.
  const folders = new Set(['.']);
  let bytes = 0;

  function add(file: string, isIgnored: boolean): void {
    const why = withholdingOf(file, isIgnored);
    if (why) return void disk.withheld.set(file, why);
    const stats = chosen.has(file) ? statsOf(prefix + file) : ownStatsOf(prefix + file);
    if (stats?.isDirectory()) return void (isIgnored || folders.add(file.replace(/\/$/, '')));
    if (stats?.isSymbolicLink()) {
      if (!statsOf(prefix + file)) return;
      const target = relativeTo(realRoot, realpathSync(prefix + file));
      if (leadsOut(target)) return void disk.withheld.set(file, 'a link out of the project');
      disk.links.set(file, target);
    } else if (!stats?.isFile()) return;
    disk.stamps.set(file, stampOf(stats));
    if (isIgnored) disk.ignored.add(file);
    bytes += stats.size;
    if (disk.stamps.size > mostFiles || bytes > mostMb * 2 ** 20) throw tooLarge(root);
    for (const folder of foldersLinkedBy(file, root)) folders.add(folder);
  }

  for (const folder of folders) {
    const { committed, ignored, packages } = await listingOf(path.join(root, folder), mostFiles);
    if (committed.length > mostFiles && !project.removed.length && !project.removedPatterns)
      throw tooLarge(root);
    const named = (file: string): string => (folder === '.' ? file : `${folder}/${file}`);
    await forEachInTurns(committed, (file) => add(named(file), false));
    await forEachInTurns(ignored, (file) => disk.stamps.has(named(file)) || add(named(file), true));
    disk.packages.push(...packages.map(named).filter((it) => !isAmong(it, project.removed)));
  }
  for (const file of chosen) if (!disk.stamps.has(file)) add(file, true);
  return disk;
}

/** The projects outside this one that a manifest builds with, as Go's `replace` and Cargo's `path` name them. */
function foldersLinkedBy(file: string, root: string): string[] {
  const modules = linkers.get(baseNameOf(file));
  return (modules?.linkedFolders?.(readFileSync(path.join(root, file), 'utf8')) ?? [])
    .map((folder) => relativeTo(root, path.resolve(root, posix.dirname(file), folder)))
    .filter(
      (folder) =>
        folder.startsWith('../') && !folder.endsWith('..') && !isCommonFolder(path.join(root, folder)),
    )
    .filter((folder) => modules?.manifests.some((name) => statsOf(path.join(root, folder, name))));
}

const linkers = new Map(
  knownModules().flatMap((it) => (it.linkedFolders ? it.manifests.map((name) => [name, it]) : [])),
);

function tooLarge(root: string): UserError {
  return new UserError(
    `${root} holds more than Assay runs, which is ${mostFiles.toLocaleString('en-US')} files or ${mostMb / 1024} GB. Exclude its largest folders, or have git ignore them.`,
  );
}

function ownStatsOf(entry: string): Stats | undefined {
  try {
    return lstatSync(entry);
  } catch {
    return undefined;
  }
}

function emptyDisk(): DiskState {
  return {
    stamps: new Map(),
    pinned: new Map(),
    links: new Map(),
    ignored: new Set(),
    withheld: new Map(),
    packages: [],
  };
}
