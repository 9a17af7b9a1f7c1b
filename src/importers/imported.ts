import type { ProblemLocator } from '../leetcode/locator';
import type { Problem } from '../problem/problem';
import type { Program } from '../problem/program';

export interface Imported {
  problem: Problem;
  /** The user's own code, where the source holds some. */
  program?: Program;
  /** A LeetCode problem that the source names but does not state. `completeImport` fetches the rest. */
  reference?: ProblemLocator;
  /** A LeetCode problem whose statement the source has only in comments, where it has lost its formatting. */
  copyOf?: ProblemLocator;
  notices: ImportNotice[];
  corrections: Correction[];
}

/** Something that could not be read, or that the source lacks. */
export interface ImportNotice {
  /** In the source, counted from 1. */
  line?: number;
  reason: string;
}

/** An exponent that a copy flattened, such as `105` for `10^5`. */
export interface Correction {
  field: 'task' | 'constraints';
  /** In the source, counted from 1. */
  line: number;
  from: string;
  to: string;
}

export interface ImportOptions {
  fileName?: string;
  /** False leaves numbers as they were pasted, which undoes every correction. */
  restoreExponents?: boolean;
}

export function imported(problem: Problem, rest: Partial<Imported> = {}): Imported {
  return { problem, notices: [], corrections: [], ...rest };
}

export function describeNotice({ line, reason }: ImportNotice): string {
  return line === undefined ? reason : `Line ${line}: ${reason}`;
}

export function describeCorrection({ line, from, to }: Correction): string {
  return `Line ${line}: read ${from} as ${to}.`;
}
