import { standIn } from '../../languages/common/harness/protocol';
import { fieldValues } from '../../problem/rich-values';
import {
  entryType,
  isNodeKind,
  isWhole,
  itemType,
  namedIn,
  withParts,
  type ValueType,
} from '../../problem/signature';
import { isNumber, isRecord, keyOf, tryParseValue, type Value } from '../../problem/values';

/** The type whose one value is a stand-in. */
export const standInType: ValueType = {
  kind: 'enum',
  name: '',
  plain: true,
  members: [{ name: standIn, value: standIn }],
};

/** What a parameter can hold, beyond its type. */
export interface Capacity {
  bits: number;
  /** Whether a character is one byte. */
  asciiCharacters: boolean;
}

/** The type of the values that both sides can take. What one side leaves open, the other settles. */
export function commonType(own: ValueType, other: ValueType): ValueType {
  if (own.kind === 'unknown' && other.kind === 'unknown') return own.among ? own : other;
  if (own.kind === 'unknown') return mapped(other, (type) => ({ ...type, unsigned: false }));
  if (own.kind === 'optional') {
    const of = commonType(own.of, other.kind === 'optional' ? other.of : other);
    return other.kind === 'optional' || other.kind === 'unknown' ? { ...own, of } : of;
  }
  if (other.kind === 'optional') return commonType(own, other.of);
  if (own.kind === 'double' && isWhole(other)) return { kind: 'integer' };
  if ((own.kind === 'string' || isWhole(own)) && other.kind === 'character') return other;
  if (own.kind === 'map' && other.kind === 'map')
    return { ...own, key: commonType(own.key, other.key), of: commonType(own.of, other.of) };
  if (own.kind === 'record' && other.kind === 'record') {
    const shared = own.fields.map((it) => {
      const theirs = namedIn(other.fields, it.name) ?? it;
      return { ...it, type: commonType(it.type, theirs.type), optional: it.optional && theirs.optional };
    });
    return { ...own, fields: shared };
  }
  if (own.kind === 'callback' && other.kind === 'callback')
    return { ...own, returns: commonType(own.returns, other.returns) };
  if (own.kind === 'datetime' && other.kind === 'date') return other;
  if (own.kind === 'array' && other.kind === 'tuple')
    return { ...other, items: other.items.map((item) => commonType(own.of, item)) };
  if ('of' in own && 'of' in other) return { ...own, of: commonType(own.of, other.of) };
  return own;
}

/** The type with each of its innermost types replaced. */
export function mapped(type: ValueType, replace: (leaf: ValueType) => ValueType): ValueType {
  const inner = withParts(type, (part) => mapped(part, replace));
  return inner === type ? replace(type) : inner;
}

/** The value as a parameter of this type takes it, or undefined if it cannot. */
export function fitted(value: Value, type: ValueType, capacity: Capacity): Value | undefined {
  const all = (items: Value[]): Value[] | undefined => {
    const result = items.map((item, at) => fitted(item, itemType(type, at), capacity));
    return result.every((item) => item !== undefined) ? result : undefined;
  };
  switch (type.kind) {
    case 'integer':
    case 'long':
    case 'bigint': {
      const number =
        typeof value === 'string' && value.length === 1 && capacity.bits < 8 ? value.charCodeAt(0) : value;
      if (typeof number !== 'bigint' && !(typeof number === 'number' && Number.isInteger(number)))
        return undefined;
      return number >= (type.unsigned ? 0 : -(2 ** capacity.bits)) && number < 2 ** capacity.bits
        ? number
        : undefined;
    }
    case 'double':
    case 'duration':
      return isNumber(value) ? value : undefined;
    case 'boolean':
      return typeof value === 'boolean' ? value : undefined;
    case 'character':
      return typeof value === 'string' && value.length === 1 && (value < '\x80' || !capacity.asciiCharacters)
        ? value
        : undefined;
    case 'string':
      return typeof value === 'string' ? value : undefined;
    case 'optional':
      return value === null ? null : fitted(value, type.of, capacity);
    case 'tuple':
      return Array.isArray(value) && value.length === type.items.length ? all(value) : undefined;
    case 'array':
    case 'set':
      if (typeof value === 'string' && ['character', 'unknown'].includes(type.of.kind))
        return all([...value]);
      // C++ writes an empty list as {}.
      if (isRecord(value)) return Object.keys(value).length === 0 ? [] : undefined;
      return Array.isArray(value) ? all(value) : undefined;
    case 'map': {
      if (Array.isArray(value) && type.of.kind === 'boolean')
        return fitted(Object.fromEntries(value.map((item) => [keyOf(item), true])), type, capacity);
      const fits = ([key, item]: [string, Value]): boolean =>
        fitted(isWhole(type.key) ? (tryParseValue(key) ?? key) : key, type.key, capacity) !== undefined &&
        fitted(item, type.of, capacity) !== undefined;
      return isRecord(value) && Object.entries(value).every(fits) ? value : undefined;
    }
    case 'enum':
      return type === standInType ? standIn : value;
    case 'callback':
      return Array.isArray(value) && value.length > 0 ? all(value) : undefined;
    case 'record': {
      const given = fieldValues(type, value);
      if (given && type.fields.some(({ name, optional }) => !optional && !given.has(name))) return undefined;
      const fields = [...(given ?? [])];
      const fits = fields.every(
        ([name, item]) => item === null || fitted(item, entryType(type, name), capacity) !== undefined,
      );
      return fits && (fields.length > 0 || isRecord(value)) ? value : undefined;
    }
    default:
      return !isNodeKind(type.kind) || Array.isArray(value) ? value : undefined;
  }
}

/** Every number, text, truth value and null within a value. */
export function leavesOf(value: Value): Value[] {
  return value !== null && typeof value === 'object' ? Object.values(value).flatMap(leavesOf) : [value];
}

/** The largest absolute value of its numbers. */
export function magnitudeOf(value: Value): number {
  return leavesOf(value).reduce<number>(
    (most, it) => (isNumber(it) ? Math.max(most, Math.abs(Number(it))) : most),
    0,
  );
}

/** A recorded value as an input, or undefined if it holds an object that the type does not say how to build. */
export function withoutClasses(value: Value, type: ValueType): Value | undefined {
  if (value === null || typeof value !== 'object') return value;
  const own = type.kind === 'optional' ? type.of : type;
  if (own === standInType) return standIn;
  if (!Array.isArray(value) && '$class' in value && own.kind !== 'record') return undefined;
  const entries = Object.entries(value)
    .filter(([key]) => key !== '$class')
    .map(
      ([key, item]) =>
        [
          key,
          withoutClasses(item, Array.isArray(value) ? itemType(own, Number(key)) : entryType(own, key)),
        ] as const,
    );
  if (entries.some(([, item]) => item === undefined)) return undefined;
  return Array.isArray(value)
    ? entries.map(([, item]) => item ?? null)
    : (Object.fromEntries(entries) as Value);
}
