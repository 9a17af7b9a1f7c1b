import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { PassThrough } from 'node:stream';
import { importProblem } from '../../../src/importers';
import { Workbench } from '../../../src/judge/workbench';
import { assetPath } from '../../../src/paths';
import type { Problem } from '../../../src/problem/problem';
import { openSandbox } from '../../../src/sandbox/open';
import { assay } from '../../support/cli';
import { scratchFolder } from '../../support/scratch';
import { assertVerdict, fn, needs, problemWith, workbenchFor, type Example } from '../../support/judging';

describe("what other tools' users have reported", () => {
  const workbench = workbenchFor();
  const judge = (code: string, examples: Example[], fields: Partial<Problem> = {}, language = 'python3') =>
    workbench.judge(problemWith(examples, { style: 'leetcode', ...fields }), { language, code });
  const verdictOf = async (...args: Parameters<typeof judge>) => (await judge(...args)).verdict;
  const returning = (value: string) => `class Solution:\n  def answer(self, n): return ${value}`;
  const stdin = { signature: { shape: 'stdin' } } as const;
  before(function () {
    return needs(this, workbench, 'python3');
  });

  it('frees the order within groups, but not within permutations', async () => {
    const code = returning('[["b", "a"], ["c"]]');
    const examples: Example[] = [['n = 1', '[["c"],["a","b"]]']];
    assert.equal(
      await verdictOf(code, examples, { task: 'Put the words into groups. Return the answer in any order.' }),
      'passed',
    );
    assert.equal(
      await verdictOf(code, examples, { task: 'Return all permutations, in any order.' }),
      'wrong-answer',
    );
  });

  it('lets the user set the comparison where the statement gives no hint', async () => {
    const [code, examples] = [returning('["()()", "(())"]'), [['n = 2', '["(())","()()"]']] as Example[]];
    assert.equal(await verdictOf(code, examples), 'wrong-answer');
    assert.equal(await verdictOf(code, examples, { comparison: { mode: 'any-order' } }), 'passed');
  });

  it('compares numbers by value, and integers exactly', async () => {
    assert.equal(await verdictOf('print(99, 8 / 3)', [['', '99.0000000000 2.6666666667']], stdin), 'passed');
    assert.equal(await verdictOf('print(1000000001, 0.5)', [['', '1000000000 0.5']], stdin), 'wrong-answer');
  });

  it('ignores case where the statement allows it', async () => {
    assert.equal(
      await verdictOf('print("Yes")', [['', 'YES']], {
        ...stdin,
        task: 'You may print each letter in any case.',
      }),
      'passed',
    );
    assert.equal(await verdictOf('print("Yes")', [['', 'YES']], stdin), 'wrong-answer');
  });

  it('ignores Windows line ends on either side', async () => {
    assert.equal(await verdictOf('print("1\\r\\n2\\r")', [['', '1\n2\n']], stdin), 'passed');
    assert.equal(
      await verdictOf('print(len(input()))\r\nprint(2)\r\n', [['a\r\n', '1\r\n2\r\n']], stdin),
      'passed',
    );
  });

  it('passes a right answer whatever else is printed', async () => {
    const { verdict, cases } = await judge(
      'import sys\nprint(1)\nprint("0.01 s", file=sys.stderr)',
      [['', '1']],
      stdin,
    );
    assert.deepEqual([verdict, cases[0]?.printed], ['passed', '0.01 s\n']);
    assert.equal(await verdictOf(returning('print(2) or 1'), [['n = 1', '1']]), 'passed');
  });

  it('lets a program open its input by name, though that is a socket here', async () => {
    assert.equal(await verdictOf('print(open("/dev/stdin").read())', [['7', '7']], stdin), 'passed');
    const script = 'console.log(require("fs").readFileSync("/dev/stdin", "utf8"))';
    assert.equal(await verdictOf(script, [['7', '7']], stdin, 'javascript'), 'passed');
  });

  it('runs a case again before calling it too slow', async () => {
    const sandbox = await openSandbox();
    let starts = 0;
    const slowAtFirst = new Workbench({
      timeMs: 1000,
      sandbox: {
        ...sandbox,
        async startEngine(command) {
          const child = await sandbox.startEngine(command);
          // As a virus scanner might, this holds up the first process after its greeting.
          if (starts++ > 0) return child;
          const channel = new PassThrough();
          child.channel.once('data', (greeting) => channel.write(greeting));
          return { ...child, channel };
        },
      },
    });
    const judgement = await slowAtFirst.judge(problemWith([['n = 1', '1']]), {
      language: 'javascript',
      code: 'const f = (n) => n;',
    });
    await slowAtFirst.close();
    assert.deepEqual([judgement.verdict, starts], ['passed', 2]);
  });

  it('has room on the stack for a large local array', async function () {
    await needs(this, workbench, 'cpp');
    const code =
      '#include <cstdio>\nint main() { volatile int a[5000005]; for (int i = 0; i < 5000005; i++) a[i] = i; printf("%d", a[5000004]); }';
    assert.equal(await verdictOf(code, [['', '5000004']], stdin, 'cpp'), 'passed');
  });

  it('drives a class that is not called Solution', async () => {
    const code =
      'class Shelf:\n  def __init__(self, size): self.size = size\n  def grow(self, by): self.size += by\n  def get(self): return self.size';
    assert.equal(
      await verdictOf(code, [['["Shelf","grow","get"]\n[[2],[3],[]]', '[null,null,5]']]),
      'passed',
    );
  });

  it('judges the argument that a void method changes', async () => {
    const code = 'class Solution:\n  def swapLast(self, nums: List[int]) -> None: nums[-2:] = nums[:-3:-1]';
    assert.equal(await verdictOf(code, [['nums = [1,2,3]', '[1,3,2]']]), 'passed');
  });

  it('sends a value through a codec and back', async () => {
    const codec = (restored: string) =>
      `import pickle\nclass Codec:\n  def serialize(self, root: TreeNode): return pickle.dumps(root).hex()\n  def deserialize(self, data): return ${restored}`;
    const examples: Example[] = [['root = [1,null,2]', '[1,null,2]']];
    assert.equal(await verdictOf(codec('pickle.loads(bytes.fromhex(data))'), examples), 'passed');
    assert.equal(await verdictOf(codec('TreeNode(1)'), examples), 'wrong-answer');
  });

  it("takes Node's fields from the template", async () => {
    const template =
      '"""\nclass Node:\n  def __init__(self, x): self.val, self.next, self.random = x, None, None\n"""\nclass Solution:\n  def twin(self, head: "Optional[Node]") -> "Optional[Node]":\n    ';
    const fields = {
      templates: { python3: template },
      signature: fn('twin', ['ListNode'], 'ListNode', { manual: true }),
    };
    const examples: Example[] = [['[[7,null],[8,0]]', '[[7,null],[8,0]]']];
    assert.equal(
      await verdictOf('class Solution:\n  def twin(self, head): return deepcopy(head)', examples, fields),
      'passed',
    );
    assert.match(
      (await judge('class Solution:\n  def twin(self, head): return head', examples, fields)).reason!,
      /not a deep copy/,
    );
  });

  it('supplies List and TreeNode, whether or not the code defines them again', async () => {
    const solution =
      'class Solution:\n  def top(self, root: Optional[TreeNode]) -> List[int]: return [root.val] * isinstance(root, TreeNode)';
    const again =
      'from typing import List\n@__import__("dataclasses").dataclass\nclass TreeNode:\n  val: int\n  left: Any = None\n  right: Any = None\n';
    for (const code of [solution, again + solution])
      assert.equal(await verdictOf(code, [['root = [4,2]', '[4]']]), 'passed');
  });

  it('has a stand-in for bits/stdc++.h that serves the harness and a solution', async function () {
    await needs(this, workbench, 'cpp');
    const compiler = (await workbench.toolchains()).find(({ language }) => language === 'cpp')!.path!;
    const harness = assetPath('languages', 'cpp', 'harness');
    const input = '#include "prelude.hpp"\nstd::priority_queue<int> queue; int most = std::gcd(INT_MAX, 2);';
    const flags = [
      '-std=c++20',
      '-I',
      path.join(harness, 'compat'),
      '-I',
      harness,
      '-fsyntax-only',
      '-MD',
      '-MF',
      '-',
      '-x',
      'c++',
      '-',
    ];
    assert.match(execFileSync(compiler, flags, { input, encoding: 'utf8' }), /compat.bits.stdc\+\+\.h/);
  });

  it('keeps quotes, braces and leading zeros in strings', async () => {
    const examples = ['"{[]}"', '"00000"', '"$(exit) \'a\' \\"b\\""'].map((text): Example => [text, text]);
    assert.equal(await verdictOf(returning('n'), examples), 'passed');
  });

  it('does not split an argument at an escape', async () => {
    assert.equal(
      await verdictOf(returning('n.split("\\n\\t")'), [['"dir\\n\\tsub"', '["dir","sub"]']]),
      'passed',
    );
  });

  it('restores an exponent that copying flattened, and says so', () => {
    const { problem, corrections } = importProblem(
      'Count to n.\n\nExample 1:\nInput: n = 1\nOutput: 1\n\nConstraints:\n1 <= n <= 105\n',
    );
    assert.match(problem.constraints, /10\^5/);
    assert.equal(corrections.length, 1);
  });

  it('works where paths have spaces and non-ASCII names', async function () {
    await needs(this, workbench, 'java');
    await needs(this, workbench, 'rust');
    const folder = path.join(
      scratchFolder({ 'Program & Projekt é 题/temp/.keep': '' }),
      'Program & Projekt é 题',
    );
    const solutions = {
      'a b.java': 'class Solution { int same(int n) { return n; } }',
      'a b.rs': 'impl Solution { fn same(n: i32) -> i32 { n } }',
      'a b.py': returning('n'),
    };
    writeFileSync(path.join(folder, 'p.txt'), 'Return n.\n\nInput: n = 1\nOutput: 1\n');
    for (const [name, code] of Object.entries(solutions)) {
      writeFileSync(path.join(folder, name), code);
      const env = { ASSAY_CACHE_DIR: path.join(folder, 'cache'), TMPDIR: path.join(folder, 'temp') };
      assertVerdict((await assay(['judge', 'p.txt', name, '--json'], { cwd: folder, env })).json(), 'passed');
    }
  });

  it('takes a million lines in and out, and keeps little of a flood', async () => {
    const lines = '1\n'.repeat(1_000_000);
    const slow = { limits: { timeMs: 30_000 } };
    assert.equal(
      await verdictOf('import sys\nsys.stdout.write(sys.stdin.read())', [[lines, lines]], {
        ...stdin,
        ...slow,
      }),
      'passed',
    );
    const noisy = await judge(
      returning('print("1\\n" * 10**6, file=sys.stderr) or 1'),
      [['n = 1', '1']],
      slow,
    );
    assertVerdict(noisy, 'passed');
    assert.ok(noisy.cases[0]!.printed!.length < 40_000);
    assert.equal(
      await verdictOf('import sys\nwhile True: sys.stderr.write("x" * 9999)', [['', '1']], {
        ...stdin,
        ...slow,
      }),
      'output-limit',
    );
  });
});
