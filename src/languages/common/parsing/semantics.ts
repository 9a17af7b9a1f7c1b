import type { Node } from '@vscode/tree-sitter-wasm';
import type { Instrumenter } from '../writing/probes';
import type { Variable } from './variables';

/** Something that code seems to do. It chooses which inputs to try or what to ask, and never excuses a difference. */
export type Trait =
  | 'wide-integers'
  | 'single-precision'
  | 'multiplies'
  /** Only in a language that has no seed by which to shake a table's order. */
  | 'hash-table'
  | 'gives-value'
  | 'reads-arguments';

export interface ParameterUse {
  /** It is indexed, measured or gone through, so it is no number. */
  isSequence: boolean;
  /** Values are looked up in it by their keys, so it is no list. */
  isKeyed: boolean;
  /** Where two kinds of map differ: it is used as the rarer kind. */
  isMap?: boolean;
  /** Those that are read from it, where a plain object has them. */
  properties?: string[];
}

/** How a language's numbers and text behave, and how to tell what a piece of its code does. */
export interface Semantics {
  /** `exact` integers have no bound, `double` ones are exact to 53 bits, and `fixed` ones overflow. */
  integers: 'exact' | 'double' | 'fixed';
  /** What its usual string operations take for one character. */
  textUnit: 'byte' | 'utf-16' | 'code-point';
  /** Whether its type for a character is a type of integers, which code uses as either. */
  charactersAreIntegers?: boolean;
  /** Whether a program's statements may stand outside a `main`. */
  isScript?: boolean;
  /** Each is matched against a skeleton (see skeleton.ts), so no comment, text or variable's name can match. */
  traits: Partial<Record<Trait, RegExp>>;
  /** The kinds of node that introduce a variable, each with the field that holds its name, or '' for any child. */
  bindings?: Record<string, string>;
  /** The kinds of node that declare a field of a class. */
  fieldKinds?: string[];
  /** Matches, in a skeleton, the start of a statement that raises an error on purpose. */
  raise?: RegExp;
  /** Matches the types of error that its own checks raise. One is on purpose only if such a statement raised it. */
  accidents?: RegExp;
  /**
   * Whether its harness can list what a loaded module offers, make stand-ins, stop the clock and seed chance. Its maps
   * keep their order.
   */
  isDynamic?: boolean;
  /** Whether it gives NaN, an infinity or no value where other languages raise an error. */
  failsSilently?: boolean;
  /** Whether a function there hands back a collection that it has changed, since it cannot always do so in place. */
  returnsWhatItChanges?: boolean;
  /** Whether its harness owns the instance, and so cannot go on with one that a method hands back. */
  borrowsInstances?: boolean;
  /** Whether its probes can record the calls that tests make. */
  recordsCalls?: boolean;
  /** The kinds of node that have to stand before all definitions. */
  leadingKinds?: { package: string; import: string };
  variablesIn?(root: Node): Variable[];
  /** What the code of a function shows of a parameter that has no type. */
  useOf?(parameter: string, code: string): ParameterUse;
  /** Adds the probes by which coverage is measured. */
  instrument?: Instrumenter;
}

/** What is assumed of a language that has no grammar here: the least, so that no difference is reported unfairly. */
export const assumedSemantics: Semantics = {
  integers: 'fixed',
  textUnit: 'byte',
  isScript: true,
  traits: {
    'gives-value': /^/,
    multiplies: /\*/,
    'reads-arguments': /\b(argv|ARGV|commandArgs)\b|\bargs\W*[[.]/,
  },
};

export function hasTrait({ traits }: Semantics, trait: Trait, skeleton: string): boolean {
  return traits[trait]?.test(skeleton) ?? false;
}

/** The bits, sign aside, of the widest integers that a piece of code works with. */
export function workingBits(semantics: Semantics, skeleton: string): number {
  if (semantics.integers === 'fixed') return hasTrait(semantics, 'wide-integers', skeleton) ? 63 : 31;
  return semantics.integers === 'double' ? 53 : Infinity;
}

/** The bits, sign aside, of the integers in a type as the source writes it. */
export function declaredBits(semantics: Semantics, type: string): number {
  if (/\bbig(int|integer)\b/i.test(type)) return Infinity;
  if (/\b([bB]yte|[iu]8|u?int8(_t)?)\b/.test(type)) return 7;
  if (/\b([sS]hort|[iu]16|u?int16(_t)?)\b/.test(type)) return 15;
  return workingBits(semantics, type);
}
