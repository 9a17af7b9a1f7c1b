import { nodeClasses } from '../../languages/common/harness/node-classes';
import type { Wire } from '../../languages/common/harness/protocol';
import { entryType, isNodeKind, nodeKinds, type RecordType, type ValueType } from '../../problem/signature';
import { formatValue, keyOf, type Value } from '../../problem/values';
import { shortened } from '../../wording';
import { RunFailure } from '../run-result';
import { serialiseStructure, valueAt } from './serialise';
import { isLink, type Heap } from './structures';
import { membersOf, pairsOf, partOf, tagOf } from './tags';
import { describeType } from './type-text';

const unknown: ValueType = { kind: 'unknown' };

/** Reads a result, which has to be of its type, as it has on LeetCode. */
export function typedValue(wire: Wire, type: ValueType, heap: Heap): Value {
  const value = conformed(wire, type, heap);
  if (value !== undefined) return value;
  const text = shortened(
    tagOf(wire, '$float') ?? tagOf(wire, '$opaque') ?? formatValue(plain(wire, heap)),
    200,
  );
  throw new RunFailure(
    'runtime-error',
    `TypeError: ${text} is not a valid value for the return type ${describeType(type)}.`,
  );
}

/** Reads a result whose type is only a hint. */
export function anyValue(wire: Wire, type: ValueType, heap: Heap): Value {
  const value = conformed(wire, type, heap);
  return value === undefined ? plain(wire, heap) : value;
}

function conformed(wire: Wire, type: ValueType, heap: Heap): Value | undefined {
  const isWhole = typeof wire === 'bigint' || Number.isInteger(wire);
  // A member of an enum of numbers or of texts is one of those as well.
  const underlying = tagOf(wire, '$enum') === undefined ? undefined : partOf(wire, 'value');
  if (underlying !== undefined && ['integer', 'string'].includes(type.kind))
    return conformed(underlying, type, heap);
  switch (type.kind) {
    case 'void':
      return null;
    case 'integer':
    case 'long':
    case 'bigint':
      // In Python a bool is an int: the wrong answer, but not the wrong type.
      return isWhole || typeof wire === 'boolean' ? wire : undefined;
    case 'double':
      return isWhole || typeof wire === 'number' || tagOf(wire, '$float')
        ? Number(plain(wire, heap))
        : undefined;
    case 'boolean':
      return typeof wire === 'boolean' || wire === null || wire === 0 || wire === 1
        ? Boolean(wire)
        : undefined;
    case 'character':
      // Go has no character type but its integers.
      if (typeof wire === 'number' && isWhole && wire >= 0 && wire <= 0x10ffff)
        return String.fromCodePoint(wire);
      return typeof wire === 'string' ? wire : undefined;
    case 'string':
      return typeof wire === 'string' ? wire : undefined;
    case 'optional':
      return wire === null ? null : conformed(wire, type.of, heap);
    case 'array':
    case 'set':
    case 'tuple':
      return sequence(valuesOf(wire), (item, at) =>
        conformed(item, 'of' in type ? type.of : (type.items[at] ?? unknown), heap),
      );
    case 'map':
      return object(wire, type, heap);
    case 'record':
      return record(withFieldNames(wire, type), type, heap) ?? plain(wire, heap);
    case 'enum': {
      const member = type.plain && type.name ? type.members.find(({ value }) => value === wire) : undefined;
      return member?.name ?? plain(wire, heap);
    }
    case 'duration': {
      const ms = partOf(wire, '$duration');
      return typeof ms === 'number' ? ms / 1000 : undefined;
    }
    case 'node-value':
      return wire === null ? null : isLink(wire) ? plain(valueAt(wire, heap), heap) : undefined;
    default:
      if (!isNodeKind(type.kind)) return plain(wire, heap);
      return wire === null || isLink(wire)
        ? plain(serialiseStructure(type.kind, wire, heap), heap)
        : undefined;
  }
}

function plain(wire: Wire, heap: Heap): Value {
  if (wire === null || typeof wire !== 'object') return wire;
  const items = sequence(wire, (item) => plain(item, heap));
  if (items) return items;
  if (isLink(wire)) {
    const node = heap.at(wire);
    const kind = nodeKinds.findLast((kind) => nodeClasses[kind].fields.every(({ name }) => name in node));
    return kind ? plain(serialiseStructure(kind, wire, heap), heap) : null;
  }
  // Only a declared type says in which unit another language would count it.
  const opaque = partOf(wire, '$duration') === undefined ? tagOf(wire, '$opaque') : 'duration';
  if (opaque) throw new RunFailure('unchecked', `The result holds a ${opaque}, which Assay cannot read.`);
  const float = tagOf(wire, '$float');
  if (float) return Number(float);
  const rows = membersOf(wire, '$table');
  if (rows) return { headers: plain(partOf(wire, 'headers') ?? [], heap), values: plain(rows, heap) };
  const simple =
    tagOf(wire, '$enum') ?? tagOf(wire, '$date')?.replace(/\.0+\b/, '') ?? membersOf(wire, '$bytes');
  return simple ?? object(wire, { key: unknown, of: unknown }, heap) ?? record(wire, unknown, heap) ?? wire;
}

/** A record's fields keep their order. */
function record(wire: Wire, type: ValueType, heap: Heap): Value | undefined {
  const entries = (pairsOf(wire, '$record') ?? pairsOf(wire, '$map'))?.map(([key, item]): [string, Value] => {
    const name = keyOf(plain(key, heap));
    return [name, anyValue(item, entryType(type, name), heap)];
  });
  return entries && Object.fromEntries(entries);
}

/** A tuple whose parts have names only in the source is a record with no name of its own. */
function withFieldNames(wire: Wire, { name, fields, plain }: RecordType): Wire {
  if (name || plain || !Array.isArray(wire) || wire.length !== fields.length) return wire;
  return { $record: fields.map((field, at) => [field.name, wire[at] ?? null]) };
}

/** Where a list is declared, a named tuple or bytes will do. */
function valuesOf(wire: Wire): Wire {
  return pairsOf(wire, '$record')?.map(([, item]) => item) ?? membersOf(wire, '$bytes') ?? wire;
}

/** A set's elements come in one order, whatever the language. */
function sequence(wire: Wire, read: (item: Wire, index: number) => Value | undefined): Value[] | undefined {
  const members = membersOf(wire, '$set');
  const items = (Array.isArray(wire) ? wire : members)?.map(read);
  if (!items?.every((item) => item !== undefined)) return undefined;
  return members ? items.sort(ascending) : items;
}

function object(wire: Wire, type: { key: ValueType; of: ValueType }, heap: Heap): Value | undefined {
  const entries = pairsOf(wire, '$map')?.map(([key, item]): [string, Value] => [
    keyOf(anyValue(key, type.key, heap)),
    anyValue(item, type.of, heap),
  ]);
  return entries && Object.fromEntries(entries.sort(([a], [b]) => ascending(a, b)));
}

function ascending(a: Value, b: Value): number {
  if (typeof a === 'number' && typeof b === 'number') return a - b;
  const [first, second] = [formatValue(a), formatValue(b)];
  return first < second ? -1 : Number(first > second);
}
