import { UserError } from '../errors';
import { calleeOf, readCall, valuesOf } from './arguments';
import { LiteralReader } from './literals';
import { formatValue, tryParseValue } from './values';

/**
 * Calls such as `Stack(3)` and `push(1)` as the input of a class's case, which is a list of their names and a list of
 * their arguments. Each argument keeps its own notation.
 */
export function caseOfCalls(calls: string[]): string {
  const parts = calls.map((call) => {
    // A method may be named like a literal, as `set` and `list` are.
    const reader = new LiteralReader(call);
    const { callee: name, args } = readCall(reader);
    if (!reader.atEnd() || args.some((it) => it.name))
      throw new UserError('Each has to be a call with its arguments in order, and not by name.');
    return { name, args: call.slice(call.indexOf('(') + 1, call.lastIndexOf(')')) };
  });
  return `${formatValue(parts.map(({ name }) => name))}\n[${parts.map(({ args }) => `[${args}]`).join(',')}]`;
}

/** The calls of a class's case, with their arguments as JSON. Nothing for any other input. */
export function callsOfCase(input: string): string[] | undefined {
  const [names, lists, ...rest] = calleeOf(input)
    ? []
    : (valuesOf(input) ?? []).map((it) => tryParseValue(it));
  if (!Array.isArray(names) || !Array.isArray(lists) || names.length !== lists.length || rest.length > 0)
    return undefined;
  const calls = names.flatMap((name, at) => {
    const args = lists[at];
    return typeof name === 'string' && Array.isArray(args)
      ? `${name}(${args.map(formatValue).join(', ')})`
      : [];
  });
  return calls.length === names.length && calls.length > 0 ? calls : undefined;
}
