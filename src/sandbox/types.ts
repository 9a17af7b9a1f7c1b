import type { Readable, Writable } from 'node:stream';

export interface Isolation {
  name: 'bubblewrap' | 'landlock' | 'sandbox-exec' | 'embedded' | 'none';
  /** What it does not protect against, a phrase each. */
  gaps: string[];
}

export interface Limits {
  /** Resident memory of the whole process tree; enforced by supervision. */
  memoryMb: number;
  /** RLIMIT_DATA, for runtimes that can start under one. */
  dataMb?: number;
  stackMb?: number;
  /** Threads count. */
  processes?: number;
  /** All that the process may write to its scratch and output folders. */
  scratchMb?: number;
}

export interface Command {
  /** The first is an absolute path. Paths mean the same inside the sandbox as outside. */
  argv: string[];
  /** Files and folders to expose read-only, beyond the system's own programs and libraries. */
  readable: string[];
  /** A host folder that the command may write to and starts in. Without it, it starts in its scratch folder. */
  output?: string;
  /** Further host folders that it may write to. They may be too large to add up, so the disk's free space is watched. */
  writable?: string[];
  /** Whether it needs /dev/shm, where pools of processes make their locks. */
  sharesMemory?: boolean;
  /** Where it starts instead, which is a folder that it can read. */
  cwd?: string;
  /** The whole environment, beyond PATH, and HOME and TMPDIR (both the scratch folder). */
  env?: Record<string, string>;
  /** On Windows: whether it writes its CPU time in milliseconds to descriptor 4, a line at each change. */
  reportsCpuTime?: boolean;
  limits: Limits;
}

/** A script for an engine that ships with Assay, and so needs no toolchain. */
export interface EngineCommand {
  engine: 'node' | 'python';
  script: string;
  args?: string[];
  v8Flags?: string[];
  readable: string[];
  /** As a command's. Python keeps its files in memory all the same. */
  output?: string;
  limits: Limits;
}

export interface Exit {
  code: number | null;
  signal: string | null;
  /** The limit for which supervision ended the process, if it did. */
  exceeded?: 'memory' | 'processes' | 'scratch';
  peakMemoryKb?: number;
}

/** What a process tree is doing, as far as the system tells. */
export interface Activity {
  /** Since it started, over all its threads and processes. */
  cpuMs?: number;
  /** By how much `cpuMs` may lag. */
  cpuStepMs?: number;
  /** Whether any part of it is on a processor or waiting for one. */
  running?: boolean;
}

/** A running process. Its caller keeps the time, caps what it reads, and kills it. */
export interface Confined {
  readonly isolation: Isolation;
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly stderr: Readable;
  /** What the process writes to descriptor 3. */
  readonly channel: Readable;
  /** Settles once the whole tree is gone, the streams have ended and the scratch folder is removed. */
  readonly exited: Promise<Exit>;
  activity(): Promise<Activity>;
  kill(): void;
}

export interface Sandbox {
  /** What confines native programs here. Absent when nothing can, and the user has not agreed to run them bare. */
  readonly native?: Isolation;
  /** What confines the engines. Should even `embedded` be rejected, `startEngine` throws a UserError. */
  readonly engines: Isolation;
  /** The stronger backends that failed their self-test here. */
  readonly rejected: Rejection[];
  /** Throws a UserError when `native` is absent. */
  start(command: Command): Confined;
  /** Works everywhere, and inside the operating system's sandbox where there is one. */
  startEngine(command: EngineCommand): Promise<Confined>;
}

export interface Rejection {
  name: Isolation['name'];
  reason: string;
  remedy: string;
}

export interface SandboxOptions {
  /** The user's consent to run native programs without isolation, where there is none. */
  allowUnisolated?: boolean;
}
