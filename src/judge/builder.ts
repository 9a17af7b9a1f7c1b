import type { BuildRequest } from '../execution/building';
import type { Runner } from '../execution/runner';
import type { Conventions } from '../languages/conventions';
import type { Problem } from '../problem/problem';
import type { Program } from '../problem/program';
import type { Signature } from '../problem/signature';
import type { Judgement } from './judgement';

export interface Builder {
  /** Builds a program once, to be run on many inputs. */
  build(program: Program, signature: Signature, options?: BuildOptions): Promise<Built>;
}

export interface BuildOptions extends Pick<BuildRequest, 'inputIsArgument' | 'observing' | 'definitions'> {
  /** Gives its conventions, its limits, and its template for the program's language. */
  problem?: Problem;
  /** For a program that answers no problem. They are lenient by default. */
  conventions?: Conventions;
  signal?: AbortSignal;
}

/** A runner, which the caller closes, or the compile error or reason why there is none. */
export type Built = { runner: Runner; failure?: undefined } | { runner?: undefined; failure: Judgement };
