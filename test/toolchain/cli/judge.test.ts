import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { assay, cliPath } from '../../support/cli';
import { scratchFolder } from '../../support/scratch';

const code = 'const double = (n) => 2 * n;';
const job = (fields: object) => JSON.stringify({ problem: 'p.txt', language: 'js', code, ...fields });
const jobs = [job({ id: 'a' }), '', job({ id: 'b', cases: [{ input: '3', expected: '7' }] })].join('\r\n');
const verdictsIn = (stdout: string) =>
  stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .map(({ id, verdict }) => `${id} ${verdict}`)
    .sort();

describe('assay judge', () => {
  const cwd = scratchFolder({
    'p.txt': 'Double n.\n\nInput: n = 2\nOutput: 4\n',
    'right.js': code,
    'wrong.js': 'const double = (n) => n;',
    'utf8.jsonl': `\ufeff${jobs}`,
    'utf16.jsonl': Buffer.from(`\ufeff${jobs}`, 'utf16le'),
  });

  it('exits with 0 for a pass, 1 for another verdict and 2 when it cannot run', async () => {
    const [right, wrong, missing] = await Promise.all(
      ['right.js', 'wrong.js', 'none.js'].map((file) => assay(['judge', 'p.txt', file], { cwd })),
    );
    assert.deepEqual([right?.status, wrong?.status, missing?.status], [0, 1, 2]);
    assert.match(right!.stdout, /^Passed: passed 1 example\nThe code could see .*\nIsolation: /);
    assert.match(wrong!.stdout, /Expected +4\n +Output +2/);
  });

  it("adds a job's cases to the examples, however the file was saved", async () => {
    for (const file of ['utf8.jsonl', 'utf16.jsonl']) {
      assert.deepEqual(verdictsIn((await assay(['judge', '--batch', file], { cwd })).stdout), [
        'a passed',
        'b wrong-answer',
      ]);
    }
  });

  it('reports a job that cannot run, and goes on', async () => {
    const stdin = ['{', '{"id":"x"}', job({ id: 'y', problem: 'none.txt' }), job({ id: 'z' })].join('\n');
    const { stdout, status } = await assay(['judge', '--batch', '-'], { cwd, stdin });
    assert.deepEqual([verdictsIn(stdout), status], [['null error', 'x error', 'y error', 'z passed'], 2]);
  });

  it('does not pass a file that holds no job', async () => {
    const empty = scratchFolder({ 'jobs.jsonl': '\n' });
    const { stderr, status } = await assay(['judge', '--batch', 'jobs.jsonl'], { cwd: empty });
    assert.match(stderr, /jobs\.jsonl holds no job/);
    assert.equal(status, 2);
  });

  it('answers a job before its input ends', async () => {
    const child = spawn(process.execPath, [cliPath, 'judge', '--batch', '-'], { cwd });
    child.stdin.write(`${job({ id: 1 })}\n`);
    const [line] = await once(child.stdout, 'data');
    child.stdin.end();
    assert.deepEqual([verdictsIn(String(line)), await once(child, 'close')], [['1 passed'], [0, null]]);
  });
});
