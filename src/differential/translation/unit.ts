import { standIn } from '../../languages/common/harness/protocol';
import { hasTrait, workingBits, type Trait } from '../../languages/common/parsing/semantics';
import {
  plainName,
  type ClassSignature,
  type FunctionSignature,
  type ValueType,
} from '../../problem/signature';
import { formatValue, isRecord, type Value } from '../../problem/values';
import { lacksHarness } from './borrowed-outline';
import type { Pair } from './class-pairing';
import { sides, type Both, type Match, type Side } from './matching';
import { reachedFrom, type ParsedProgram, type ReachedCode } from './parsed-program';
import type { Suggestions } from './proposals';
import { argumentsFor, callableFor, routineOf, type Routine } from './routine';

export interface RoutineCall {
  routine: Routine;
  args: Value[];
}

/**
 * The unit under test: a function or a class, on both sides. An input is a function's arguments, or for a class two lists:
 * the names of the calls and their arguments. It is written in the original's terms.
 */
export class Unit {
  readonly name: string;
  readonly entry: Routine;
  readonly methods?: Routine[];
  /** All the code that a call may run. */
  readonly code: Both<ReachedCode>;
  readonly isSingle: boolean;
  /** Whether both sides run by the same rules, so that no difference comes of the languages. */
  readonly isSameLanguage: boolean;

  constructor(
    { name, entry, methods }: Pair,
    readonly programs: Both<ParsedProgram>,
    inputs: { recorded?: Suggestions; suggested?: Suggestions },
  ) {
    this.name = name;
    const routine = (match: Match, owner = match.original.owner): Routine => {
      const keys = [`${owner}.${match.original.name}`, match.original.name].map(plainName);
      const under = (given?: Suggestions): Value[] => keys.flatMap((key) => given?.get(key) ?? []);
      return routineOf(match, programs, {
        recorded: under(inputs.recorded),
        suggested: under(inputs.suggested),
      });
    };
    this.entry = routine(entry);
    this.methods = methods?.map((it) => routine(it, name));
    this.isSameLanguage =
      programs.original.semantics === programs.translation.semantics && !lacksHarness(programs.original);
    const reached = (side: Side): Unit['code'][Side] =>
      reachedFrom(
        programs[side],
        this.routines.map((it) => it[side]),
      );
    this.code = { original: reached('original'), translation: reached('translation') };
    this.isSingle = this.has('single-precision') || this.has('single-precision', 'translation');
  }

  get routines(): Routine[] {
    return [this.entry, ...(this.methods ?? [])];
  }

  /** Whether any code that a call may run has this trait. */
  has(trait: Trait, side: Side = 'original'): boolean {
    return hasTrait(this.programs[side].semantics, trait, this.code[side].skeleton);
  }

  /** The bits, sign aside, of the widest integers that one side works with. */
  workingBits(side: Side): number {
    return workingBits(this.programs[side].semantics, this.code[side].skeleton);
  }

  /** How one side is built and driven. */
  memberFor(side: Side): FunctionSignature | ClassSignature {
    const { name, alias, params, returns } = callableFor(this.entry, side, this.programs);
    const { owner, adopts } = this.entry[side];
    const methods = this.methods?.map((it) => callableFor(it, side, this.programs));
    if (methods) return { shape: 'class', name, params, methods, adopts };
    return { shape: 'function', name, alias, params, returns, owner };
  }

  /** The input as one side's runner takes it, or undefined if that side's types cannot hold it. */
  inputFor(side: Side, input: Value[]): Value[] | undefined {
    const calls = this.callsOf(input);
    const lists = calls.map(({ routine, args }) => argumentsFor(routine, side, this.programs, args));
    if (!lists.every((list) => list !== undefined)) return undefined;
    const names = calls.map(({ routine }) => routine[side].alias ?? routine[side].name);
    return [names[0] ?? '', ...(this.methods ? [names, lists] : (lists[0] ?? []))];
  }

  callsOf(input: Value[]): RoutineCall[] {
    const { entry, methods } = this;
    if (!methods) return [{ routine: entry, args: input }];
    const [names, lists] = input as [string[], Value[][]];
    return lists.map((args, at) => ({
      routine: (at > 0 && methods.find(({ name }) => name === names[at])) || entry,
      args,
    }));
  }

  /** The input with each set and map in the other order, where a side's own would not keep to that which was given. */
  withTablesReversed(input: Value[]): Value[] {
    if (sides.every((side) => this.programs[side].semantics.isDynamic)) return input;
    const reversed = (value: Value, type: ValueType): Value => {
      if (type.kind === 'optional') return reversed(value, type.of);
      if (type.kind === 'set' && Array.isArray(value)) return value.toReversed();
      return type.kind === 'map' && isRecord(value)
        ? Object.fromEntries(Object.entries(value).reverse())
        : value;
    };
    const lists = this.callsOf(input).map(({ routine, args }) =>
      args.map((arg, at) => reversed(arg, routine.params[at]?.type ?? { kind: 'unknown' })),
    );
    return this.methods ? [input[0] ?? [], lists] : (lists[0] ?? []);
  }

  describe(input: Value[]): string {
    return this.callsOf(input)
      .map(({ routine: { original, params }, args }, at) => {
        const shown = args.map(
          (arg, index) =>
            `${params[index]?.type.kind === 'callback' ? 'a function that picks from ' : ''}${arg === standIn ? arg : formatValue(arg)}`,
        );
        return `${at > 0 ? 'it.' : this.methods ? 'it = ' : ''}${original.name}${original.access ? '' : `(${shown.join(', ')})`}`;
      })
      .join('; ');
  }

  /** Whether it declares that it returns nothing, or has no type and no `return` of a value. */
  isVoid(routine: Routine, side: Side): boolean {
    const { returns, range, access } = routine[side];
    if (access) return false;
    const { semantics, skeleton } = this.programs[side];
    const givesValue = hasTrait(semantics, 'gives-value', skeleton.slice(range.start, range.end));
    return returns.kind === 'void' || (returns.kind === 'unknown' && !givesValue);
  }
}
