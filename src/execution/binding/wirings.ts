import type { Wire } from '../../languages/common/harness/protocol';
import type { FunctionSignature } from '../../problem/signature';
import type { Value } from '../../problem/values';
import { RunFailure } from '../run-result';
import { anyValue, typedValue } from './decode';
import { nodeHolding, toWire } from './encode';
import { chain, isLink, type Heap } from './structures';

/** How the inputs of a problem become arguments, where they are not the arguments themselves. */
interface Wiring {
  arity: number;
  args(inputs: Value[], heap: Heap): Wire[];
  /** Where the return type alone does not say how to read the result. */
  answer?(result: Wire, heap: Heap, inputs: Value[]): Value;
}

const list = { kind: 'list-node' } as const;
const tree = { kind: 'tree-node' } as const;

export const wirings: Record<NonNullable<FunctionSignature['wiring']>, Wiring> = {
  cycle: {
    arity: 1,
    args([values, position], heap) {
      const links = chain(itemsOf(values), heap, 'list-node');
      if (links.length > 0) heap.at(links.at(-1)).next = links[Number(position)] ?? null;
      return [links[0] ?? null];
    },
    /** Whether there is a cycle, or the index of the node at which it begins. */
    answer: (result, heap) =>
      isLink(result) ? givenIndex(result, heap) : anyValue(result, { kind: 'unknown' }, heap),
  },

  intersection: {
    arity: 2,
    args([shared, first, second, skipFirst, skipSecond], heap) {
      const a = chain(itemsOf(first), heap, 'list-node');
      const b = chain(itemsOf(second).slice(0, shared ? Number(skipSecond) : undefined), heap, 'list-node');
      const meeting = shared ? (a[Number(skipFirst)] ?? null) : null;
      if (b.length > 0) heap.at(b.at(-1)).next = meeting;
      return [a[0] ?? null, b[0] ?? meeting];
    },
    answer(result, heap, [shared, , , skipFirst]) {
      const value = typedValue(result, { kind: 'node-value' }, heap);
      if (value !== shared || givenIndex(result, heap) === skipFirst) return value;
      throw new RunFailure(
        'wrong-answer',
        'The node has the right value, but it is not the one where the lists meet.',
      );
    },
  },

  'inner-node': {
    arity: 1,
    args([values = null, value = null], heap) {
      toWire(values, list, heap);
      return [nodeHolding(value, heap)];
    },
    /** Nothing leads from the node back to those before it, so they are as they were. */
    answer(node, heap, [values, value = null]) {
      const before = itemsOf(values).slice(0, itemsOf(values).indexOf(value));
      return [...before, ...itemsOf(typedValue(node, list, heap))];
    },
  },

  'cloned-tree': {
    arity: 3,
    args: ([values = null, value = null], heap) => [
      toWire(values, tree, heap),
      toWire(values, tree, heap),
      nodeHolding(value, heap),
    ],
    answer(result, heap, [values]) {
      const size = itemsOf(values).filter((value) => value !== null).length;
      if (!isLink(result) || givenIndex(result, heap) >= size)
        return typedValue(result, { kind: 'node-value' }, heap);
      throw new RunFailure('wrong-answer', 'The node belongs to the original tree, not to its copy.');
    },
  },
};

function givenIndex(link: Wire, heap: Heap): number {
  const index = heap.at(link).$was;
  if (typeof index === 'number') return index;
  throw new RunFailure('wrong-answer', 'The result is a new node, not one of those given.');
}

function itemsOf(value: Value | undefined): Value[] {
  if (Array.isArray(value)) return value;
  throw new RunFailure('unchecked', 'The input has something else where the signature takes a list.');
}
