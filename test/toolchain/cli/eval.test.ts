import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { formatProblem } from '../../../src/store/problem-file';
import { streaks } from '../../support/stress';
import { assay, cleanEnv, cliPath } from '../../support/cli';
import { LeetCodeServer, solutions, verdicts } from '../../support/leetcode-server';
import { startModelServer, type ModelServer } from '../../support/model-server';
import { scratchFolder } from '../../support/scratch';
import { reply, returning, right, streak, wrong } from '../../support/streak';

const hidden = [
  { input: 'temps = [1,2]', expected: '2' },
  { input: 'temps = [41,42,43]', expected: '3' },
];
const fitsExamples = returning('{3: 3, 7: 1, 9: 4}.get(temps[0], 0)');

describe('assay eval', () => {
  let server: ModelServer;
  let cwd: string;
  beforeEach(async () => {
    server = await startModelServer();
    cwd = scratchFolder({ 'set/streak.assay.json': formatProblem({ ...streak(), cases: hidden }) });
  });
  afterEach(() => server.close());

  const args = (strategy, ...rest) => [
    'eval',
    'set',
    '--language',
    'py',
    '--strategy',
    strategy,
    '--out',
    'out',
    ...server.args(),
    ...rest,
  ];
  const evaluate = (strategy, ...rest) => assay(args(strategy, ...rest), { cwd });
  const rows = () => parse(readFileSync(path.join(cwd, 'out/results.csv')), { columns: true, bom: true });
  const outcomes = () =>
    Object.fromEntries(rows().map((row) => [row.strategy, `${row.status} ${row.solved_at}`.trim()]));

  it('shares the first attempt between repeated and feedback, and shows only the failing test', async () => {
    server.queue(...[fitsExamples, wrong.python3, right.python3, right.python3].map(reply));
    const { status, stdout } = await evaluate('repeated,feedback');
    assert.equal(status, 0);
    assert.deepEqual(outcomes(), { repeated: 'solved 3', feedback: 'solved 2' });
    assert.deepEqual(
      server.requests.map(({ messages }) => messages.length),
      [1, 1, 1, 3],
    );
    assert.equal(server.requests[3].prompt, 'Wrong answer\n\nInput: temps = [1,2]\nOutput: 0\nExpected: 2');
    assert.ok(
      server.requests.every(
        ({ tools, body }) => tools.length === 0 && !JSON.stringify(body).includes('41,42'),
      ),
    );
    assert.match(stdout, /Salvage rate/);
  });

  it('lets feedback-ci run the examples, but no hidden test, before it submits', async () => {
    server.queue(
      { toolCalls: [{ name: 'run_code', arguments: { code: fitsExamples } }] },
      reply(right.python3),
    );
    await evaluate('feedback-ci');
    assert.match(server.requests[1].prompt, /^Passed/);
    assert.doesNotMatch(server.requests[1].prompt, /\[1,2\]/);
    assert.deepEqual(outcomes(), { 'feedback-ci': 'solved 1' });
  });

  it('runs the code for a model that cannot call tools, at the cost of no attempt', async () => {
    const noTools = { fault: { status: 400, message: 'This model does not support tools' } };
    server.queue(noTools, reply(wrong.python3), reply(right.python3));
    await evaluate('feedback-ci');
    assert.deepEqual(outcomes(), { 'feedback-ci': 'solved 1' });
  });

  it('makes no fresh start when the model repeats itself', async () => {
    server.queue(...[wrong.python3, wrong.python3, wrong.python3].map(reply));
    await evaluate('feedback', '--attempts', '3');
    assert.deepEqual(
      server.requests.map(({ messages }) => messages.length),
      [1, 3, 5],
    );
    assert.deepEqual(outcomes(), { feedback: 'failed' });
  });

  it('resumes after a kill without paying twice', async () => {
    await server.close();
    server = await startModelServer(() => {
      if (server.requests.length === 1) return reply(wrong.python3);
      if (server.requests.length === 2) child.kill('SIGKILL');
      return reply(right.python3);
    });
    const child = spawn(process.execPath, [cliPath, ...args('feedback')], {
      cwd,
      env: cleanEnv,
      stdio: 'ignore',
    });
    assert.deepEqual(await once(child, 'exit'), [null, 'SIGKILL']);
    await evaluate('feedback');
    await evaluate('feedback');
    assert.deepEqual(
      server.requests.map(({ messages }) => messages.length),
      [1, 3, 3],
      'only the lost request is made again',
    );
    assert.equal(readdirSync(path.join(cwd, 'out/comparisons')).length, 1);
    assert.deepEqual(outcomes(), { feedback: 'solved 2' });
  });

  it("does not count a provider's fault or a spent budget as a failure, and goes on later", async () => {
    server.queue({ fault: { status: 500 } }, reply(wrong.python3), reply(right.python3));
    assert.equal((await evaluate('feedback')).status, 1);
    assert.deepEqual(outcomes(), { feedback: 'not run' });
    assert.match((await evaluate('feedback', '--token-budget', '10')).stderr, /token budget is spent/);
    assert.deepEqual([outcomes(), server.requests.length], [{ feedback: 'not run' }, 2]);
    assert.equal((await evaluate('feedback')).status, 0);
    assert.deepEqual(outcomes(), { feedback: 'solved 2' });
  });

  it('says what it reuses, adds a newly asked optimisation, and keeps what --fresh replaces', async () => {
    server.queue(reply(streaks.quadratic), reply(right.python3), reply(right.python3));
    assert.match((await evaluate('feedback')).stderr, /1 of 1 trial finished. This run made 1 request/);
    assert.match((await evaluate('feedback')).stderr, /All of them were reused.*no request.*--fresh/);
    assert.match((await evaluate('feedback', '--optimize')).stdout, /Optimisation\n/);
    assert.match(server.requests[1].prompt, /^Improve the memory usage/);
    const { reused, requests } = JSON.parse((await evaluate('feedback', '--fresh', '--json')).stdout);
    assert.deepEqual([reused, requests], [0, 1]);
    const earlier = readdirSync(path.join(cwd, 'out')).find((name) => name.startsWith('before-'));
    assert.match(
      (await assay(['report', `out/${earlier}`, '--out', 'old'], { cwd })).stdout,
      /Optimisation\n/,
    );
  });

  it('compares templates, and reuses no trial whose template or problem was edited', async () => {
    await server.close();
    server = await startModelServer(({ prompt }) =>
      reply(prompt.includes('careful') ? right.python3 : wrong.python3),
    );
    const write = (name, text) => writeFileSync(path.join(cwd, name), text);
    write('a.md', '---\nversion: 2\nname: Toned\nvariables:\n  tone:\n---\nBe {{tone}}. {{question}}');
    write('b.md', 'Hurry. {{question}}');
    const compare = (...rest) =>
      assay(
        [
          'eval',
          'set',
          '--language',
          'py',
          '--template',
          'a.md,b.md',
          '--attempts',
          '1',
          '--tool-calls',
          '0',
          '--out',
          'out',
          ...server.args(),
          ...rest,
        ],
        { cwd },
      );
    assert.match((await compare()).stderr, /"Toned" needs a value for \{\{tone\}\}/);
    assert.match(
      (await compare('--set', 'tone=careful')).stdout,
      /^Toned is ahead.*\nToned solved 1 of 1 problem, and b solved 0/,
    );
    assert.match((await compare('--set', 'tone=quick')).stderr, /1 of them was reused/);
    write('set/streak.assay.json', formatProblem({ ...streak(), cases: hidden.slice(1) }));
    assert.match(
      (await compare('--set', 'tone=quick')).stderr,
      /have been edited[^]*This run made 2 requests/,
    );
  });

  it("reuses no trial once the attempts or the model's settings have changed, and names each by them", async () => {
    server.queue(...[wrong.python3, wrong.python3, right.python3, right.python3].map(reply));
    const requestsOf = async (...rest) => (await evaluate('feedback', '--json', ...rest)).json().requests;
    assert.equal(await requestsOf('--attempts', '1'), 1);
    assert.equal(await requestsOf('--attempts', '2'), 2);
    assert.equal(await requestsOf('--attempts', '2', '--temperature', '0.5'), 1);
    const { requests, tables } = (await evaluate('feedback', '--json', '--attempts', '1')).json();
    assert.equal(requests, 0);
    assert.deepEqual(
      tables
        .find(({ title }) => title === 'Overall')
        .table.slice(1)
        .map(([name]) => name.replace(/.*feedback · /, ''))
        .sort(),
      ['1 attempt · default temperature', '2 attempts · default temperature', '2 attempts · temperature 0.5'],
    );
    assert.deepEqual(
      rows()
        .map((row) => `${row.attempts_allowed} ${row.temperature}`)
        .sort(),
      ['1 ', '2 ', '2 0.5'],
    );
  });

  it('keeps each comparison with its own report, whatever runs in the folder later, and lists them', async () => {
    server.queue(...[right.python3, wrong.python3, wrong.python3].map(reply));
    const { comparison: first } = (await evaluate('feedback', '--attempts', '1', '--json')).json();
    const saved = () => [first.html, first.csv].map((file) => readFileSync(path.resolve(cwd, file), 'utf8'));
    const before = saved();
    assert.match((await evaluate('interview')).stderr, /In this comparison alone: .*Its own report is in/);
    await evaluate('feedback', '--attempts', '1', '--fresh');
    await evaluate('feedback', '--attempts', '1');
    assert.deepEqual(saved(), before);
    const { comparisons } = (await assay(['report', 'out', '--list', '--json'], { cwd })).json();
    assert.deepEqual(
      comparisons.map(({ contenders }) => contenders.join()),
      ['Feedback', 'Interview', 'Feedback'],
    );
    assert.notEqual(comparisons[0].headline, first.outcome.headline);
    const { outcome } = (await assay(['report', first.folder, '--out', 'again', '--json'], { cwd })).json();
    assert.match(outcome.headline, /feedback solved 1 of 1/);
  });

  it('gives the problem to a prompt with no place for it, and keeps apart two prompts of one name', async () => {
    await server.close();
    server = await startModelServer(({ prompt }) =>
      reply(prompt.includes('warmer') ? right.python3 : wrong.python3),
    );
    for (const name of ['a.md', 'b.md'])
      writeFileSync(path.join(cwd, name), '---\nname: Terse\n---\nBe terse.');
    await assay(
      ['eval', 'set', '--language', 'py', '--template', 'a.md,b.md', '--out', 'out', ...server.args()],
      { cwd },
    );
    assert.deepEqual(
      rows()
        .map((row) => `${row.prompt} ${row.status}`)
        .sort(),
      ['a.md solved', 'b.md solved'],
    );
  });

  it('lists every trial that a refused key stopped as not counted', async () => {
    server.queue({ fault: { status: 401 } });
    const { stdout } = await evaluate('repeated,feedback,multiway');
    assert.deepEqual(outcomes(), { repeated: 'not run', feedback: 'not run', multiway: 'not run' });
    assert.equal(new Set(rows().map(({ reason }) => reason)).size, 1);
    assert.match(stdout, /^No trial could be counted[^]*Not counted\n.*(\n.* streak){3}/);
  });

  it('crosses models and languages, and notes whether the Python was right', async () => {
    await server.close();
    server = await startModelServer(({ prompt }) =>
      reply(prompt.startsWith('Convert') ? right.javascript : right.python3),
    );
    await evaluate('via-python', '--language', 'py,js', '--model', 'compatible:a,compatible:b');
    assert.deepEqual(
      rows()
        .map((row) => `${row.model} ${row.language} ${row.status} ${row.python_was_right}`.trim())
        .sort(),
      [
        'compatible:a javascript solved true',
        'compatible:a python3 solved',
        'compatible:b javascript solved true',
        'compatible:b python3 solved',
      ],
    );
  });

  it('saves an attempt with --stress, and keeps those trials apart', async () => {
    await server.close();
    server = await startModelServer(({ prompt, messages }) => {
      if (/brute.force/i.test(JSON.stringify(messages[0]))) return reply(streaks.bruteForce);
      return reply(prompt.startsWith('Write Python3') ? fitsExamples : right.python3);
    });
    await evaluate('feedback');
    await evaluate('feedback', '--stress');
    assert.deepEqual(
      rows()
        .map((row) => `${row.stress} ${row.solved_at}`)
        .sort(),
      ['false 2', 'true 1'],
    );
  });

  it('optimises an accepted solution with --optimize, and reports both figures', async () => {
    server.queue(reply(streaks.quadratic), reply(right.python3));
    const { stdout } = await evaluate('feedback', '--optimize');
    assert.match(server.requests[1].prompt, /^Improve the memory usage/);
    assert.match(stdout, /Optimisation\n.*\n.* streak( +[\d,.]+){4} +yes\n/);
  });

  it('has LeetCode judge a list of slugs, but only when asked to submit', async () => {
    const site = await LeetCodeServer.start();
    site.results.push(verdicts.wrongAnswer);
    server.queue(reply(solutions.naive));
    cwd = scratchFolder({ set: 'warmest-stretch\n' });
    const run = (...rest) => assay(args('feedback', '--attempts', '1', ...rest), { cwd, env: site.env });
    assert.match((await run()).stderr, /Add --submit/);
    await run('--submit');
    await site.close();
    assert.deepEqual([outcomes(), site.submissions.length], [{ feedback: 'failed' }, 1]);
  });
});
