import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { startModelServer, type ModelServer } from '../../support/model-server';
import { reply, returning, right, streak, wrong } from '../../support/streak';
import { openEditor, type Editor } from '../support/editor';
import { eventually } from '../support/eventually';

describe('solving in the editor', function () {
  this.timeout(240_000);
  const problem = streak();
  const folder = 'problems/longest-rising-streak';
  let server: ModelServer;
  let editor: Editor;

  before(async function () {
    server = await startModelServer();
    editor = await openEditor(this);
    await editor.openView();
  });
  after(() => Promise.all([editor?.close(), server.close()]));

  it('starts with a form that says what to do, and needs a task', async () => {
    await editor.button('Try a sample').waitFor();
    assert.ok(await editor.button('Solve').isDisabled());
    await editor.review('empty');
  });

  it("connects a model from the picker, which lists the provider's models", async () => {
    await editor.view.locator('#model').click();
    await editor.pick('OpenAI-compatible endpoint');
    await editor.answer('base address', server.baseUrl);
    await editor.answer('API key', server.apiKey);
    await editor.pick('scripted');
    await editor.view.locator('#model', { hasText: 'compatible:scripted' }).waitFor();
  });

  it('is filled in by keyboard alone', async () => {
    const { keyboard } = editor.page;
    const typeThenTab = async (text) => {
      await keyboard.insertText(text);
      await keyboard.press('Tab');
    };
    await editor.field('title').focus();
    await typeThenTab(problem.title);
    await typeThenTab(problem.task);
    await editor.button('Suggest examples').waitFor();
    for (const [index, { input, expected, explanation }] of problem.examples.entries()) {
      await keyboard.press('Enter');
      await editor.view.locator(`#example-${index + 1}-input:focus`).waitFor();
      for (const text of [input, expected]) await typeThenTab(text);
      await keyboard.press('Tab');
      if (explanation) {
        await keyboard.press('Enter');
        await editor.view.locator(`#example-${index + 1}-explanation:focus`).waitFor();
        await typeThenTab(explanation);
      }
      for (let passed = 0; passed < 2; passed++) await keyboard.press('Tab');
    }
    for (let passed = 0; passed < 2; passed++) await keyboard.press('Tab');
    await typeThenTab(problem.constraints);
    await typeThenTab(problem.templates.python3);
    assert.equal(await editor.field('template').inputValue(), problem.templates.python3);
    await editor.view.locator('#stress').press('Space');
  });

  it('removes an example, and brings it back', async () => {
    await editor.button('Remove example 1').click();
    await eventually(async () =>
      assert.equal(await editor.field('example-1-input').inputValue(), 'temps = [7,7,7]'),
    );
    await editor.button('Undo remove').click();
    await eventually(async () =>
      assert.equal(await editor.field('example-1-input').inputValue(), 'temps = [3,5,8,2,4]'),
    );
    await editor.review('form');
  });

  it('leads from a bad key to its remedy, at the cost of no attempt', async () => {
    server.queue({ fault: { status: 401, message: 'This key was revoked.' } });
    await editor.field('task').press('Control+Enter');
    await editor.view.getByRole('alert').getByText(/key/).first().waitFor();
    assert.doesNotMatch(await editor.view.getByRole('alert').innerText(), /API_KEY/);
    await editor.review('bad-key');
    await editor.button('Set API key').click();
    await editor.answer('API key', server.apiKey);
    await editor.view.getByText('The new key is saved. Try again.').waitFor();
    assert.equal(await editor.view.getByText(/revoked/).count(), 0);
    await editor.review('new-key');
  });

  it('shows the reply as it streams, and cancels the request', async () => {
    server.queue({ text: 'A rising streak ends wherever the temperature stops going up, so', hang: true });
    await editor.button('Try again').click();
    await editor.view.locator('#stream', { hasText: 'stops going up' }).waitFor();
    await editor.page.locator('.statusbar-item', { hasText: 'Assay' }).waitFor();
    await editor.review('streaming');
    await editor.button('Cancel').click();
    await editor.view.getByText('Cancelled.').waitFor();
    await server.requests.at(-1)!.closed;
  });

  it('repairs a wrong first attempt, and opens the solution in a tab', async () => {
    server.queue(reply(wrong.python3), reply(right.python3));
    await editor.button('Try again').click();
    await editor.verdict(/^Passed\s+Passed 3 examples\s+No other output was checked$/);
    const attempts = editor.view.locator('.attempt > summary');
    assert.deepEqual(
      (await attempts.allInnerTexts()).map((text) => text.replace(/\s+/g, ' ').trim()),
      ['Attempt 1 Wrong answer', 'Attempt 2 Passed'],
    );
    assert.equal(await editor.view.locator('.listing .hljs-keyword').first().innerText(), 'class');
    assert.match(
      await editor.view.locator('.footer').first().innerText(),
      /compatible:scripted · [\d,]+ tokens/,
    );
    await editor.activeTab('solution.py');
    await editor.editorShows('if temps[i] > temps[i - 1]');
    assert.equal(editor.read(`${folder}/solution.py`), right.python3);
    const saved = JSON.parse(editor.read(`${folder}/longest-rising-streak.assay.json`));
    assert.deepEqual([saved.version, saved.task, saved.examples], [1, problem.task, problem.examples]);
    await editor.review('solved');
    await editor.button('Show changes').click();
    await editor.activeTab('Attempt 1 ↔ Attempt 2');
    await attempts.first().click();
  });

  it('fits a sidebar of 250 pixels', async () => {
    await editor.setSidebarWidth(250);
    await editor.review('solved-narrow');
    await editor.view.getByRole('tab', { name: 'Result' }).press('ArrowLeft');
    await editor.field('task').waitFor();
    await editor.review('form-narrow');
  });

  it('keeps the draft when the view is hidden and when the window reloads', async () => {
    await editor.field('constraints').fill(`${problem.constraints}\nUse one pass.`);
    await editor.command('View: Show Explorer');
    await editor.page.locator('.explorer-folders-view').waitFor();
    await editor.openView();
    assert.match(await editor.field('constraints').inputValue(), /Use one pass/);
    await editor.reload();
    await editor.openView();
    await editor.showTab('Result');
    await editor.verdict(/^Passed/);
    await editor.showTab('Problem');
    assert.match(await editor.field('constraints').inputValue(), /Use one pass/);
    assert.equal(await editor.field('example-3-output').inputValue(), '4');
  });

  it('reopens an attempt from history after the reload, and continues the run with a note', async () => {
    await editor.command('Assay: Focus on History View');
    const row = (text) => editor.page.locator('.pane-body .monaco-list-row', { hasText: text }).first();
    await row('Longest Rising Streak').click();
    await row('Python3').click();
    await row('Python3').locator('.monaco-tl-twistie').click();
    await row('Attempt 1').click();
    await editor.activeTab('Attempt 1.py');
    await editor.editorShows('temps[i] >= temps[i - 1]');
    await editor.review('history');

    const shorter = returning(
      "max(map(len, ''.join('x' if a < b else ' ' for a, b in pairwise(temps)).split(' '))) + 1",
    );
    server.queue(reply(shorter));
    await editor.button('Continue with a note').click();
    await editor.field('answer').fill('Make it one line.');
    await editor.button('Continue').click();
    await editor.activeTab('solution2.py');
    assert.equal(server.requests.at(-1)!.prompt, 'Make it one line.');
    assert.equal(
      editor.read(`${folder}/solution.py`),
      right.python3,
      'the first solution is not overwritten',
    );
  });

  it('keeps the key out of every file', () => {
    for (const root of [editor.workspace, editor.profile])
      assert.deepEqual(editor.filesHolding(server.apiKey, root), []);
    assert.ok(readdirSync(path.join(editor.profile, 'assay/history')).length > 0);
  });
});
