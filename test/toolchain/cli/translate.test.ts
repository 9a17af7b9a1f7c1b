import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { assay } from '../../support/cli';
import { startModelServer } from '../../support/model-server';
import { scratchFolder } from '../../support/scratch';
import { right, streak } from '../../support/streak';
import { block } from '../../support/translating';

describe('assay translate', function () {
  this.timeout(120_000);
  const files = { 'add_one.py': '\ufeffdef add_one(n: int):\r\n    return n + 1\r\n' };
  const addOne = 'const addOne = (n) => n + 1;\n';

  async function translate(given: Record<string, string>, replies: string[], ...args: string[]) {
    const server = await startModelServer(replies.map((code) => block(code)));
    const cwd = scratchFolder(given);

    const result = await assay(['translate', ...args, '--to', 'js', ...server.args()], { cwd }).finally(() =>
      server.close(),
    );
    return { ...result, read: (name: string) => readFileSync(path.join(cwd, name), 'utf8') };
  }

  it('prints the code, and reports on standard error', async () => {
    const { status, stdout, stderr } = await translate(files, [addOne], 'add_one.py');
    assert.deepEqual([status, stdout], [0, addOne]);
    assert.match(stderr, /^add_one: agreed on \d+ inputs$/m);
  });

  it('gives the findings as JSON, and status 1 for a difference', async () => {
    const { status, json } = await translate(
      files,
      ['const addOne = (n) => n;'],
      'add_one.py',
      '--attempts',
      '1',
      '--json',
    );
    const { verdict, functions, attempts, fileName } = json();
    assert.deepEqual([status, verdict, attempts.length, fileName], [1, 'wrong-answer', 1, 'add-one.js']);
    assert.deepEqual(functions[0].smallest, {
      input: 'add_one(0)',
      expected: '1',
      output: '0',
      origin: 'reference',
      verdict: 'wrong-answer',
    });
  });

  it('names the file within a folder, and overwrites nothing', async () => {
    const { read } = await translate(
      { ...files, 'add-one.js': 'mine' },
      [addOne],
      'add_one.py',
      '--out',
      '.',
    );
    assert.deepEqual([read('add-one.js'), read('add-one2.js')], ['mine', addOne]);
  });

  it("judges on a problem's cases, given or found beside the file", async () => {
    const given = { 'rise.py': right.python3, 'other.json': JSON.stringify({ version: 1, ...streak() }) };
    const named = await translate(given, [right.javascript], 'rise.py', '--problem', 'other.json', '--json');
    const evidence = /^passed 3 examples · agreed with the original on \d+ inputs$/;
    assert.match(named.json().evidence, evidence);
    const beside = { 'solution.py': right.python3, 'problem.assay.json': given['other.json'] };
    assert.match(
      (await translate(beside, [right.javascript], 'solution.py', '--json')).json().evidence,
      evidence,
    );
  });

  it('says what is wrong with a file that it cannot use', async () => {
    const { status, stderr } = await translate({ notes: 'x = 1' }, [], 'notes');
    assert.equal(status, 2);
    assert.match(stderr, /Cannot tell the language of notes/);
  });
});

describe('assay verify', () => {
  const original = 'def clamp(n: int) -> int:\n    return min(n, 90)\n';
  const verify = (name: string, code: string, ...flags: string[]) =>
    assay(['verify', 'clamp.py', name, ...flags], {
      cwd: scratchFolder({ 'clamp.py': original, [name]: code }),
    });

  it('checks a translation with no model, and prints what translate does', async () => {
    const { status, json } = await verify(
      'clamp.js',
      'export const clamp = (n) => Math.min(n, 90);',
      '--json',
    );
    const { verdict, functions, fileName, coverage } = json();
    assert.deepEqual([status, verdict, functions[0].status, fileName], [0, 'passed', 'agreed', 'clamp.js']);
    assert.deepEqual(coverage, { lines: 1, unreached: [] });
  });

  it('checks a refactoring within one language', async () => {
    const { status, stdout } = await verify('new.py', 'def clamp(n):\n    return n if n < 92 else 90\n');
    assert.equal(status, 1);
    assert.match(stdout, /Input: clamp\(91\)\n {2}Original: 90\n {2}Translation: 91/);
  });
});
