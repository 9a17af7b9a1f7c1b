import assert from 'node:assert/strict';
import { startModelServer, type ModelServer } from '../../support/model-server';
import { openEditor, type Editor } from '../support/editor';
import { eventually } from '../support/eventually';

const files = {
  'prices.py':
    'from rates import VAT\n\n\ndef gross(cents):\n    return cents + VAT\n\n\ndef label(cents):\n    return str(cents)\n',
  'rates.py': 'VAT = 19\n',
  'test_prices.py': `import unittest
from prices import gross

class GrossTest(unittest.TestCase):
    def test_adds_the_tax(self):
        self.assertEqual(gross(200), 240)
`,
  'tables.py': `class Csv:
    def render(self, row):
        """Joins the cells with commas."""
        raise NotImplementedError


class Tsv:
    def render(self, row):
        """Joins the cells with bars.

        >>> Tsv().render(["a", "b"])
        'a|b'
        """
        raise NotImplementedError
`,
};
const replacing = (file: string, old: string, fresh: string) =>
  `${file}\n<<<<<<< SEARCH\n${old}\n=======\n${fresh}\n>>>>>>> REPLACE\n\n`;

describe('a change to two files in the editor', function () {
  this.timeout(240_000);
  let server: ModelServer;
  let editor: Editor;
  let answer: (reply: string) => void;
  let asked: Promise<void>;
  let onAsked: () => void;
  const expectRequest = () => (asked = new Promise((resolve) => (onAsked = resolve)));

  before(async function () {
    server = await startModelServer(({ prompt }) =>
      prompt.startsWith('Write an input generator')
        ? '```python\ndef generate(seed, size):\n    return None\n```'
        : prompt.startsWith('No test broke')
          ? 'The task calls for them.'
          : new Promise((resolve) => ((answer = resolve), onAsked())),
    );
    editor = await openEditor(this, {
      env: server.env,
      files,
      settings: { 'assay.model': 'openai:scripted', 'assay.baseUrl': server.baseUrl },
    });
    await editor.openView();
  });
  after(() => Promise.all([editor?.close(), server.close()]));

  async function fileShows(file: string, text: string) {
    await editor.openFile(file);
    await editor.editorShows(text);
  }

  it('is applied as one edit, which keeps what the user typed meanwhile', async () => {
    await editor.field('task').fill('The tax should be a fifth of the price.');
    await editor.view.getByText("Change this project's existing code").click();
    await editor.review('change-form');
    void expectRequest();
    await editor.button('Solve').click();
    await editor.confirm('Let the model read this project?', 'Allow');
    await asked;
    await editor.openFile('prices.py');
    await editor.retype('return str(cents)', 'return repr(cents)');
    answer(
      replacing('prices.py', '    return cents + VAT', '    return cents * (100 + VAT) // 100') +
        replacing('rates.py', 'VAT = 19', 'VAT = 20'),
    );
    await editor.verdict(/Passed/);
    await fileShows('rates.py', 'VAT = 20');
    await fileShows('prices.py', '(100 + VAT)');
    await editor.editorShows('return repr(cents)');
    await editor.review('change-applied');
  });

  it('is undone in both files at once', async () => {
    await editor.page.locator('.editor-group-container.active .view-lines').click();
    await editor.page.keyboard.press('Control+Z');
    await editor.editorShows('return cents + VAT');
    await editor.editorShows('return repr(cents)');
    await fileShows('rates.py', 'VAT = 19');
  });

  it("is applied with a note's further edit, which builds on it", async () => {
    await editor.fromMenu('Apply again');
    await fileShows('rates.py', 'VAT = 20');
    void expectRequest();
    await editor.button('Continue with a note').click();
    await editor.field('answer').fill('Say what VAT is.');
    await editor.button('Continue').click();
    await asked;
    assert.doesNotMatch(server.requests.at(-1)!.prompt, /files have changed/);
    answer(replacing('rates.py', 'VAT = 20', 'VAT = 20  # Per cent.'));
    await editor.verdict(/Not checked/);
    await editor.button('Apply').click();
    await fileShows('rates.py', 'Per cent.');
  });

  it("says that a test is the model's, and takes it out again if the user wishes", async () => {
    await editor.showTab('Problem');
    await editor
      .field('task')
      .fill('The tax should be a fifth of the price. Also add net(cents), the price without it.');
    void expectRequest();
    await editor.button('Solve').click();
    await editor.confirm('Is this a new problem?', 'Save over the old task');
    await asked;
    const test =
      'import unittest, rates\n\nclass NetTest(unittest.TestCase):\n    def test_net(self):\n        self.assertEqual(rates.net(120), 100)';
    answer(
      replacing(
        'rates.py',
        'VAT = 20  # Per cent.',
        'VAT = 20  # Per cent.\nnet = lambda cents: cents * 5 // 6',
      ) + `test_net.py\n<<<<<<< SEARCH\n=======\n${test}\n>>>>>>> REPLACE\n`,
    );
    await editor.verdict(/Passed[^]*1 test that the model wrote/);
    await editor.view.getByText('The model wrote the new tests in test_net.py').waitFor();
    await eventually(async () => editor.read('test_net.py'));
    await editor.review('model-tests');
    await editor.button('Leave them out').click();
    await eventually(async () => assert.throws(() => editor.read('test_net.py')));
    await fileShows('rates.py', 'lambda cents');
  });

  it('fills the stub at the cursor, where two classes have one of that name', async () => {
    await editor.openFile('tables.py');
    await editor.page.locator('.editor-group-container.active .view-line', { hasText: 'bars' }).click();
    void expectRequest();
    await editor.command('Assay: Solve in Place');
    await asked;
    answer('```python\ndef render(self, row):\n    return "|".join(row)\n```');
    await editor.verdict(/Passed 1 example/);
    await editor.editorShows('return "|".join(row)');
    await editor.command('File: Save');
    const filled = files['tables.py'].replace(/raise NotImplementedError\n$/, 'return "|".join(row)\n');
    await eventually(async () => assert.equal(editor.read('tables.py'), filled));
  });
});
