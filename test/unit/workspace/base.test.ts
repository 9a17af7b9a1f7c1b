import assert from 'node:assert/strict';
import { rmSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { versionsSince } from '../../../src/workspace/base';
import { digestOf } from '../../../src/workspace/mirror';
import { takeSnapshot } from '../../../src/workspace/snapshot';
import { git, projectAt, repository, snapshotAt } from '../../support/project';

describe('the versions since a commit', () => {
  const since = async (root, choice = {}) => versionsSince('HEAD', await snapshotAt(root, choice));
  const write = (root, file, content) => writeFileSync(path.join(root, file), content);

  it('has what was edited, added, deleted and left unsaved, byte for byte', async () => {
    const bytes = Buffer.from([0, 255, 254]);
    const root = repository({
      'a b.py': 'A\n',
      'gone.py': 'G\n',
      'é.bin': bytes,
      'open.py': 'O\n',
      'same.py': 'S\n',
    });
    write(root, 'a b.py', 'B\n');
    write(root, 'é.bin', Buffer.from([1]));
    write(root, 'new.py', 'N\n');
    rmSync(path.join(root, 'gone.py'));
    utimesSync(path.join(root, 'same.py'), 1, 1);
    const unsaved = new Map([[path.join(root, 'open.py'), 'typed\n']]);
    const now = await takeSnapshot(projectAt(root), { withModel: false, unsaved });
    const { before, changed } = await versionsSince('HEAD', now);
    assert.deepEqual(changed, ['a b.py', 'gone.py', 'new.py', 'open.py', 'é.bin']);
    assert.deepEqual(
      changed.slice(0, -1).map((it) => before.read(it)),
      ['A\n', 'G\n', undefined, 'O\n'],
    );
    assert.deepEqual(before.bytes('é.bin'), bytes);
  });

  it('gives the line ends of a checkout, in a folder below the top of the repository', async () => {
    const root = repository({
      '.gitattributes': '*.py text eol=crlf\n',
      'app/a.py': 'A\r\n',
      'app/b.py': 'B\r\n',
    });
    write(root, 'app/a.py', 'C\r\n');
    utimesSync(path.join(root, 'app/b.py'), 1, 1);
    const { before, changed } = await since(path.join(root, 'app'));
    assert.deepEqual([changed, before.exactText('a.py')], [['a.py'], 'A\r\n']);
  });

  it('keeps out what is private, although the commit has it', async () => {
    const root = repository({ '.env': 'KEY=1\n', 'inner/plan.py': 'P\n', 'made.py': 'M\n', 'a.py': '' });
    git(root, 'rm', '--cached', 'made.py');
    write(root, '.gitignore', 'made.py\n');
    for (const file of ['.env', 'inner/plan.py']) rmSync(path.join(root, file));
    const { before, changed } = await since(root, { exclude: ['inner'] });
    assert.deepEqual([before.files(), changed], [['a.py'], ['.gitignore']]);
  });

  it('knows the base for the same whichever files are edited, until there is another commit', async () => {
    const root = repository({ 'a.py': 'A\n', 'b.py': 'B\n' });
    write(root, 'a.py', 'edited\n');
    const first = digestOf((await since(root)).before);
    git(root, 'checkout', '.');
    rmSync(path.join(root, 'b.py'));
    write(root, 'c.py', 'C\n');
    assert.equal(digestOf((await since(root)).before), first);
    git(root, 'commit', '--all', '--message', 'More');
    assert.notEqual(digestOf((await since(root)).before), first);
  });

  it('takes no name for an option', async () => {
    const snapshot = await snapshotAt(repository({ 'a.py': '' }));
    await assert.rejects(versionsSince('--all', snapshot), /no commit, branch or tag named --all/);
  });
});
