import { UserError } from '../../../errors';
import type { Raised } from '../../../problem/raised';
import { typesOf, type EnumType, type RecordType } from '../../../problem/signature';
import type { Command, Confined, Isolation, Sandbox } from '../../../sandbox/types';
import type { BuildCache } from './cache';
import type { CompilerFlags } from './compiler-flags';
import type { Conventions } from '../../conventions';
import type { Definition, FunctionDefinition } from '../parsing/definitions';
import type { MirroredPlace } from '../projects/modules';
import type { NodeClass } from '../harness/node-classes';
import type { Observing, WorkingFolder } from '../harness/observing';
import type { WholeProgramSetup } from '../harness/whole-program';

/** Finds a language's tools. Throws a UserError, with the remedy, when they are missing. */
export type Runtime = (host: Host) => Promise<Toolchain>;

export interface Host {
  sandbox: Sandbox;
  /** The user's choice of compiler or interpreter. */
  executable?: string;
  flags: CompilerFlags;
  cache: BuildCache;
  /** Another language's toolchain, for one that runs on it. */
  toolchainOf(language: string): Promise<Toolchain>;
  /** Aborts when the toolchain is about to be closed. */
  closing: AbortSignal;
}

export interface Toolchain {
  about: { version: string; path?: string; embedded?: boolean };
  isolation: Isolation;
  /** Multiplies a problem's time limit, to make up for sanitizers, WebAssembly or a JVM's start. */
  slowdown?: number;
  /** Known-good programs, by which it is told whether a failure is the toolchain's. */
  proofs: Proofs;
  /** Changes when the toolchain does in a way that `about` does not show. */
  stamp?: string;
  /** A plainer way to run the language, for a machine on which this one fails its proof. */
  fallback?(): Toolchain;
  /** Does ahead of time whatever the next build and start would otherwise wait for. */
  warm?(memoryMb: number): Promise<void>;
  /** Throws a CompileError for the program's faults, and a UserError for what this machine lacks. */
  build(source: BuildSource, signal: AbortSignal): Promise<Build>;
  /** What a command of the user's needs in order to use it. It may write to the folder. */
  tools?(folder: string): Pick<Command, 'env' | 'readable'>;
  /** Ends its waiting processes. It starts new ones if it is used again. */
  close?(): Promise<void>;
}

/** Each doubles a number. */
export interface Proofs {
  /** Has a function `twice`, as LeetCode's template for it would. */
  function?: string;
  /** Reads the number from standard input, and prints the result. */
  stdin?: string;
  /** Selects the result from the column `n` of the table `Numbers`. */
  sql?: string;
}

export interface BuildSource {
  code: string;
  observing?: Observing;
  /** Present when the code stands among other files or packages of the user's. */
  project?: MirroredPlace;
  /**
   * `calls` serves requests (see protocol.ts), `stdin` runs the program as it is,
   * and `check` greets as soon as the code is known to compile, without running any of it.
   */
  mode: 'calls' | 'stdin' | 'check';
  /** Present in the mode `stdin`. */
  whole?: WholeProgramSetup;
  /** What requests may call, by index. */
  entries: EntryPoint[];
  /** The linked structures that the code may use without defining them. */
  nodeClasses: NodeClass[];
  definitions: Definition[];
  conventions: Conventions;
  /** Whether it runs whatever its types say, in a language that can. */
  skipsTypeCheck?: boolean;
  /** For a problem of LeetCode's own, the node classes that it defines whatever the code does. */
  suppliedNodes?: string[];
  memoryMb: number;
}

export interface EntryPoint {
  /** A constructor makes the instance on which the methods after it are called. */
  kind: 'function' | 'constructor' | 'method';
  name: string;
  /** Its class. */
  owner?: string;
  arity: number;
  /** Absent when the code does not seem to define it; the compiler or the harness then says so. */
  definition?: FunctionDefinition;
  /** As the problem's template for this language declares it. */
  template?: FunctionDefinition;
}

export interface Build {
  /** A new process with the program in it, which has been sent nothing else. */
  start(folder?: WorkingFolder): Promise<Confined>;
  /** Whether it greets before reading standard input too, so that the clock can start with the program. */
  greetsAlways?: boolean;
  /** Whether the files that it writes stay in its memory. */
  hidesFiles?: boolean;
  /** Whether one process serves a whole program's inputs in turn (see protocol.ts). It greets first. */
  forks?: boolean;
  /** Turns what a crash wrote into a short account, in which a place reads `solution.ext:line`. */
  explain?(crash: string): Crash;
  dispose?(): Promise<void>;
}

export interface Crash {
  text: string;
  outOfMemory?: boolean;
  /** The exception that ended the program, if one did. */
  raised?: Raised;
  /** Whether the program wanted a package or a tool that this machine lacks, which is no fault of its own. */
  lacksPackage?: boolean;
}

export class CompileError extends Error {
  /** @param misfits The entries that cannot be called as asked, when the code itself compiles. */
  constructor(
    message: string,
    readonly misfits?: number[],
  ) {
    super(message);
  }
}

/** The toolchain failed whatever the code was. A new cache or its fallback may do better. */
export class ToolchainError extends UserError {}

export function whyNoCalls(language: string): string {
  return `Assay runs ${language} only as a whole program that reads standard input, and cannot call its functions.`;
}

/** The records and enums that calls of these entries take or give, each once, and each after those inside it. */
export function ownTypesOf(entries: EntryPoint[]): (RecordType | EnumType)[] {
  const types = entries
    .flatMap(({ kind, definition }) => {
      if (!definition) return [];
      return typesOf(kind === 'constructor' ? { ...definition, returns: { kind: 'void' } } : definition);
    })
    .filter((type) => type.kind === 'record' || type.kind === 'enum');
  return [...new Map(types.reverse().map((type) => [type.name, type])).values()];
}
