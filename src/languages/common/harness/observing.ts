import type { Command } from '../../../sandbox/types';

/** The circumstances of a program that is compared with another by all that its calls do. */
export interface Observing {
  /** Seeds chance anew for each request, and the hashing of texts, in a language that lets a harness do so. */
  seed: number;
  /** The moment at which the clock stands still, likewise. */
  nowMs?: number;
  /** Whether sets give their items backwards. No seed changes the order of a set of numbers. */
  reversesSets?: boolean;
  /** Code that a script needs to have run before it can be loaded. */
  setup?: string;
}

/** A folder for one process to start in. It holds the project's data, and Assay can see what is written there. */
export interface WorkingFolder {
  path: string;
  /** What its links lead to. */
  readable: string[];
  /** Present where a script's case has staged the folder. */
  args?: string[];
}

export function startingIn<C extends Pick<Command, 'readable' | 'output'>>(
  folder: WorkingFolder | undefined,
  command: C,
): C {
  return folder
    ? { ...command, output: folder.path, readable: [...command.readable, ...folder.readable] }
    : command;
}

/** Tells a harness that replies on standard output to keep logs out of what it passes on as printed. */
export function variablesFor(observing: Observing | undefined): Record<string, string> {
  return observing ? { ASSAY_OBSERVED: '1' } : {};
}

/** Starts a program that has no harness, and so takes a script's arguments as its own. */
export function startingWith(folder: WorkingFolder | undefined, command: Command): Command {
  return startingIn(folder, { ...command, argv: [...command.argv, ...(folder?.args ?? [])] });
}
