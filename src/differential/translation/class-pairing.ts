import xor from 'lodash/xor';
import { adoptionOf } from '../../execution/binding/lookup';
import type { ClassDefinition } from '../../languages/common/parsing/definitions';
import { plainName, type ValueType } from '../../problem/signature';
import { isOffered, matchFor, withAliases, withStandIns, type Pairing } from './counterparts';
import { uncallable, type Finding } from './findings';
import { callableAlike, obstacleTo, sides, type Both, type Match, type Offered } from './matching';
import { namesakes } from './names';

/** What is compared as one: a function, or a class with its constructor as `entry`. */
export interface Pair {
  name: string;
  entry: Match;
  methods?: Match[];
}

/** A class's instance methods, to be compared as sequences of calls, with a finding for each that cannot be. */
export function pairClass(classes: Both<ClassDefinition>, pairing: Pairing): (Pair | Finding)[] {
  const { name } = classes.original;
  // An instance that is handed back shows what it is in the calls that follow.
  const canChain = sides.every((side) => !pairing[side].semantics.borrowsInstances);
  const fluent = sides.flatMap((side) => methodsOf(classes[side]).filter(returnsOwnClass));
  const chained = (it: Offered): Offered =>
    canChain &&
    namesakes(it.name, fluent).length > 0 &&
    (returnsOwnClass(it) || it.returns.kind === 'unknown')
      ? { ...it, chains: true, returns: { kind: 'void' } }
      : it;
  const offered = {
    original: methodsOf(classes.original),
    translation: [...methodsOf(classes.translation).map(chained), ...(classes.translation.fields ?? [])],
  };
  const matches = offered.original
    .filter((it) => it.isMethod && isOffered(it))
    .map((it) => matchFor(chained(it), offered, pairing, `${name}.${it.name}`));
  const findings = matches.filter((it) => 'status' in it);
  const called = matches.filter((it): it is Match => !('status' in it));
  if (called.length === 0) return findings;

  const entry = entryOf(classes, pairing);
  if (!entry)
    return [
      uncallable(name, 'The two sides have no constructors that Assay can call with the same arguments.'),
      ...findings,
    ];
  const methods = [...called, ...fieldMatches(classes.original, offered.translation)];
  return [
    { name, entry, methods: methods.map((it, at) => withAliases(it, methods.slice(0, at))) },
    ...findings,
  ];
}

function returnsOwnClass({ isMethod, owner, declared }: Offered): boolean {
  return isMethod && [owner, 'this', 'Self'].includes(declared.returns.replace(/^[*"']|["']$|[<[].*/g, ''));
}

export function methodsOf({ name: owner, methods }: ClassDefinition): Offered[] {
  return methods.map((method) => ({ ...method, owner }));
}

/** Each goes by its class's name. A class that declares none has one without parameters. */
export function constructorsOf(definition: ClassDefinition): Offered[] {
  const { name, constructors } = definition;
  const implicit: Offered = {
    ...adoptionOf(definition),
    params: [],
    declared: { params: [], returns: '' },
    required: 0,
    adopts: false,
  };
  return (constructors.length > 0 ? constructors : [implicit]).map((it) => ({
    ...it,
    name,
    returns: { kind: 'void' },
  }));
}

/** A public field shows what methods without a result have done. The translation is free to keep it to itself. */
function fieldMatches({ fields = [] }: ClassDefinition, theirs: Offered[]): Match[] {
  return fields
    .flatMap((field) => callableAlike(field, namesakes(field.name, theirs.filter(isOffered))) ?? [])
    .filter((it) => !obstacleTo(it));
}

/** Constructors are called where both sides have ones that fit. A struct is else made of its fields. */
function entryOf(classes: Both<ClassDefinition>, pairing: Pairing): Match | undefined {
  const { original, translation } = classes;
  const [constructed] = constructorsOf(original)
    .flatMap((it) => callableAlike(it, constructorsOf(translation)) ?? [])
    .map((it) => withStandIns(it, pairing))
    .filter((it) => !obstacleTo(it))
    .sort((a, b) => b.arity - a.arity);
  const areDeclared = sides.every((side) => classes[side].constructors.length > 0);
  const isLiteral =
    sides.some((side) => classes[side].isLiteral) && areAlike(original.type, translation.type);
  if (!isLiteral || (areDeclared && constructed && !isShuffled(constructed))) return constructed;
  return { original: adoptionOf(original), translation: adoptionOf(translation), arity: 1, shorter: [] };
}

function areAlike(own: ValueType, other: ValueType): boolean {
  const fieldNames = (type: ValueType): string[] =>
    type.kind === 'record' ? type.fields.map(({ name }) => plainName(name)) : [];
  return (
    own.kind !== 'opaque' && own.kind === other.kind && xor(fieldNames(own), fieldNames(other)).length === 0
  );
}

/** Whether the same parameters come in another order, as when those with defaults had to go last. */
function isShuffled(match: Match): boolean {
  const [own = [], other = []] = sides.map((side) => match[side].params.map(({ name }) => plainName(name)));
  return xor(own, other).length === 0 && own.join() !== other.join();
}
