import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { formatProblem } from '../../../src/store/problem-file';
import { assay, cleanEnv, cliPath } from '../../support/cli';
import {
  faults,
  hiddenCase,
  LeetCodeServer,
  question,
  solutions,
  verdicts,
} from '../../support/leetcode-server';
import { startModelServer, type ModelServer, type Script } from '../../support/model-server';
import { scratchFolder } from '../../support/scratch';
import { reply, right, streak, wrong } from '../../support/streak';

describe('assay solve and assay prompt', () => {
  let cwd: string;
  let server: ModelServer | undefined;
  beforeEach(
    () =>
      (cwd = scratchFolder({
        'p.assay.json': formatProblem(streak()),
        'taken.py': 'mine\n',
        'right.py': right.python3,
      })),
  );
  afterEach(() => server?.close());

  const read = (file) => readFileSync(path.join(cwd, file), 'utf8');
  async function solve(script: Script, args: string[] = [], { problem = 'p.assay.json', env = {} } = {}) {
    server = await startModelServer(script);
    return assay(['solve', problem, '--language', 'python', ...server.args(), ...args], { cwd, env });
  }

  it('prints the code alone, and its progress elsewhere', async () => {
    const { status, stdout, stderr } = await solve([wrong.python3, right.python3].map(reply), [
      '--no-stress',
    ]);
    assert.deepEqual([status, stdout], [0, right.python3]);
    assert.match(stderr, /Attempt 1\. Wrong answer[^]*Passed: passed 3 examples\nIsolation: /);
  });

  it('stress tests by default', async () => {
    const { evidence } = (await solve(() => reply(right.python3), ['--json'])).json();
    assert.match(evidence, /^passed 3 examples · agreed with a reference on [\d,]+ inputs/);
  });

  it('gives every attempt as JSON, exits with 1, and overwrites nothing', async () => {
    const { status, json } = await solve(
      [reply(wrong.python3)],
      ['--attempts', '1', '--json', '--out', 'taken.py'],
    );
    const { verdict, code, attempts, cases, isolation } = json();
    assert.deepEqual(
      [status, verdict, code, cases.length, typeof isolation],
      [1, 'wrong-answer', wrong.python3, 3, 'string'],
    );
    assert.deepEqual(
      attempts.map((attempt) => [attempt.code, attempt.verdict]),
      [[wrong.python3, 'wrong-answer']],
    );
    assert.deepEqual([read('taken.py'), read('taken2.py')], ['mine\n', wrong.python3]);
  });

  it("exits with 2 on a provider's fault, and still gives what was written", async () => {
    const { status, json } = await solve(
      [reply(wrong.python3), { fault: { status: 429 } }],
      ['--json', '--no-stress'],
    );
    assert.deepEqual([status, json().code], [2, wrong.python3]);
    assert.match(json().error, /rate/i);
  });

  it('gives the prompt when there is no model', async () => {
    const { status, stdout } = await assay(
      ['solve', 'p.assay.json', '--language', 'python', '--model', 'local:none.gguf'],
      { cwd },
    );
    assert.equal(status, 2);
    assert.match(stdout, /^Write Python3 code/);
  });

  it('keeps the attempts of a run that is killed', async () => {
    server = await startModelServer(({ messages }) =>
      messages.length === 1 ? reply(wrong.python3) : { hang: child.kill('SIGKILL') },
    );
    const env = { ...cleanEnv, ASSAY_DATA_DIR: cwd };
    const child = spawn(
      process.execPath,
      [cliPath, 'solve', 'p.assay.json', '--language', 'py', '--no-stress', ...server.args()],
      { cwd, env, stdio: 'ignore' },
    );
    await once(child, 'exit');
    const [file] = readdirSync(path.join(cwd, 'history'));
    assert.equal(JSON.parse(read(`history/${file}`)).state.attempts[0].code, wrong.python3);
  });

  it('has the model write a checker where several answers are valid, and trusts it only once vetted', async () => {
    const problem = {
      task: 'Return the index of a zero. If there are several answers, return any of them.',
      style: 'leetcode',
      examples: [{ input: 'nums = [0,5,0]', expected: '0' }],
    };
    cwd = scratchFolder({ 'p.assay.json': JSON.stringify(problem) });
    const checker = (test) => reply(`def check(args, output, expected):\n    return ${test}\n`);
    const last = reply(
      'class Solution:\n    def solve(self, nums):\n        return len(nums) - 1 - nums[::-1].index(0)\n',
    );
    const { json } = await solve(
      [last, checker('True'), checker('0 <= output < len(args[0]) and args[0][output] == 0')],
      ['--json', '--no-stress'],
    );
    assert.match(server!.requests[2].prompt, /accepts the wrong output/);
    assert.deepEqual([json().verdict, json().attempts.length], ['passed', 1]);
  });

  describe('with LeetCode', () => {
    let site: LeetCodeServer;
    beforeEach(async () => {
      site = await LeetCodeServer.start();
      const { stdout } = await assay(['import', 'leetcode:warmest-stretch'], { env: site.env });
      cwd = scratchFolder({ 'p.assay.json': stdout });
    });
    afterEach(() => site.close());

    it("saves the site's failing case", async () => {
      site.results.push(verdicts.wrongAnswer);
      await solve([reply(solutions.naive)], ['--submit', '--no-stress', '--attempts', '1'], {
        env: site.env,
      });
      assert.deepEqual(JSON.parse(read('p.assay.json')).cases, [{ ...hiddenCase, origin: 'site' }]);
    });

    it('keeps the local verdict when the site challenges, and tells the model nothing', async () => {
      site.script('submit', faults.challenge);
      const { status, json } = await solve(
        [reply(solutions.correct)],
        ['--submit', '--no-stress', '--json'],
        { env: site.env },
      );
      assert.deepEqual([status, json().evidence, server!.requests.length], [2, 'passed 2 examples', 1]);
    });

    it('refuses a problem of a running contest', async () => {
      site.contests.push({
        slug: 'weekly-contest-9',
        startTime: Math.floor(Date.now() / 1000) - 60,
        duration: 5400,
        questions: [question],
      });
      const problem = 'https://leetcode.com/contest/weekly-contest-9/problems/warmest-stretch/';
      const { status, stderr } = await solve([], [], { problem, env: site.env });
      assert.deepEqual([status, server!.requests.length], [2, 0]);
      assert.match(stderr, /contest/);
    });
  });

  it("prints the paper's prompts", async () => {
    const prompt = async (...args) => (await assay(['prompt', 'p.assay.json', ...args], { cwd })).stdout;
    const interpreter = /Use a code interpreter to check the following examples:/;
    assert.match(await prompt('--language', 'python3'), interpreter);
    assert.doesNotMatch(await prompt('--language', 'java'), interpreter);
    assert.match(await prompt('--language', 'java', '--strategy', 'feedback-ci'), interpreter);
    assert.match(
      await prompt('--language', 'java', '--translate', 'right.py'),
      /^Convert the following Python3 code into Java\n\nThe Java Code starts with:\n```java\nclass Solution/,
    );
    assert.equal(
      await prompt('--language', 'py', '--optimize', 'right.py'),
      `Improve the memory usage and running time of the following Python3 code.\n\n\`\`\`python\n${right.python3}\`\`\`\n`,
    );
  });

  it('reads a template however it was saved, and refuses one from a newer Assay', async () => {
    const template = '---\nversion: 1\n---\nIn {{ language }}:\n{{title}}\n';
    const files = {
      clean: template,
      windows: Buffer.from(`\ufeff${template.replaceAll('\n', '\r\n')}`, 'utf16le'),
      newer: template.replace('1', '3'),
    };
    const folder = scratchFolder(files);
    const prompt = (name) =>
      assay(['prompt', 'p.assay.json', '--language', 'go', '--template', path.join(folder, name)], { cwd });
    const { stdout } = await prompt('clean');
    assert.match(stdout, /^In Go:\nLongest Rising Streak\n\n/);
    assert.equal((await prompt('windows')).stdout, stdout);
    assert.match((await prompt('newer')).stderr, /newer Assay/);
  });
});
