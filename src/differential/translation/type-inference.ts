import escapeRegExp from 'lodash/escapeRegExp';
import type { ParameterUse } from '../../languages/common/parsing/semantics';
import { typesWithin, type Parameter, type ValueType } from '../../problem/signature';
import { formatValue, type Value } from '../../problem/values';
import type { Tracer } from '../coverage';
import { tryInput } from '../engine';
import { aimAtTexts } from './boundaries';
import { errorIn } from './deliberate-errors';
import { drawn } from './inputs';
import { sides } from './matching';
import { textOf } from './parsed-program';
import { matchingTexts } from './patterns';
import { TranslationPolicy, type RunningSides } from './policy';
import type { Reference } from './reference';
import { samplesOf, type Routine } from './routine';
import { leavesOf, mapped, standInType } from './types';
import type { Unit } from './unit';

const integer: ValueType = { kind: 'integer' };
const string: ValueType = { kind: 'string' };
const guesses: ValueType[] = [integer, { kind: 'array', of: integer }, string, { kind: 'array', of: string }];
const mostAssignments = 64;
const probes = 8;
const mostPoints = 3 * probes;

/**
 * Gives a type to each parameter of which neither side and no example tells anything. Such languages take
 * nonsense too, each in its own way, so the guess that suits both sides best is taken.
 */
export async function inferTypes(unit: Unit, running: RunningSides, tracer?: Tracer): Promise<void> {
  const { reference } = running;
  // A parser would refuse every random text, and so seem to take none.
  const texts = matchingTexts(unit.code.original.quoted);
  const aim = texts.length > 0 ? aimAtTexts(texts) : undefined;
  for (const routine of unit.routines) {
    const assignments = assignmentsFor(routine, unit);
    routine.params = assignments[0] ?? routine.params;
    if (assignments.length === 1 || unit.methods) continue;
    let best = 0;
    for (const params of assignments) {
      const inputs = drawn(unit, 2 * probes, { profile: 'small', params, aim }).slice(-probes);
      // How far a parser gets outweighs agreement, or its translation's fault would rule out the texts that show it.
      const depth = aim && tracer ? await statementsReached(unit, inputs, reference, tracer) : 0;
      const score = depth * mostPoints + (await suitability(unit, inputs, running));
      if (score > best) [best, routine.params] = [score, params];
      if (score === mostPoints && !aim) break;
    }
  }
}

function assignmentsFor(routine: Routine, unit: Unit): Parameter[][] {
  const samples = samplesOf(routine);
  const uses = routine.params.map((_, at) => useOf(unit, routine, at));
  // A number as a key is not a text in Python, but is in JavaScript. Beside a dictionary, texts are tried first.
  const inOrder = uses.some((use) => use?.isKeyed) ? guesses.toReversed() : guesses;
  const options = routine.params.map(({ name, type }, at) => {
    const isShown = samples.some((args) => leavesOf(args[at] ?? null).some((leaf) => leaf !== null));
    if (isShown || type.kind === 'callback' || !typesWithin(type).some(isOpen)) return [{ name, type }];
    const use = isOpen(type) ? uses[at] : undefined;
    const fitting = use?.isKeyed
      ? inOrder.map((of): ValueType => ({ kind: 'map', key: string, of, plain: true }))
      : inOrder.filter((guess) => !(guess === integer && use?.isSequence));
    const mayStandIn = isOpen(type) && sides.every((side) => unit.programs[side].semantics.isDynamic);
    const hasMembers = new RegExp(`\\b${escapeRegExp(routine.original.params[at]?.name)}\\.\\w`).test(
      textOf(unit.programs.original, routine.original),
    );
    return [...fitting, ...(mayStandIn && hasMembers ? [standInType] : [])].map((guess) => ({
      name,
      type: mapped(type, (leaf) => (isOpen(leaf) ? guess : leaf)),
    }));
  });
  return options.reduce<Parameter[][]>(
    (heads, choices) =>
      choices.flatMap((choice) => heads.map((head) => [...head, choice])).slice(0, mostAssignments),
    [[]],
  );
}

function useOf(
  { programs: { original }, code }: Unit,
  routine: Routine,
  at: number,
): ParameterUse | undefined {
  const name = routine.original.params[at]?.name ?? '';
  const own = original.semantics.useOf?.(name, textOf(original, routine.original));
  if (!own || own.isSequence) return own;
  // A dictionary that is only handed on usually keeps its name.
  return { ...own, isKeyed: original.semantics.useOf?.(name, code.original.bare).isKeyed === true };
}

function isOpen(type: ValueType): boolean {
  return type.kind === 'unknown' && !type.among;
}

/** A point for each input that both sides answer, each on which they agree, and each different answer. */
async function suitability(unit: Unit, inputs: Value[][], running: RunningSides): Promise<number> {
  const policy = new TranslationPolicy(unit, running);
  const answers = new Set<string>();
  let score = 0;
  for (const input of inputs) {
    if ((await running.reference.observe(unit, input)).kind === 'costly') break;
    const { status, expected, actual } = await tryInput(policy, input);
    if (status === 'skipped') continue;
    if (!actual.ok && actual.verdict !== 'runtime-error') return score + 0.1;
    if (actual.ok) answers.add(formatValue(expected?.output ?? null));
    score += status === 'agreed' ? 2 : actual.ok ? 1 : 0.1;
  }
  return score + answers.size;
}

/** How many of the original's statements run for the inputs that it does not refuse. */
async function statementsReached(
  unit: Unit,
  inputs: Value[][],
  reference: Reference,
  tracer: Tracer,
): Promise<number> {
  const statements: number[] = [];
  for (const input of inputs) {
    const observation = await reference.observe(unit, input);
    if (observation.kind === 'costly') break;
    if (observation.kind !== 'answer' || errorIn(observation.answer)) continue;
    statements.push(...((await tracer.trace(unit.inputFor('original', input) ?? []))?.statements ?? []));
  }
  return new Set(statements).size;
}
