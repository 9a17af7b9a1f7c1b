import type { Raised } from '../problem/raised';
import type { ValueType } from '../problem/signature';
import type { Value } from '../problem/values';
import type { Overrun } from '../sandbox/time-limit';
import type { Verdict } from './verdict';

/** The arguments of a call (for a class, its two lists; for a module, a member's name first), or standard input. */
export type Input = Value[] | string;

/** What a script starts with, beside its standard input. */
export interface Staging {
  args: string[];
  /** The text of each, by its path in the script's folder. */
  files: Record<string, string>;
}

/** What came of one input. A program that reads standard input has its text as `output`. */
export type RunResult = (
  ({ ok: true } & Returned) | ({ ok: false; verdict: RunFailure['verdict']; reason: string } & FailureCause)
) &
  Measures;

/** How a program failed, where it may have meant to or could not help it. */
export interface FailureCause {
  raised?: Raised;
  /** The status with which a whole program chose to end, and what it had printed. */
  exit?: { status: number; output: string };
  /** The machine was too busy to give it its time. */
  isStarved?: boolean;
}

export interface Returned {
  output: Value;
  /** Its type as declared and as seen, where that holds sets, records, enums, dates, bytes or tables. */
  type?: ValueType;
  /** Present for a program that was built to be observed. */
  effects?: Effects;
}

/** What a call did beside giving its result. */
export interface Effects {
  /** Those of the last call, as it left them and as they were given. One that cannot be seen or read is absent. */
  arguments: ((Omit<Returned, 'effects'> & { given: Value }) | undefined)[];
  /** Whether it drew a random number, in a language whose harness can tell. */
  hasDrawn?: boolean;
  /** On standard output. Standard error is for logs, which no two libraries write alike. */
  printed: string;
  /** The text of each file that it wrote in its working folder, where that can be seen. */
  files?: Record<string, string>;
  /** The calls that it made on stand-ins, each as a path such as `1.status().json` and its arguments. */
  collaborations: [string, Value[]][];
}

export interface Measures {
  /** After a staged run, the text of each file that the script wrote, and null for each that it removed. */
  changedFiles?: Record<string, string | null>;
  printed?: string;
  timeMs?: number;
  /** The process's peak so far, which includes earlier inputs. */
  memoryKb?: number;
  /** Why an output that is not the expected one may be no fault of the code. */
  caveat?: string;
}

/** Why an input gave no output. It is `unchecked` when the program is not to blame. */
export class RunFailure extends Error {
  constructor(
    readonly verdict: Exclude<Verdict, 'passed'>,
    reason: string,
    readonly details: FailureCause = {},
  ) {
    super(reason);
  }
}

/** @param whatRan What ran, as a sentence would begin with it. */
export function overrunFailure(overrun: Overrun, whatRan: string, limitMs: number): RunFailure {
  const limit = `${limitMs / 1000} s`;
  if (overrun === 'starved') {
    const reason = `${whatRan} could not be timed: the machine was too busy to give ${limit} of CPU time. Try again when it is quieter.`;
    return new RunFailure('unchecked', reason, { isStarved: true });
  }
  const cause = overrun === 'waiting' ? ', and spent the time asleep or blocked' : '';
  return new RunFailure('time-limit', `${whatRan} did not finish within ${limit}${cause}.`);
}
