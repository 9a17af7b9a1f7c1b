import assert from 'node:assert/strict';
import { vetChecker } from '../../../src/judge/checker';
import { moduleSignatureOf } from '../../../src/execution/signature-of';
import { Workbench } from '../../../src/judge/workbench';
import { definitionsOf } from '../../../src/languages/common/parsing/program';
import type { Problem } from '../../../src/problem/problem';
import { openSandbox } from '../../../src/sandbox/open';
import type { Confined, Sandbox } from '../../../src/sandbox/types';
import { assertVerdict, fn, needs, problemWith, workbenchFor, type Example } from '../../support/judging';

const python = (body: string) => ({
  language: 'python3',
  code: `class Solution:\n  def f(self, n):\n    ${body}`,
});
const identity = problemWith([['1', '1']], { signature: fn('f', ['integer'], 'integer') });

/** The real sandbox, with a record of what it starts and what is still running. */
async function watchedSandbox(onStart = () => {}) {
  const real = await openSandbox();
  const record = { started: 0, running: 0 };
  const watch = (child: Confined) => {
    record.started++;
    record.running++;
    void child.exited.then(() => record.running--);
    onStart();
    return child;
  };
  const sandbox: Sandbox = {
    ...real,
    start: (it) => watch(real.start(it)),
    startEngine: async (it) => watch(await real.startEngine(it)),
  };
  return { sandbox, record };
}

describe('Workbench', () => {
  const workbench = workbenchFor();
  before(function () {
    return needs(this, workbench, 'python3');
  });

  describe('what it cannot judge is unchecked', () => {
    const rows: [string, Problem, RegExp][] = [
      ['an unreadable input', { ...identity, examples: [{ input: '[1,', expected: '1' }] }, /Cannot read/],
      [
        'an input of another type',
        { ...identity, examples: [{ input: '"a"', expected: '1' }] },
        /takes integer/,
      ],
      ['too many arguments', { ...identity, examples: [{ input: '1\n2', expected: '1' }] }, /2 values/],
      ['no expected output', { ...identity, examples: [{ input: '1' }] }, /no expected output/],
      [
        'prose for an output',
        { ...identity, examples: [{ input: '1', expected: '2 or so' }] },
        /not a value/,
      ],
      ['no case', { ...identity, examples: [] }, /no case/],
      ['a type of the site', { ...identity, signature: fn('f', ['Oracle'], 'integer') }, /Oracle/],
    ];
    for (const [name, problem, reason] of rows) {
      it(name, async () => {
        const judgement = await workbench.judge(problem, python('return n'));
        assertVerdict(judgement, 'unchecked');
        assert.match(judgement.reason!, reason);
      });
    }

    it('a language that it does not run', async () => {
      assert.match(
        (await workbench.judge(identity, { language: 'swift', code: '' })).reason!,
        /cannot run Swift/,
      );
    });

    it('a missing toolchain, with the remedy', async () => {
      const broken = new Workbench({ toolchains: { 'c++': '/nowhere/g++' } });
      const { verdict, checks, reason } = await broken.judge(identity, { language: 'cpp', code: '' });
      await broken.close();
      assert.deepEqual([verdict, checks], ['unchecked', []]);
      assert.match(reason!, /\/nowhere\/g\+\+.*Correct that path/);
    });
  });

  it('makes a returned value of the wrong type a runtime error', async () => {
    for (const value of ['None', '"1"', '1.0', 'inf', '[1]']) {
      assert.match(
        (await workbench.judge(identity, python(`return ${value}`))).reason!,
        /not a valid value for the return type integer/,
      );
    }
  });

  it('takes None for an empty list where LeetCode does', async () => {
    const judge = (type: string) =>
      workbench.judge(problemWith([['1', '[]']], { signature: fn('f', ['integer'], type) }), python('pass'));
    assertVerdict(await judge('list<integer>'), 'passed');
    assertVerdict(await judge('integer[]'), 'runtime-error');
  });

  it('shares a process among cases, but not an instance, and nothing among submissions', async () => {
    const program = {
      language: 'python3',
      code: 'class Solution:\n  calls = 0\n  own = 0\n  def f(self, n):\n    Solution.calls += 1\n    self.own += 1\n    return [Solution.calls, self.own]',
    };
    const problem = problemWith([
      ['0', '[1,1]'],
      ['0', '[2,1]'],
    ]);
    for (let round = 0; round < 2; round++) assertVerdict(await workbench.judge(problem, program), 'passed');
  });

  it('resumes after a process dies, and counts only what passed', async () => {
    const problem = {
      ...identity,
      cases: [
        { input: '0', expected: '0' },
        { input: '2', expected: '2', origin: 'reference' as const },
      ],
    };
    const { cases, checks } = await workbench.judge(problem, python('return n or __import__("os")._exit(7)'));
    assert.deepEqual(
      cases.map(({ verdict }) => verdict),
      ['passed', 'runtime-error', 'passed'],
    );
    assert.match(cases[1]!.reason!, /exit status 7/);
    assert.deepEqual(checks, [
      { kind: 'compiles' },
      { kind: 'examples', count: 1 },
      { kind: 'reference', count: 1 },
    ]);
  });

  it('reports endless recursion as an error, and greed as a memory limit', async () => {
    const patient = { ...identity, limits: { timeMs: 30_000 } };
    assert.match((await workbench.judge(patient, python('return self.f(n)'))).reason!, /RecursionError/);
    const hoard = python('return len([b"x" * 10**7 for _ in range(10**4)])');
    assertVerdict(
      await workbench.judge({ ...identity, limits: { memoryMb: 64, timeMs: 30_000 } }, hoard),
      'memory-limit',
    );
  });

  it('gives up on code that never ends, after a few processes', async () => {
    const { sandbox, record } = await watchedSandbox();
    const hasty = new Workbench({ sandbox, timeMs: 100 });
    const judgement = await hasty.judge(
      problemWith(Array<Example>(50).fill(['1', '1'])),
      python('while True: pass'),
    );
    await hasty.close();
    assertVerdict(judgement, 'time-limit');
    assert.deepEqual([record, judgement.cases.at(-1)?.verdict], [{ started: 3, running: 0 }, 'unchecked']);
  });

  for (const [language, code] of Object.entries({
    python3: python('while True: pass').code,
    java: 'class Solution { int f(int n) { for (;;); } }',
    rust: 'impl Solution { fn f(n: i32) -> i32 { loop {} } }',
  })) {
    it(`ends every process on an abort, and rejects with its reason (${language})`, async function () {
      await needs(this, workbench, language);
      const [controller, reason] = [new AbortController(), new Error('Enough.')];
      const { sandbox, record } = await watchedSandbox(() => setTimeout(() => controller.abort(reason), 50));
      const own = new Workbench({ sandbox, timeMs: 600_000 });
      await assert.rejects(own.judge(identity, { language, code }, { signal: controller.signal }), reason);
      if (language !== 'java') assert.equal(record.running, 0);
      await own.close();
      assert.equal(record.running, 0);
    });
  }

  it('builds once and runs many times, stopping at a failure if asked', async () => {
    const { runner } = await workbench.build(python('return 6 // n'), identity.signature!);
    const outputs = async (...args: Parameters<NonNullable<typeof runner>['run']>) =>
      (await runner!.run(...args)).map((it) => (it.ok ? it.output : it.verdict));
    assert.deepEqual(await outputs([[1], [0], [3]]), [6, 'runtime-error', 2]);
    assert.deepEqual(await outputs([[2], [0], [3]], { stopAtFailure: true }), [3, 'runtime-error']);
    await runner!.close();
  });

  it("calls a module's classes, and fails a member that is missing", async () => {
    const original =
      'class Stack:\n  def __init__(self, top: int): self.top = top\n  def peek_top(self) -> int: return self.top\ndef gone() -> int: return 1';
    const signature = moduleSignatureOf(await definitionsOf({ language: 'python3', code: original }));
    const { runner } = await workbench.build(
      {
        language: 'javascript',
        code: 'export class Stack { constructor(top) { this.top = top; } peekTop() { return this.top; } }',
      },
      signature,
    );
    const [stack, gone] = await runner!.run([['Stack', ['Stack', 'peek_top'], [[4], []]], ['gone']]);
    assert.deepEqual(
      [stack?.ok && stack.output, gone?.ok === false && gone.verdict],
      [[null, 4], 'runtime-error'],
    );
  });

  it('finds undefined behaviour in C++, with its line', async function () {
    await needs(this, workbench, 'cpp');
    const code = 'struct Solution {\n  int f(int n) {\n    return n + INT_MAX;\n  }\n};';
    const { reason, diagnostics } = await workbench.judge(identity, { language: 'cpp', code });
    assert.match(reason!, /signed integer overflow/);
    assert.equal(diagnostics?.[0]?.line, 3);
  });

  it('fails what LeetCode would not build or find, for its problems', async function () {
    await needs(this, workbench, 'cpp');
    await needs(this, workbench, 'java');
    const problem = {
      ...identity,
      source: { site: 'leetcode.com' },
      templates: { python3: python('').code },
    };
    const withMain = {
      language: 'cpp',
      code: 'struct Solution { int f(int n) { return n; } };\nint main() {}',
    };
    const bare = { language: 'python3', code: 'def f(n): return n' };
    assert.equal((await workbench.judge(problem, withMain)).diagnostics?.[0]?.line, 2);
    const withImport = {
      language: 'java',
      code: 'import javafx.util.Pair;\nclass Solution { int f(int n) { return n; } }',
    };
    assertVerdict(await workbench.judge(problem, withImport), 'compile-error');
    assert.match((await workbench.judge(problem, bare)).reason!, /'Solution' is not defined/);
    assertVerdict(await workbench.judge(identity, bare), 'passed');
  });

  it("wants an import for Java's BigInteger, but only for a problem of LeetCode", async function () {
    await needs(this, workbench, 'java');
    const onSite = { ...identity, source: { site: 'leetcode.com' } };
    const code = 'class Solution { int f(int n) { return BigInteger.valueOf(n).intValue(); } }';
    const [bare, importing] = [code, `import java.math.*;\n${code}`].map((code) => ({
      language: 'java',
      code,
    }));
    assertVerdict(await workbench.judge(onSite, bare), 'compile-error');
    assertVerdict(await workbench.judge(onSite, importing), 'passed');
    assertVerdict(await workbench.judge(identity, bare), 'passed');
  });

  describe("code that defines one of LeetCode's node classes", () => {
    const source = { site: 'leetcode.com' };
    const ofTree = problemWith([['[7]', '7']], { signature: fn('f', ['TreeNode'], 'integer') });
    const treeNode =
      'struct TreeNode {\n  int val; TreeNode *left = 0, *right = 0;\n  TreeNode(int x = 0) : val(x) {}\n};';
    const solution = 'struct Solution { int f(TreeNode* root) { return root->val; } };';
    const cpp = (...parts: string[]) => ({ language: 'cpp', code: parts.join('\n') });

    it('fails in C++ at its line, but only for a problem of LeetCode that has that class', async function () {
      await needs(this, workbench, 'cpp');
      const own = cpp('// A TreeNode of my own.', treeNode, solution);
      const judgement = await workbench.judge({ ...ofTree, source }, own);
      assertVerdict(judgement, 'compile-error');
      assert.match(judgement.reason!, /^solution.cpp:2: error: LeetCode has its own TreeNode/);
      assertVerdict(await workbench.judge(ofTree, own), 'passed');
      const helper = cpp(
        'struct Node { int n; };',
        'struct Solution { int f(int n) { return Node{n}.n; } };',
      );
      assertVerdict(await workbench.judge({ ...identity, source }, helper), 'passed');
    });

    it('passes in C++ where that, and main, are only for a local build', async function () {
      await needs(this, workbench, 'cpp');
      const local = cpp(
        '#ifdef LOCAL',
        treeNode,
        '#endif',
        solution,
        '#ifdef LOCAL',
        'int main() {}',
        '#endif',
      );
      assertVerdict(await workbench.judge({ ...ofTree, source }, local), 'passed');
    });

    it('fails in Java where the problem has a Node', async function () {
      await needs(this, workbench, 'java');
      const node = 'class Node { public int val; public List<Node> children = new ArrayList<>(); }';
      const java = (body) => ({ language: 'java', code: `class Solution { public int f${body} }\n${node}` });
      const signature = { ...ofTree.signature, params: [{ name: 'root', type: { kind: 'nary-node' } }] };
      const judgement = await workbench.judge(
        { ...ofTree, signature, source },
        java('(Node root) { return root.val; }'),
      );
      assert.match(judgement.reason!, /^Solution.java:2: error: LeetCode has its own Node/);
      assertVerdict(await workbench.judge({ ...identity, source }, java('(int n) { return n; }')), 'passed');
    });
  });

  it("holds Java to the template's types", async function () {
    await needs(this, workbench, 'java');
    const problem = { ...identity, templates: { java: 'class Solution { public int f(int n) {} }' } };
    assertVerdict(
      await workbench.judge(problem, {
        language: 'java',
        code: 'class Solution { public long f(int n) { return n; } }',
      }),
      'compile-error',
    );
  });

  describe('where several answers are valid', () => {
    const problem = problemWith([['n = 5', '[1,4]']], {
      task: 'Return any two positive numbers that add up to n.',
      style: 'leetcode',
    });
    const checkerOf = (body: string) => ({
      language: 'python3',
      code: `def check(args, output, expected):\n  return ${body}`,
    });
    const sound = checkerOf('len(output) == 2 and min(output) > 0 and sum(output) == args[0]');
    const checkedBy = (checker: typeof sound): Problem => ({
      ...problem,
      comparison: { mode: 'several-answers', checker },
    });

    it('leaves another answer unchecked, unless a checker rules on it', async () => {
      assertVerdict(await workbench.judge(problem, python('return [1, n - 1]')), 'passed');
      assertVerdict(await workbench.judge(problem, python('return [2, n - 2]')), 'unchecked');
      assertVerdict(await workbench.judge(checkedBy(sound), python('return [2, n - 2]')), 'passed');
      assertVerdict(await workbench.judge(checkedBy(sound), python('return [0, n]')), 'wrong-answer');
      assertVerdict(
        await workbench.judge(checkedBy(checkerOf('1 / 0')), python('return [0, n]')),
        'unchecked',
      );
    });

    it('trusts only a checker that tells right from wrong', async () => {
      const checkers = [sound, ...['True', 'False', '1 / 0', '"yes"', 'len(output) > 0'].map(checkerOf)];
      const vettings = await Promise.all(
        checkers.map((checker) => vetChecker(workbench, problem, checker, { program: python('pass') })),
      );
      assert.deepEqual(
        vettings.map(({ trusted }) => trusted),
        [true, false, false, false, false, false],
      );
    });
  });
});
