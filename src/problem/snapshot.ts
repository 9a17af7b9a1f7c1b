import type { Change } from './change';
import type { Project } from './project';

/** Why code in the sandbox may not see a file of the project. */
export type Withholding =
  | 'ignored by git'
  | 'excluded'
  | 'a key or a secret'
  | 'a problem with its answers'
  | 'a link out of the project';

/**
 * A project as it stood when a job began, unsaved editors included, and without what is private. Files are named
 * from the root, with forward slashes. `takeSnapshot` in workspace/ makes one.
 */
export interface Snapshot {
  readonly project: Project;
  readonly disk: DiskState;
  /** Exact texts that stand in for the disk's. A file that a change has deleted has none. */
  readonly overlay: ReadonlyMap<string, string | undefined>;
  has(file: string): boolean;
  bytes(file: string): Buffer | undefined;
  /** The exact text, with its line ends and byte order mark. Throws a UserError for a file that is not UTF-8. */
  exactText(file: string): string | undefined;
  /** The text for looking at, with plain line ends. */
  read(file: string): string | undefined;
  files(): string[];
  filesIn(folder: string): string[];
  filesUnder(folder: string): string[];
  with(change: Change): Snapshot;
}

/** What was found on the disk. */
export interface DiskState {
  /** Each file that code may see, with a number that changes when the file does. */
  stamps: Map<string, number>;
  /** The bytes of the files that have been read, which hold for the rest of the job. */
  pinned: Map<string, Buffer>;
  /** The files that are links, each with the path from the root that it leads to. */
  links: Map<string, string>;
  /** The files among them that git ignores. */
  ignored: Set<string>;
  withheld: Map<string, Withholding>;
  /** The folders of installed packages. */
  packages: string[];
  /** The commit that these files are as of, where they were taken from one. */
  commit?: { id: string; files: string[] };
  /** Why the project cannot be run. A job that needs none of its files goes on all the same. */
  refusal?: string;
}

/** Where a program stands. */
export interface Place {
  snapshot: Snapshot;
  path: string;
  /** Another project, whose files it finds by relative paths too: that of the original of a translation. */
  data?: Snapshot;
}
