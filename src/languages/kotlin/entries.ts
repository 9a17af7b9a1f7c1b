import { binaryNameOf, type JvmEntry } from '../java/runners';
import type { EntryPoint } from '../common/building/runtime';

const primitive = /^(Int|Long|Double|Float|Short|Byte|Char|Boolean)(Array)?$/;

/** Where the compiler has put an entry, among the classes that it made. The harness fills in what a call leaves out. */
export function jvmEntryOf(entry: EntryPoint, classes: string[]): JvmEntry {
  const { kind, name, owner = 'SolutionKt', definition } = entry;
  const types = definition && [
    ...definition.declared.params.map(erased),
    ...(definition.isAsync ? ['Continuation'] : []),
  ];
  const holder =
    (kind === 'function' ? binaryNameOf(`${owner}$Companion`, classes) : undefined) ??
    binaryNameOf(owner, classes) ??
    owner;
  return {
    kind,
    name: kind === 'constructor' ? holder : name,
    owner: holder,
    arity: types?.length ?? entry.arity,
    types,
    isProperty: definition?.access && true,
    adopts: definition?.adopts,
    chains: definition?.chains,
  };
}

/** As `Class.getSimpleName` gives it. */
function erased(type: string): string {
  const element = /^Array<(.*)>\??$/s.exec(type)?.[1];
  if (element)
    return `${erased(element.replace(/\b\w+$/, (name) => (name.endsWith('Array') ? name : `${name}?`)))}[]`;
  const [, simple, isArray] = primitive.exec(type) ?? [];
  if (simple) return simple.toLowerCase() + (isArray ? '[]' : '');
  const name = type.replace(/^([^<]*)<.*>/s, '$1').replace(/\b\w+\.|^Mutable|[\s?]/g, '');
  return { Int: 'Integer', Char: 'Character', Any: 'Object' }[name] ?? name;
}
