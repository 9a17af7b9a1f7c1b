import type { Wire } from '../../languages/common/harness/protocol';

export function partOf(wire: Wire, name: string): Wire | undefined {
  return wire !== null && typeof wire === 'object' && !Array.isArray(wire) ? wire[name] : undefined;
}

export function tagOf(wire: Wire, tag: string): string | undefined {
  const text = partOf(wire, tag);
  return typeof text === 'string' ? text : undefined;
}

export function membersOf(wire: Wire, tag: string): Wire[] | undefined {
  const members = partOf(wire, tag);
  return Array.isArray(members) ? members : undefined;
}

export function pairsOf(wire: Wire, tag: string): [key: Wire, value: Wire][] | undefined {
  return membersOf(wire, tag)?.map((pair) =>
    Array.isArray(pair) ? [pair[0] ?? null, pair[1] ?? null] : [null, null],
  );
}
