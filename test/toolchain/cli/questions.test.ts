import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { assay, cleanEnv, cliPath } from '../../support/cli';
import { startModelServer, type ModelServer, type Script } from '../../support/model-server';
import { scratchFolder } from '../../support/scratch';

const block = (code: string) => `\`\`\`python\n${code}\n\`\`\`\n`;

describe('questions on the command line', () => {
  let server: ModelServer | undefined;
  let [cwd, env] = ['', {}];
  const start = async (files: Record<string, string>, script?: Script) => {
    [cwd, env] = [scratchFolder(files), { ASSAY_DATA_DIR: scratchFolder() }];
    server = script && (await startModelServer(script));
  };
  const run = (...args: string[]) => assay([...args, ...(server?.args() ?? [])], { cwd, env });
  const solve = async (file: string, ...more: string[]) =>
    (await run('solve', file, '--language', 'python', '--no-stress', '--json', ...more)).json();
  const judge = async (file: string, ...more: string[]) =>
    (await run('judge', file, 'a.py', '--json', ...more)).json();
  const stored = () => JSON.parse(readFileSync(path.join(cwd, 'p.assay.json'), 'utf8'));
  afterEach(() => server?.close());

  it("takes a model's question to the user, and the answer back into the same conversation", async () => {
    await start({ 'p.assay.json': '{"task": "Write fee(total).\\nfee(0) -> 0"}' }, [
      'What is the rate?',
      block('def fee(total):\n    return total * 0.02'),
    ]);
    const asked = await solve('p.assay.json');
    assert.deepEqual([asked.verdict, asked.questions], ['unchecked', [{ text: 'What is the rate?' }]]);
    assert.equal(server?.requests.length, 1);

    const done = await solve('p.assay.json', '--answer', 'Two percent.');
    assert.deepEqual([done.verdict, done.questions], ['passed', undefined]);
    assert.equal(server?.requests[1].messages.length, 3);
    assert.match(server.requests[1].prompt, /A: Two percent\./);
    assert.deepEqual(stored().clarifications, [{ question: 'What is the rate?', answer: 'Two percent.' }]);
  });

  it('asks about an example from a sentence once the model stands by its code', async () => {
    const task = 'Write clip(n). On our server clip(12) returns 12. Nothing may be over 9.';
    await start({ 'task.txt': task }, [
      block('def clip(n):\n    return min(n, 9)'),
      'That is the fault to mend.',
    ]);
    const asked = await solve('task.txt');
    assert.deepEqual(
      asked.attempts.map(({ verdict }) => verdict),
      ['wrong-answer', 'unchecked'],
    );
    assert.deepEqual(asked.questions[0].choices, ['12', '9', 'Either will do']);
    assert.match(asked.code, /min\(n, 9\)/);
    assert.doesNotMatch(server!.requests[0].prompt, /Output: 12/);

    assert.equal((await solve('task.txt', '--answer', 'b')).verdict, 'passed');
    assert.equal(server?.requests.length, 2);
  });

  it('repairs the code when the answer is something else', async () => {
    const problem = { task: 'Write clip(n). Today clip(12) returns 12, which is wrong.' };
    await start(
      { 'p.assay.json': JSON.stringify(problem) },
      [9, 10].map((most) => block(`def clip(n):\n    return min(n, ${most})`)),
    );
    assert.equal((await solve('p.assay.json')).questions[0].input, 'clip(12)');
    const done = await solve('p.assay.json', '--answer', '10');
    assert.deepEqual(
      done.attempts.map(({ verdict }) => verdict),
      ['unchecked', 'wrong-answer', 'passed'],
    );
    assert.deepEqual(stored().examples, [{ input: 'clip(12)', expected: '10', origin: 'user' }]);
  });

  it('does not pass code for repeating the fault that a sentence reports', async () => {
    await start({
      'task.txt': 'clip(12) returns 12, but nothing may be over 9.',
      'a.py': 'def clip(n):\n    return n',
    });
    assert.equal((await judge('task.txt')).verdict, 'unchecked');
    assert.equal((await judge('task.txt', '--answer', '9')).verdict, 'wrong-answer');
  });

  it('leaves unchecked, and never passes, a failure that the model lays on the sandbox', async () => {
    await start({ 'task.txt': 'Write region().\nregion() -> "eu"' }, [
      block('import os\ndef region():\n    return os.environ["REGION"]'),
      'ENVIRONMENT: REGION is set only where the service runs.',
    ]);
    const { verdict, reason, code } = await solve('task.txt');
    assert.equal(verdict, 'unchecked');
    assert.match(reason, /REGION is set only[^]*KeyError/);
    assert.match(code, /os\.environ\["REGION"\]/);
  });

  describe('in a project', () => {
    const replacing = (file: string, old: string, fresh: string) =>
      `${file}\n<<<<<<< SEARCH\n${old}=======\n${fresh}>>>>>>> REPLACE\n\n`;
    const testing = (name: string, claim: string) =>
      `import unittest\nfrom clip import clip\n\nclass Test(unittest.TestCase):\n    def test_${name}(self):\n        assert ${claim}\n`;
    const files = {
      'pyproject.toml': '',
      'clip.py': 'def clip(n):\n    return n\n',
      'test_clip.py': testing('small', 'clip(1) == 1'),
    };
    const mend = replacing('clip.py', '    return n\n', '    return min(n, 9)\n');
    const change = async (task: string, ...more: string[]) =>
      (await run('solve', '--task', task, '--apply', '--json', ...more)).json();

    it("says that a test is the model's, and leaves it out if told to", async () => {
      await start(files, [mend + replacing('test_most.py', '', testing('large', 'clip(12) == 9'))]);
      const { verdict, changes, notes } = await change('Nothing may be over 9.', '--without-tests');
      assert.deepEqual([verdict, changes.map(({ path }) => path)], ['passed', ['clip.py']]);
      assert.match(notes.join(), /The model wrote the new tests in test_most\.py/);
      assert.ok(!existsSync(path.join(cwd, 'test_most.py')));
    });

    it("takes a task's blocks for samples only where the code that passes the tests is a script", async () => {
      const task = 'Your program clips. From this:\n```text\n12\n```\nwe get:\n```text\nnine\n```';
      const judged = async (more: string) => {
        await start({ ...files, 'task.txt': task, 'clip.py': files['clip.py'] + more });
        return (await run('judge', 'task.txt', 'clip.py', '--tests', 'test_clip.py', '--json')).json();
      };
      assert.equal((await judged('')).verdict, 'passed');
      assert.equal((await judged('if __name__ == "__main__":\n    input()\n')).questions.length, 1);
    });

    it("asks about a sentence as soon as the user's tests pass against it", async () => {
      await start({ ...files, 'test_clip.py': testing('large', 'clip(12) == 9') }, [mend]);
      const given = [
        'On the server clip(12) returns 12. Make the test pass.',
        '--tests',
        'test_clip.py',
      ] as const;
      assert.equal((await change(...given)).questions[0].input, 'clip(12)');
      assert.equal(readFileSync(path.join(cwd, 'clip.py'), 'utf8'), files['clip.py']);
      assert.equal((await change(...given, '--answer', '9')).verdict, 'passed');
      assert.match(readFileSync(path.join(cwd, 'clip.py'), 'utf8'), /min\(n, 9\)/);
    });
  });

  describe('where only the order differs', () => {
    const files = (task: string) => ({
      'p.assay.json': JSON.stringify({ task: `${task}\nhalves(2) -> [1, 2]\nhalves(4) -> [2, 4]` }),
      'a.py': 'def halves(n):\n    return [n, n // 2]',
    });

    it('fails the code, unless the task seems to free the order', async () => {
      await start(files('Return all halves.'));
      assert.equal((await judge('p.assay.json')).verdict, 'wrong-answer');
    });

    for (const [answer, verdict, mode] of [
      ['either', 'passed', 'any-order'],
      ['[1, 2]', 'wrong-answer', 'exact'],
    ])
      it(`asks once, and keeps the answer ${answer} as the comparison`, async () => {
        await start(files('Return them in any order.'));
        assert.equal((await judge('p.assay.json')).questions.length, 1);
        assert.equal((await judge('p.assay.json', '--answer', answer)).verdict, verdict);
        assert.equal(stored().comparison.mode, mode);
      });

    it('takes no choice that was made before the question was seen', async () => {
      await start(files('Return them in any order.'));
      const { stdout, stderr } = await run('judge', 'p.assay.json', 'a.py', '--answer', 'c');
      assert.match(stderr, /--answer was not used/);
      assert.match(stdout, /Question 1\. [^]*c\) Either will do[^]*--answer TEXT/);
      assert.equal(stored().comparison, undefined);
    });

    it('asks at a terminal', async () => {
      await start(files('Return them in any order.'));
      const inTerminal = 'import pty, sys; sys.exit(pty.spawn(sys.argv[1:]) >> 8)';
      const args = ['-c', inTerminal, process.execPath, cliPath, 'judge', 'p.assay.json', 'a.py'];
      const running = promisify(execFile)('python3', args, { cwd, env: { ...cleanEnv, ...env } });
      running.child.stdout?.on(
        'data',
        (text) => text.includes('Your answer') && running.child.stdin?.write('c\n'),
      );
      assert.match((await running).stdout, /Passed: passed 2 examples/);
    });
  });

  it("asks whether code that needs LeetCode's imports is meant for it", async () => {
    const code = 'class Solution:\n    def top(self, xs: List[int]):\n        return max(xs)';
    await start({
      'p.assay.json': '{"task": "The greatest.", "examples": [{"input": "xs = [1,2]", "expected": "2"}]}',
      'a.py': code,
    });
    assert.deepEqual((await judge('p.assay.json')).questions[0].choices, ['LeetCode', 'An ordinary project']);
    assert.equal((await run('judge', 'p.assay.json', 'a.py', '--answer', 'yes')).status, 2);
    assert.equal((await judge('p.assay.json', '--answer', 'leetcode')).verdict, 'passed');
    assert.equal(stored().style, 'leetcode');
  });
});
