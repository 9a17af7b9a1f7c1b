import type { Problem } from '../problem/problem';
import { typesWithin, type ClassSignature, type Parameter } from '../problem/signature';
import type { Value } from '../problem/values';
import { counted } from '../wording';
import { understand } from './constraints';
import { callOf, type NamedArguments } from './constraints/rules';
import {
  generateCalls,
  generateInputs,
  shrinkCalls,
  shrinkInput,
  worstCalls,
  worstInputs,
} from './generation';
import { Random } from './generation/random';
import { concreteType } from './generation/types';
import type { InputSpace } from './space';

/** The valid arguments of a call. */
export function spaceOfArguments(
  problem: Problem,
  declared: Parameter[],
  examples: Value[][],
): InputSpace<Value[]> {
  const fitting = examples.filter((input) => input.length === declared.length);
  const params = declared.map(({ name, type }, at) => ({
    name,
    type:
      fitting.length > 0 && !typesWithin(type).some(({ kind }) => kind === 'nested-integer')
        ? concreteType(
            type,
            fitting.map((input) => input[at] ?? null),
            new Random(1),
          )
        : type,
  }));
  const {
    rules,
    faultOf: faultOfCall,
    ...rest
  } = understand(
    problem,
    params,
    fitting.map((input) => callOf(params, input)),
  );
  const isValid = (input: Value[]): boolean =>
    input.length === params.length && rules.admits(callOf(params, input));
  const faultOf = (input: Value[]): string | undefined => faultOfCall(callOf(params, input));
  const drawing = { examples: fitting, bounds: rules, isValid };
  const allowsDeepTrees = !/\b(?:depth|height) of the [\w -]*tree|balanced|树的(?:深|高)度/i.test(
    problem.constraints,
  );
  return {
    ...rest,
    areSizesStated: rules.areSizesStated,
    faultOf,
    inputs: (options) => generateInputs(params, { ...options, ...drawing }),
    worstCases: (options) => worstInputs(params, { ...options, ...drawing, allowsDeepTrees }),
    describe: (input) => params.flatMap(({ name }, at) => describeArgument(name, input[at])).join(', '),
    // An input from a generator need not keep to what the examples only suggest.
    shrink: (input, options) =>
      shrinkInput(params, input, { ...options, isValid: isValid(input) ? isValid : (it) => !faultOf(it) }),
  };
}

/** The valid sequences of calls to a class. */
export function spaceOfCalls(
  problem: Problem,
  declared: ClassSignature,
  examples: Value[][],
): InputSpace<Value[]> {
  const signature = withSeenTypes(declared, examples);
  const all = [signature, ...signature.methods].flatMap(({ params }) => params);
  const params = all.filter(({ name }, at) => all.findIndex((other) => other.name === name) === at);
  const { rules, mostCalls, faultOf, ...rest } = understand(
    problem,
    params,
    examples.flatMap((input) => callsOf(signature, input).map((call, _, [made]) => ({ ...made, ...call }))),
    true,
  );
  const isValid = (input: Value[]): boolean => {
    const calls = callsOf(signature, input);
    return calls.length > 0 && calls.every((call) => rules.admits(call, calls[0]));
  };
  return {
    ...rest,
    areSizesStated: rules.areSizesStated && mostCalls !== undefined,
    faultOf: (input) =>
      callsOf(signature, input)
        .map((call, _, [made]) => faultOf(call, made))
        .find(Boolean),
    worstCases: (options) => worstCalls(signature, { ...options, bounds: rules, isValid, mostCalls }),
    describe: ([names]) => counted([names].flat().length - 1, 'call'),
    inputs: (options) => generateCalls(signature, { ...options, bounds: rules, isValid, mostCalls }),
    shrink: (input, options) => shrinkCalls(signature, input, { ...options, isValid }),
  };
}

/** A parameter that declares no type takes what the examples give those of its name. */
function withSeenTypes(signature: ClassSignature, examples: Value[][]): ClassSignature {
  const calls = examples.flatMap((input) => callsOf(signature, input));
  const typed = (params: Parameter[]): Parameter[] =>
    params.map((param) => {
      const seen = calls.flatMap((call) => (param.name in call ? [call[param.name] ?? null] : []));
      return param.type.kind === 'unknown'
        ? { ...param, type: concreteType(param.type, seen, new Random(1)) }
        : param;
    });
  const methods = signature.methods.map((method) => ({ ...method, params: typed(method.params) }));
  return { ...signature, params: typed(signature.params), methods };
}

function describeArgument(name: string, value: Value | undefined): string[] {
  if (typeof value === 'string') return [`${name} has ${counted(value.length, 'character')}`];
  if (Array.isArray(value))
    return [`${name} has ${counted(value.filter((it) => it !== null).length, 'item')}`];
  return typeof value === 'number' || typeof value === 'bigint' ? [`${name} = ${value}`] : [];
}

/** Each call's arguments, the constructor's first. */
function callsOf({ params, methods }: ClassSignature, [names, lists]: Value[]): NamedArguments[] {
  if (!Array.isArray(names) || !Array.isArray(lists)) return [];
  return names.map((name, at) => {
    const taken = at === 0 ? params : methods.find((it) => it.name === name)?.params;
    return callOf(taken ?? [], Array.isArray(lists[at]) ? lists[at] : []);
  });
}
