import { standIn, type Wire } from '../../languages/common/harness/protocol';
import { notationOf } from '../../problem/literals';
import { bytesOf, fieldValues, memberFor, momentOf } from '../../problem/rich-values';
import {
  entryType,
  isNodeKind,
  type EnumType,
  type RecordType,
  type ValueType,
} from '../../problem/signature';
import { frameOf } from '../../problem/tables';
import { formatValue, isRecord, tryParseValue, type Value } from '../../problem/values';
import { shortened } from '../../wording';
import { RunFailure } from '../run-result';
import { buildStructure, type Heap, type Link } from './structures';
import { describeType } from './type-text';

const unknown: ValueType = { kind: 'unknown' };

/** Turns an argument into what a harness reads. Its nodes go on the heap. */
export function toWire(value: Value, type: ValueType, heap: Heap): Wire {
  const wire = convert(value, type, heap);
  if (wire !== undefined) return wire;
  const text = shortened(formatValue(value), 80);
  throw new RunFailure('unchecked', `The input has ${text} where the signature takes ${describeType(type)}.`);
}

export function nodeHolding(value: Value, heap: Heap): Link {
  const index = heap.nodes.findIndex(({ val }) => val === value);
  if (index >= 0) return { $node: index };
  if (value === null) return null;
  throw new RunFailure('unchecked', `No node of the input holds ${formatValue(value)}.`);
}

function convert(value: Value, type: ValueType, heap: Heap): Wire | undefined {
  const isWhole = typeof value === 'bigint' || Number.isInteger(value);
  const items = Array.isArray(value) ? value : undefined;
  if (value === standIn) return { $standIn: true };
  switch (type.kind) {
    case 'integer':
    case 'long':
      return isWhole ? value : undefined;
    case 'bigint':
      return isWhole ? { $bigint: formatValue(value) } : undefined;
    case 'double':
      return typeof value === 'number' || isWhole ? float(Number(value)) : undefined;
    case 'boolean':
      return typeof value === 'boolean' ? value : undefined;
    case 'string':
    case 'character':
      return typeof value === 'string' ? value : undefined;
    case 'array':
      return items?.map((item) => toWire(item, type.of, heap));
    case 'set':
      return items && { $set: items.map((item) => toWire(item, type.of, heap)) };
    case 'tuple':
      if (items?.length !== type.items.length) return undefined;
      return { $tuple: items.map((item, index) => toWire(item, type.items[index] ?? unknown, heap)) };
    case 'optional':
      return value === null ? null : convert(value, type.of, heap);
    case 'map':
      return value && typeof value === 'object' && !Array.isArray(value) ? map(value, type, heap) : undefined;
    case 'record':
      return value === null ? null : record(value, type, heap);
    case 'enum':
      return member(value, type);
    case 'date':
    case 'datetime':
      return date(value, type.kind === 'datetime');
    case 'duration':
      return typeof value === 'number' ? { $duration: Math.round(value * 1000) } : undefined;
    case 'bytes': {
      const bytes = bytesOf(value);
      return bytes && { $bytes: bytes };
    }
    case 'table': {
      const table = frameOf(value);
      return table && { $table: toWire(table.values, unknown, heap), headers: table.headers };
    }
    case 'callback':
      return items?.length
        ? { $callback: items.map((it) => toWire(it, type.returns, heap)), arity: type.arity }
        : undefined;
    case 'node-value':
      return nodeHolding(value, heap);
    case 'unknown':
      if (typeof value === 'number') return Number.isFinite(value) ? value : float(value);
      if (value === null || typeof value !== 'object') return value;
      return convert(value, writtenType(value), heap);
    default:
      if (!isNodeKind(type.kind)) return undefined;
      return value === null ? null : items && buildStructure(type.kind, items, heap);
  }
}

/** Where nothing is declared, a collection is what its example wrote. */
function writtenType(value: Value[] | Record<string, Value>): ValueType {
  const notation = notationOf(value);
  if (!Array.isArray(value)) {
    const hasTextKeys = !notation || Object.keys(value).some((key) => tryParseValue(key) === undefined);
    return {
      kind: 'map',
      key: hasTextKeys ? unknown : keyType(Object.keys(value)),
      of: unknown,
      plain: !notation,
    };
  }
  if (notation === 'tuple') return { kind: 'tuple', items: value.map(() => unknown) };
  return { kind: notation === 'set' ? 'set' : 'array', of: unknown };
}

function keyType([first = '']: string[]): ValueType {
  const key = tryParseValue(first);
  if (Array.isArray(key)) return { kind: 'tuple', items: key.map(() => unknown) };
  // Under a plain `unknown`, keys stay text.
  return { kind: 'optional', of: unknown };
}

function map(object: Record<string, Value>, type: Extract<ValueType, { kind: 'map' }>, heap: Heap): Wire {
  const keysAreText = ['string', 'character', 'unknown'].includes(type.key.kind);
  const pairs = Object.entries(object).map(([key, item]) => [
    toWire(keysAreText ? key : (tryParseValue(key) ?? key), type.key, heap),
    toWire(item, type.of, heap),
  ]);
  return { $map: pairs, plain: type.plain ?? false };
}

/** An object without a class may have any keys, whatever its type says. */
function record(value: Value, type: RecordType, heap: Heap): Wire | undefined {
  const values =
    fieldValues(type, value) ?? (type.plain && isRecord(value) && new Map(Object.entries(value)));
  if (!values) return undefined;
  if (Array.isArray(value) && type.fields.slice(value.length).some(({ optional }) => !optional))
    return undefined;
  const pairs = [...values].map(([name, item]) => [
    name,
    item === null ? null : toWire(item, entryType(type, name), heap),
  ]);
  return type.plain ? { $map: pairs, plain: true } : { $record: pairs, class: type.name };
}

/** Where members are their values, any other value can be passed too, as a test of a guard does. */
function member(value: Value, type: EnumType): Wire | undefined {
  const found = memberFor(type, value);
  if (type.plain) return found?.value ?? (typeof value === typeof type.members[0]?.value ? value : undefined);
  return (
    found && { $enum: found.name, ...(found.value !== undefined && { value: found.value }), class: type.name }
  );
}

function date(value: Value, hasTime: boolean): Wire | undefined {
  const moment = momentOf(value);
  if (!moment || (!hasTime && moment.time !== '00:00:00')) return undefined;
  const { day, time, offset, ms } = moment;
  return hasTime ? { $date: `${day}T${time}${offset}`, ms } : { $date: day, ms: Date.parse(day) };
}

function float(value: number): Wire {
  return Number.isFinite(value) && !Number.isInteger(value) ? value : { $float: String(value) };
}
