import type { Wire } from '../../languages/common/harness/protocol';
import type { NodeKind } from '../../problem/signature';
import { RunFailure } from '../run-result';
import { childFields, isLink, type Heap } from './structures';

/** Trees may share subtrees, so only their size tells that they go round in a circle. */
const mostTreeNodes = 4_000_000;

/** Writes a structure as LeetCode does. */
export function serialiseStructure(kind: NodeKind, first: Wire, heap: Heap): Wire[] {
  return first === null ? [] : serialisers[kind](first, heap, kind);
}

type Serialiser = (first: Wire, heap: Heap, kind: NodeKind) => Wire[];

const serialisers: Record<NodeKind, Serialiser> = {
  'list-node': (first, heap) => along(first, heap).map((link) => valueAt(link, heap)),
  'tree-node': levelOrder,
  'quad-node': levelOrder,

  'next-tree-node'(first, heap) {
    const values: Wire[] = [];
    for (let level = along(first, heap); level.length > 0;) {
      for (const link of level) values.push(valueAt(link, heap));
      if (values.push('#') > 2 * heap.nodes.length) throw cycle();
      const below = level.flatMap((link) => [heap.at(link).left, heap.at(link).right]).find(isLink);
      level = along(below ?? null, heap);
    }
    return values;
  },

  'nary-node'(first, heap) {
    const values: Wire[] = [valueAt(first, heap), null];
    const queue = [first];
    for (const parent of queue) {
      for (const child of heap.listed(parent, 'children')) {
        if (queue.push(child) > mostTreeNodes) throw cycle();
        values.push(valueAt(child, heap));
      }
      values.push(null);
    }
    return withoutTrailingNulls(values);
  },

  'graph-node'(first, heap) {
    const reached = new Map([[heap.at(first), first]]);
    for (const link of reached.values()) {
      for (const neighbor of heap.listed(link, 'neighbors')) reached.set(heap.at(neighbor), neighbor);
    }
    return [...reached.values()]
      .sort((a, b) => Number(valueAt(a, heap)) - Number(valueAt(b, heap)))
      .map((link) => heap.listed(link, 'neighbors').map((neighbor) => valueAt(neighbor, heap)));
  },

  'random-list-node'(first, heap) {
    const nodes = along(first, heap).map((link) => heap.at(link));
    const indexes = new Map(nodes.map((node, index) => [node, index]));
    return nodes.map(({ val = null, random = null }) => {
      const index = random === null ? null : indexes.get(heap.at(random));
      if (index === undefined)
        throw new RunFailure('wrong-answer', 'A random pointer leads out of the list.');
      return [val, index];
    });
  },

  'multilevel-list-node'(first, heap) {
    const nodes = along(first, heap).map((link) => heap.at(link));
    const isFlat = nodes.every(
      ({ prev, child }, at) => !child && (prev ? heap.at(prev) : undefined) === nodes[at - 1],
    );
    if (isFlat) return nodes.map(({ val = null }) => val);
    throw new RunFailure(
      'wrong-answer',
      'The result is not a doubly linked list: a prev or child pointer is wrong.',
    );
  },
};

export function valueAt(link: Wire, heap: Heap): Wire {
  return heap.at(link).val ?? null;
}

function along(first: Wire, heap: Heap): Wire[] {
  const links: Wire[] = [];
  for (let link = first; link !== null; link = heap.at(link).next ?? null) {
    if (links.push(link) > heap.nodes.length) throw cycle();
  }
  return links;
}

function levelOrder(first: Wire, heap: Heap, kind: NodeKind): Wire[] {
  const fields = childFields(kind);
  const slots = [first];
  for (const link of slots) {
    if (slots.length > mostTreeNodes) throw cycle();
    if (link !== null) for (const field of fields) slots.push(heap.at(link)[field] ?? null);
  }
  const quadrant = (link: Wire): Wire => [Number(heap.at(link).isLeaf), Number(valueAt(link, heap))];
  return withoutTrailingNulls(
    slots.map((link) => link && (kind === 'quad-node' ? quadrant(link) : valueAt(link, heap))),
  );
}

function withoutTrailingNulls(values: Wire[]): Wire[] {
  return values.slice(0, values.findLastIndex((value) => value !== null) + 1);
}

function cycle(): RunFailure {
  return new RunFailure('wrong-answer', 'The nodes of the result form a cycle.');
}
