import { realpathSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../../errors';
import { checkSize, readTextFile } from '../../importers/text';
import { leadsOut } from '../../paths';
import type { Project } from '../../problem/project';
import type { Snapshot } from '../../problem/snapshot';
import { problemExtension } from '../../store/problem-file';
import { listed } from '../../wording';
import { listingOf } from '../../workspace/listing';
import { locateProject } from '../../workspace/locate';
import { possibleRoots, relativeTo, repositoryOf, statsOf } from '../../workspace/paths';
import { mayModelRead } from '../../workspace/privacy';
import { mostFiles, requireWhole } from '../../workspace/snapshot';
import type { JobHost } from '../host';
import { snapshotOf } from '../snapshots';

/** What the user, and never the agent, has said of the files. */
export interface FileAccess {
  /** The folders that the agent may work in. It is asked only once a call names a file. */
  folders(): string[];
  /** Files, folders and patterns, as `--exclude` takes them. */
  exclude?: string[];
}

/**
 * The only way from a path that an agent names to a file. A file that the user names is thereby shared, but an agent's
 * word shares nothing: it gets what a model could read in any case, within its own folders.
 */
export class AgentFiles {
  /** The text of each file that was read, for the secret scanner. */
  readonly texts: string[] = [];
  private readonly snapshots = new Map<string, Promise<Snapshot>>();
  private realFolders?: string[];

  constructor(
    private readonly host: JobHost,
    private readonly reach: FileAccess,
  ) {}

  /** A file's text, unsaved edits included, and its real path. */
  async read(named: string): Promise<{ file: string; text: string }> {
    const file = this.locate(named);
    const snapshot = await this.snapshotAround(file);
    const name = relativeTo(snapshot.project.root, file);
    if (!mayModelRead(name, snapshot)) throw refusal(named, snapshot.disk.withheld.get(name));
    checkSize(statsOf(file)?.size ?? 0, named);
    const text = this.host.unsavedTexts?.().get(file) ?? (await readTextFile(file));
    this.texts.push(text);
    return { file, text };
  }

  /** The same, but a problem file will do too. Code may not see its answers, though the agent hears of those that it fails. */
  async readProblem(named: string): Promise<{ file: string; text: string }> {
    const file = this.locate(named);
    if (!file.endsWith(problemExtension)) return this.read(named);
    const { project, disk } = await this.snapshotAround(file);
    const why = disk.withheld.get(relativeTo(project.root, file));
    if (why !== 'a problem with its answers') throw refusal(named, why);
    const { committed } = await listingOf(path.dirname(file), mostFiles);
    if (!committed.includes(path.basename(file))) throw refusal(named, 'ignored by git');
    return { file, text: this.host.unsavedTexts?.().get(file) ?? (await readTextFile(file)) };
  }

  /** The project around files that have been read, for code to run in. */
  async projectOf(file: string, tests: string[] = [], problemFile?: string): Promise<Project> {
    const snapshot = await this.snapshotAround(file);
    const { root } = snapshot.project;
    const stray = tests.find((test) => !isInside(root, test));
    if (stray) throw new UserError(`${stray} is not in the same project as ${file}.`);
    const project = locateProject({ root, file, tests, problemFile, exclude: this.exclusions });
    return { ...project, removed: [...project.removed, ...this.foldersBeyond(snapshot)] };
  }

  /** The whole project that a folder is in. */
  async projectAround(named: string): Promise<Project> {
    // The search for a root starts above the entry that it is given.
    const snapshot = await this.snapshotAround(path.join(this.locate(named, 'folder'), 'any'));
    const { project } = snapshot;
    return { ...project, removed: [...project.removed, ...this.foldersBeyond(snapshot)] };
  }

  private get folders(): string[] {
    return (this.realFolders ??= this.reach.folders().flatMap((it) => (statsOf(it) ? realPathOf(it) : [])));
  }

  /** A client may start the server anywhere, so each one counts from the client's folders too. */
  private get exclusions(): string[] | undefined {
    const inFolders = (entry: string): string[] =>
      this.folders.map((it) => realPathOf(path.resolve(it, entry)));
    return this.reach.exclude?.flatMap((entry) => [entry, ...inFolders(entry)]);
  }

  /** A link is followed first. What lies outside gets one answer, whether or not it exists. */
  private locate(named: string, kind: 'file' | 'folder' = 'file'): string {
    const { folders } = this;
    if (folders.length === 0)
      throw new UserError(
        "Assay has been given no folder, so it reads no file. Give the text itself, or have the user add the project's folder to `assay mcp`.",
      );
    const candidates = folders.map((folder) => realPathOf(path.resolve(folder, named)));
    const within = candidates.filter((file) => folders.some((folder) => isInside(folder, file)));
    if (within.length === 0)
      throw new UserError(
        `${named} is outside the folders that Assay may use, which are: ${listed(folders)}.`,
      );
    const file = within.find((it) => (kind === 'file' ? statsOf(it)?.isFile() : statsOf(it)?.isDirectory()));
    if (!file) throw new UserError(`There is no ${kind} ${named} in ${listed(folders)}.`);
    return file;
  }

  /** With no file chosen, so that it shows what is private. */
  private snapshotAround(file: string): Promise<Snapshot> {
    const root = this.rootOf(file);
    const take = async (): Promise<Snapshot> => {
      const snapshot = await snapshotOf(this.host, locateProject({ root, exclude: this.exclusions }), {
        withModel: true,
      });
      requireWhole(snapshot);
      return snapshot;
    };
    const snapshot = this.snapshots.get(root) ?? take();
    this.snapshots.set(root, snapshot);
    return snapshot;
  }

  /** The client's folder, or the outermost repository in it. A nearer root could be an ignored folder, or a package's. */
  private rootOf(file: string): string {
    const [folder = ''] = this.folders.filter((it) => isInside(it, file)).sort((a, b) => a.length - b.length);
    if (repositoryOf(folder)) return folder;
    const between = possibleRoots(path.dirname(file)).filter((it) => isInside(folder, it));
    return between.findLast((it) => repositoryOf(it) === it) ?? folder;
  }

  /** The projects that a manifest links to, as Go's `replace` does, where they lie outside the client's folders. */
  private foldersBeyond(snapshot: Snapshot): string[] {
    const { root } = snapshot.project;
    const linked = snapshot.files().filter(leadsOut);
    const beyond = linked.filter(
      (name) => !this.folders.some((it) => isInside(it, realPathOf(path.join(root, name)))),
    );
    return [...new Set(beyond.map((name) => /^(\.\.\/)*[^/]+/.exec(name)?.[0] ?? name))];
  }
}

function refusal(
  named: string,
  why = "not one of the project's sources, tests, docs or build settings",
): UserError {
  return new UserError(`Assay keeps ${named} from agents, because it is ${why}.`);
}

export function isInside(folder: string, entry: string): boolean {
  return !leadsOut(relativeTo(folder, entry));
}

/** With every link followed, as far as the path exists. */
export function realPathOf(entry: string): string {
  const parent = path.dirname(entry);
  if (statsOf(entry)) return realpathSync.native(entry);
  return parent === entry ? entry : path.join(realPathOf(parent), path.basename(entry));
}
