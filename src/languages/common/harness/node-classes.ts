import { isNodeKind, typesOf, type NodeKind, type Signature } from '../../../problem/signature';

export interface NodeField {
  name: string;
  type: 'integer' | 'boolean' | 'node' | 'nodes';
}

/** A class that LeetCode supplies. Its constructors take any leading run of its fields. */
export interface NodeClass {
  name: string;
  fields: NodeField[];
}

const val: NodeField = { name: 'val', type: 'integer' };
const links = (...names: string[]): NodeField[] => names.map((name) => ({ name, type: 'node' }));

export const nodeClasses: Record<NodeKind, NodeClass> = {
  'list-node': { name: 'ListNode', fields: [val, ...links('next')] },
  'tree-node': { name: 'TreeNode', fields: [val, ...links('left', 'right')] },
  'nary-node': { name: 'Node', fields: [val, { name: 'children', type: 'nodes' }] },
  'graph-node': { name: 'Node', fields: [val, { name: 'neighbors', type: 'nodes' }] },
  'random-list-node': { name: 'Node', fields: [val, ...links('next', 'random')] },
  'next-tree-node': { name: 'Node', fields: [val, ...links('left', 'right', 'next')] },
  'multilevel-list-node': { name: 'Node', fields: [val, ...links('prev', 'next', 'child')] },
  'quad-node': {
    name: 'Node',
    fields: [
      { name: 'val', type: 'boolean' },
      { name: 'isLeaf', type: 'boolean' },
      ...links('topLeft', 'topRight', 'bottomLeft', 'bottomRight'),
    ],
  },
};

const telltales: [NodeKind, RegExp[]][] = [
  ['quad-node', [/\btop_?left\b/i]],
  ['graph-node', [/\bneighbors\b/i]],
  ['multilevel-list-node', [/\bchild\b/i, /\bprev\b/i]],
  ['random-list-node', [/\brandom\b/i, /\bnext\b/i]],
  ['nary-node', [/\bchildren\b/i]],
  ['next-tree-node', [/\bleft\b/i, /\bnext\b/i]],
];

/** `Node` is another class in each problem, and a template defines it only in a comment. Its fields tell which. */
export function kindOfNode(code: string): NodeKind | undefined {
  if (!/\bval\b/i.test(code)) return undefined;
  return telltales.find(([, words]) => words.every((word) => word.test(code)))?.[0];
}

export function nodeClassesIn(signature?: Signature): NodeClass[] {
  return signature
    ? typesOf(signature).flatMap(({ kind }) => (isNodeKind(kind) ? nodeClasses[kind] : []))
    : [];
}

/** Every problem has `ListNode` and `TreeNode`. `Node` is left for solutions to define, unless the signature has one. */
export function nodeClassesFor(signature?: Signature): NodeClass[] {
  const used = nodeClassesIn(signature);
  return [
    nodeClasses['list-node'],
    nodeClasses['tree-node'],
    ...used.filter(({ name }) => name === 'Node').slice(0, 1),
  ];
}

/** The classes that the code does not define for itself. */
export function missingFrom(definitions: { name: string }[], classes: NodeClass[]): NodeClass[] {
  return classes.filter(({ name }) => !definitions.some((definition) => definition.name === name));
}

/** The parameter lists of a class's constructors, from none to all of its fields. */
export function constructorFields({ fields }: NodeClass): NodeField[][] {
  return [[], ...fields.map((_, index) => fields.slice(0, index + 1))];
}
