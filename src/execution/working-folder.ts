import {
  chmodSync,
  closeSync,
  constants,
  copyFileSync,
  existsSync,
  fstatSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  realpathSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { foldersAbove } from '../languages/common/projects/modules';
import type { WorkingFolder } from '../languages/common/harness/observing';
import { makeScratch, removeScratch } from '../sandbox/scratch';
import type { Staging } from './run-result';

/** What a program finds in the folder in which it starts. */
export interface FolderContents {
  /** The roots of mirrors. Of two entries with one name, the first is taken. */
  roots: string[];
  readable: string[];
  /** Whether the code may want to write to the entry of this name. It then gets a copy, where the rest are links. */
  mayWrite: (name: string) => boolean;
  isOffered: (name: string) => boolean;
}

const mostCopiedBytes = 2 ** 20;
export const mostReadBytes = 2 ** 20;

/** A scratch folder that looks like the root of a project, whose mirror is read-only. */
export class StagedFolder implements WorkingFolder {
  readonly path = realpathSync(makeScratch());
  readonly readable: string[];
  /** The names that are taken by a link or by a staged file. */
  private readonly taken = new Set<string>();
  private readonly folders = new Set<string>();
  private readonly copies = new Set<string>();

  readonly args?: string[];

  /** A staged file takes the place of the project's. */
  constructor(
    private readonly folderContents: FolderContents = {
      roots: [],
      readable: [],
      mayWrite: () => false,
      isOffered: () => false,
    },
    private readonly staging?: Staging,
  ) {
    this.readable = folderContents.readable;
    this.args = staging?.args;
    for (const [name, text] of Object.entries(staging?.files ?? {})) this.stage(name, text);
    for (const root of folderContents.roots) this.populate(root, '');
  }

  /**
   * The text of each file that the code has written. Nothing is tidied away, since the code could lead that astray
   * with a link. A process that has written is ended, and the next gets a new folder.
   */
  written(folder = ''): Record<string, string> {
    const written: Record<string, string> = {};
    for (const entry of readdirSync(path.join(this.path, folder), { withFileTypes: true })) {
      const name = path.posix.join(folder, entry.name);
      const file = path.join(this.path, name);
      if (entry.isDirectory()) Object.assign(written, this.written(name));
      if (!entry.isFile() || entry.name.startsWith('.assay')) continue;
      if (!this.copies.has(name) || lstatSync(file).mtimeMs !== 0) written[name] = textOf(file);
    }
    return written;
  }

  /** What a script has written, and those of its staged files that are gone. One that it left as it was is no change. */
  changed(): Record<string, string | null> {
    const { files = {} } = this.staging ?? {};
    const gone = Object.keys(files).filter((name) => !existsSync(path.join(this.path, name)));
    const written = Object.entries(this.written()).filter(([name, text]) => text !== files[name]);
    return { ...Object.fromEntries(gone.map((name) => [name, null])), ...Object.fromEntries(written) };
  }

  remove(): Promise<void> {
    return removeScratch(this.path);
  }

  private stage(name: string, text: string): void {
    const own = path.join(this.path, name);
    mkdirSync(path.dirname(own), { recursive: true });
    writeFileSync(own, text);
    this.taken.add(name);
    for (const folder of foldersAbove(name)) this.folders.add(folder);
  }

  private populate(root: string, folder: string): void {
    const { mayWrite, isOffered } = this.folderContents;
    for (const entry of readdirSync(path.join(root, folder), { withFileTypes: true })) {
      const name = path.posix.join(folder, entry.name);
      const [source, own] = [path.join(root, name), path.join(this.path, name)];
      if ((!folder && !isOffered(name)) || this.taken.has(name) || this.copies.has(name)) continue;
      if (entry.isDirectory() && mayWrite(entry.name)) {
        mkdirSync(own, { recursive: true });
        this.folders.add(name);
        this.populate(root, name);
      } else if (this.folders.has(name)) continue;
      else if (entry.isFile() && mayWrite(entry.name) && lstatSync(source).size <= mostCopiedBytes)
        this.copy(source, name);
      else if (entry.isDirectory() || process.platform !== 'win32') {
        symlinkSync(source, own, 'junction');
        this.taken.add(name);
      }
    }
  }

  private copy(source: string, name: string): void {
    const own = path.join(this.path, name);
    copyFileSync(source, own, constants.COPYFILE_EXCL);
    chmodSync(own, 0o644);
    // Any write then shows in its time.
    utimesSync(own, 0, 0);
    this.copies.add(name);
  }
}

/** The code may still be running, and may have put a link or a pipe in the file's place, or in its folder's. */
function textOf(file: string): string {
  const descriptor = openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const [opened, named] = [fstatSync(descriptor), lstatSync(realpathSync(file))];
    const isOwn = opened.isFile() && opened.ino === named.ino && realpathSync(file) === file;
    return isOwn && opened.size <= mostReadBytes
      ? readFileSync(descriptor, 'utf8')
      : `(${opened.size} bytes)`;
  } finally {
    closeSync(descriptor);
  }
}
