import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import sample from '../../../media/sample.assay.json';
import { assay } from '../../support/cli';
import { scratchFolder } from '../../support/scratch';
import { python, scriptedModel, streaks } from '../../support/stress';

describe('assay stress and assay optimize', () => {
  let cwd: string;
  let scripted: Awaited<ReturnType<typeof scriptedModel>>;
  const model = () => ['--model', 'compatible:scripted', '--base-url', scripted.server.baseUrl];

  beforeEach(async () => {
    cwd = scratchFolder();
    writeFileSync(
      path.join(cwd, 'p.json'),
      JSON.stringify({ ...sample, examples: sample.examples.slice(0, 3) }),
    );
    for (const [name, code] of Object.entries(streaks)) writeFileSync(path.join(cwd, `${name}.py`), code);
    scripted = await scriptedModel({ reference: [streaks.bruteForce], optimize: [streaks.right] });
  });
  afterEach(() => scripted.server.close());

  it('prints the counterexample against a named reference', async () => {
    const { status, stdout } = await assay(
      ['stress', 'p.json', 'subtlyWrong.py', '--reference', 'right.py', '--seed', '7'],
      { cwd },
    );
    assert.equal(status, 1);
    assert.match(
      stdout,
      /^Wrong answer, although it passed 3 examples\.\n +Input +\[-\d,-1\]\n +Reference +2\n +Output +1\n/,
    );
  });

  it("takes the user's generator, which gets a seed as its argument", async () => {
    const folder = scratchFolder({
      'tests/1.in': '3\n',
      'tests/1.out': '9\n',
      'gen.py': 'import sys\nprint(1000 + int(sys.argv[1]))',
      'right.py': 'print(int(input()) ** 2)',
      'wrong.py': 'n = int(input())\nprint(n * n + (n == 1007))',
    });
    const args = [
      'stress',
      'tests',
      'wrong.py',
      '--reference',
      'right.py',
      '--generator',
      'gen.py',
      '--json',
    ];
    const { verdict, cases } = (await assay(args, { cwd: folder })).json();
    assert.deepEqual([verdict, cases.at(-1).input.trim()], ['wrong-answer', '1007']);
  });

  it('has a model write the reference, unless told not to', async () => {
    const result = await assay(['stress', 'p.json', 'right.py', '--json', ...model()], { cwd });
    assert.deepEqual([result.status, result.json().verdict, scripted.asked], [0, 'passed', ['reference']]);
    const alone = await assay(['stress', 'p.json', 'right.py', '--json', '--no-model'], { cwd });
    assert.deepEqual([alone.status, alone.json().verdict], [1, 'unchecked']);
  });

  it('asks no model for a job that has its reference', async () => {
    const job = {
      id: 'a',
      problem: 'p.json',
      ...python(streaks.subtlyWrong),
      reference: python(streaks.right),
    };
    const result = await assay(['stress', '--batch', '-', ...model()], { cwd, stdin: JSON.stringify(job) });
    assert.deepEqual([result.json().id, result.json().verdict, scripted.asked], ['a', 'wrong-answer', []]);
  });

  it('saves a faster version beside the old one, with both figures', async () => {
    const result = await assay(
      ['optimize', 'p.json', 'quadratic.py', '--out', 'quadratic.py', '--json', ...model()],
      { cwd },
    );
    const { kept, file, before, after } = result.json();
    assert.deepEqual([result.status, kept, file], [0, true, 'quadratic2.py']);
    assert.ok(after.timeMs < before.timeMs);
    assert.equal(readFileSync(path.join(cwd, 'quadratic.py'), 'utf8'), streaks.quadratic);
    assert.equal(readFileSync(path.join(cwd, file), 'utf8'), streaks.right);
  });
});
