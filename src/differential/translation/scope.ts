import type { Selection } from '../../judge/tests/test-run';
import type { UserAnswer } from '../../problem/question';
import type { Suggestions } from './proposals';

/** What one comparison covers. */
export interface Scope {
  /** The definitions to compare, as `name` or `Class.method`. They may be private. By default, all that are public. */
  only?: string[];
  /** The lines of the translation at which the search for inputs is to aim. By default, all lines of both sides. */
  aimAt?: number[];
  /** The tests whose calls are recorded. By default, the project's own are chosen. */
  tests?: Selection;
  /** Inputs in place of recorded ones. */
  inputs?: Suggestions;
  /** Whether the translation holds only those definitions, and so cannot take the original's place. */
  isPart?: boolean;
  /** What the user has said to earlier questions. */
  answers?: UserAnswer[];
}
