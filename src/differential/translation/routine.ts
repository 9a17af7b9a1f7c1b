import { declaredBits } from '../../languages/common/parsing/semantics';
import { isOmitted } from '../../problem/place-arguments';
import {
  isWhole,
  typesWithin,
  withCharacterCodes,
  withFieldTypes,
  withParts,
  type Callable,
  type Parameter,
  type ValueType,
} from '../../problem/signature';
import type { Value } from '../../problem/values';
import { documentedInputs } from './examples';
import { sides, type Both, type Match, type Offered, type Side } from './matching';
import { textOf, type ParsedProgram } from './parsed-program';
import { commonType, fitted, leavesOf, mapped, withoutClasses } from './types';
import { callbackUsed } from './untyped-parameters';

/** A matched function, with what is known of its inputs. */
export interface Routine extends Match {
  /** Unique among the routines of a class. */
  name: string;
  /** In types that both sides can take. */
  params: Parameter[];
  /** From its comments, and from the project's tests. */
  documented: Value[][];
  suggested: Value[][];
}

const unknown: ValueType = { kind: 'unknown' };

export function routineOf(
  paired: Match,
  programs: Both<ParsedProgram>,
  given: { recorded?: Value[]; suggested?: Value[] },
): Routine {
  const match = {
    ...paired,
    original: withCodePoints(paired.original, paired.translation, programs.original),
    translation: withCodePoints(paired.translation, paired.original, programs.translation),
  };
  const { name, alias, doc, adopts } = match.original;
  const own = match.original.params.slice(0, match.arity);
  // A caller lists what one parameter gathers.
  const gathered = (args: Value[]): Value[] => {
    const at = own.findIndex(({ rest }) => rest === 'positional');
    const isSpread =
      at >= 0 && at === own.length - 1 && (args.length !== own.length || !Array.isArray(args[at]));
    return isSpread ? [...args.slice(0, at), args.slice(at)] : args.slice(0, match.arity);
  };
  const usable = (inputs: Value[]): Value[][] =>
    inputs.flatMap((input) => {
      // A class is written as a call with its fields, whether or not a constructor takes them.
      const listed = adopts ? [input] : input;
      const args = Array.isArray(listed) && fittedArguments(match, 'original', programs, gathered(listed));
      return args ? [args] : [];
    });
  const { comments, definitions } = programs.original;
  const all = comments.join('\n');
  const ownComments = doc || (definitions.length > 1 ? '' : all);
  const recorded = (given.recorded ?? [])
    .map((it) => withoutClasses(it, { kind: 'tuple', items: own.map(({ type }) => type) }))
    .filter((it) => it !== undefined);
  const documented = usable([...documentedInputs({ name, params: own }, all, ownComments), ...recorded]);
  const suggested = usable(given.suggested ?? []);
  const params = own.map((param, at) => {
    const samples = [...documented, ...suggested].flatMap((args) => leavesOf(args[at] ?? null));
    return { name: `${param.name}#${at}`, type: parameterType(match, programs, at, samples) };
  });
  return { ...match, name: alias ?? name, params, documented, suggested };
}

export function samplesOf({ documented, suggested, arity }: Routine): Value[][] {
  return [...documented, ...suggested].filter((args) => args.length === arity);
}

/** Where a character is an integer, as Go's rune is, it is taken for one if the other side has a number in its place. */
function withCodePoints(own: Offered, other: Offered, { semantics }: ParsedProgram): Offered {
  if (!semantics.charactersAreIntegers) return own;
  const retyped = (type: ValueType, theirs = unknown): ValueType => {
    const leaves = typesWithin(theirs);
    const hasNumbers = leaves.some((it) => isWhole(it) || it.kind === 'double');
    const hasText = leaves.some(({ kind }) => kind === 'character' || kind === 'string');
    return hasNumbers && !hasText ? withCharacterCodes(type) : type;
  };
  return {
    ...own,
    params: own.params.map((it, at) => ({ ...it, type: retyped(it.type, other.params[at]?.type) })),
    returns: retyped(own.returns, other.returns),
  };
}

/** How one side's runner is to call it. */
export function callableFor(routine: Routine, side: Side, programs: Both<ParsedProgram>): Callable {
  const { name, alias, params, returns, options } = routine[side];
  const text = textOf(programs[side], routine[side]);
  const typed = routine.params.map(({ type }, at): Parameter => {
    const own = params[at] ?? { name: '', type };
    if (own.type.kind !== 'unknown') return own;
    const isMap = programs[side].semantics.useOf?.(own.name, text).isMap;
    return { ...own, type: withMapsAs(type, { plain: !isMap }) };
  });
  if (!options) return { name, alias, params: typed, returns };
  const type = withFieldTypes(options.param.type, typed.slice(options.from));
  return { name, alias, params: [...typed.slice(0, options.from), { ...options.param, type }], returns };
}

/** A parameter without a type takes each map, however deep, as an object unless the code uses it as a `Map`. */
function withMapsAs(type: ValueType, form: { plain: boolean }): ValueType {
  if (type.kind === 'record') return type;
  const inner = withParts(type, (it) => withMapsAs(it, type.kind === 'map' ? { plain: true } : form));
  return inner.kind === 'map' ? { ...inner, ...form } : inner;
}

/** The arguments as one side takes them, or undefined if its types cannot hold them. */
export function argumentsFor(
  match: Match,
  side: Side,
  programs: Both<ParsedProgram>,
  args: Value[],
): Value[] | undefined {
  const taken = fittedArguments(match, side, programs, args);
  const { options, params } = match[side];
  if (!taken || !options) return taken;
  const entries = taken.map((value, at) => [params[at]?.name ?? '', value] as const).slice(options.from);
  if (entries.length === 0 && (options.param.optional || taken.length < options.from)) return taken;
  return [...taken.slice(0, options.from), Object.fromEntries(entries)];
}

function fittedArguments(
  match: Match,
  side: Side,
  programs: Both<ParsedProgram>,
  args: Value[],
): Value[] | undefined {
  if (![match.arity, ...match.shorter].includes(args.length) || args.some(isOmitted)) return undefined;
  const { params, declared } = match[side];
  const { semantics } = programs[side];
  const taken = args.map((arg, at) =>
    fitted(arg, params[at]?.type ?? unknown, {
      bits: declaredBits(semantics, declared.params[at] ?? ''),
      asciiCharacters: semantics.textUnit === 'byte' || /\bbyte\b/.test(declared.params[at] ?? ''),
    }),
  );
  return taken.every((arg) => arg !== undefined) ? taken : undefined;
}

/** JavaScript's `number` does not tell whether fractions are meant, so the other side or the samples do. */
function parameterType(match: Match, programs: Both<ParsedProgram>, at: number, samples: Value[]): ValueType {
  const declared = (side: Side): ValueType => match[side].params[at]?.type ?? unknown;
  const hasFractions =
    samples.some((it) => typeof it === 'number' && !Number.isInteger(it)) ||
    sides.some(
      (side) =>
        programs[side].semantics.integers !== 'double' &&
        typesWithin(declared(side)).some(({ kind }) => kind === 'double'),
    );
  const common = commonType(declared('original'), declared('translation'));
  const callback = callbackUsed(
    match.original.params[at]?.name ?? '',
    textOf(programs.original, match.original),
  );
  const type = common.kind === 'unknown' ? (callback ?? common) : common;
  return mapped(type, (leaf) => (leaf.kind === 'double' && !hasFractions ? { kind: 'integer' } : leaf));
}
