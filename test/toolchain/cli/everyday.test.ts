import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { assay } from '../../support/cli';
import { startModelServer, type ModelServer } from '../../support/model-server';
import { scratchFolder } from '../../support/scratch';

const block = (tag: string, code: string) => `Here it is:\n\n\`\`\`${tag}\n${code}\n\`\`\`\n`;
const stub = `def words(text):
    return text.split()

def count(text):
    """Counts words.

    >>> count("a b")
    2
    """
    pass
`;

describe('everyday tasks on the command line', () => {
  let server: ModelServer;
  afterEach(() => server.close());

  it("judges a stub's body in the user's file, and not beside the model's own helpers", async () => {
    const cwd = scratchFolder({ 'text.py': stub });
    const rewritten = 'def words(text):\n    return [1]\n\ndef count(text):\n    return len(words(text)) + 1';
    const alone = 'def count(text):\n    return len(words(text))';
    server = await startModelServer([rewritten, alone].map((code) => block('python', code)));
    const run = await assay(['solve', 'text.py', '--no-stress', '--json', ...server.args()], { cwd });
    const { attempts, code } = run.json();
    assert.deepEqual(
      attempts.map(({ verdict }) => verdict),
      ['wrong-answer', 'passed'],
    );
    assert.equal(code, stub.replace('pass', 'return len(words(text))'));
    assert.match(run.stderr, /^Example 1: count\("a b"\) gives 2\n/);
    assert.equal(readFileSync(path.join(cwd, 'text.py'), 'utf8'), stub);
  });

  for (const [kind, manifest, importer] of [
    ['CommonJS', '{}', "console.log(require('./twice.js').twice(4))"],
    ['ES modules', '{"type": "module"}', "import { twice } from './twice.js'; console.log(twice(4))"],
  ])
    it(`saves JavaScript that a project of ${kind} can import`, async () => {
      const task = 'Write twice(n).\ntwice(2) -> 4';
      const cwd = scratchFolder({ 'package.json': manifest, 'task.txt': task, 'use.js': importer });
      server = await startModelServer([block('js', 'function twice(n) {\n  return 2 * n;\n}')]);
      const args = ['solve', 'task.txt', '--language', 'js', '--no-stress', '--out', 'twice.js'];
      assert.equal((await assay([...args, ...server.args()], { cwd })).status, 0);
      assert.equal(execFileSync(process.execPath, ['use.js'], { cwd, encoding: 'utf8' }), '8\n');
    });

  it('adds only the suggestions that are confirmed or answered', async () => {
    const cwd = scratchFolder({ 'p.assay.json': '{"task": "Count words. Empty text has none."}' });
    const stated = [
      { quote: 'Empty text has none.', input: 'text = ""', expected: 0 },
      { quote: 'One word counts as one.', input: 'text = "a"', expected: '1' },
    ];
    server = await startModelServer([block('json', JSON.stringify({ stated, inputs: ['text = "a b"'] }))]);
    await assay(['examples', 'p.assay.json', '--suggest', ...server.args()], { cwd, stdin: 'y\n\n2\n' });
    const { stdout } = await assay(['examples', 'p.assay.json'], { cwd });
    assert.equal(
      stdout,
      'Example 1: A call with (text = "") gives 0\nExample 2: A call with (text = "a b") gives 2\n',
    );
  });
});
