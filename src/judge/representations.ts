import { bytesOf, fieldValues, memberFor, momentOf } from '../problem/rich-values';
import {
  entryType,
  fieldsOf,
  isWhole,
  itemType,
  namedIn,
  type EnumType,
  type RecordType,
  type ValueType,
} from '../problem/signature';
import { isNumber, isRecord, keyOf, type Value } from '../problem/values';

/** A value with the type that its program declares for it. */
export interface TypedValue {
  value: Value;
  type: ValueType;
}

type Pair = [TypedValue, TypedValue];

const unknown: ValueType = { kind: 'unknown' };

/**
 * Where either value is a record, a member of an enum, a date or bytes: the two in the one form that settles
 * whether they are equal. Undefined where neither is, or where the other cannot be read as such.
 */
export function richForms(a: TypedValue, b: TypedValue): Pair | undefined {
  return inFormOf(a, b) ?? (inFormOf(b, a)?.reverse() as Pair | undefined);
}

function inFormOf(a: TypedValue, b: TypedValue): Pair | undefined {
  const both = (read: (value: Value) => Value | undefined): Pair | undefined => {
    const [x, y] = [read(a.value), read(b.value)];
    return x === undefined || y === undefined ? undefined : [plainly(x), plainly(y)];
  };
  const type = present(a.type);
  switch (type.kind) {
    case 'record':
      return fieldByField(type, a.value, b);
    case 'enum':
      return memberNames(type, a.value, b);
    case 'date':
    case 'datetime':
      return both((value) => {
        const moment = momentOf(value);
        return moment && `${moment.ms} ${moment.time.slice(12).replace(/(?<!0)0+$/, '')}`;
      });
    case 'bytes': {
      const isUtf8 = typeof b.value === 'string' && keyOf(a.value) === keyOf([...Buffer.from(b.value)]);
      return both((value) => bytesOf(isUtf8 ? a.value : value));
    }
    case 'map':
      return type.key.kind === 'enum' ? byMemberNames(type.key, a, b) : undefined;
    default:
      return undefined;
  }
}

/** A field that is absent counts as null. A list stands for a record only if it has every field. */
function fieldByField(type: RecordType, value: Value, other: TypedValue): Pair | undefined {
  const fields = fieldsOf(type);
  const theirs = other.value;
  if (Array.isArray(theirs) && theirs.length !== fields.length) return undefined;
  const named = isRecord(theirs)
    ? Object.fromEntries(
        Object.entries(theirs).filter(([key, item]) => item !== null || namedIn(fields, key)),
      )
    : theirs;
  const [own, others] = [fieldValues(type, value), fieldValues(type, named)];
  if (!own || !others) return undefined;
  const listed = (values: Map<string, Value>, items: ValueType[]): TypedValue => ({
    value: fields.map(({ name }) => values.get(name) ?? null),
    type: { kind: 'tuple', items },
  });
  const theirTypes = fields.map(({ name }, at) =>
    Array.isArray(theirs) ? itemType(other.type, at) : entryType(other.type, name),
  );
  return [
    listed(
      own,
      fields.map((field) => field.type),
    ),
    listed(others, theirTypes),
  ];
}

/** Two enums pair by their members' names, and by values only where the names have nothing in common. */
function memberNames(type: EnumType, value: Value, other: TypedValue): Pair | undefined {
  const own = memberFor(type, value);
  const theirType = present(other.type);
  const theirs = theirType.kind === 'enum' ? memberFor(theirType, other.value) : undefined;
  const named =
    memberFor(type, other.value) ??
    (theirs && theirType.kind === 'enum' ? counterpart(type, theirType, theirs.name) : undefined);
  return own && named && [plainly(own.name), plainly(named.name)];
}

function counterpart(type: EnumType, other: EnumType, name: string): EnumType['members'][number] | undefined {
  const namesakes = type.members.map((member) => memberFor(other, member.name));
  if (namesakes.some(Boolean)) return type.members[namesakes.findIndex((it) => it?.name === name)];
  const { value } = memberFor(other, name) ?? {};
  return typeof value === 'string' ? memberFor(type, value) : undefined;
}

function byMemberNames(key: EnumType, a: TypedValue, b: TypedValue): Pair | undefined {
  const renamed = ({ value, type }: TypedValue): TypedValue | undefined => {
    if (!isRecord(value)) return undefined;
    const nameOf = (text: string): string =>
      (memberFor(key, text) ?? memberFor(key, Number(text)))?.name ?? text;
    const entries = Object.entries(value).map(([text, item]): [string, Value] => [nameOf(text), item]);
    return { value: Object.fromEntries(entries), type: { kind: 'map', key: unknown, of: itemType(type, 0) } };
  };
  const [first, second] = [renamed(a), renamed(b)];
  return first && second && [first, second];
}

function present(type: ValueType): ValueType {
  return type.kind === 'optional' ? type.of : type;
}

function plainly(value: Value): TypedValue {
  return { value, type: unknown };
}

/** The ways to put two values that languages represent differently into one form. */
export function conversionsOf(a: TypedValue, b: TypedValue): Pair[] {
  return [...inCommonForm(a, b), ...inCommonForm(b, a)];
}

export function partsOf({ value, type }: TypedValue): TypedValue[] {
  return Object.values<Value>(value as Value[]).map((part, at) => ({
    value: part,
    type: itemType(type, at),
  }));
}

function inCommonForm(a: TypedValue, b: TypedValue): Pair[] {
  const [x, y] = [a.value, b.value];
  const written = (value: Value): Pair[] => [[{ value, type: b.type }, b]];
  if (typeof x === 'boolean') return y === Number(x) ? written(y) : [];
  if (typeof x === 'string') {
    const isCharacterCode =
      isNumber(y) && (a.type.kind === 'character' || (isWhole(b.type) && /^\D$/u.test(x)));
    if (isCharacterCode) return written(x.codePointAt(0) ?? null);
    return Array.isArray(y) && itemType(b.type, 0).kind === 'character' ? written([...x]) : [];
  }
  if (!Array.isArray(x)) return [];
  // A pair of a value and whether it is there stands for an optional.
  const isFlagged =
    a.type.kind === 'tuple' && b.type.kind !== 'tuple' && x.length === 2 && typeof x[1] === 'boolean';
  const optional: Pair[] = isFlagged
    ? [[{ value: x[1] ? (x[0] ?? null) : null, type: itemType(a.type, 0) }, b]]
    : [];
  if (!isRecord(y)) return optional;
  const asSets = (first: Value[], second: Value[]): Pair => [
    { value: first, type: { kind: 'set', of: itemType(a.type, 0) } },
    { value: second, type: { kind: 'set', of: itemType(b.type, 0) } },
  ];
  // A language without sets uses a map to `true`.
  if (b.type.kind === 'map' && Object.values(y).every((it) => it === true))
    return [...optional, asSets(x.map(keyOf), Object.keys(y))];
  const type = present(b.type);
  if (a.type.kind === 'array' || type.kind === 'record') return optional;
  // An object with named fields often stands for a tuple. Where its keys have an order, that must hold.
  const inOrder = type.kind === 'map' ? type.order?.map((key) => y[key] ?? null) : undefined;
  return [...optional, inOrder ? [a, plainly(inOrder)] : asSets(x, Object.values(y))];
}
