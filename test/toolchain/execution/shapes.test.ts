import assert from 'node:assert/strict';
import fc from 'fast-check';
import { serialiseStructure } from '../../../src/execution/binding/serialise';
import { buildStructure, Heap } from '../../../src/execution/binding/structures';
import { signatureOf } from '../../../src/execution/signature-of';
import type { NodeKind } from '../../../src/problem/signature';
import type { Value } from '../../../src/problem/values';
import { assertVerdict, needs, problemWith, workbenchFor, type Example } from '../../support/judging';

const node = (fields: string) => `# class Node: val ${fields}\n`;

/** The signature comes from the code and the example alone. An output read from prose can only pass, so has no wrong body. */
const rows: [name: string, header: string, example: Example, right: string, wrong: string | undefined][] = [
  [
    'an N-ary tree',
    `${node('children')}def f(root: 'Node') -> 'Node':`,
    ['root = [1,null,2,3,null,null,4]', '[3,null,4]'],
    'return root.children[1]',
    'return root.children[0]',
  ],
  [
    'next pointers',
    `${node('left right next')}def f(root: 'Node') -> 'Node':`,
    ['root = [1,2,3]', '[1,#,2,3,#]'],
    'root.left.next = root.right; return root',
    'return root',
  ],
  [
    'a multilevel list',
    `${node('prev next child')}def f(head: 'Node') -> 'Node':`,
    ['head = [1,2,null,null,3]', '[1,2,3]'],
    'b = head.next; b.next, b.child = b.child, None; b.next.prev = b; return head',
    'b = head.next; b.next = b.child; return head',
  ],
  [
    'a quad tree',
    `${node('isLeaf topLeft')}def f(a: 'Node') -> 'Node':`,
    ['a = [[0,1],[1,0],[1,1],[1,1],[1,1]]', '[[1,0]]'],
    'return a.topLeft',
    'return a.topRight',
  ],
  [
    'a cycle',
    'def f(head: ListNode) -> bool:',
    ['head = [1,2], pos = 0', 'true'],
    'return head.next.next is head',
    'return head.next is head',
  ],
  [
    'lists that meet',
    'def f(a: ListNode, b: ListNode) -> ListNode:',
    ['shared = 8, a = [8,8], b = [5,6,8], skipA = 1, skipB = 2', "Intersected at '8'"],
    'return b.next.next',
    'return a',
  ],
  [
    'a node inside a list',
    'def f(node) -> None:',
    ['head = [4,5,1], node = 5', '[4,1]'],
    'node.val, node.next = node.next.val, None',
    'node.next = None',
  ],
  [
    'a cloned tree',
    'def f(a: TreeNode, b: TreeNode, c: TreeNode) -> TreeNode:',
    ['tree = [7,4], target = 4', '4'],
    'return b.left',
    'return c',
  ],
  [
    'a node by its value',
    'def f(root: TreeNode, p: TreeNode) -> TreeNode:',
    ['root = [1,2,null,3], p = 2', '3'],
    'return p.left',
    'return p',
  ],
  [
    'a tree with no annotation',
    'def f(root):',
    ['root = [1,2]', '[2]'],
    'return root.left',
    'return root.left and root',
  ],
  [
    'a list that goes round',
    'def f(head: ListNode) -> ListNode:',
    ['head = [1]', '[1]'],
    'return head',
    'head.next = head; return head',
  ],
  ['the first k elements', 'def f(nums):', ['nums = [1,1]', '1, nums = [1,_]'], 'return 1', 'return 2'],
  ['arguments in another order', 'def f(a, b):', ['b = 1, a = 3', '2'], 'return a - b', 'return b - a'],
  ['a choice of outputs', 'def f(n):', ['n = 1', '[1,2] or [2,1]'], 'return [2, 1]', undefined],
  [
    'a list drawn with arrows',
    'def f(head: ListNode) -> ListNode:',
    ['head = [1,2]', '1->2'],
    'return head',
    undefined,
  ],
  ['a string without quotes', 'def f(n: int) -> str:', ['n = 1', 'one'], 'return "one"', 'return "two"'],
];

describe('problem shapes', () => {
  const workbench = workbenchFor();
  before(function () {
    return needs(this, workbench, 'python3');
  });

  for (const [name, header, example, right, wrong] of rows) {
    it(name, async () => {
      const judge = (body: string) =>
        workbench.judge(problemWith([example]), { language: 'python3', code: `${header} ${body}` });
      assertVerdict(await judge(right), 'passed');
      assertVerdict(await judge(wrong ?? 'pass'), wrong ? 'wrong-answer' : 'unchecked');
    });
  }

  it('picks the function that no other calls', async () => {
    const code =
      'class Solution:\n  def helper(self, x): return x\n  def solve(self, y): return self.helper(y)';
    const signature = await signatureOf(problemWith([['1', '1']]), { language: 'python3', code });
    assert.equal(signature.shape === 'function' && signature.name, 'solve');
  });

  it('takes code that reads its input for a whole program, whatever functions it has', async () => {
    const code = 'def solve(n): return n\nprint(solve(int(input())))';
    assert.equal(
      (await signatureOf(problemWith([['1', '1']]), { language: 'python3', code })).shape,
      'stdin',
    );
  });

  it('does not drive a function that leans on a hidden input', async () => {
    const code = 'def f(n: int) -> int: return oracle(n)';
    assertVerdict(
      await workbench.judge(problemWith([['n = 5, secret = 4', '4']]), { language: 'python3', code }),
      'unchecked',
    );
  });
});

describe('linked structures', () => {
  const trimmed = (values: Value[]) => values.slice(0, values.findLastIndex((value) => value !== null) + 1);
  const slots = fc.array(fc.option(fc.integer(), { freq: 3 }));
  /** Cuts a level order off where no parent is left for the next slot. */
  const wellFormed = (opens: (value: Value) => number, start: Value[]) => (values: Value[]) => {
    let open = opens(0) || 1;
    const end = values.findIndex((value) => (open += opens(value)) <= 0);
    return trimmed([...start, ...(end < 0 ? values : values.slice(0, end))]);
  };
  const writings: [NodeKind, fc.Arbitrary<Value[]>][] = [
    ['list-node', fc.array(fc.integer())],
    ['tree-node', slots.map(wellFormed((value) => (value === null ? -1 : 1), [0]))],
    ['nary-node', slots.map(wellFormed((value) => (value === null ? -1 : 1), [0, null]))],
    [
      'random-list-node',
      fc
        .array(fc.option(fc.nat()))
        .map((links) => links.map((link, at) => [at, link && link % links.length])),
    ],
  ];

  for (const [kind, values] of writings) {
    it(`lists a ${kind} as it was written`, () => {
      const roundTrips = fc.property(values, (written) => {
        const heap = new Heap();
        assert.deepEqual(serialiseStructure(kind, buildStructure(kind, written, heap), heap), written);
      });
      fc.assert(roundTrips, { seed: 1 });
    });
  }
});
