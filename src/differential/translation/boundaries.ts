// Inputs at the places where number, size and text tend to be treated otherwise, and those that the code names itself.
import groupBy from 'lodash/groupBy';
import range from 'lodash/range';
import zip from 'lodash/zip';
import type { Traits } from '../../inputs/generation/bounds';
import { Random } from '../../inputs/generation/random';
import { isWhole, type ValueType } from '../../problem/signature';
import { isNumber, type Value } from '../../problem/values';
import { constantsIn } from './constants';
import { partsIn } from './input-parts';
import { samplesOf } from './routine';
import { leavesOf } from './types';
import type { Unit } from './unit';

/** Steers the draws of single numbers and texts. */
export interface Aim {
  traits?: (type: ValueType) => Traits;
  range?: (type: ValueType & { unsigned?: boolean }) => { min: number; max: number };
}

const smallNumbers = [0, 1, 2, 3, 5, 8];
/** Where a number takes another byte or digit. */
const steps = [...[7, 8, 15, 16, 24].map((bits) => 2 ** bits), ...range(1, 10).map((digits) => 10 ** digits)];
const sizes = [0, 1, 11, 101, 257, 1001];
/** Each is taken for something else by some library: for nothing, for a number, or for what every object has. */
const texts = ['', ' ', '0', '12', '-1.5', '12a', ' a  b ', 'a\n\nb', 'É', '😀', 'constructor'];
const mostAtBoundaries = 200;

/** The inputs with one of their parts put at a boundary, or at a constant of either side's code. */
export function atBoundaries({ code, methods }: Unit, inputs: Value[][]): Value[][] {
  const constants = constantsIn(`${code.original.bare}\n${code.translation.bare}`).numbers;
  const around = (it: number): number[] => [it, it - 1, it + 1];
  // Languages round a half differently, which shows when a number is divided by the constant.
  const own = constants.flatMap((it) => [...around(it), 2.5 * it]);
  const numbers = [...new Set([...own, -1, ...steps.flatMap(around)])];
  const choicesFor = (value: Value): Value[] => {
    if (isNumber(value))
      return Number.isInteger(Number(value))
        ? numbers.filter(Number.isSafeInteger)
        : [0.5, 2.5, -0.5, ...numbers];
    if (typeof value === 'string')
      return [...texts, ...sizes.slice(2).map((size) => ''.padEnd(size, `${value} `))];
    if (!Array.isArray(value) || value.length === 0) return [];
    return sizes.map((size) => range(size).map((at) => value[at % value.length] ?? null));
  };
  const parts = inputs
    .flatMap((input) => partsIn(input, methods ? 3 : 1).slice(0, 8))
    .map((part) => ({ ...part, choices: choicesFor(part.value) }))
    .filter(({ choices }) => choices.length > 0);
  // Each part of an input meets each boundary once, and the inputs take turns.
  const changed = Object.values(groupBy(parts, ({ path }) => path)).map((alike) =>
    range(Math.max(...alike.map(({ choices }) => choices.length))).map((turn) => {
      const { choices = [], replaced } = alike[turn % alike.length] ?? {};
      return replaced?.(choices[turn % choices.length] ?? null);
    }),
  );
  return zip(...changed)
    .flat()
    .filter((it) => it !== undefined)
    .slice(0, mostAtBoundaries);
}

/** The code's own constants and their neighbours, where its branches turn. */
export function aimAtConstants(unit: Unit): Aim {
  const { numbers, texts } = constantsIn(unit.code.original.bare);
  const near = [...smallNumbers, ...numbers.flatMap((it) => [it, it, it + 1, it - 1, -it || 0])];
  const given = leavesOf(unit.routines.map(samplesOf)).filter((it) => typeof it === 'string');
  const words = [...texts, ...given, ...given.flatMap((it) => it.split(' '))];
  const random = new Random(1);
  const phrases = words.map((word) =>
    [word, random.pick(words), random.pick(words)].join(random.pick([' ', ''])),
  );
  return {
    traits: (type) => {
      if (type.kind === 'double') return { choices: [...near, ...numbers.map((it) => it + 0.125)] };
      if (isWhole(type)) return { choices: near.filter(Number.isSafeInteger) };
      if (type.kind === 'character') return { choices: [...words.join('')] };
      return type.kind === 'string' ? { choices: [...words, ...phrases] } : {};
    },
  };
}

export function aimAtTexts(choices: string[]): Aim {
  return { traits: ({ kind }) => (kind === 'string' ? { choices } : {}) };
}
