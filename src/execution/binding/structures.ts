import { nodeClasses } from '../../languages/common/harness/node-classes';
import type { Wire, WireNode } from '../../languages/common/harness/protocol';
import type { NodeKind } from '../../problem/signature';
import type { Value } from '../../problem/values';
import { RunFailure } from '../run-result';

export type Link = { $node: number } | null;

/** The nodes of one message. */
export class Heap {
  constructor(readonly nodes: WireNode[] = []) {}

  add(kind: NodeKind, val: Value): Link {
    const { name, fields } = nodeClasses[kind];
    const node: WireNode = { $class: name };
    for (const field of fields) node[field.name] = field.type === 'nodes' ? [] : null;
    node.val = val;
    return { $node: this.nodes.push(node) - 1 };
  }

  at(link: Wire | undefined): WireNode {
    const node = isLink(link) ? this.nodes[link.$node] : undefined;
    if (node) return node;
    throw new RunFailure('runtime-error', 'The result has a link to something that is not a node.');
  }

  /** The nodes that a field of a node lists. */
  listed(link: Wire, field: string): Wire[] {
    const list = this.at(link)[field];
    return Array.isArray(list) ? list : [];
  }
}

export function isLink(wire: Wire | undefined): wire is NonNullable<Link> {
  return typeof wire === 'object' && wire !== null && '$node' in wire;
}

/** Builds a structure from the way LeetCode writes it, and gives its first node. */
export function buildStructure(kind: NodeKind, values: Value[], heap: Heap): Link {
  return values.length === 0 || values[0] === null ? null : builders[kind](values, heap, kind);
}

type Builder = (values: Value[], heap: Heap, kind: NodeKind) => Link;

const builders: Record<NodeKind, Builder> = {
  'list-node': (values, heap, kind) => chain(values, heap, kind)[0] ?? null,
  'tree-node': levelOrder,
  'next-tree-node': levelOrder,
  'quad-node': levelOrder,

  'nary-node'([first = null, ...rest], heap, kind) {
    const parents = [heap.add(kind, first)];
    let parent = -1;
    for (const value of rest) {
      if (value === null) parent++;
      else {
        const child = heap.add(kind, value);
        heap.listed(parents[parent] ?? malformed(), 'children').push(child);
        parents.push(child);
      }
    }
    return parents[0] ?? null;
  },

  'graph-node'(values, heap, kind) {
    const links = values.map((_, index) => heap.add(kind, index + 1));
    values.forEach((row, index) => {
      heap.at(links[index]).neighbors = listOf(row).map((label) => links[Number(label) - 1] ?? malformed());
    });
    return links[0] ?? null;
  },

  'random-list-node'(values, heap, kind) {
    const pairs = values.map(listOf);
    const links = chain(
      pairs.map(([val = null]) => val),
      heap,
      kind,
    );
    pairs.forEach(([, target = null], index) => {
      heap.at(links[index]).random = target === null ? null : (links[Number(target)] ?? malformed());
    });
    return links[0] ?? null;
  },

  /** Each level ends in a null; further nulls count along it to the node that the next level hangs from. */
  'multilevel-list-node'(values, heap, kind) {
    let head: Link = null;
    let above: Link[] = [];
    for (let at = 0; at < values.length;) {
      const start = at;
      while (values[at] === null) at++;
      const end = values.includes(null, at) ? values.indexOf(null, at) : values.length;
      const level = chain(values.slice(at, end), heap, kind);
      level.forEach((link, index) => (heap.at(link).prev = level[index - 1] ?? null));
      if (head && level[0]) heap.at(above[at - start] ?? malformed()).child = level[0];
      head ??= level[0] ?? null;
      above = level;
      at = end + 1;
    }
    return head;
  },
};

export function chain(values: Value[], heap: Heap, kind: NodeKind): Link[] {
  const links = values.map((value) => heap.add(kind, value));
  links.forEach((link, index) => (heap.at(link).next = links[index + 1] ?? null));
  return links;
}

export function childFields(kind: NodeKind): string[] {
  return nodeClasses[kind].fields.flatMap(({ name, type }) =>
    type === 'node' && name !== 'next' ? name : [],
  );
}

function levelOrder(values: Value[], heap: Heap, kind: NodeKind): Link {
  const fields = childFields(kind);
  const parents: Link[] = [];
  values.forEach((value, index) => {
    if (value === null) return;
    const link = kind === 'quad-node' ? addQuadrant(listOf(value), heap) : heap.add(kind, value);
    if (index > 0) {
      const parent = parents[Math.floor((index - 1) / fields.length)] ?? malformed();
      heap.at(parent)[fields[(index - 1) % fields.length] ?? ''] = link;
    }
    parents.push(link);
  });
  return parents[0] ?? null;
}

function addQuadrant([isLeaf, val]: Value[], heap: Heap): Link {
  const link = heap.add('quad-node', Boolean(val));
  heap.at(link).isLeaf = Boolean(isLeaf);
  return link;
}

function listOf(value: Value): Value[] {
  return Array.isArray(value) ? value : malformed();
}

function malformed(): never {
  throw new RunFailure(
    'unchecked',
    'The input does not describe a list, tree or graph as LeetCode writes one.',
  );
}
