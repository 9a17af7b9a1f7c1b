import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { startModelServer, type ModelServer } from '../../support/model-server';
import { git } from '../../support/project';
import { openEditor, type Editor } from '../support/editor';
import { eventually } from '../support/eventually';

const shipping = (limit: string, rate: number) => `def parcel(grams: int) -> int:
    return ${rate} if grams > 0 else 0


def is_free(cents: int) -> bool:
    return cents ${limit} 5000
`;
const test = `import unittest
from shipping import is_free

class Test(unittest.TestCase):
    def test_large_order(self):
        self.assertTrue(is_free(9000))
`;

describe('Check My Changes', function () {
  this.timeout(240_000);
  let server: ModelServer;
  let editor: Editor;
  const row = (name: string) => editor.view.locator('.case', { hasText: name });

  before(async function () {
    server = await startModelServer([
      '```python\ndef is_free(cents: int) -> bool:\n    return cents >= 5000\n```',
      'That is the behaviour which was to come back.',
    ]);
    editor = await openEditor(this, {
      env: server.env,
      files: { 'shipping.py': shipping('>=', 390), 'test_shipping.py': test },
      settings: { 'assay.model': 'openai:scripted', 'assay.baseUrl': server.baseUrl, 'git.enabled': true },
    });
    git(editor.workspace, 'init');
    git(editor.workspace, 'add', '.');
    git(editor.workspace, 'commit', '--message', 'Start');
    writeFileSync(path.join(editor.workspace, 'shipping.py'), shipping('>', 420));
    await editor.reload();
  });
  after(() => Promise.all([editor?.close(), server.close()]));

  it('starts in the Source Control view, and lists what behaves differently', async () => {
    await editor.command('Source Control: Focus on Changes View');
    await editor.page.locator('.scm-view .monaco-list-row', { hasText: 'shipping.py' }).hover();
    await editor.snapshot('changes-source-control');
    await editor.page.getByRole('button', { name: 'Check My Changes' }).click();
    await editor.verdict(/2 differences to look at/);
    assert.match(await row('is_free').innerText(), /is_free\(5000\)\s+Before\s+true\s+After\s+false/i);
    assert.equal(server.requests.length, 0);
  });

  it('goes from a difference to its line, where it is marked', async () => {
    await row('is_free').getByRole('button', { name: 'Go to line' }).click();
    await editor.activeTab('shipping.py');
    await editor.page.locator('.statusbar', { hasText: 'Ln 5, Col 1' }).waitFor();
    await editor.page.locator('.codelens-decoration', { hasText: 'is_free(5000) gave true' }).waitFor();
    await eventually(async () => assert.equal(await editor.page.locator('.squiggly-warning').count(), 2));
    await editor.review('changes-differences');
  });

  it('saves an intended difference as a test', async () => {
    await editor.lens('Intended');
    await editor.verdict(/1 difference to look at/);
    await row('parcel').getByRole('button', { name: 'Save as a test' }).click();
    await row('parcel').getByText('test_shipping2.py').waitFor();
    assert.match(editor.read('test_shipping2.py'), /on purpose[^]*unittest.TestCase[^]*420[^]*parcel\(/);
    assert.equal(editor.read('test_shipping.py'), test);
    await editor.review('changes-intended');
  });

  it('has the other fixed, and keeps the rest of the change', async () => {
    await row('is_free').getByRole('button', { name: 'Fix it' }).click();
    await editor.confirm('Let the model read this project?', 'Allow');
    await editor.verdict(/Passed 2 tests/);
    assert.match(server.requests[0].prompt, /is_free\(5000\)/);
    await editor.openFile('shipping.py');
    await editor.editorShows('cents >= 5000');
    await editor.editorShows('return 420');
    await editor.review('changes-fixed');

    await editor.command('Assay: Check My Changes');
    await editor.verdict(/1 difference to look at/);
    assert.equal(await row('is_free').count(), 0);
  });
});
