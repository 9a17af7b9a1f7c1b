import range from 'lodash/range';
import { generateCalls, generateInputs, type GenerateOptions } from '../../inputs/generation';
import { unbounded, type Bounds, type Place } from '../../inputs/generation/bounds';
import { Random } from '../../inputs/generation/random';
import { concreteType } from '../../inputs/generation/types';
import {
  isWhole,
  itemType,
  typesWithin,
  type ClassSignature,
  type Parameter,
  type ValueType,
} from '../../problem/signature';
import { formatValue, type Value } from '../../problem/values';
import { aimAtConstants, aimAtTexts, atBoundaries, type Aim } from './boundaries';
import { sides } from './matching';
import { matchingTexts } from './patterns';
import { samplesOf, type Routine } from './routine';
import { commonType, magnitudeOf } from './types';
import type { RoutineCall, Unit } from './unit';

const mostGiven = 200;

/** The inputs for a unit in batches, none twice: those that were given, plain ones, then those at boundaries. */
export function batchesFor(unit: Unit): Value[][][] {
  const { entry, methods, isSingle } = unit;
  const reach = reachOf(unit);
  // A seed settles which member of a union is drawn, so a union needs several.
  const rounds = unit.routines.some(takesUnion) ? 4 : 1;
  const draw = (count: number, seed: number, profile: GenerateOptions['profile'], aim?: Aim): Value[][] =>
    range(rounds).flatMap((round) =>
      drawn(unit, Math.ceil(count / Math.sqrt(rounds)), { profile, seed: seed + 100 * round, aim }),
    );
  const drawTexts = (count: number, seed: number, choices: string[]): Value[][] =>
    choices.length > 0 && unit.routines.some(takesText)
      ? draw(count, seed, 'small', aimAtTexts(choices))
      : [];
  const large: Aim = {
    range: (type) => ({ min: type.unsigned ? 0 : -reach, max: isWhole(type) ? reach : 10_000 }),
  };
  const given = methods ? withSamples(unit, draw(60, 9, 'small')) : entry.suggested.slice(0, mostGiven);
  const small = draw(25, 1, 'small');
  const made = [
    given,
    small,
    draw(40, 2, 'variations'),
    draw(50, 3, 'varied'),
    draw(30, 4, 'small', aimAtConstants(unit)),
    atBoundaries(unit, [
      ...(methods ? [] : entry.documented.slice(0, 8)),
      ...given.slice(0, 8),
      ...small.slice(-8),
    ]),
    drawTexts(60, 11, matchingTexts(unit.programs.original.quoted)),
    methods ? drawn(unit, 30, { profile: 'long', seed: 12, aim: aimAtConstants(unit), mostCalls: 30 }) : [],
    leavingDefaults(unit, draw(20, 10, 'small')),
    draw(10, 6, 'long', { range: () => ({ min: 0, max: 100 }) }),
    draw(25, 7, 'extreme', large),
    methods ? [] : drawn(unit, 8, { profile: 'varied', seed: 8, params: declaredParameters(unit) }),
  ].map((batch) => batch.filter((input) => magnitudeOf(input) <= reach));

  const seen = new Set<string>();
  const isNew = (input: Value[]): boolean => seen.size < seen.add(formatValue(input)).size;
  return [methods ? [] : entry.documented.slice(0, mostGiven), ...made].map((batch) =>
    batch.map((input) => (isSingle ? input.map(inSinglePrecision) : input)).filter(isNew),
  );
}

function takesText({ params }: Routine): boolean {
  return params.some(({ type }) =>
    typesWithin(type).some(({ kind }) => kind === 'string' || kind === 'unknown'),
  );
}

function takesUnion({ params }: Routine): boolean {
  return params.some(({ type }) => typesWithin(type).some((it) => 'among' in it));
}

/** A class as the generator and the shrinker take it. */
export function classSignatureOf({ entry, methods = [] }: Unit, seed = 1): ClassSignature {
  const callables = methods.map((it) => ({
    name: it.name,
    params: concrete(it, seed),
    returns: it.original.returns,
  }));
  return { shape: 'class', name: entry.name, params: concrete(entry, seed), methods: callables };
}

type DrawOptions = Pick<GenerateOptions, 'profile' | 'seed'> & {
  aim?: Aim;
  params?: Parameter[];
  mostCalls?: number;
};

export function drawn(
  unit: Unit,
  count: number,
  { profile, seed, aim, params, mostCalls = 8 }: DrawOptions,
): Value[][] {
  const { entry, methods, routines } = unit;
  const all = params ?? routines.flatMap((routine) => concrete(routine, seed));
  const options = { profile, seed, bounds: aim && boundsOf(all, aim) };
  const source = methods
    ? generateCalls(classSignatureOf(unit, seed), { ...options, mostCalls })
    : generateInputs(all, { ...options, examples: samplesOf(entry) });
  const inputs: Value[][] = [];
  for (const input of source) if (inputs.push(input) === count) break;
  return inputs;
}

/** The sequences of calls, with arguments that somebody wrote wherever there are any. */
function withSamples(unit: Unit, sequences: Value[][]): Value[][] {
  const random = new Random(1);
  return sequences.map((sequence, turn) =>
    withArguments(unit, sequence, ({ routine, args }) => {
      const samples = [...routine.documented, ...routine.suggested];
      return routine === unit.entry
        ? (samples[turn % samples.length] ?? args)
        : samples.length > 0
          ? random.pick(samples)
          : args;
    }),
  );
}

/** The inputs without their last arguments, so that the two sides' defaults are compared. */
function leavingDefaults(unit: Unit, inputs: Value[][]): Value[][] {
  // The members of a class are bound once, and only a script's can then be called with fewer arguments.
  if (unit.methods && !sides.every((side) => unit.programs[side].semantics.isScript)) return [];
  return inputs.map((input, turn) =>
    withArguments(unit, input, ({ routine: { shorter }, args }) =>
      args.slice(0, shorter[turn % shorter.length]),
    ),
  );
}

function withArguments(unit: Unit, input: Value[], change: (call: RoutineCall) => Value[]): Value[] {
  const lists = unit.callsOf(input).map(change);
  return unit.methods ? [input[0] ?? [], lists] : (lists[0] ?? []);
}

/**
 * How large numbers may be before the original's own arithmetic is in doubt. Unless it declares wider parameters
 * they stay within 32 bits, so that 64 bits hold their sums and products.
 */
export function reachOf(unit: Unit): number {
  const bits = unit.isSingle ? 24 : unit.workingBits('original');
  const isWide = unit.routines.some(({ original }) =>
    original.params.some(({ type }) =>
      typesWithin(type).some(({ kind }) => kind === 'long' || kind === 'bigint'),
    ),
  );
  const multiplies = unit.has('multiplies');
  return 2 ** Math.min(isWide ? 52 : 31, multiplies ? Math.floor(bits / 2) : bits - 4) - 1;
}

function boundsOf(params: Parameter[], aim: Aim): Bounds {
  const typeAt = ({ name, at }: Place): ValueType =>
    at.reduce(itemType, params.find((param) => param.name === name)?.type ?? { kind: 'unknown' });
  return {
    ...unbounded,
    range: (place, measure) => (measure === 'value' ? aim.range?.(typeAt(place)) : undefined),
    traits: (place) => aim.traits?.(typeAt(place)) ?? {},
  };
}

function concrete(routine: Routine, seed = 1): Parameter[] {
  const random = new Random(seed);
  const samples = samplesOf(routine);
  return routine.params.map(({ name, type }, at) => ({
    name,
    type: concreteType(
      type,
      samples.map((args) => args[at] ?? null),
      random,
    ),
  }));
}

/** The original's own types, which show it when the translation's are narrower. */
function declaredParameters({ entry, programs }: Unit): Parameter[] {
  const params = concrete(entry);
  if (programs.original.semantics.integers === 'double') return params;
  return params.map(({ name, type }, at) => {
    const own = entry.original.params[at]?.type ?? type;
    return {
      name,
      type: typesWithin(own).some(({ kind }) => kind === 'unknown') ? commonType(own, type) : own,
    };
  });
}

/** Sixteenths are exact in single precision, so both sides get the very same number. */
function inSinglePrecision(value: Value): Value {
  if (Array.isArray(value)) return value.map(inSinglePrecision);
  return typeof value === 'number' ? Math.round(value * 16) / 16 || 0 : value;
}
