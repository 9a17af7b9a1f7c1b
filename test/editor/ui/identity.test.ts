import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import path from 'node:path';
import { problemOf } from '../../../src/problem/problem';
import { formatProblem } from '../../../src/store/problem-file';
import { startModelServer, type ModelServer } from '../../support/model-server';
import { reply, right, streak, wrong } from '../../support/streak';
import { openEditor, type Editor } from '../support/editor';
import { eventually } from '../support/eventually';

const streakFile = 'streak/streak.assay.json';
const commented = `// Mine.\n${formatProblem(problemOf({ title: 'Halve', task: 'Halve n.', examples: [{ input: 'n = 4', expected: '2' }] }))}`;
const statement = (output) =>
  `Add Up\n\nReturn the sum of a and b.\n\nExample 1:\nInput: a = 1, b = 2\nOutput: ${output}`;
const mirror = problemOf({
  title: 'Mirror',
  task: 'Swap the children of every node.',
  examples: [
    {
      input: 'root = [4,2,7,1,3,6,9], head = [1,2,3], grid = [[1,0,1],[0,1,1]]',
      expected: '[4,7,2,9,6,3,1]',
    },
  ],
  templates: {
    typescript:
      'function mirror(root: TreeNode | null, head: ListNode | null, grid: number[][]): TreeNode | null {\n    \n};',
  },
});
const files = {
  [streakFile]: formatProblem(streak()),
  'streak/solution.py': right.python3,
  'halve/halve.assay.json': commented,
  'mirror/mirror.assay.json': formatProblem(mirror),
  'mirror/mirror.ts': mirror.templates.typescript.replace(
    '    \n',
    '    [root!.left, root!.right] = [root!.right, root!.left];\n    return root;\n',
  ),
  'other/broken.assay.json': '{ "task": "Half',
  'loose.py': 'print(sum(map(int, input().split())))\n',
};

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

describe('several problems in one window', function () {
  this.timeout(240_000);
  let server: ModelServer;
  let editor: Editor;
  let port: number;
  const stored = (file) => JSON.parse(editor.read(file));
  const holds = (field, text) =>
    eventually(async () => assert.equal(await editor.field(field).inputValue(), text));
  const says = (text) => editor.view.getByText(text).first().waitFor();
  async function goTo(name) {
    await editor.command('Assay: Go to Problem…');
    await editor.page
      .locator('.quick-input-widget:visible', { hasText: 'Go to which' })
      .locator('.quick-input-box input')
      .fill(name);
    await editor.pick(name);
    await editor.formShows(name);
  }

  before(async function () {
    [server, port] = await Promise.all([startModelServer(), freePort()]);
    const settings = {
      'assay.model': 'openai:scripted',
      'assay.baseUrl': server.baseUrl,
      'assay.attempts': 2,
      'assay.companion.enabled': true,
      'assay.companion.port': port,
    };
    editor = await openEditor(this, { env: server.env, settings, files });
    await editor.openView();
    await editor.view.locator('#stress').press('Space');
  });
  after(() => Promise.all([editor?.close(), server.close()]));

  it('makes a new problem of a task that is typed over a solved one, and leaves that one alone', async () => {
    await goTo('Longest Rising Streak');
    await says(streakFile);
    assert.equal(await editor.view.locator('#unsaved').count(), 0);
    await editor.choose('language', 'JavaScript');
    await editor.field('title').fill('Shout');
    await editor.field('example-1-input').fill('shout("a")');
    await editor.field('example-1-output').fill('"A"');
    await editor.field('task').fill('Write shout(text), which gives the text in capitals.');
    await editor.view.locator('#unsaved').waitFor();
    await says('Is this a new problem?');
    await editor.review('rewritten');
    server.queue(reply('function shout(text) {\n  return text.toUpperCase();\n}\n'));
    await editor.button('Solve').click();
    await editor.confirm('changed the task of "Longest Rising Streak"', 'Make it a new problem');
    await editor.verdict(/^Passed\s+Passed 1 example/);
    assert.equal(editor.read(streakFile), files[streakFile]);
    assert.doesNotMatch(editor.read('problems/shout/shout.assay.json'), /streak|temps|Solution/i);
  });

  it('keeps a half-typed note over a change of tab', async () => {
    await editor.button('Continue with a note').click();
    await editor.field('answer').fill('Use no built-in');
    await editor.showTab('Problem');
    await editor.showTab('Result');
    await holds('answer', 'Use no built-in');
  });

  it('does not end on a pass when every attempt after a note has failed', async () => {
    server.queue(...['text', '""'].map((value) => reply(`function shout(text) {\n  return ${value};\n}\n`)));
    await editor.button('Continue').click();
    await editor.verdict(/^Wrong answer on example 1/);
    await says(/used its 2 attempts, and none passed[^]*from before your last change is untouched/);
    assert.deepEqual(readdirSync(path.join(editor.workspace, 'problems/shout')), [
      'shout.assay.json',
      'solution.js',
    ]);
    await editor.review('out-of-attempts');
  });

  it('does not undo the removal of an example into the next problem', async () => {
    await editor.showTab('Problem');
    await editor.button('Remove example 1').click();
    await editor.button('Undo remove').waitFor();
    await goTo('Longest Rising Streak');
    assert.equal(await editor.button('Undo remove').count(), 0);
  });

  it('runs a solution on an example that has just been added', async () => {
    await editor.button('Add example').click();
    await editor.field('example-4-input').fill('temps = [1,2]');
    await editor.field('example-4-output').fill('3');
    await editor.lens('Run');
    await editor.verdict(/^Wrong answer on example 4\s+3 of 4 passed/);
  });

  it('takes a double click on Solve as one, and asks again after three replies with no code', async () => {
    await editor.showTab('Problem');
    await editor.choose('language', 'Python3');
    await editor.choose('strategy', 'Feedback');
    server.queue('Let me think.', 'It is hard.', 'I would use a loop.');
    await editor.button('Solve').dblclick();
    await says('no complete code in three replies');
    assert.equal(await editor.page.getByText('still busy').count(), 0);
    server.queue(reply(wrong.python3), reply(right.python3));
    await editor.button('Try again').click();
    await editor.verdict(/^Wrong answer on example 4/);
    await says('used its 2 attempts');
  });

  it('goes on with an example that has just been corrected', async () => {
    const asked = server.requests.length;
    await editor.showTab('Problem');
    await editor.field('example-4-output').fill('2');
    await editor.showTab('Result');
    await editor.button('Try again').click();
    await editor.verdict(/^Passed\s+Passed 4 examples/);
    assert.equal(server.requests.length, asked, 'the code was right all along');
  });

  it('replaces a wrong example when the corrected statement is pasted', async () => {
    await editor.showTab('Problem');
    for (const output of ['4', '3']) {
      await editor.paste('paste', statement(output));
      await holds('example-1-output', output);
      await editor.button('Save').click();
      await eventually(() =>
        assert.deepEqual(stored('problems/add-up/add-up.assay.json').examples, [
          { input: 'a = 1, b = 2', expected: output },
        ]),
      );
    }
  });

  it('keeps two problems called "A. Sum" apart, and asks which a loose file solves', async () => {
    const asked = server.requests.length;
    for (const [contest, ...addends] of [
      [1, 5],
      [2, 5],
      [2, 5, 6],
    ]) {
      const tests = addends.map((it) => ({ input: `${contest} ${it}\n`, output: `${contest + it}\n` }));
      const body = JSON.stringify({ name: 'A. Sum', url: `https://example.com/${contest}/A`, tests });
      await fetch(`http://127.0.0.1:${port}/`, {
        method: 'POST',
        body,
        headers: { 'content-type': 'application/json' },
      });
      await holds('example-1-input', tests[0].input);
    }
    await says('You have this problem already. Assay added 1 example.');
    await editor.review('merged');
    await editor.openFile('loose.py');
    await editor.command('Assay: Run Cases');
    await editor.page.getByText('Which problem does loose.py solve?').waitFor();
    await editor.snapshot('which-problem');
    await editor.pick('2/A');
    await editor.verdict(/^Passed\s+Passed 2 examples/);
    await editor.showTab('Problem');
    await editor.paste('paste', 'Print the sum of two numbers.');
    await holds('task', 'Print the sum of two numbers.');
    await editor.button('Save').click();
    await eventually(() => assert.match(stored('problems/a-sum-2/a-sum.assay.json').task, /Print the sum/));
    assert.deepEqual(stored('problems/a-sum/a-sum.assay.json').examples, [
      { input: '1 5\n', expected: '6\n' },
    ]);
    assert.equal(server.requests.length, asked);
  });

  it("keeps a solved problem's file until the user says to save over its task", async () => {
    const file = 'problems/shout/shout.assay.json';
    await goTo('Shout');
    await editor.fromMenu('Discard changes…', 'More about this problem');
    await editor.confirm('Discard your changes', 'Discard');
    await holds('example-1-output', '"A"');
    await editor.field('task').fill('Write shout(text), which gives the text in small letters.');
    await editor.field('task').press('Control+S');
    await editor.confirm('Is this a new problem?', 'Cancel');
    assert.match(stored(file).task, /capitals/);
    await editor.button('Save over the old task').click();
    await eventually(() => assert.match(stored(file).task, /small letters/));
  });

  it("leaves what was typed in the paste box with its problem, and opens the user's own file in each language", async () => {
    await editor.field('paste').fill('Half a thought');
    await goTo('Add Up');
    await holds('paste', '');
    for (const [language, file] of [
      ['Python3', 'solution.py'],
      ['Go', 'solution.go'],
      ['Python3', 'solution.py'],
    ]) {
      await editor.choose('language', language);
      await editor.button('Write it myself').click();
      await editor.activeTab(file);
      if (language === 'Python3')
        writeFileSync(path.join(editor.workspace, 'problems/add-up', file), '# Mine.\n');
    }
    assert.deepEqual(readdirSync(path.join(editor.workspace, 'problems/add-up')), [
      'add-up.assay.json',
      'solution.go',
      'solution.py',
    ]);
    await editor.command('View: Close All Editor Groups');
  });

  const task = () => editor.report.locator('#task textarea');
  const dirtyTab = () => editor.page.locator('.tab.active.dirty', { hasText: 'halve.assay.json' });

  it("opens a problem file in the same form, with the editor's own undo and save", async () => {
    await editor.command('Assay: New Problem');
    await editor.formShows('Untitled problem');
    await editor.field('task').fill('Never saved');
    await editor.openFile('halve.assay.json');
    await editor.formShows('Halve');
    await task().fill('Halve n. Round down.');
    await dirtyTab().waitFor();
    await holds('task', 'Halve n. Round down.');
    await editor.review('in-a-tab');
    await task().press('Control+Z');
    await holds('task', 'Halve n.');
    await task().press('Control+Shift+Z');
    await dirtyTab().waitFor();
    await task().press('Control+S');
    await eventually(() =>
      assert.equal(
        editor.read('halve/halve.assay.json'),
        commented.replace('Halve n.', 'Halve n. Round down.'),
      ),
    );
    await editor.view.locator('#unsaved').waitFor({ state: 'detached' });
  });

  it("puts the sidebar's edits in that tab, and drops them when it is closed without saving", async () => {
    await editor.field('constraints').fill('n is even.');
    await dirtyTab().waitFor();
    await editor.command('View: Close Editor');
    await editor.confirm('Do you want to save', "Don't Save");
    await holds('constraints', '');
  });

  it('saves the form with Ctrl+S, and discards its changes only after asking', async () => {
    await editor.field('constraints').fill('n is even.');
    await editor.view.locator('#unsaved').waitFor();
    await editor.field('constraints').press('Control+S');
    await eventually(() => assert.match(editor.read('halve/halve.assay.json'), /^\/\/ Mine[^]*n is even/));
    await editor.field('constraints').fill('n is odd.');
    await editor.view.locator('#unsaved').waitFor();
    await editor.fromMenu('Discard changes…', 'More about this problem');
    await editor.confirm('Discard your changes to "Halve"?', 'Discard');
    await holds('constraints', 'n is even.');
  });

  it('opens a damaged problem file as text, and says what is wrong', async () => {
    await editor.openFile('broken.assay.json');
    await editor.editorShows('"task": "Half');
    await editor.page
      .locator('.notification-list-item-message', { hasText: 'is damaged at line 1' })
      .waitFor();
    await editor.command('Notifications: Clear All Notifications');
  });

  it('loses neither a run nor anything typed when the window reloads during the first reply', async () => {
    await goTo('Longest Rising Streak');
    server.queue({ text: 'A streak ends where', hang: true });
    await editor.button('Solve').click();
    await editor.view.locator('#stream', { hasText: 'ends where' }).waitFor();
    await editor.openFile('halve.assay.json');
    await editor.report.locator('#constraints textarea').fill('n is small.');
    await editor.showTab('Problem');
    await holds('constraints', 'n is small.');
    await editor.showTab('Result');
    // A browser asks before it leaves a page with unsaved work that is not yet backed up.
    editor.page.on('dialog', (dialog) => dialog.accept());
    await editor.reload();
    await editor.openView();
    await editor.activeTab('halve.assay.json');
    await eventually(async () =>
      assert.equal(await editor.report.locator('#constraints textarea').inputValue(), 'n is small.'),
    );
    await editor.showTab('Result');
    await says('had not finished when the window was reloaded');
    server.queue(reply(right.python3));
    await editor.button('Try again').click();
    await editor.verdict(/^Passed\s+Passed 4 examples/);
    await goTo('Never saved');
    await goTo('Shout');
    await editor.view.locator('#language[current-value=javascript]').waitFor();
    await holds('paste', 'Half a thought');
  });

  it('draws the trees, lists and grids of a failing case', async () => {
    await editor.openFile('mirror.ts');
    await editor.lens('Run');
    await editor.verdict(/^Wrong answer on example 1/);
    for (const name of ['root, drawn as a tree', 'head, drawn as a list', 'grid, drawn as a grid'])
      await editor.view.getByRole('img', { name }).waitFor();
    assert.equal(await editor.view.locator('.drawing .differs').count(), 8);
    await editor.review('drawn');
  });

  it('debugs a failing case in TypeScript, stopped in the solution, and prints the tree as a case writes it', async () => {
    await editor.button('Debug').click();
    await editor.confirm('outside the sandbox', 'Debug');
    await editor.page.locator('.debug-top-stack-frame-line').waitFor({ state: 'attached', timeout: 90_000 });
    await editor.activeTab('main.ts');
    await editor.photograph('debugging');
    await editor.command('Debug: Continue');
    await editor.page.locator('.repl', { hasText: '[4,7,2,6,9,1,3]' }).waitFor();
  });

  it("runs the user's own file on its own problem when the copy for debugging is in front", async () => {
    await editor.openView();
    await editor.command('Assay: New Problem');
    await editor.formShows('Untitled problem');
    await editor.activeTab('main.ts');
    await editor.command('Assay: Run Cases');
    await editor.verdict(/^Wrong answer on example 1/);
    assert.match(await editor.view.locator('.job').innerText(), /^Run mirror\.ts\s+Mirror/);
  });
});
