import assert from 'node:assert/strict';
import {
  appendFileSync,
  existsSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { Disclosure } from '../../../src/workspace/disclosure';
import { openMirror } from '../../../src/workspace/mirror';
import { trimMirrors } from '../../../src/workspace/mirror-store';
import { requireWhole, takeSnapshot } from '../../../src/workspace/snapshot';
import { git, projectAt, repository, snapshotAt } from '../../support/project';
import { scratchFolder } from '../../support/scratch';

const sourcesOf = async (root: string, choice = {}) =>
  (await snapshotAt(root, choice))
    .files()
    .filter((it) => it.endsWith('.py'))
    .sort();

describe('the snapshot of a project', () => {
  const files = { 'open.py': '', 'private.py': '' };

  it("leaves out what git ignores through the user's own file", async () => {
    const root = repository({});
    git(root, 'config', 'core.excludesFile', path.join(scratchFolder({ rules: 'private.py\n' }), 'rules'));
    for (const name of Object.keys(files)) writeFileSync(path.join(root, name), '');
    assert.deepEqual(await sourcesOf(root), ['open.py']);
  });

  it("leaves out what a worktree's repository excludes", async () => {
    const root = repository({ 'open.py': '' });
    const tree = path.join(scratchFolder(), 'tree');
    git(root, 'worktree', 'add', tree);
    appendFileSync(path.join(root, '.git/info/exclude'), 'private.py\n');
    writeFileSync(path.join(tree, 'private.py'), '');
    assert.deepEqual(await sourcesOf(tree), ['open.py']);
  });

  it('asks a repository inside the project what it ignores', async () => {
    const root = repository({ 'open.py': '' });
    git(root, 'clone', repository({ 'inner.py': '' }), 'lib');
    appendFileSync(path.join(root, 'lib/.git/info/exclude'), 'private.py\n');
    writeFileSync(path.join(root, 'lib/private.py'), '');
    assert.deepEqual(await sourcesOf(root), ['lib/inner.py', 'open.py']);
  });

  for (const [where, make] of Object.entries({
    'a repository': repository,
    'a plain folder': scratchFolder,
  })) {
    it(`obeys a parent's .gitignore and the nearest one, in ${where}`, async () => {
      const root = make({
        '.gitignore': 'private.py\r\nkept.py\r\n',
        'app/.gitignore': '!kept.py',
        ...{ 'app/open.py': '', 'app/private.py': '', 'app/kept.py': '' },
      });
      assert.deepEqual(await sourcesOf(path.join(root, 'app')), ['kept.py', 'open.py']);
    });
  }

  it('leaves out an excluded folder or pattern', async () => {
    const root = scratchFolder({ ...files, 'billing/rates.py': '', 'deep/private_too.py': '' });
    assert.deepEqual(await sourcesOf(root, { exclude: ['billing', 'private*'] }), ['open.py']);
  });

  it('has the unsaved text of its own files, and of no private one', async () => {
    const root = repository({ ...files, '.gitignore': 'private.py' });
    const unsaved = new Map(Object.keys(files).map((name) => [path.join(root, name), 'X = 1\n']));
    const snapshot = await takeSnapshot(projectAt(root), { withModel: true, unsaved });
    assert.deepEqual([snapshot.read('open.py'), snapshot.has('private.py')], ['X = 1\n', false]);
  });

  it('drops nothing from a project of thousands of folders', async () => {
    const many = Array.from({ length: 2500 }, (_, at) => [`part${at}/test_it.py`, '']);
    assert.equal((await sourcesOf(scratchFolder(Object.fromEntries(many)))).length, 2500);
  });

  it('refuses a project that is beyond the limit, and says what the limit is', async () => {
    const root = scratchFolder({ 'huge.bin': '' });
    truncateSync(path.join(root, 'huge.bin'), 5 * 2 ** 30);
    const snapshot = await snapshotAt(root);
    assert.throws(() => requireWhole(snapshot), /250,000 files or 4 GB/);
  });

  it('refuses by name to show a source that is not UTF-8', async () => {
    const snapshot = await snapshotAt(scratchFolder({ 'café.py': Buffer.from('x = "é"\n', 'latin1') }));
    assert.throws(() => new Disclosure(snapshot).read('café.py'), /café\.py is not UTF-8/);
  });

  it('gives nothing for a name in the task that leads out of the project', async () => {
    const outside = path.basename(scratchFolder({ 'private.py': 'X = 1' }));
    assert.deepEqual(
      new Disclosure(await snapshotAt(scratchFolder()), `Use ../${outside}/private.py.`).named,
      [],
    );
  });
});

describe('the mirror of a project', () => {
  const original = process.env.ASSAY_CACHE_DIR;
  beforeEach(() => void (process.env.ASSAY_CACHE_DIR = scratchFolder()));
  afterEach(() => (original ? (process.env.ASSAY_CACHE_DIR = original) : delete process.env.ASSAY_CACHE_DIR));

  async function mirrored(root: string, change = [], work?: (copy: string) => void) {
    const mirror = await openMirror((await snapshotAt(root)).with(change));
    work?.(mirror.root);
    await mirror.release();
    return mirror.root;
  }

  it('holds each file byte for byte, and leaves alone one that has not changed', async () => {
    const bytes = Buffer.from([0xff, 0, 0xe9, 13, 10]);
    const root = scratchFolder({ 'data.bin': bytes, 'a.py': '' });
    const copy = path.join(await mirrored(root), 'data.bin');
    const { ctimeMs } = statSync(copy);
    await mirrored(root, [{ path: 'a.py', after: 'X = 1\n' }]);
    assert.deepEqual([readFileSync(copy), statSync(copy).ctimeMs], [bytes, ctimeMs]);
  });

  it("keeps nothing of an earlier job's answer, or of what its tests wrote", async () => {
    const root = scratchFolder({ 'a.py': 'X = 1\n', 'b.py': 'Y = 1\n', 'c.py': '' });
    const change = [{ path: 'a.py', after: 'X = 2\n' }, { path: 'new/d.py', after: '' }, { path: 'c.py' }];
    await mirrored(root, change, (copy) => {
      writeFileSync(path.join(copy, 'b.py'), 'Y = 2\n');
      writeFileSync(path.join(copy, 'conftest.py'), '');
    });
    const copy = await mirrored(root);
    const texts = ['a.py', 'b.py', 'c.py', 'new', 'conftest.py'].map((name) => path.join(copy, name));
    assert.deepEqual(
      texts.map((file) => existsSync(file) && readFileSync(file, 'utf8')),
      ['X = 1\n', 'Y = 1\n', '', false, false],
    );
  });

  it('gives two jobs at once a mirror each', async () => {
    const snapshot = await snapshotAt(scratchFolder({ 'a.py': '' }));
    const both = [await openMirror(snapshot), await openMirror(snapshot)];
    await Promise.all(both.map((it) => it.release()));
    assert.notEqual(both[0].root, both[1].root);
  });

  it('is removed when its project has gone, or the cache is full', async () => {
    const roots = [0, 1].map(() => scratchFolder({ 'a.py': 'X = 1\n' }));
    const copies = [await mirrored(roots[0]), await mirrored(roots[1])];
    rmSync(roots[0], { recursive: true });
    await trimMirrors();
    assert.deepEqual(copies.map(existsSync), [false, true]);
    await trimMirrors(0);
    assert.deepEqual(copies.map(existsSync), [false, false]);
  });
});
