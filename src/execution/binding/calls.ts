import type { HarnessReply, HarnessRequest, Wire } from '../../languages/common/harness/protocol';
import { isOmitted } from '../../problem/place-arguments';
import { isRich, plainName, typesWithin, type Parameter, type ValueType } from '../../problem/signature';
import { formatValue, type Value } from '../../problem/values';
import { counted } from '../../wording';
import { RunFailure, type Returned } from '../run-result';
import type { BoundClass, BoundFunction, CallTarget } from './call-binding';
import { anyValue, typedValue } from './decode';
import { effectsIn } from './effects';
import { toWire } from './encode';
import { frameArguments } from './frames';
import { observedType } from './observed-type';
import { Heap } from './structures';
import { wirings } from './wirings';

export type Send = (request: HarnessRequest) => Promise<HarnessReply>;

const unknown: ValueType = { kind: 'unknown' };

/** Makes the calls that one input stands for, and reads the answer. */
export async function makeCalls(target: CallTarget, inputs: Value[], send: Send): Promise<Returned> {
  switch (target.shape) {
    case 'function':
      return callFunction(target, inputs, send);
    case 'class':
      return callClass(target, inputs, send);
    case 'round-trip':
      return callFunction(
        target.decode,
        [(await callFunction(target.encode, inputs, send)).output],
        send,
        'same instance',
      );
    case 'module': {
      const [name = null, ...rest] = inputs;
      const member = typeof name === 'string' && target.members.get(plainName(name));
      if (!member) throw new RunFailure('unchecked', `The module has no member ${formatValue(name)}.`);
      return makeCalls(member, rest, send);
    }
    case 'sql': {
      const { results } = await send({ calls: [[0, [target.schema, inputs[0] ?? null]]], nodes: [] });
      return { output: results?.[0] ?? null };
    }
    case 'frames': {
      const { params, returns } = target.callable;
      const args = frameArguments(inputs[0] ?? null, params, target.schema);
      // A function that returns nothing changes its table.
      const changes = returns.kind === 'void' && args.length > 0;
      const { results, watched } = await send({
        calls: [[0, args]],
        nodes: [],
        ...(changes && { watch: 0 }),
      });
      return { output: anyValue((changes ? watched : results?.[0]) ?? null, unknown, new Heap()) };
    }
    case 'refused':
      throw target.failure;
  }
}

async function callFunction(
  target: BoundFunction,
  inputs: Value[],
  send: Send,
  reuse?: 'same instance',
): Promise<Returned> {
  const { params, returns, output, construct, isStrict } = target;
  const wiring = target.wiring && wirings[target.wiring];
  const overload = target.shorter?.get(inputs.length);
  if (overload === undefined) checkCount(inputs, params, target.name);
  const entry = overload ?? target.entry;
  const given = new Heap();
  const args =
    wiring?.args(inputs, given) ??
    argumentsFor(params.slice(0, overload === undefined ? undefined : inputs.length), inputs, given);
  const calls: HarnessRequest['calls'] = construct === undefined || reuse ? [] : [[construct, []]];
  const reply = await send({
    calls: [...calls, [entry, args]],
    nodes: given.nodes,
    ...(output && { watch: output.param }),
  });

  const heap = new Heap(reply.nodes);
  const result = reply.results?.at(-1) ?? null;
  const answer = output ? (reply.watched ?? null) : result;
  if (wiring?.answer) return { output: wiring.answer(answer, heap, inputs) };
  const read = isStrict ? typedValue : anyValue;
  if (!output) {
    if (isStrict) checkCopied(returns, heap);
    const isEmptyList = isStrict && result === null && returns.kind === 'array' && !target.rejectsNull;
    return {
      ...returned(isEmptyList ? [] : read(result, returns, heap), observedType(result, returns)),
      ...effectsIn(reply, params, inputs),
    };
  }
  // What lies beyond the first k elements may be anything at all.
  const count = output.firstK ? Number(typedValue(result, { kind: 'integer' }, heap)) : undefined;
  if (count !== undefined && (!Array.isArray(answer) || count < 0 || count > answer.length)) {
    throw new RunFailure(
      'wrong-answer',
      `The function returned ${count}, which is not a length of the array.`,
    );
  }
  const type = params[output.param]?.type ?? unknown;
  const kept = Array.isArray(answer) ? answer.slice(0, count) : answer;
  return returned(anyValue(kept, type, heap), observedType(kept, type));
}

async function callClass(target: BoundClass, [names, argumentLists]: Value[], send: Send): Promise<Returned> {
  if (!Array.isArray(names) || !Array.isArray(argumentLists) || names.length !== argumentLists.length) {
    throw new RunFailure(
      'unchecked',
      'The input has to be two lists of one length: the calls, and their arguments.',
    );
  }
  const given = new Heap();
  const steps = names.map((name, index) => {
    const method =
      index === 0 ? target.construct : typeof name === 'string' && target.methods.get(plainName(name));
    if (!method)
      throw new RunFailure(
        'unchecked',
        `The input calls ${formatValue(name)}, but the class has no such method.`,
      );
    const inputs = listedArguments(argumentLists[index] ?? null, method.params);
    checkCount(inputs, method.params, method.name);
    return { method, inputs, args: argumentsFor(method.params, inputs, given) };
  });
  const reply = await send({
    calls: steps.map(({ method, args }) => [method.entry, args]),
    nodes: given.nodes,
  });
  const heap = new Heap(reply.nodes);
  const results = steps.map(({ method }, index) => ({
    wire: reply.results?.[index] ?? null,
    type: method.returns,
  }));
  const { method, inputs = [] } = steps.at(-1) ?? {};
  return {
    ...returned(
      results.map(({ wire, type }) => anyValue(wire, type, heap)),
      { kind: 'tuple', items: results.map(({ wire, type }) => observedType(wire, type)) },
    ),
    ...effectsIn(reply, method?.params ?? [], inputs),
  };
}

function returned(output: Value, type: ValueType): Returned {
  return isRich(type) || typesWithin(type).some((it) => it.kind === 'set' || 'order' in it)
    ? { output, type }
    : { output };
}

/** Statements write `[null]` for no arguments, and leave out the brackets around a single one. */
function listedArguments(listed: Value, params: Parameter[]): Value[] {
  if (params.length === 0) return [];
  if (params[0]?.optional && Array.isArray(listed) && listed.length === 0) return [];
  return Array.isArray(listed) && (params.length > 1 || listed.length === 1) ? listed : [listed];
}

function argumentsFor(params: Parameter[], inputs: Value[], heap: Heap): Wire[] {
  return params.map(({ type }, index) => {
    const value = inputs[index];
    return value === undefined || isOmitted(value) ? { $omitted: true } : toWire(value, type, heap);
  });
}

function checkCount(inputs: Value[], params: Parameter[], name: string): void {
  if (inputs.length <= params.length && params.slice(inputs.length).every(({ optional }) => optional)) return;
  throw new RunFailure(
    'unchecked',
    `The input has ${counted(inputs.length, 'value')}, but ${name} takes ${params.length}.`,
  );
}

/** These structures are only ever returned as copies, and the original would list the same. */
function checkCopied({ kind }: ValueType, heap: Heap): void {
  if ((kind === 'graph-node' || kind === 'random-list-node') && heap.nodes.some((node) => '$was' in node)) {
    throw new RunFailure('wrong-answer', 'The result holds nodes of the input, so it is not a deep copy.');
  }
}
