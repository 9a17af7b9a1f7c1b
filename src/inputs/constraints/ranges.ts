import type { Value } from '../../problem/values';
import type { PartialInput, Place, Range } from '../generation/bounds';
import { anything, measure, spanOf, valuesAt, type Bindings, type Span } from './evaluate';
import {
  isSameSubscript,
  number,
  partsOf,
  pathOf,
  termsOf,
  type Expression,
  type Formula,
  type Term,
} from './formula';
import type { Names } from './names';
import { anyNumber, intersection, solveFor } from './solve';

interface Mention {
  term: Term;
  formula: Formula;
}

/** All that bears on the values at one depth of one parameter. */
interface Level {
  /** From the formulas that are the same for every item. */
  fixed: Range;
  mentions: Mention[];
  /** The most that all the items may add up to. */
  budget: number;
  isWhole: boolean;
}

/** Where the constraints are silent, a list may be this long, and a number without examples this far above its least. */
const silentLength = 100_000;
const silentReach = 10;

/** The range of each number and length in an input, given those drawn before it. */
export class Ranges {
  private readonly levels = new Map<string, Level>();
  private readonly guesses = new Map<string, Span>();
  private readonly guessesByTerm = new WeakMap<Term, Span>();
  private readonly observed = new Map<string, Span | undefined>();

  constructor(
    private readonly formulas: Formula[],
    private readonly names: Names,
    private readonly samples: PartialInput[],
    /** How far a number may go beyond the examples', where nothing bounds it. */
    private readonly reach = -Infinity,
  ) {}

  /** An end that the constraints leave open is taken from the examples. */
  of(place: Place, what: Term['measure'], draft: PartialInput): Range | undefined {
    const level = this.levelOf(place, what);
    const { except, ...solved } = this.solved(level, place, draft);
    let { min, max } = solved;
    const items = draft[place.name];
    if (level.budget < Infinity && Array.isArray(items))
      max = Math.min(max, Math.max(min, level.budget / items.length));
    if (min === -Infinity || max === Infinity) {
      const [least, most] = this.seen(place, what) ?? [];
      if (least === undefined || most === undefined) {
        if (min === -Infinity && max === Infinity) return undefined;
        [min, max] = [min === -Infinity ? Math.min(0, max) : min, max === Infinity ? min + silentReach : max];
      } else {
        const isFree = place.at.length === 0 && what === 'length';
        if (min === -Infinity) min = Math.min(least, max);
        if (max === Infinity)
          max = Math.max(most, min + (isFree ? silentLength : 0), what === 'value' ? this.reach : min);
      }
    }
    if (what === 'length') min = Math.max(0, min);
    return level.isWhole ? { min: Math.ceil(min), max: Math.floor(max), except } : { min, max, except };
  }

  /** What the constraints alone allow a term to be. */
  stated(term: Term): Span {
    const key = `${pathOf(term)} ${term.measure}`;
    const known = this.guesses.get(key);
    if (known) return known;
    const place = {
      name: term.name,
      at: term.at.map((index) => (index.kind === 'number' ? index.value : NaN)),
    };
    const level = this.levelOf(place, term.measure);
    // Terms that bound each other come back here, and get the bounds that need no other.
    this.guesses.set(key, [level.fixed.min, level.fixed.max]);
    const { min, max } = this.solved(level, place, {});
    const span: Span = level.isWhole ? [Math.ceil(min), Math.floor(max)] : [min, max];
    this.guesses.set(key, span);
    return span;
  }

  /** Asked for every item of a long list, where making the key would cost more than the answer. */
  private readonly guess = (term: Term): Span => {
    const span = this.guessesByTerm.get(term) ?? this.stated(term);
    this.guessesByTerm.set(term, span);
    return span;
  };

  private solved({ fixed, mentions }: Level, { at }: Place, draft: PartialInput): Range {
    let range = fixed;
    for (const { term, formula } of mentions) {
      const scope: Bindings = { draft, indices: {}, guess: this.guess };
      if (term.at.every((subscript, depth) => bind(subscript, at[depth] ?? NaN, scope)))
        range = intersection(range, solveFor(term, formula, scope));
    }
    return range;
  }

  private levelOf({ name, at }: Place, what: Term['measure']): Level {
    const key = `${name} ${at.length} ${what}`;
    const known = this.levels.get(key);
    if (known) return known;
    const isHere = (term: Term): boolean =>
      term.name === name && term.at.length === at.length && term.measure === what;
    const isWhole = !this.names.is(
      { kind: 'term', name, at: at.map(() => number(0)), measure: what },
      'double',
    );
    const level: Level = { fixed: anyNumber, mentions: [], budget: Infinity, isWhole };
    const scope: Bindings = { draft: {}, indices: {}, guess: () => anything };
    for (const formula of this.formulas) {
      const unknowns = partsOf(formula).filter(
        ({ kind }) => kind === 'term' || kind === 'index' || kind === 'total',
      );
      for (const term of termsOf(formula).filter(isHere)) {
        if (unknowns.length > 1 || term.at.some(({ kind }) => kind !== 'index') || isDiagonal(term))
          level.mentions.push({ term, formula });
        else level.fixed = intersection(level.fixed, solveFor(term, formula, scope));
      }
      if (
        formula.kind === '<=' &&
        formula.left.kind === 'total' &&
        formula.left.take === 'sum' &&
        isHere(formula.left.of)
      )
        level.budget = Math.min(level.budget, spanOf(formula.right, scope)[1]);
    }
    this.levels.set(key, level);
    return level;
  }

  /** The columns of a narrow table are observed one by one. */
  private seen({ name, at }: Place, what: Term['measure']): Span | undefined {
    const column = at.length > 1 && what === 'value' ? at.at(-1) : undefined;
    const anyItem = at.map((): Expression => ({ kind: 'index', name: '' }));
    const key = `${name} ${at.length} ${column} ${what}`;
    if (!this.observed.has(key)) {
      const valuesOf = (subscripts: Expression[]): Value[] =>
        this.samples.flatMap((it) => valuesAt({ name, at: subscripts }, it));
      const widths = new Set(
        valuesOf(anyItem.slice(0, -1)).map((row) => measure(row, { measure: 'length' })),
      );
      const isNarrow = column !== undefined && widths.size === 1 && Math.max(...widths) <= 4;
      const numbers = valuesOf(isNarrow ? anyItem.with(-1, number(column)) : anyItem)
        .map((value) => measure(value, { measure: what }))
        .sort((a, b) => a - b);
      this.observed.set(key, numbers.length > 0 ? [numbers[0] ?? 0, numbers.at(-1) ?? 0] : undefined);
    }
    return this.observed.get(key);
  }
}

/** Makes a subscript equal to a position, by setting its index if it has one. */
function bind(subscript: Expression, position: number, scope: Bindings): boolean {
  const start = subscript.kind === 'operation' ? subscript.left : subscript;
  if (start.kind === 'index' && !(start.name in scope.indices)) {
    const index = position - spanOf(subscript, scope)[0];
    scope.indices[start.name] = index;
    return !(index < 0);
  }
  const [least, most] = spanOf(subscript, scope);
  return least === position && most === position;
}

function isDiagonal({ at }: Term): boolean {
  return at.some((subscript, depth) => isSameSubscript(subscript, at[depth + 1]));
}
