import assert from 'node:assert/strict';
import { startModelServer, type ModelServer } from '../../support/model-server';
import { within } from '../../support/scratch';
import { openEditor, type Editor } from '../support/editor';
import { eventually } from '../support/eventually';

const stub = 'def gross(cents):\n    raise NotImplementedError\n';
const files = {
  'shop/__init__.py': '',
  'shop/prices.py': stub,
  'shop/rates.py': 'VAT_PERCENT = 20\n',
  'shop/discounts.py': 'STAFF_DISCOUNT = 35\n',
  'local_settings.py': 'PASSWORD = "hunter2"\n',
  '.gitignore': 'local_settings.py\n',
  'tests/test_prices.py': `import unittest
from shop.prices import gross

class GrossTest(unittest.TestCase):
    def test_adds_the_tax(self):
        self.assertEqual(gross(100), 120)

    def test_rounds_to_the_nearest_cent(self):
        self.assertEqual(gross(4), 5)
`,
};
const reply = (expression: string) =>
  `\`\`\`python\nfrom shop.rates import VAT_PERCENT\n\n\ndef gross(cents):\n    return ${expression}\n\`\`\``;

describe("the user's project in the editor", function () {
  this.timeout(240_000);
  let server: ModelServer;
  let editor: Editor;
  const row = (name: string, detail: string) =>
    editor.view.locator('.files li', { hasText: name }).filter({ hasText: detail });

  before(async function () {
    server = await startModelServer(
      ['cents * (100 + VAT_PERCENT) // 100', 'round(cents * (100 + VAT_PERCENT) / 100)'].map(reply),
    );
    editor = await openEditor(this, {
      env: server.env,
      files,
      settings: { 'assay.model': 'openai:scripted', 'assay.baseUrl': server.baseUrl },
    });
    await editor.openView();
  });
  after(() => Promise.all([editor?.close(), server.close()]));

  it('lists the files that the task names, and lets the user change the list', async () => {
    await editor
      .field('task')
      .fill('Add the tax from rates.py to a price. See also discounts.py and local_settings.py.');
    await row('shop/rates.py', 'sent to the model').waitFor();
    await row('local_settings.py', 'Left out: ignored').waitFor();
    await editor.button('Remove shop/discounts.py').click();
    await row('shop/discounts.py', 'Left out: excluded').waitFor();

    await editor.button('Add tests').click();
    await editor.pick('tests/test_prices.py');
    await editor.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
    await row('tests/test_prices.py', 'Test').waitFor();
    await editor.view.getByText('Your tests check the code').waitFor();
    await editor.field('test-command').scrollIntoViewIfNeeded();
    await editor.review('project');
    await editor.setSidebarWidth(220);
    await editor.field('test-command').scrollIntoViewIfNeeded();
    await editor.review('project-narrow');
    await editor.setSidebarWidth(340);
  });

  it("repairs code until the workspace's own tests pass", async () => {
    await editor.button('Solve').click();
    await editor.snapshot('project-consent');
    await editor.confirm('Let the model read this project?', 'Allow');
    await editor.verdict(/Passed\s+Passed 2 tests/);
    const [first, second] = server.requests.map(({ prompt }) => prompt);
    assert.match(first, /VAT_PERCENT = 20/);
    assert.match(second, /test_rounds_to_the_nearest_cent[^]*4 != 5/);
    assert.doesNotMatch(JSON.stringify(server.requests.map(({ body }) => body)), /hunter2|STAFF_DISCOUNT/);
    await editor.activeTab('prices.py');
    await editor.editorShows('round(cents');
    await editor.review('project-tests');
  });

  it('leaves the file for the user to save, and the edit to undo', async () => {
    assert.equal(editor.read('shop/prices.py'), stub);
    await editor.page.locator('.editor-group-container.active .view-lines').click();
    await editor.page.keyboard.press('Control+Z');
    await editor.editorShows('NotImplementedError');
  });

  it("runs the form's tests on the user's own code", async () => {
    await editor.command('Assay: Run Cases');
    await editor.verdict(/Runtime error/);
    await eventually(async () => assert.equal(await editor.view.locator('.case').count(), 2));
    await editor.setSidebarWidth(220);
    assert.deepEqual(await editor.brokenWords(editor.view.locator('.case .name')), []);
    await editor.review('project-tests-failed');
  });
});

describe('a workspace of several roots', function () {
  this.timeout(240_000);
  let server: ModelServer;
  let editor: Editor;

  before(async function () {
    server = await startModelServer([reply('round(cents * (100 + VAT_PERCENT) / 100)')]);
    editor = await openEditor(this, {
      env: server.env,
      workspaceFile: 'both.code-workspace',
      files: {
        'both.code-workspace': JSON.stringify({ folders: [{ path: 'north' }, { path: 'south' }] }),
        // The same names in the first root, with a rate at which the answer would fail.
        ...within('north', { ...files, 'shop/rates.py': 'VAT_PERCENT = 77\n', 'tests/test_north.py': '' }),
        ...within('south', files),
      },
      settings: { 'assay.model': 'openai:scripted', 'assay.baseUrl': server.baseUrl },
    });
    await editor.openView();
  });
  after(() => Promise.all([editor?.close(), server.close()]));

  it('lists, sends, tests and changes only the root that was chosen', async () => {
    await editor.field('task').fill('Add the tax from rates.py to a price.');
    await editor.view.locator('.files li', { hasText: 'shop/rates.py' }).waitFor();
    await editor.button('Project folder').click();
    await editor.pick('south');
    await editor.view.getByText('south', { exact: true }).waitFor();

    await editor.button('Add tests').click();
    await editor.pick('tests/test_prices.py');
    const list = editor.page.locator('.quick-input-widget');
    assert.doesNotMatch(await list.innerText(), /test_north/);
    await list.getByRole('button', { name: 'OK' }).click();
    await editor.view.getByText('Your tests check the code').waitFor();
    await editor.field('test-command').scrollIntoViewIfNeeded();
    await editor.review('project-roots');

    await editor.button('Solve').click();
    await editor.confirm('Let the model read this project?', 'Allow');
    await editor.verdict(/Passed\s+Passed 2 tests/);
    assert.match(server.requests[0].prompt, /VAT_PERCENT = 20/);
    assert.doesNotMatch(JSON.stringify(server.requests.map(({ body }) => body)), /= 77|test_north/);
    await editor.editorShows('round(cents');
    await editor.command('File: Save All');
    await eventually(() => assert.match(editor.read('south/shop/prices.py'), /round\(cents/));
    assert.equal(editor.read('north/shop/prices.py'), stub);
  });
});
