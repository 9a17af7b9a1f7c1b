import { UserError } from '../errors';
import { isRecord, keyOf, tryParseValue, ValueReader, withoutEscapes, type Value } from './values';

/** What a literal says that its JSON does not. A `map` is no plain object, or its keys were not text. */
export type Notation = 'tuple' | 'set' | 'map';

/** One item between brackets. */
interface Member {
  key?: Value;
  value: Value;
}

type Family = 'list' | 'set' | 'tuple' | 'map' | 'date' | 'number' | 'table' | 'wrapper';

const notations = new WeakMap<object, Notation>();

/** The words that stand before a literal's brackets. Languages hardly ever use one for two things. */
const families: [Family, RegExp][] = [
  [
    'map',
    /^map\[|^(?:(?:[A-Z]\w*)?(?:Map|Dict|Dictionary)|(?:unordered_)?map|(?:mutable|hash|linked|sorted)?[mM]apOf|dict|Counter)$/,
  ],
  [
    'list',
    /^\[|\]$|^(?:vec!|Vec|vector|list|(?:Array|Linked)?List|Arrays?|array|deque|c|(?:mutable|array|int|long|double|float|char|boolean)?(?:[lL]ist|[aA]rray)Of|emptyList)$/,
  ],
  [
    'set',
    /^(?:(?:frozen|unordered_)?set|(?:Hash|Tree|BTree|LinkedHash|Sorted)?Set|(?:mutable|hash|sorted)?[sS]etOf)$/,
  ],
  ['tuple', /^(?:(?:make_)?(?:tuple|pair)|Tuple|Pair|Triple)$/],
  ['date', /^(?:date|datetime|Date(?:Time|Only)?|(?:Local|Naive)Date(?:Time)?|Instant)$/],
  [
    'number',
    /^(?:float(?:32|64)?|u?int(?:8|16|32|64)?|Integer|Long|Double|BigInt(?:eger)?|(?:Big)?Decimal)$/,
  ],
  ['table', /^DataFrame$/],
  ['wrapper', /^(?:string|String|Some|Ok|Optional|Box|approx)$/],
];

const prefix = /&(?:mut\s+)?|new\s+(?=\w)/y;
const head =
  /(?:new\s*\[\]|(?:\[[\d.]*\]|map\[\w+\]){0,9}(?:interface\{\}|[A-Za-z_][\w.:]{0,80})(?:<[\w\s<>,:.?[\]]{0,200}>(?:[.:]+\w+)?)?(?:\[\]){0,9}) ?(?=[({])|\w+!(?=\[)/y;
const conversion = /\.(?:to_(?:string|owned|vec)|into|unwrap)\(\)/y;
const member = /(?:[A-Z]\w*(?:\.|::))+(?!M(?:AX|IN|ax|in))[A-Z]\w*\b(?![.(:])|<\w+\.\w+: [^>\n]*>/y;
const decorated =
  /-?(?:0[xob][\da-f_]+|\d[\d_]*(?:\.[\d_]+)?(?:[iuf]\d+|[iu]size|u?ll?|[unfm])|\d+(?:_\d+)+(?:\.\d+)?)\b/iy;
const longQuotes = /[rb]?(?:"""[^]*?"""(?!")|'''[^]*?''')|`[^`]*`|[r@]"[^"\n]*"|r'[^'\n]*'/y;
const absent = /(?:undefined|nullptr|(?:std::)?nullopt)\b/y;
const bareKey = /\.?[\p{L}_$][\p{L}\d_$]*(?=\s*(?::(?!:)|=(?![=>])))/uy;
const keyMark = /\s*(?:=>|[:=]|to\s)/y;

export function notationOf(value: Value | undefined): Notation | undefined {
  return typeof value === 'object' && value !== null ? notations.get(value) : undefined;
}

/** Gives a copy the notation of its original. */
export function writtenLike<T extends object>(original: Value, copy: T): T {
  return noted(copy, notationOf(original));
}

/** Whether a name before brackets makes a list, a date or the like, rather than calling the user's function. */
export function isLiteralName(name: string): boolean {
  return familyOf(name) !== undefined;
}

/** The value of a text that may be prose instead. */
export function tryParseLiteral(text: string): Value | undefined {
  const reader = new LiteralReader(text);
  try {
    const value = reader.value();
    return reader.atEnd() ? value : undefined;
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

/** Reads values as source code writes them: `List.of(1L)`, `vec!["a".to_string()]`, `Point(x=1)`, `date(2024, 1, 5)`. */
export class LiteralReader extends ValueReader {
  /** The type that the last date, bytes, table, record or enum member was written with. JSON alone cannot stand for one. */
  typeName?: string;

  get position(): number {
    return this.at;
  }

  moveTo(position: number): void {
    this.at = position;
  }

  override value(depth = 0): Value {
    if (/[&n]/.test(this.peek())) this.take(prefix);
    const value = this.primary(depth);
    while (this.text[this.at] === '.' && this.take(conversion));
    return value;
  }

  private primary(depth: number): Value {
    const first = this.peek();
    if (/[-\d]/.test(first)) return this.decoratedNumber() ?? super.value(depth);
    if (first === '(') return this.parenthesised(depth);
    if (first === '{') return this.collection(this.members(depth), 'set');
    const name = this.take(head);
    if (name) return this.constructed(name.trim(), depth);
    if (this.take(absent)) return null;
    if (this.take(/b(?=["'])/y)) this.typeName = 'bytes';
    return this.longString() ?? this.enumMember() ?? super.value(depth);
  }

  private decoratedNumber(): Value | undefined {
    const text = this.take(decorated)?.replaceAll('_', '');
    if (!text) return undefined;
    const radixed = /^(-?)(0(?:x[\da-f]+|o[0-7]+|b[01]+))$/i.exec(text);
    const digits = radixed
      ? `${radixed[1]}${BigInt(radixed[2] ?? 0)}`
      : text.replace(/(?<!^-?0)[a-z].*|[ulnfm].*/i, '');
    return tryParseValue(digits) ?? this.fail('expected a number');
  }

  private longString(): string | undefined {
    const text = this.take(longQuotes);
    if (text === undefined) return undefined;
    const quoted = text.replace(/^[rb@]/, '');
    const width = /^("""|''')[^]*\1$/.test(quoted) ? 3 : 1;
    const body = quoted.slice(width, -width);
    return /^[r@]/.test(text) ? body : withoutEscapes(body);
  }

  private enumMember(): string | undefined {
    const names = this.take(member)
      ?.replace(/^<|: .*/g, '')
      .split(/\.|::/);
    if (names) this.typeName = names.at(-2);
    return names?.at(-1);
  }

  /** `(1)` is a number, and `(1,)` a tuple. */
  private parenthesised(depth: number): Value {
    const members = this.members(depth);
    const [only] = members;
    const hasComma = this.text
      .slice(0, this.at - 1)
      .trimEnd()
      .endsWith(',');
    return only && members.length === 1 && !hasComma ? only.value : this.collection(members, 'tuple');
  }

  private members(depth: number): Member[] {
    const closer = { '(': ')', '[': ']', '{': '}' }[this.peek()] ?? '';
    const members: Member[] = [];
    // In `{ ["a"] = 1 }` the brackets hold a key. Beside a longer list, as in `{[1]=2, [3, 4]=1}`, they are the key.
    let areIndexed = true;
    this.eachItem(closer, depth, () => {
      const name = this.take(bareKey)?.replace('.', '');
      const first = name ?? this.value(depth + 1);
      const mark = this.take(keyMark)?.trim();
      areIndexed &&= mark === '=' && Array.isArray(first) && first.length === 1;
      members.push(mark ? { key: first, value: this.value(depth + 1) } : { value: first });
    });
    return areIndexed ? members.map(({ key, value }) => ({ key: (key as Value[])[0], value })) : members;
  }

  private collection(members: Member[], notation?: Notation): Value {
    const entries = members.flatMap(({ key, value }) => (key === undefined ? [] : [[key, value] as const]));
    if (entries.length > 0 && entries.length < members.length)
      this.fail('expected a key with every value or with none');
    if (entries.length > 0 || (members.length === 0 && notation === 'set')) return mapOf(entries);
    return noted(
      members.map(({ value }) => value),
      notation,
    );
  }

  private constructed(name: string, depth: number): Value {
    const start = this.at - name.length;
    const isCall = this.peek() === '(';
    const members = this.members(depth);
    // `new List<int>() { 1, 2 }`.
    if (members.length === 0 && this.peek() === '{') return this.constructed(name, depth);
    const value = this.made(name, members, isCall);
    if (value !== undefined) return value;
    this.at = Math.max(0, start);
    return this.fail('expected a value, and not code to run');
  }

  private made(name: string, members: Member[], isCall: boolean): Value | undefined {
    const family = familyOf(name);
    const values = members.map(({ value }) => value);
    const [first] = values;
    const isKeyed = members.some(({ key }) => key !== undefined);
    // `list([1])` copies a list, where `List.of([1])` holds one.
    const copies =
      isCall && !isKeyed && !/(?:[oO]f|asList|Create|^c|pair|make_tuple|Pair|Triple)(?:<.*>)?$/.test(name);
    const items = !copies || values.length === 0 ? values : values.length === 1 ? first : undefined;
    switch (family) {
      case 'list':
      case 'set':
      case 'tuple':
        return Array.isArray(items) && !isKeyed
          ? noted([...items], family === 'list' ? undefined : family)
          : undefined;
      case 'map': {
        if (isKeyed) return this.collection(members);
        const map = Array.isArray(items) ? mapFromPairs(/\.of$/.test(name) ? inPairs(items) : items) : items;
        return name === 'Map' && isRecord(map) ? noted(map, 'map') : map;
      }
      case 'date':
        this.typeName =
          /time|instant/i.test(name.split('.').at(-1) ?? '') || values.length > 3 ? 'datetime' : 'date';
        // Where the type is just `Date`, months count from 0 or from 1, according to the language.
        return typeof first === 'string'
          ? first
          : name === 'Date'
            ? undefined
            : isoText(values, this.typeName);
      case 'number':
        return typeof first === 'string' ? tryParseValue(first.replace(/^(-?)inf$/i, '$1infinity')) : first;
      case 'table':
        this.typeName = 'table';
        return values.length === 1 ? first : undefined;
      case 'wrapper':
        return values.length > 1 ? undefined : (first ?? (/string/i.test(name) ? '' : null));
      default:
        if (!/^[A-Z]\w*(?:::new)?$/.test(name)) return undefined;
        this.typeName = name.replace('::new', '');
        return this.collection(members);
    }
  }
}

/** The set in `Set.of`, the date in `datetime.date`, and the list in `std::vector<int>`. */
function familyOf(name: string): Family | undefined {
  const bare = name.replace(/^([^<]*)<.*>/, '$1');
  const words = /[[\]]/.test(bare) ? [bare] : bare.split(/\.|::/).reverse();
  return words.flatMap((word) => families.find(([, names]) => names.test(word))?.[0] ?? [])[0];
}

function noted<T extends object>(value: T, notation: Notation | undefined): T {
  if (notation) notations.set(value, notation);
  return value;
}

function mapOf(entries: (readonly [Value, Value])[]): Value {
  const object = Object.fromEntries(entries.map(([key, value]) => [keyOf(key), value]));
  return noted(
    object,
    entries.length > 0 && entries.every(([key]) => typeof key !== 'string') ? 'map' : undefined,
  );
}

export function mapFromPairs(pairs: Value[]): Value | undefined {
  const arePairs = pairs.every((pair): pair is [Value, Value] => Array.isArray(pair) && pair.length === 2);
  return arePairs ? mapOf(pairs) : undefined;
}

function inPairs(items: Value[]): Value[] {
  return items.flatMap((_, at) => (at % 2 === 0 ? [items.slice(at, at + 2)] : []));
}

function isoText(parts: Value[], kind: string): string | undefined {
  if (parts.length < 3 || parts.length > 6 || !parts.every((part) => typeof part === 'number'))
    return undefined;
  const [year, month, day, ...time] = [...parts, 0, 0, 0]
    .slice(0, 6)
    .map((part, at) => String(part).padStart(at === 0 ? 4 : 2, '0'));
  return `${year}-${month}-${day}${kind === 'date' ? '' : `T${time.join(':')}`}`;
}
