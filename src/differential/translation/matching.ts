import { describeType } from '../../execution/binding/type-text';
import type { FunctionDefinition } from '../../languages/common/parsing/definitions';
import { fieldsOf, namedIn, plainName, typesOf, type Parameter } from '../../problem/signature';

export type Side = 'original' | 'translation';
export type Both<T> = Record<Side, T>;

export const sides = ['original', 'translation'] as const;

export interface Offered extends FunctionDefinition {
  owner?: string;
  /** What an input calls it, where several overloads share its name. */
  alias?: string;
  /** The parameters from this place on are really the fields of one object of options. */
  options?: { from: number; param: Parameter };
}

/** A function of the original, its counterpart, and how many arguments both are given. */
export type Match = Both<Offered> & {
  arity: number;
  /** The smaller numbers of arguments that both can be called with, leaving the rest to defaults. */
  shorter: number[];
};

/** Of the overloads, the one that can be given the most of the original's arguments, and then the most similar. */
export function callableAlike(own: Offered, overloads: Offered[]): Match | undefined {
  const matches = overloads
    .map((other) => {
      const [original, translation] = [spreadLike(other, own), spreadLike(own, other)];
      return { original, translation, arity: Math.min(original.params.length, translation.params.length) };
    })
    .filter(({ original, translation, arity }) => arity >= Math.max(original.required, translation.required))
    .sort((a, b) => b.arity - a.arity || likenessOf(b) - likenessOf(a));
  const [best] = matches;
  if (!best) return undefined;
  const isTaken = (count: number): boolean =>
    count >= best.translation.required ||
    matches.some(({ translation: it }) => it.name === best.translation.name && it.params.length === count);
  const counts = [...Array(best.arity).keys()].filter((count) => count >= best.original.required);
  return { ...best, shorter: counts.filter(isTaken) };
}

/** Why a match cannot be called, if it cannot. */
export function obstacleTo(match: Match): string | undefined {
  const durations = sides.map(
    (side) => typesOf(match[side]).filter(({ kind }) => kind === 'duration').length,
  );
  if (durations[0] !== durations[1])
    return 'Only one side says that it deals in durations, so the unit is unknown.';
  for (const side of sides) {
    const params = match[side].params.slice(0, match.arity);
    const opaque = typesOf({ ...match[side], params }).find(({ kind }) => kind === 'opaque');
    if (opaque) return `The ${side} uses the type ${describeType(opaque)}, which Assay cannot build or read.`;
  }
  return undefined;
}

/** How far the two agree in the number, the kinds and the names of their parameters, in that order of weight. */
function likenessOf({ original, translation }: Both<Offered>): number {
  const agree = (trait: (param: Parameter) => string): number =>
    Number(original.params.map(trait).join() === translation.params.map(trait).join());
  return 4 * agree(() => '.') + 2 * agree(({ type }) => type.kind) + agree(({ name }) => plainName(name));
}

/** Where a function takes an object of options for what the other takes one by one, it seems to take them so too. */
function spreadLike(other: Offered, own: Offered): Offered {
  const from = own.params.length - 1;
  const param = own.params[from];
  const type = param?.type.kind === 'optional' ? param.type.of : param?.type;
  const wanted = other.params.slice(from);
  if (!param || type?.kind !== 'record' || wanted.length === 0 || namedIn(wanted, param.name)) return own;
  const fields = wanted.map(({ name }) => namedIn(fieldsOf(type), name));
  const isComplete = type.fields.every(({ name, optional }) => optional ?? namedIn(wanted, name));
  if (!isComplete || !fields.every((it) => it !== undefined)) return own;
  return {
    ...own,
    params: [...own.params.slice(0, from), ...fields],
    declared: { ...own.declared, params: own.declared.params.slice(0, from) },
    required: from + fields.findLastIndex(({ optional }) => !optional) + 1,
    options: { from, param },
  };
}
