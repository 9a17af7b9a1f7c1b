import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { cachePath } from '../../../src/paths';
import { formatProblem } from '../../../src/store/problem-file';
import { eventually } from '../../editor/support/eventually';
import { assay, cleanEnv, cliPath } from '../../support/cli';
import {
  buggyProject,
  callsThatFindBugs,
  startAgent,
  withBuggyChange,
  type Agent,
  type AgentOptions,
} from '../../support/mcp';
import { startModelServer } from '../../support/model-server';
import { git, repository } from '../../support/project';
import { scratchFolder } from '../../support/scratch';
import { right, streak } from '../../support/streak';

const one = 'Write one().\n\none() -> 1';
const python = (body) => ({ language: 'python', code: `def one():\n    ${body}\n`, problem: one });

describe('assay mcp', () => {
  const agents: Agent[] = [];
  const start = async (options: AgentOptions) => agents[agents.push(await startAgent(options)) - 1];
  afterEach(() => Promise.all(agents.splice(0).map((agent) => agent.close())));

  for (const isModern of [false, true])
    it(`lists its tools, and each finds its bug with no model, in the protocol of ${isModern ? 2026 : 2025}`, async () => {
      const model = await startModelServer();
      const env = { ASSAY_MODEL: `compatible:scripted@${model.baseUrl}` };
      const root = withBuggyChange(scratchFolder(buggyProject));
      const { client, call } = await start({ cwd: scratchFolder(), roots: [root], env, isModern });
      const { tools } = await client.listTools();
      assert.deepEqual(
        tools.map(({ name }) => name),
        Object.keys(callsThatFindBugs),
      );
      const before = git(root, 'status', '--short', '--ignored');
      for (const [name, input] of Object.entries(callsThatFindBugs)) {
        const told: string[] = [];
        const { text, verdict, cases } = await call(name, input, {
          onprogress: ({ message }) => told.push(message),
        });
        assert.equal(verdict, 'wrong-answer', text);
        assert.match(cases[0].input, /-[13]\b/);
        assert.ok(text.length < 1000 && told.length > 0, text);
      }
      await model.close();
      assert.deepEqual([model.requests, git(root, 'status', '--short', '--ignored')], [[], before]);
    });

  it('passes right code on a problem file, on tests and on cases alone', async () => {
    const cwd = repository({
      'streak.assay.json': formatProblem(streak()),
      'streak.py': right.python3,
      'shop/rates.py': 'RATE = 2\n',
      'shop/price.py': 'from shop.rates import RATE\n\ndef price(n):\n    return n * RATE\n',
      'test_price.py':
        'import unittest\nfrom shop.price import price\n\nclass Price(unittest.TestCase):\n    def test_two(self):\n        self.assertEqual(price(2), 4)\n',
    });
    const { call } = await start({ cwd });
    const evidenceOf = async (input) =>
      (({ verdict, evidence, text }) => (verdict === 'passed' ? evidence : text))(
        await call('assay_judge', input),
      );
    assert.equal(
      await evidenceOf({ file: 'streak.py', problemFile: 'streak.assay.json' }),
      'passed 3 examples',
    );
    assert.equal(await evidenceOf({ file: 'shop/price.py', tests: ['test_price.py'] }), 'passed 1 test');
    assert.equal(
      await evidenceOf({ file: 'shop/price.py', cases: [{ input: 'price(3)', expected: '6' }] }),
      'passed 1 example',
    );
    const { verdict, cases } = await call('assay_judge', {
      file: 'shop/price.py',
      cases: [{ input: 'price(5)' }],
    });
    assert.deepEqual([verdict, cases[0].output], ['unchecked', '10']);
  });

  it('gives the smallest failing input first, and little else', async () => {
    const { call } = await start({ cwd: scratchFolder() });
    const cases = [4000, 9, 3, 30, 2, 7, 8, 6].map((length) => ({
      input: `temps = [${Array(length).fill(7)}]`,
      expected: '1',
    }));
    const result = await call('assay_judge', {
      language: 'python',
      code: 'def count(temps):\n    return len(temps)\n',
      cases: cases.slice(0, 2),
    });
    assert.deepEqual(
      result.cases.map(({ output }) => output),
      ['9', '4000'],
    );
    assert.match(result.cases[1].input, /characters left out/);
    const { text, ...many } = await call('assay_judge', {
      language: 'python',
      code: 'def count(temps):\n    return len(temps)\n',
      cases,
    });
    assert.match(text, /^\{"verdict":"wrong-answer","cases":\[\{"input":"temps = \[7,7\]"/);
    assert.deepEqual([many.cases.length, many.notes[0]], [5, '3 more cases did not pass.']);
  });

  it('names what is wrong with a call, and goes on', async () => {
    const { call } = await start({ cwd: scratchFolder({ 'a.py': '', 'b.py': 'def one(): return 1' }) });
    const faults = [
      [{ problem: one }, /either `file` or `code`/],
      [{ ...python('return 1'), file: 'b.py' }, /either `file` or `code`/],
      [{ problem: one, code: 'x' }, /`language`/],
      [{ file: 'b.py' }, /nothing to check/],
      [{ problem: one, file: 'c.py' }, /no file c\.py/],
      [{ ...python('return 1'), tests: ['a.py'] }, /Give `file`/],
      [{ file: 'b.py', problem: 'https://leetcode.com/problems/two-sum/' }, /fetches no problem/],
      [{ file: 'b.py', problem: one, testCommand: 'ls' }, /testCommand/],
    ] as const;
    for (const [input, message] of faults) assert.match((await call('assay_judge', input)).error, message);
    assert.equal((await call('assay_judge', { file: 'b.py', code: '', problem: one })).verdict, 'passed');
  });

  describe('and what is private', () => {
    const token = `ghp_${'a1B2'.repeat(9)}`;
    const hidden = 'HIDDEN = "canary" canary\n';
    let root: string;
    before(() => {
      root = repository({
        '.gitignore': 'made.py\nkept/\n.env\nnode_modules\n',
        '.env': hidden,
        'made.py': 'VALUE = "canary"\n',
        'kept/mine.assay.json': formatProblem({
          ...streak(),
          examples: [{ input: 'temps = [1]', expected: 'canary' }],
        }),
        'node_modules/left/package.json': '{}',
        'node_modules/left/index.js': hidden,
        'people.csv': hidden,
        'internal/plans.py': hidden,
        'one.py': 'def one():\n    return 1\n',
        'uses.py': 'def one():\n    from made import VALUE\n    return VALUE\n',
        'prints.py': `def one():\n    print("x" * 730 + " ${token} " + "y" * 900)\n    return 2\n`,
      });
      symlinkSync('.env', path.join(root, 'link.py'));
      symlinkSync('.env', path.join(root, 'link.assay.json'));
    });

    it('reads no private file, whichever field of whichever tool names it', async () => {
      const { call } = await start({
        cwd: scratchFolder(),
        roots: [root],
        args: ['--exclude', 'internal/*.py'],
      });
      const files = [
        '.env',
        'made.py',
        'people.csv',
        'internal/plans.py',
        'node_modules/left/index.js',
        '.git/config',
      ];
      for (const file of [...files, 'link.py', 'link.assay.json', 'kept/mine.assay.json']) {
        const [it, ours] = [{ file, language: 'python' }, { file: 'one.py' }];
        const calls = [
          ['assay_judge', { ...it, problem: one }],
          ['assay_judge', { ...ours, problemFile: file }],
          ['assay_judge', { ...ours, tests: [file] }],
          ['assay_stress', { ...ours, problem: one, reference: it }],
          ['assay_verify', { original: it, translation: ours }],
          ['assay_verify', { original: ours, translation: it }],
        ] as const;
        for (const [name, input] of calls)
          assert.match(
            (await call(name, input)).text,
            /^Assay keeps \S+ from agents, because/,
            JSON.stringify(input),
          );
      }
    });

    it('shows nothing private of a commit, and checks no folder of any other project', async () => {
      const cwd = repository({
        '.env': 'canary',
        'internal/plans.py': 'def plan():\n    return "canary"\n',
        'keys.py': `def key():\n    return "${token}"\n`,
        'reads.py':
          'import os\n\ndef read():\n    return open(".env").read() if os.path.exists(".env") else 1\n',
      });
      rmSync(path.join(cwd, '.env'));
      for (const [file, name] of Object.entries({
        'internal/plans.py': 'plan',
        'keys.py': 'key',
        'reads.py': 'read',
      }))
        writeFileSync(path.join(cwd, file), `def ${name}():\n    return 2\n`);
      const { call } = await start({ cwd, args: ['--exclude', 'internal'] });
      const { text, differences } = await call('assay_check', {});
      assert.deepEqual(
        differences.map(({ name }) => name),
        ['key', 'read'],
      );
      assert.ok(!text.includes('canary') && !text.includes(token), text);
      assert.match((await call('assay_check', { folder: root })).error, /outside the folders/);
      assert.match((await call('assay_check', { base: '--output=x' })).error, /no commit, branch or tag/);
    });

    it("keeps an ignored source from the code in every tool, though the user's own run sees it", async () => {
      assert.match((await assay(['judge', '-', 'uses.py'], { cwd: root, stdin: one })).stdout, /canary/);
      const { call } = await start({ cwd: root });
      for (const [name, input] of [
        ['assay_judge', { file: 'uses.py', problem: one }],
        ['assay_stress', { file: 'uses.py', problem: one }],
        ['assay_verify', { original: { file: 'one.py' }, translation: { file: 'uses.py' } }],
      ] as const) {
        const { text, verdict } = await call(name, input);
        assert.doesNotMatch(text, /canary/);
        assert.equal(verdict, 'unchecked', text);
      }
    });

    it('takes a key out of a result, even where the result is cut in the middle of it', async () => {
      const { text } = await (
        await start({ cwd: root })
      ).call('assay_judge', { file: 'prints.py', problem: one });
      assert.match(text, /SECRET_/);
      assert.doesNotMatch(text, /ghp_/);
    });
  });

  describe("and the client's folders", () => {
    const source = 'def one():\n    return 1\n';
    let top: string;
    const at = (name) => path.join(top, name);
    const answerFor = async ({ call }: Agent, file) =>
      (({ verdict, error }) => verdict ?? error)(await call('assay_judge', { file, problem: one }));
    before(() => {
      top = repository({
        'app/one.py': source,
        'app/peek.py': 'def one():\n    return open("../app-old/notes.md").read()\n',
        'app/test_peek.py':
          'import unittest\nfrom peek import one\n\nclass Peek(unittest.TestCase):\n    def test_it(self):\n        self.assertEqual(one(), 1)\n',
        'app/go.mod': 'module app\n\nreplace old => ../app-old\n',
        'app-old/go.mod': 'module old\n',
        'app-old/notes.md': 'canary',
        'app-old/one.py': source,
      });
      symlinkSync('../app-old', at('app/old'));
    });

    it('reads no file outside them, and does not say whether one exists', async () => {
      const agent = await start({ cwd: top, roots: [at('app')] });
      assert.equal(await answerFor(agent, 'one.py'), 'passed');
      for (const file of [
        '../app-old/one.py',
        at('app-old/one.py'),
        'old/one.py',
        'old/none.py',
        '../none.py',
      ])
        assert.match(await answerFor(agent, file), /is outside the folders/, file);
    });

    it('shows the code nothing outside them, even where a manifest links to it', async () => {
      const peek = async (roots) =>
        (
          await (
            await start({ cwd: top, roots })
          ).call('assay_judge', { file: 'peek.py', tests: ['test_peek.py'] })
        ).text;
      assert.match(await peek([at('app'), at('app-old')]), /canary/);
      assert.doesNotMatch(await peek([at('app')]), /canary/);
    });

    it('keeps to the folders that it was started with, whatever the client names', async () => {
      const agent = await start({ cwd: top, args: ['app'], roots: [top] });
      assert.equal(await answerFor(agent, at('app/one.py')), 'passed');
      assert.match(await answerFor(agent, at('app-old/one.py')), /is outside the folders/);
    });

    it('does not take the home folder for a project', async () => {
      const agent = await start({ cwd: top, env: { HOME: top, ASSAY_CACHE_DIR: cachePath() } });
      assert.match(await answerFor(agent, 'app/one.py'), /given no folder/);
      assert.equal((await agent.call('assay_judge', python('return 1'))).verdict, 'passed');
    });
  });

  describe('and a long call', () => {
    const settings = ['--settings', '{"timeLimitMs": 150000}'];
    const endless = python('while True: pass');
    /** The CPU time of a process's descendants, in ticks. */
    function ticksUnder(pid: number | string): number {
      try {
        const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);
        const own = (child) =>
          Number(readFileSync(`/proc/${child}/stat`, 'utf8').split(') ')[1].split(' ')[11]);
        return Math.max(0, ...children.flatMap((child) => [own(child), ticksUnder(child)]));
      } catch {
        return 0;
      }
    }

    it('reports progress while it runs, and stops the code when it is cancelled', async function () {
      if (process.platform !== 'linux') return this.skip();
      const { call, pid } = await start({ cwd: scratchFolder(), args: settings });
      const [stop, told] = [new AbortController(), [] as number[]];
      const calling = call('assay_judge', endless, {
        signal: stop.signal,
        onprogress: ({ progress }) => told.push(progress),
      });
      await eventually(() => assert.ok(told.length >= 2 && ticksUnder(pid) > 100), 90);
      assert.deepEqual(told.slice(0, 2), [1, 2]);
      stop.abort();
      await assert.rejects(calling);
      await eventually(() => assert.ok(ticksUnder(pid) < 100));
      assert.equal((await call('assay_judge', python('return 1'))).verdict, 'passed');
    });

    it('ends by itself when its client goes, and writes nothing but the protocol', async () => {
      const server = spawn(process.execPath, [cliPath, 'mcp', ...settings], {
        cwd: scratchFolder(),
        env: cleanEnv,
      });
      const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
      let output = '';
      server.stdout.on('data', (data) => (output += data));
      const clientInfo = { name: 'test', version: '1' };
      send({
        id: 1,
        method: 'initialize',
        params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo },
      });
      server.stdin.write('This is no JSON.\n');
      send({
        id: 2,
        method: 'tools/call',
        params: { name: 'assay_judge', arguments: endless, _meta: { progressToken: 1 } },
      });
      await eventually(() => assert.match(output, /Running the code/));
      server.stdin.end();
      assert.deepEqual(await once(server, 'exit'), [0, null]);
      for (const line of output.trim().split('\n')) assert.equal(JSON.parse(line).jsonrpc, '2.0');
    });
  });

  it('is the only command that loads the SDK', async () => {
    const cwd = scratchFolder({
      'loaded.cjs': 'process.on("exit", () => console.error(Object.keys(require.cache)));',
    });
    const loadedBy = async (...args) =>
      (await assay(args, { cwd, env: { NODE_OPTIONS: '--require ./loaded.cjs' } })).stderr;
    assert.match(await loadedBy('mcp'), /modelcontextprotocol/);
    assert.doesNotMatch(await loadedBy('--version'), /modelcontextprotocol/);
  });
});
