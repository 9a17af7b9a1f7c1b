import {
  fieldsOf,
  itemType,
  typesWithin,
  type Parameter,
  type RecordType,
  type ValueType,
} from '../../problem/signature';
import { formatValue, type Value } from '../../problem/values';
import {
  deadEnd,
  inside,
  retried,
  type Bounds,
  type PartialInput,
  type Place,
  type Range,
  type Traits,
} from './bounds';
import { drawDate } from './dates';
import { membersOf } from './edits';
import { drawEdges, drawParents, type Edge } from './graphs';
import { compareValues, keyOf } from './order';
import type { Random } from './random';
import { drawInteger, drawLength, exact, windowOf, type InputStyle } from './styles';
import { drawText, lettersOf } from './text';
import { withForm } from './trees';

/** Puts a value in its place in the draft. A list goes there before it is filled. */
type Store = (value: Value) => void;

const retries = 20;
/** How far inside an argument a record may still hold more of its kind. */
const deepestRecord = 4;

/** Draws the arguments of one input, each within what the earlier draws allow. Throws `deadEnd` when nothing is. */
export class InputBuilder {
  private readonly draft: PartialInput = {};
  private readonly letters = new Map<string | undefined, string[]>();
  private readonly seen = new Map<string, Set<string>>();
  private room: number;

  constructor(
    private readonly bounds: Bounds,
    private style: InputStyle,
    private readonly random: Random,
  ) {
    this.room = style.room;
  }

  /** A second call sees what the first drew, as a method's arguments depend on the constructor's. */
  arguments(params: Parameter[]): Value[] {
    this.seen.clear();
    for (const { name } of params) Reflect.deleteProperty(this.draft, name);
    for (const { name, type } of params.toSorted(
      (a, b) => this.bounds.rank(a.name) - this.bounds.rank(b.name),
    )) {
      this.draft[name] = this.value(type, { name, at: [] }, (list) => (this.draft[name] = list));
    }
    return params.map(({ name, type }) =>
      withForm(type, this.draft[name] ?? null, this.bounds.traits({ name, at: [] }), this.random),
    );
  }

  private value(type: ValueType, place: Place, store: Store): Value {
    const traits = this.bounds.traits(place);
    if (!traits.unique) return this.anyValue(type, place, traits, store);
    const key = `${place.name} ${place.at.length}`;
    const seen = this.seen.get(key) ?? new Set();
    this.seen.set(key, seen);
    return this.fresh(seen, () => this.anyValue(type, place, traits, store));
  }

  /** Draws until something new comes, from ever wider ranges. */
  private fresh(seen: Set<string>, draw: () => Value, keyWidth?: number): Value {
    const { style } = this;
    for (let tries = 0; tries < retries; tries++) {
      const value = draw();
      const key = keyOf(value, keyWidth);
      if (!seen.has(key)) {
        seen.add(key);
        this.style = style;
        return value;
      }
      this.style = { ...style, numbers: 'any', lengths: 'any', spread: style.spread + seen.size + tries };
    }
    throw deadEnd;
  }

  private anyValue(type: ValueType, place: Place, traits: Traits, store: Store): Value {
    if (this.room-- < 0) throw deadEnd;
    const source = this.draft[traits.within ?? traits.permutes ?? ''];
    if (traits.permutes && typeof source === 'string') return this.random.shuffled([...source]).join('');
    if (typeof source === 'string' && source) return this.random.pick([...source]);
    if (Array.isArray(source) && source.length > 0)
      return traits.permutes
        ? this.random.shuffled(source)
        : this.random.pick([this.random.pick(source)].flat());
    if (traits.choices?.length) return this.random.pick(traits.choices);
    switch (type.kind) {
      case 'boolean':
        return this.random.chance(0.5);
      case 'integer':
      case 'long':
      case 'bigint':
        return exact(this.integer(type, place, traits));
      case 'double':
        return this.double(type, place);
      case 'character':
        return this.random.pick(this.lettersOf(traits).filter((letter) => letter.length === 1));
      case 'string': {
        const length = this.length(place);
        this.room -= length;
        return drawText(length, this.lettersOf(traits), traits, this.random);
      }
      case 'node-value': {
        const [first] = Object.values(this.draft);
        if (!Array.isArray(first) || first.length === 0) throw deadEnd;
        return this.random.pick(first);
      }
      case 'optional':
        return this.random.chance(0.25) ? null : this.value(type.of, place, store);
      case 'tuple':
        return type.items.map((item, at) => this.value(item, inside(place, at), () => {}));
      case 'record':
        return this.record(type, place);
      case 'enum':
        return this.random.pick(membersOf(type));
      case 'date':
      case 'datetime':
        return drawDate(type.kind === 'datetime', this.random);
      case 'duration':
        return this.random.between(0, 100) * this.random.pick([0.125, 1, 60, 3600, 86_400]);
      case 'bytes': {
        const length = this.length(place);
        this.room -= length;
        return Array.from({ length }, () =>
          this.random.pick([0, 255, this.random.between(97, 99), this.random.between(0, 255)]),
        );
      }
      case 'map': {
        const keys = this.list({ kind: 'set', of: type.key }, place, {}, () => {});
        const entry = (key: Value, at: number): [string, Value] => [
          typeof key === 'string' ? key : formatValue(key),
          this.value(type.of, inside(place, at), () => {}),
        ];
        return Object.fromEntries(keys.map(entry));
      }
      default:
        return this.list(type, place, traits, store);
    }
  }

  private record(type: RecordType, place: Place): Value {
    const entries = fieldsOf(type).flatMap((field, at): [string, Value][] => {
      if (field.optional && this.random.chance(0.25)) return [];
      const repeats =
        type.name && typesWithin(field.type).some((it) => 'name' in it && it.name === type.name);
      if (repeats && place.at.length >= deepestRecord) return [[field.name, emptyOf(field.type)]];
      return [[field.name, this.value(field.type, inside(place, at), () => {})]];
    });
    return Object.fromEntries(entries);
  }

  private list(type: ValueType, place: Place, traits: Traits, store: Store): Value[] {
    const length = this.length(place, traits);
    if (traits.graph === 'parents') return drawParents(length, this.random);
    const items = new Array<Value>(length);
    store(items);
    const of = itemType(type, 0);
    const isDistinct = type.kind === 'set' || traits.distinct;
    const isNumbers = ['integer', 'long'].includes(of.kind) && !this.bounds.traits(inside(place, 0)).within;
    if (traits.graph) this.fillEdges(items, of, place, traits);
    else if (isDistinct && isNumbers) this.fillDistinctNumbers(items, of, place);
    else this.fill(items, of, place, { ...traits, distinct: isDistinct });

    if (traits.order) items.sort(compareValues);
    if (traits.order === 'descending') items.reverse();
    // Shuffling and sorting lose a first item that has to have one value.
    const first =
      isNumbers && length > 0 && (isDistinct ?? traits.order) ? this.range(of, inside(place, 0)) : undefined;
    if (first && first.min === first.max) items[0] = first.min;
    return items;
  }

  private fill(items: Value[], of: ValueType, place: Place, { distinct, keyWidth }: Traits): void {
    const seen = new Set<string>();
    for (let at = 0; at < items.length; at++) {
      const draw = (): Value =>
        retried(() => this.value(of, inside(place, at), (list) => (items[at] = list)));
      items[at] = distinct ? this.fresh(seen, draw, keyWidth) : draw();
    }
  }

  private fillDistinctNumbers(items: Value[], of: ValueType, place: Place): void {
    const { min, max } = windowOf(this.range(of, inside(place, items.length >> 1)), this.style, items.length);
    const size = max - min + 1;
    if (size < items.length) throw deadEnd;
    if (size > 4 * items.length) return this.fill(items, of, place, { distinct: true });
    const pool = this.random.shuffled(Array.from({ length: size }, (_, offset) => min + offset));
    pool.slice(0, items.length).forEach((number, at) => (items[at] = number));
  }

  private fillEdges(rows: Value[], of: ValueType, place: Place, { graph }: Traits): void {
    if (rows.length === 0) return;
    const edges = drawEdges(graph, rows.length, this.labels(of, place), this.random);
    edges.forEach(([from, to]: Edge, at) => {
      const rowPlace = inside(place, at);
      const row: Value[] = (rows[at] = new Array<Value>(
        this.bounds.range(rowPlace, 'length', this.draft)?.min ?? 2,
      ));
      row[0] = from;
      const { min = to, max = to } = this.bounds.range(inside(rowPlace, 1), 'value', this.draft) ?? {};
      [row[0], row[1]] = to < min || to > max ? [to, from] : [from, to];
      for (let column = 2; column < row.length; column++)
        row[column] = this.value(itemType(of, column), inside(rowPlace, column), () => {});
    });
  }

  private labels(row: ValueType, place: Place): Range {
    const ends = [0, 1].map((column) => this.range(itemType(row, column), inside(inside(place, 0), column)));
    return { min: Math.min(...ends.map(({ min }) => min)), max: Math.max(...ends.map(({ max }) => max)) };
  }

  private length(place: Place, { tree }: Traits = {}): number {
    const plain = { min: this.style.profile === 'small' ? 1 : 0, max: 100_000 };
    const { min, max } = this.bounds.range(place, 'length', this.draft) ?? plain;
    if (min > max || min > this.room) throw deadEnd;
    const outer = place.at.length > 0 ? this.draft[place.name] : undefined;
    const share = Math.floor(this.style.room / 2 / (Array.isArray(outer) ? outer.length : 1));
    const length = drawLength({ min, max: Math.min(max, Math.max(min, share)) }, this.style, this.random);
    if (tree === 'perfect') return 2 ** Math.floor(Math.log2(length + 1)) - 1;
    return tree === 'full' && length % 2 === 0 ? Math.max(0, length - 1) : length;
  }

  private integer(type: ValueType, place: Place, { isSize }: Traits): number {
    const range = this.range(type, place);
    if (isSize) return drawLength(range, this.style, this.random);
    const isLimit =
      this.style.profile === 'largest' &&
      place.at.length === 0 &&
      Object.values(this.draft).every((it) => typeof it === 'number');
    const limit = Math.max(range.min, Math.min(range.max, this.style.longest));
    if (isLimit && !range.except?.includes(limit)) return limit;
    let number = drawInteger(range, this.style, this.random);
    for (let tries = 0; range.except?.includes(number); tries++) {
      if (tries > retries) throw deadEnd;
      number = drawInteger(range, { ...this.style, numbers: 'any' }, this.random);
    }
    return number;
  }

  private double(type: ValueType, place: Place): number {
    const range = this.range(type, place);
    const whole = drawInteger(range, this.style, this.random);
    const fraction = this.random.pick([0, 0.5, 0.25, 0.1, this.random.between(1, 99) / 100]);
    return Math.min(range.max, Number((whole + fraction).toFixed(5)));
  }

  private range(type: ValueType, place: Place): Range {
    const bits = type.kind === 'long' ? 63 : type.kind === 'bigint' ? 70 : 31;
    const isNatural = this.style.profile === 'small' || ('unsigned' in type && type.unsigned);
    const range = this.bounds.range(place, 'value', this.draft);
    if (range && range.min > range.max) throw deadEnd;
    return range ?? { min: isNatural ? 0 : -(2 ** bits), max: 2 ** bits - 1 };
  }

  private lettersOf({ alphabet }: Traits): string[] {
    const letters = this.letters.get(alphabet) ?? lettersOf(alphabet, this.style, this.random);
    this.letters.set(alphabet, letters);
    return letters;
  }
}

function emptyOf({ kind }: ValueType): Value {
  return kind === 'array' || kind === 'set' ? [] : kind === 'map' ? {} : null;
}
