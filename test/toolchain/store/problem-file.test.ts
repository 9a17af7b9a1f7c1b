import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { problemOf } from '../../../src/problem/problem';
import { formatProblem, readProblem } from '../../../src/store/problem-file';
import { addCase } from '../../support/cases';
import { scratchFolder } from '../../support/scratch';

const base = problemOf({ title: 'Half', task: 'Halve n.', examples: [{ input: 'n = 4', expected: '2' }] });

describe('a problem file that other processes write', () => {
  let file: string;
  beforeEach(
    () => (file = path.join(scratchFolder({ 'half.assay.json': formatProblem(base) }), 'half.assay.json')),
  );

  /** Arguments for another Node process, in which `store` and `file` are at hand. */
  const elsewhere = (code: string) => [
    '--import=tsx',
    '-e',
    `const store = require(process.argv[1]), file = process.argv[2]; (async () => { ${code} })()`,
    path.resolve(__dirname, '../../support/cases.ts'),
    file,
  ];

  it('loses no case when processes add them at once', async () => {
    const add = (who: number) =>
      elsewhere(`for (let n = 0; n < 25; n++) await store.addCase(file, { input: '[${who},' + n + ']' })`);
    await Promise.all([1, 2, 3].map((who) => promisify(execFile)(process.execPath, add(who))));
    assert.equal((await readProblem(file)).cases.length, 75);
  });

  it('is whole after its writer is killed', async () => {
    const loop = `for (let n = 0; ; n++) { await store.addCase(file, { input: n + ' '.repeat(1e5) }); if (n === 9) console.log(); }`;
    const writer = spawn(process.execPath, elsewhere(loop));
    await once(writer.stdout, 'data');
    writer.kill('SIGKILL');
    await once(writer, 'close');
    const { length } = (await readProblem(file)).cases;
    assert.ok(length >= 9);

    const lock = path.join(path.dirname(file), '.half.assay.json.lock');
    mkdirSync(lock, { recursive: true });
    utimesSync(lock, 0, 0);
    assert.equal((await addCase(file, { input: '-1' })).cases.length, length + 1);
  });

  it('is unchanged when there is room for only part of the new content', async function () {
    if (process.platform === 'win32') this.skip();
    // A limit on a file's size stands in for a full disk, which sends no signal.
    const grow = elsewhere(
      `process.on('SIGXFSZ', () => {}); await store.addCase(file, { input: '1'.repeat(4e6) })`,
    );
    const limited = promisify(execFile)('sh', [
      '-c',
      'ulimit -f 2048; exec "$@"',
      'sh',
      process.execPath,
      ...grow,
    ]);
    await assert.rejects(limited, { stderr: /no room on the disk/ });
    assert.deepEqual([await readProblem(file), readdirSync(path.dirname(file))], [base, ['half.assay.json']]);
  });
});
