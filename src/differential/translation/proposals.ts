import type { Change } from '../../problem/change';
import type { Value } from '../../problem/values';
import type { Both } from './matching';

/** Inputs by the plain name of a function, a class, `Class.method`, `stdin` or `argv`. */
export type Suggestions = Map<string, Value[]>;

/** What a model has offered towards a comparison. None of it is an expected output. */
export interface Proposals {
  inputs?: Suggestions;
  /** By the plain name of a definition, or of `Class.method`, its name in the translation. Null if it was left out. */
  names?: Map<string, string | null>;
  /** Code for the end of each file. Its functions that start with `drive` are compared. */
  drivers?: Partial<Both<string>>;
  /** Code that a script needs to have run before it can be loaded. */
  setup?: Partial<Both<string>>;
  /** Files that stand in for those which the translation imports, and which have yet to be translated. */
  standIns?: Change;
  /** By the plain name of a row. */
  disputes?: Map<string, Dispute>;
}

/** The model's case that the original was not meant for some inputs. */
export interface Dispute {
  reason: string;
  covers(input: Value[]): Promise<boolean>;
}
