import assert from 'node:assert/strict';
import { describeEvidence } from '../../../src/judge/evidence';
import { stressTest } from '../../../src/differential/stress/stress-test';
import { problemOf } from '../../../src/problem/problem';
import { returning, right, streak, wrong } from '../../support/streak';
import { requireToolchain } from '../../support/toolchains';
import { lonelySock, python, sockHelpers, socks, streaks, stressSuite } from '../../support/stress';

describe('a stress test', () => {
  const suite = stressSuite();
  const test = (code: string, reference?: string, problem = streak(), helpers = {}) =>
    stressTest(suite.workbench, problem, python(code), {
      cases: problem.examples,
      helpers: { reference: reference ? python(reference) : undefined, ...helpers },
    });

  it('confirms right code, and says what it checked', async () => {
    const judgement = await test(streaks.right, streaks.bruteForce);
    assert.equal(judgement.verdict, 'passed');
    // How many worst cases fit in the time depends on the machine.
    assert.match(
      describeEvidence(judgement),
      /^passed 3 examples · agreed with a reference on \d+ inputs · took \d+ ms.* on the (slowest of \d worst cases|largest input)$/,
    );
  });

  it('finds a bug that the examples miss, and shrinks the input', async () => {
    const { verdict, cases } = await test(streaks.subtlyWrong, streaks.bruteForce);
    assert.equal(verdict, 'wrong-answer');
    const { input, ...rest } = cases.at(-1)!;
    assert.match(input, /^\[-\d,-1\]$/);
    assert.deepEqual(rest, { expected: '2', origin: 'reference', output: '1', verdict: 'wrong-answer' });
  });

  it('compares what a function prints, where the task asks for that', async () => {
    const problem = problemOf({
      task: 'Write show(n), which prints the size of n.',
      examples: [{ input: 'show(2)', expected: '2' }],
      constraints: '-9 <= n <= 9',
    });
    const showing = (size: string) => `def show(n):\n    print(${size})`;
    assert.equal((await test(showing('n'), showing('abs(n)'), problem)).verdict, 'wrong-answer');
    assert.equal((await test(showing('max(n, -n)'), showing('abs(n)'), problem)).verdict, 'passed');
  });

  it('takes a reference in another language', async function () {
    await requireToolchain(this, 'javascript');
    const helpers = { reference: { language: 'javascript', code: right.javascript } };
    assert.equal((await test(streaks.subtlyWrong, undefined, streak(), helpers)).verdict, 'wrong-answer');
  });

  it('flags quadratic code on the largest input', async () => {
    const { verdict, reason } = await test(streaks.quadratic, undefined, {
      ...streak(),
      limits: { timeMs: 1500 },
    });
    assert.equal(verdict, 'time-limit');
    assert.match(reason!, /temps has 100,000 items/);
  });

  it('finds a crash without a reference, but passes nothing without one', async () => {
    const crashed = await test(streaks.right.replace('best = run = 1', 'best = run = 1; temps[1]'));
    assert.deepEqual([crashed.verdict, crashed.cases.at(-1)!.input], ['runtime-error', '[0]']);
    const { verdict, reason } = await test(streaks.subtlyWrong);
    assert.equal(verdict, 'unchecked');
    assert.match(reason!, /no reference checked its answers/);
  });

  it('refuses a reference that fails the examples', async () => {
    const { verdict, reason } = await test(streaks.right, wrong.python3);
    assert.equal(verdict, 'unchecked');
    assert.match(reason!, /does not pass the examples: Wrong answer on temps = \[7,7,7\]/);
  });

  it('stops at a failed example', async () => {
    const { verdict, cases } = await test(returning('3'), streaks.bruteForce);
    assert.deepEqual([verdict, cases.length], ['wrong-answer', 3]);
  });

  it('gives no verdict on an input that may break a promise, unless a validator vouches for it', async () => {
    const rightCode = socks('functools.reduce(operator.xor, socks)');
    const doubtful = await test(rightCode, sockHelpers.reference, lonelySock());
    assert.equal(doubtful.verdict, 'unchecked');
    assert.match(doubtful.reason!, /could not read these constraints.*Every size but one/);

    const helpers = { validator: python(sockHelpers.validator), generator: python(sockHelpers.generator) };
    assert.equal((await test(rightCode, sockHelpers.reference, lonelySock(), helpers)).verdict, 'passed');
    const { verdict, cases } = await test(socks('max(socks)'), sockHelpers.reference, lonelySock(), helpers);
    assert.equal(verdict, 'wrong-answer');
    assert.equal(JSON.parse(cases.at(-1)!.input).length, 3);
  });

  it('does not fail another answer where several are valid', async () => {
    const problem = lonelySock({
      constraints: '1 <= socks.length <= 9\n1 <= socks[i] <= 9',
      examples: [{ input: 'socks = [2]', expected: '2' }],
      comparison: { mode: 'several-answers' },
    });
    assert.equal((await test(socks('socks[0]'), socks('socks[-1]'), problem)).verdict, 'unchecked');
  });

  it('drives a class through sequences of calls', async () => {
    const peak = (start: number) =>
      `class Peak:\n    def __init__(self):\n        self.top = ${start}\n` +
      '    def add(self, height: int) -> int:\n        self.top = max(self.top, height)\n        return self.top\n';
    const problem = problemOf({
      task: 'Keep the greatest height so far.',
      constraints: '-9 <= height <= 9\nAt most 100 calls will be made to add.',
      examples: [{ input: '["Peak","add","add"]\n[[],[3],[1]]', expected: '[null,3,3]' }],
    });
    const { verdict, cases } = await test(peak(0), peak(-9), problem);
    assert.deepEqual([verdict, cases.at(-1)!.input], ['wrong-answer', '["Peak","add"]\n[[],[-1]]']);
  });

  it('needs a generator for standard input that the statement does not describe', async () => {
    const problem = problemOf({
      task: 'Print the distance of a number from zero.',
      signature: { shape: 'stdin' },
      examples: [{ input: '4\n', expected: '4\n' }],
    });
    const run = (helpers = {}) => test('print(input())', 'print(abs(int(input())))', problem, helpers);
    assert.equal((await run()).verdict, 'unchecked');
    const { verdict, cases } = await run({
      generator: python('def generate(seed, size):\n    return str(2 - size)\n'),
    });
    assert.deepEqual([verdict, cases.at(-1)!.input], ['wrong-answer', '-1\n']);

    const own = await run({ usersGenerator: python('import sys\nprint(40 - int(sys.argv[1]))') });
    assert.deepEqual([own.verdict, own.cases.at(-1)!.input], ['wrong-answer', '-1\n']);
    const broken = await run({ usersGenerator: python('print(1 / 0)') });
    assert.match(
      broken.reason!,
      /^The generator cannot be used. With the seed 1, it fails.\nZeroDivisionError/,
    );
  });

  it('makes and shrinks standard input from the statement alone', async () => {
    const problem = problemOf({
      task: 'Print the heaviest crate of each lorry.\nInput\nThe first line contains the number of test cases t (1 <= t <= 50). The first line of each test case contains n (1 <= n <= 20). The second line contains n integers w_1, ..., w_n (-9 <= w_i <= 9).\nOutput\nOne line a test case.',
      signature: { shape: 'stdin' },
      examples: [{ input: '2\n2\n4 7\n1\n3\n', expected: '7\n3\n' }],
    });
    const heaviest = (more: string) =>
      `for _ in range(int(input())):\n    input()\n    print(max([*map(int, input().split())${more}]))`;
    const { verdict, cases } = await test(heaviest(', 0'), heaviest(''), problem);
    assert.deepEqual([verdict, cases.at(-1)!.input], ['wrong-answer', '1\n1\n-1\n']);
  });

  describe('on worst cases', () => {
    const tolls = (constraints: string) =>
      problemOf({
        task: 'Add up the first k tolls, going round the road as often as needed.',
        constraints,
        examples: [{ input: 'tolls = [2,1], k = 3', expected: '5' }],
        limits: { timeMs: 400 },
      });
    const adding = (body: string) =>
      `class Solution:\n    def add(self, tolls: List[int], k: int) -> int:\n        n = len(tolls)\n        ${body}\n`;
    const quick = 'return k // n * sum(tolls) + sum(tolls[: k % n])';
    const looping = adding('return sum(tolls[i % n] for i in range(k))');

    it('runs the candidate where the reference is too slow, as for a huge k', async () => {
      const problem = tolls('1 <= tolls.length <= 5\n1 <= tolls[i] <= 9\n1 <= k <= 10^9');
      const { verdict, reason } = await test(looping, looping, problem);
      assert.equal(verdict, 'time-limit');
      assert.match(reason!, /^On a worst case with .*k = \d{8,}/);
    });

    it('finds code that is slow only on equal values', async () => {
      const slow = adding(`[tolls.count(t) for t in tolls if t == tolls[0] == tolls[-1]]\n        ${quick}`);
      const problem = tolls('1 <= tolls.length <= 10^5\n1 <= tolls[i] <= 10^6\n1 <= k <= 9');
      assert.match((await test(slow, undefined, problem)).reason!, /^On a worst case with equal values/);
    });

    it('compares the answer at a smaller size where a brute force cannot give it at the largest', async () => {
      const overflowing = adding(`if sum(tolls) >= 2**31: return 0\n        ${quick}`);
      const quadratic = adding(`if n > 5000: [max(tolls) for _ in tolls]\n        ${quick}`);
      const problem = tolls('1 <= tolls.length <= 10^5\n1 <= tolls[i] <= 10^6\n1 <= k <= 9');
      const { verdict, cases } = await test(overflowing, quadratic, problem);
      assert.deepEqual([verdict, cases.at(-1)!.output], ['wrong-answer', '0']);
    });

    it('times a class on the most calls', async () => {
      const queue = (front: string) =>
        `class Line:\n    def __init__(self):\n        self.ages = []\n    def join(self, age: int) -> int:\n        self.ages.append(age)\n        return ${front}\n`;
      const problem = problemOf({
        task: 'Say how many people are in the line.',
        constraints: '1 <= age <= 99\nAt most 10^5 calls will be made to join.',
        examples: [{ input: '["Line","join"]\n[[],[3]]', expected: '[null,1]' }],
        limits: { timeMs: 500 },
      });
      const { verdict, reason } = await test(queue('sum(1 for _ in self.ages)'), undefined, problem);
      assert.deepEqual([verdict, /100,000 calls/.test(reason!)], ['time-limit', true]);
    });
  });

  it('calls a handful of inputs thin evidence, unless there are no more', async () => {
    const problem = (most: number) =>
      problemOf({
        task: 'Double n.',
        constraints: `1 <= n <= ${most}`,
        examples: [{ input: 'n = 2', expected: '4' }],
      });
    const doubling = (guard = '') =>
      `class Solution:\n    def double(self, n: int) -> int:\n        ${guard}\n        return 2 * n\n`;
    const thin = await test(doubling(), doubling('assert n < 6'), problem(500));
    assert.match(describeEvidence(thin), /on only \d inputs, which is thin evidence/);
    assert.doesNotMatch(describeEvidence(await test(doubling(), doubling(), problem(5))), /thin/);
  });

  it('fails a candidate that is wrong only now and then', async () => {
    const flaky = streaks.right.replace(
      'best = run = 1',
      'best = run = 1\n        if min(temps) < 0 and os.urandom(1)[0] > 8: return 0',
    );
    assert.equal((await test(`import os\n${flaky}`, streaks.right)).verdict, 'wrong-answer');
  });

  it('fails a wrong answer that does not come again, unless the reference is the one that varies', async () => {
    const stateful = `calls = []\n${streaks.right.replace(
      'best = run = 1',
      'best = run = 1\n        calls.append(1)\n        if len(calls) > 20: return 0',
    )}`;
    const { verdict, reason } = await test(stateful, streaks.right);
    assert.equal(verdict, 'wrong-answer');
    assert.match(reason!, /not give this answer every time/);
    assert.equal((await test(streaks.right, stateful)).verdict, 'unchecked');
  });
});
