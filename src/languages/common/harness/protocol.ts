import type { Raised } from '../../../problem/raised';
import type { Parameter } from '../../../problem/signature';
import type { EntryPoint } from '../building/runtime';

/**
 * What the judge and a harness say to each other: one line of JSON a message, requests on standard
 * input and replies on the channel. A harness greets with a reply once the program is loaded.
 *
 * Values are JSON, with tags for what JSON lacks:
 *   {"$node": 3}            an index into the message's `nodes`
 *   {"$float": "NaN"}       also "Infinity", "-Infinity", and a whole number that is a float
 *   {"$bigint": "12"}       in requests only
 *   {"$tuple": [..]}        in requests only
 *   {"$set": [..]}
 *   {"$map": [[key, value]], "plain": true}
 *   {"$record": [[field, value]], "class": "Point"}     in order of declaration, without those left to a default
 *   {"$enum": "RED", "value": 1, "class": "Color"}      the value only where there is one
 *   {"$date": "2024-02-29T10:00:00+01:00", "ms": 0}     or the day alone; `ms` since 1970 is in requests only
 *   {"$duration": 1500}     in milliseconds
 *   {"$bytes": [104, 105]}
 *   {"$table": [[cell]], "headers": ["id"], "kinds": ["integer"]}     `kinds` only where a schema declares them
 *   {"$callback": [result], "arity": 2}     in requests only: a function (see below)
 *   {"$standIn": true}      in requests to a script only: an object that takes any call, and notes it
 *   {"$omitted": true}      in requests only: an argument that is left to its default
 *   {"$opaque": "Foo"}      in replies only: a value that has no JSON form
 *
 * The tag comes first. A generator's result is the list of what it yields, and a promise's is what it settles to.
 * A harness knows nothing of level order or adjacency lists. It builds and lists nodes field by field.
 *
 * A callback adds up its first `arity` arguments, and gives the result at that sum, modulo their number. A number counts
 * as its whole part without the sign, a text as the sum of its code points, and anything else as zero.
 *
 * A harness that forks takes inputs for a whole program instead of requests: each is its length in bytes, a line
 * break, and the text. It passes on what the program prints, and then replies with `written` and `status`.
 */
export type Wire = null | boolean | number | bigint | string | Wire[] | { [key: string]: Wire };

/** The argument that stands for `$standIn` in an input. */
export const standIn = '<a stand-in>';

/** The function that a script's harness adds. It takes no arguments, and returns `Export[]`. */
export const listerName = 'assaylistexports';

/** What a loaded module offers. `params` is absent for anything that cannot be called, and for a class. */
export interface Export {
  name: string;
  isClass?: boolean;
  /** The names that a class has, inherited ones too. */
  members?: string[];
  params?: string[];
  required?: number;
  /** The arguments that a call may and must give, in a language that refuses any others. */
  binding?: {
    positional: string[];
    named: string[];
    required: string[];
    takesMore: boolean;
    takesOthers: boolean;
  };
}

/** Its fields by name. `$class` names its class in a request; `$was` is a reply's node's index in the request. */
export type WireNode = Record<string, Wire>;

export interface HarnessRequest {
  calls: [entry: number, args: Wire[]][];
  nodes: WireNode[];
  /** The argument of the last call to send back as the call left it. */
  watch?: number;
  /** Asks for `arguments`, and what else the harness can tell of the calls. */
  observes?: boolean;
}

export interface HarnessReply {
  /** One for each call; null for a constructor or a function that returns nothing. */
  results?: Wire[];
  watched?: Wire;
  /** The arguments of the last call as it left them. One that the caller can no longer see is null. */
  arguments?: Wire[];
  /** The same before the call, from a harness that can run the code's own constructors on them. */
  given?: Wire[];
  /** Whether the calls drew a random number. */
  hasDrawn?: boolean;
  /** The calls that were made on stand-ins, each as its path and its arguments. */
  collaborations?: [string, Wire[]][];
  nodes?: WireNode[];
  /** Time spent inside the calls. */
  ms?: number;
  /** The peak for the whole process so far. */
  kb?: number;
  /** Why the real engine may give other results than these, from a harness that only imitates it. */
  caveat?: string;
  /** How many bytes a whole program's output has. */
  written?: number;
  /** Its exit status, or minus the number of the signal that ended it. */
  status?: number;
  error?: string;
  /** Present when the error is one that the call raised or returned, and no crash. */
  raised?: Raised;
  /** Present when the error is that a whole program chose to end with this status. */
  exit?: number;
  /** Absent for an ordinary runtime error. `undrivable` is our shortcoming, not the program's. */
  kind?: 'compile' | 'memory' | 'undrivable';
}

/** What a harness that calls by name is told of an entry. */
export interface Target extends Pick<EntryPoint, 'kind' | 'name' | 'owner'> {
  params?: Pick<Parameter, 'name' | 'rest'>[];
  /** How many arguments can be given by position. */
  positional?: number;
  isProperty?: boolean;
  adopts?: boolean;
  chains?: boolean;
}

export function targetOf({ kind, name, owner, definition }: EntryPoint): Target {
  const params = definition?.params.map((param) => ({ name: param.name, rest: param.rest }));
  return {
    kind,
    name,
    owner,
    params,
    positional: definition?.positional,
    isProperty: definition?.access && true,
    adopts: definition?.adopts,
    chains: definition?.chains,
  };
}

/** Sends a program to a harness that started without one. The length lets it read no further than that. */
export function programMessage(program: object): string {
  return withLength(JSON.stringify(program));
}

export function withLength(text: string): string {
  return `${Buffer.byteLength(text)}\n${text}`;
}
