import { UserError } from '../errors';
import { calleeOf, readArguments, type Argument } from './arguments';
import { mapFromPairs, notationOf, tryParseLiteral, writtenLike } from './literals';
import {
  itemType,
  namedIn,
  plainName,
  type Callable,
  type Parameter,
  type Signature,
  type ValueType,
} from './signature';
import { isNumber, isRecord, type Value } from './values';

type Callee = Pick<Callable, 'name' | 'params'>;

/** What starts so is a literal with a slip in it, and not text without quotes. */
const opensLiteral = /^\s*["'“[({]/;
/** Nothing in an example is run, and passing a function as its text would fail code that is right. */
const opensFunction = /^(?:async +)?(?:function\b[^(]*\(|lambda\b[^:]*:|\w+ *=>)/;

/** Reads an input with the help of the function's parameters, which tell text without quotes from a slip. */
export function argumentsFor(input: string, callee: Callee): Argument[] {
  return written(input, callee).map((arg, at) => {
    const param = (arg.name ? namedIn(callee.params, arg.name) : undefined) ?? callee.params[at];
    return param && !param.rest ? { ...arg, value: asDeclared(arg.value, param.type) } : arg;
  });
}

/** Braces stand for a list, a set or a map, according to the language. The type tells which. */
export function asDeclared(value: Value, type: ValueType): Value {
  if (type.kind === 'optional') return asDeclared(value, type.of);
  if (typeof value !== 'object' || value === null) return value;
  if (type.kind === 'map') {
    const object = Array.isArray(value) ? mapFromPairs(value) : value;
    return isRecord(object) ? withParts(object, (item) => asDeclared(item, type.of)) : value;
  }
  if (type.kind !== 'array' && type.kind !== 'set' && type.kind !== 'tuple') return value;
  if (!Array.isArray(value)) return Object.keys(value).length === 0 ? [] : value;
  return withParts(value, (item, at) => asDeclared(item, itemType(type, at)));
}

/** The function of a module that an input calls. Any other signature is its own. */
export function calledPart(signature: Signature, input: string): Signature {
  return (signature.shape === 'module' && namedIn(signature.members, calleeOf(input) ?? '')) || signature;
}

function written(input: string, { name, params }: Callee): Argument[] {
  const called = calleeOf(input);
  if (called !== undefined && plainName(called) === plainName(name)) return readArguments(input);
  const record = called === undefined ? undefined : tryParseLiteral(input);
  if (record !== undefined && params.filter(isRequired).length === 1 && params[0]?.type.kind === 'record')
    return [{ value: record }];
  let args: Argument[];
  try {
    args = readArguments(input);
  } catch (error) {
    const texts = error instanceof UserError && unquoted(input, params);
    if (texts) return texts;
    throw error;
  }
  if (called !== undefined) return args;
  const [first] = args;
  const isBracketed = args.length === 1 && !first?.name && notationOf(first?.value) === 'tuple';
  if (isBracketed && Array.isArray(first?.value) && params.filter(isRequired).length > 1)
    return first.value.map((value) => ({ value }));
  // Only text fits such a parameter, even where the text looks like a number.
  const wantsText = args.some(({ name, value }, at) => {
    const param = (name ? namedIn(params, name) : undefined) ?? params[at];
    return param?.type.kind === 'string' && isNumber(value);
  });
  return (wantsText && unquoted(input, params)) || args;
}

function unquoted(input: string, params: Parameter[]): Argument[] | undefined {
  const args = piecesOf(input.replace(/\r\n?/g, '\n').trim(), params)?.map(({ param, text, isNamed }) => {
    const value = valueFor(text.trim(), param.type);
    return value === undefined ? undefined : { ...(isNamed && { name: param.name }), value };
  });
  return args?.every((arg) => arg !== undefined) ? args : undefined;
}

/** An input's text for each parameter: after its name, or the whole of it, or one a line, or between commas. */
function piecesOf(
  text: string,
  params: Parameter[],
): { param: Parameter; text: string; isNamed?: true }[] | undefined {
  const labels = [...text.matchAll(/(?:^|[,\n][ \t]*)(\w+) ?=(?!=)/g)].flatMap(
    ({ index, 0: whole, 1: name = '' }) => {
      const param = namedIn(params, name);
      return param ? { param, start: index, end: index + whole.length } : [];
    },
  );
  if (labels[0]?.start === 0)
    return labels.map(({ param, end }, at) => ({
      param,
      text: text.slice(end, labels[at + 1]?.start),
      isNamed: true,
    }));
  // A name that no parameter has is no part of the text.
  if (/^\w+ = /.test(text) && params.length > 1) return undefined;
  const count = Math.max(1, params.filter(isRequired).length);
  const pieces = [[text.replace(/^\w+ = /, '')], text.split('\n'), text.split(',')].find(
    ({ length }) => length === count,
  );
  return pieces && count <= params.length
    ? params.slice(0, count).map((param, at) => ({ param, text: pieces[at] ?? '' }))
    : undefined;
}

function valueFor(text: string, type: ValueType): Value | undefined {
  const value = tryParseLiteral(text);
  if (type.kind === 'optional') return value === null ? null : valueFor(text, type.of);
  if (type.kind === 'string' && !/^["'“]/.test(text)) return text;
  const takesText = ['unknown', 'character', 'enum', 'date', 'datetime', 'table'].includes(type.kind);
  const isCode = opensLiteral.test(text) || opensFunction.test(text) || calleeOf(text) !== undefined;
  return value === undefined && takesText && !isCode ? text : value;
}

function isRequired({ optional }: Parameter): boolean {
  return !optional;
}

function withParts(
  value: Value[] | Record<string, Value>,
  replace: (item: Value, at: number) => Value,
): Value {
  const copy = Array.isArray(value)
    ? value.map(replace)
    : Object.fromEntries(Object.entries(value).map(([key, item]) => [key, replace(item, 0)]));
  return writtenLike(value, copy);
}
