import type { Wire } from '../../languages/common/harness/protocol';
import { entryType, itemType, type Field, type ValueType } from '../../problem/signature';
import { keyOf } from '../../problem/values';
import { membersOf, pairsOf, partOf, tagOf } from './tags';

const unknown: ValueType = { kind: 'unknown' };

/** The declared type of a result, with what it leaves open filled in from the result itself. */
export function observedType(wire: Wire, declared: ValueType): ValueType {
  const type = declared.kind === 'optional' ? declared.of : declared;
  if (wire === null || typeof wire !== 'object') return type;
  const items = Array.isArray(wire) ? wire : membersOf(wire, '$set');
  if (items) return listType(items, !Array.isArray(wire), type);
  if (!['unknown', 'record', 'map', 'enum'].includes(type.kind)) return type;

  const fields = pairsOf(wire, '$record') ?? (type.kind === 'record' ? pairsOf(wire, '$map') : undefined);
  if (fields) return recordType(fields, type);
  const entries = pairsOf(wire, '$map');
  if (entries) {
    const key = merged(entries.map(([it]) => observedType(it, 'key' in type ? type.key : unknown)));
    const of = merged(entries.map(([, it]) => observedType(it, itemType(type, 0))));
    return {
      kind: 'map',
      key,
      of,
      ...(type.kind === 'unknown' && { order: entries.map(([it]) => keyOf(it)) }),
    };
  }
  const name = tagOf(wire, '$enum');
  if (name !== undefined) return memberType(wire, name, type);
  if (tagOf(wire, '$date')) return { kind: 'datetime' };
  return membersOf(wire, '$bytes') ? { kind: 'bytes' } : membersOf(wire, '$table') ? { kind: 'table' } : type;
}

function listType(items: Wire[], isSet: boolean, type: ValueType): ValueType {
  if (!['unknown', 'array', 'set', 'tuple'].includes(type.kind)) return type;
  const isFlat = items.every((item) => item === null || typeof item !== 'object');
  if (isFlat && (type.kind !== 'unknown' || !isSet)) return type;
  const types = items.map((item, at) => observedType(item, itemType(type, at)));
  const isMixed = types.some(({ kind }) => kind !== types[0]?.kind);
  if (type.kind === 'tuple' || (type.kind === 'unknown' && !isSet && isMixed))
    return { kind: 'tuple', items: types };
  return {
    kind: type.kind === 'set' || (isSet && type.kind === 'unknown') ? 'set' : 'array',
    of: merged(types),
  };
}

/** A class may keep other fields than its constructor takes. An object without one has the order that its type declares. */
function recordType(pairs: [Wire, Wire][], type: ValueType): ValueType {
  const seen = pairs.map(([key, item]) => ({
    name: keyOf(key),
    type: observedType(item, entryType(type, keyOf(key))),
  }));
  if (type.kind !== 'record' || !type.plain) return { kind: 'record', name: '', fields: seen };
  const declared = type.fields.map((field) => ({ name: field.name, type: unknown }));
  return { kind: 'record', name: '', fields: mergedFields([...declared, ...seen]) };
}

function memberType(wire: Wire, name: string, type: ValueType): ValueType {
  const value = partOf(wire, 'value');
  const member = typeof value === 'string' || typeof value === 'number' ? { name, value } : { name };
  const others = type.kind === 'enum' ? type.members : [];
  const members = [
    { ...others.find((it) => it.name === name), ...member },
    ...others.filter((it) => it.name !== name),
  ];
  return { kind: 'enum', name: tagOf(wire, 'class') ?? '', members };
}

/** One type for the items of a collection. */
function merged(all: ValueType[]): ValueType {
  const first = all.find(({ kind }) => kind !== 'unknown') ?? unknown;
  const types = all.filter(({ kind }) => kind === first.kind);
  if (first.kind === 'enum') {
    const members = types.flatMap((it) => (it.kind === 'enum' ? it.members : []));
    const valued = [...members, ...members.filter(({ value }) => value !== undefined)];
    return { ...first, members: [...new Map(valued.map((it) => [it.name, it])).values()] };
  }
  if (first.kind === 'record')
    return { ...first, fields: mergedFields(types.flatMap((it) => ('fields' in it ? it.fields : []))) };
  if (first.kind === 'tuple')
    return { ...first, items: first.items.map((_, at) => merged(types.map((it) => itemType(it, at)))) };
  return 'of' in first ? { ...first, of: merged(types.map((it) => itemType(it, 0))) } : first;
}

function mergedFields(fields: Field[]): Field[] {
  return [...new Set(fields.map(({ name }) => name))].map((name) => ({
    name,
    type: merged(fields.filter((it) => it.name === name).map(({ type }) => type)),
  }));
}
