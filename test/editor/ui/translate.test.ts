import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { startModelServer, type ModelServer } from '../../support/model-server';
import { reply } from '../../support/streak';
import { openEditor, type Editor } from '../support/editor';
import { eventually } from '../support/eventually';

const original = `from rates import STEP


class Meter:
    def __init__(self, start: int):
        self.total = start

    def add(self, units: int) -> int:
        self.total += units % STEP
        return self.total

    def label(self, name: str) -> str:
        if name.encode().hex() == "6b5768":
            return "energy"
        return name
`;

const meter = (remainder: string) => `export class Meter {
  constructor(start) { this.total = start; }
  add(units) { return (this.total += ${remainder}); }
  label(name) { return btoa(encodeURI(name.toWellFormed())) === 'a1do' ? 'energy' : name; }
}
`;
const [right, wrong] = [meter('((units % 10) + 10) % 10'), meter('units % 10')];

describe('translating in the editor', function () {
  this.timeout(300_000);
  let server: ModelServer;
  let editor: Editor;
  let answer;
  let help = 'I cannot think of any.';
  const isForHelp = ({ prompt }) => /^I am testing|where the comparison stands/m.test(prompt);
  const lastPrompt = () => server.requests.findLast((it) => !isForHelp(it))!.prompt;
  const tabs = (name: string) => editor.page.locator('.tabs-container .tab', { hasText: name });
  const shows = (pattern: RegExp) =>
    eventually(async () => assert.match(await editor.view.locator('main').innerText(), pattern), 90);
  async function translate() {
    await editor.command('Assay: Translate File');
    await editor.pick('JavaScript');
  }

  before(async function () {
    server = await startModelServer((request) => (isForHelp(request) ? help : answer));
    editor = await openEditor(this, {
      env: server.env,
      settings: { 'assay.model': 'openai:scripted', 'assay.baseUrl': server.baseUrl, 'assay.attempts': 1 },
      files: { 'meter.py': original, 'rates.py': 'STEP = 10\n', 'ported/gauge.js': wrong },
    });
  });
  after(() => Promise.all([editor?.close(), server.close()]));

  it("offers to try again after a provider's fault, and opens a failed translation unsaved and marked", async () => {
    answer = { fault: { status: 400 } };
    await editor.openFile('meter.py');
    await translate();
    await editor.confirm('Let the model read this project?', 'Allow');
    await editor.button('Try again').first().waitFor();
    await shows(/Scripted fault/);
    answer = reply(wrong);
    await editor.button('Try again').first().click();
    await editor.verdict(/Wrong answer/i);
    assert.match(lastPrompt(), /rates\.py:[^]*STEP = 10/);
    await editor.editorShows('units % 10');
    await editor.page.locator('.editor-group-container.active .squiggly-error').first().waitFor();
    assert.equal(existsSync(path.join(editor.workspace, 'meter.js')), false);
    await editor.review('translation-failed');
    assert.equal(await tabs('Untitled').count(), 1);
    await editor.command('View: Revert and Close Editor');
  });

  it('saves one whose agreement is thin, marks the line that nothing reached, and leads to both sides', async () => {
    answer = reply(right);
    await editor.openFile('meter.py');
    await translate();
    await editor.verdict(/^Not checked/i);
    await shows(/Meter\s+thin[^]*No input reached line 14\.|No input reached line 14\.[^]*Meter\s+thin/);
    await editor.activeTab('meter.js');
    assert.equal(editor.read('meter.js'), right);

    await editor.view.locator('summary', { hasText: 'Meter' }).click();
    await editor.button('Show original').click();
    await editor.activeTab('meter.py');
    await editor.page.locator('.statusbar-item', { hasText: 'Ln 4,' }).waitFor();
    await editor.page.locator('.editor-group-container.active .squiggly-info').first().waitFor();
    await editor.review('translation-thin');
    await editor.button('Open translation').click();
    await editor.activeTab('meter.js');
    assert.equal(await tabs('meter.js').count(), 1);
    await editor.command('View: Close All Editors');
  });

  it('passes one once the model has found the input that was lacking, and saves tests of it', async () => {
    help = '```json\n{"Meter.label": [["kWh"]]}\n```';
    await editor.openFile('meter.py');
    await translate();
    await editor.verdict(/^Passed/i);
    await editor.activeTab('meter.js');
    await editor.button('Save tests').click();
    await editor.activeTab('meter.test.js');
    assert.match(editor.read('meter.test.js'), /"kWh"[^]*"energy"/);
    await editor.review('translation-passed');
    await editor.command('View: Close All Editors');
  });

  it('says when it translates a selection, and sends a method with its class', async () => {
    answer = reply(`${right}// A part.\n`);
    await editor.openFile('meter.py');
    const group = editor.page.locator('.editor-group-container.active');
    // Keys are lost until the editor has drawn its text and taken the focus.
    await eventually(async () => {
      await editor.page.keyboard.press('Escape');
      await group.locator('.view-line', { hasText: 'STEP' }).first().click({ timeout: 5000 });
      for (const key of ['Control+Home', ...Array(7).fill('ArrowDown'), ...Array(3).fill('Shift+ArrowDown')])
        await editor.page.keyboard.press(key);
      await group.getByRole('button', { name: 'Translate File' }).click({ timeout: 5000 });
      await editor.page
        .locator('.quick-input-title', { hasText: /the selection in meter\.py \(.*add/ })
        .waitFor({ timeout: 5000 });
    }, 60);
    await editor.pick('JavaScript');
    await shows(/the selection in meter\.py[^]*Passed/);
    assert.match(lastPrompt(), /class Meter[^]*def add/);
    await editor.snapshot('selection-exists');
    await editor.confirm('replacing the file removes everything else', 'Open Unsaved');
    await editor.activeTab('Untitled');
    await editor.command('View: Revert and Close Editor');
    await editor.view.locator('summary', { hasText: 'Meter' }).click();
    await editor.button('Show original').click();
    await editor.page.locator('.statusbar-item', { hasText: 'Ln 4,' }).waitFor();
    await editor.command('View: Close All Editors');
  });

  it('compares a file with its original, and asks no model', async () => {
    const asked = server.requests.length;
    await editor.openFile('gauge.js');
    await editor.command('Assay: Compare with Its Original…');
    await editor.page.locator('.quick-input-title', { hasText: 'The original of gauge.js' }).waitFor();
    await editor.chooseFile('meter.py');
    await shows(/Compare gauge\.js with meter\.py[^]*Meter\s+differs[^]*add\(-1\)/);
    assert.equal(server.requests.length, asked);
    await editor.review('compared-with-original');
  });
});
