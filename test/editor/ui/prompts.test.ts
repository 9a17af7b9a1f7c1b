import assert from 'node:assert/strict';
import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { startModelServer, type ModelServer } from '../../support/model-server';
import { scratchFolder } from '../../support/scratch';
import { reply, right, wrong } from '../../support/streak';
import { openEditor, type Editor } from '../support/editor';
import { eventually } from '../support/eventually';
import { Sheet } from '../support/sheet';

const statement = `Longest Rising Streak

Given temps, return the number of days in the longest run in which each day is warmer than the last.

Example 1:

Input: temps = [3,5,8,2,4]
Output: 3
Explanation: The streak 3, 5, 8 lasts three days.

Example 2:

Input: temps = [7,7,7]
Output: 1

Constraints:

1 <= temps.length <= 105
-100 <= temps[i] <= 100

class Solution:
    def longestRise(self, temps: List[int]) -> int:`;

const runnerUp = (body) => `class Solution:\n    def runnerUp(self, scores):\n        return ${body}\n`;

/** While this is set, the prompt that says to hurry gets no answer. */
let hangs = false;

/** A model that solves the runner-up problem only when it is told to be careful. */
function answer({ messages: [{ text }] }) {
  if (hangs && text.startsWith('Hurry')) return { text: '', hang: true };
  if (text.includes('shout')) return reply('def shout(word):\n    return word.upper()\n');
  if (text.includes('initials'))
    return reply("def initials(name):\n    return ''.join(word[0] for word in name.split())\n");
  if (text.startsWith('Translate')) return reply('function half(n) {\n  return Math.floor(n / 2);\n}\n');
  return reply(
    runnerUp(text.includes('careful') ? '([-1] + sorted(set(scores)))[-2]' : 'sorted(scores)[-2]'),
  );
}

const runnerUpProblem = readFileSync(
  path.join(__dirname, '../../../src/evaluation/samples/runner-up-score.assay.json'),
  'utf8',
);

describe('pasting and prompts in the editor', function () {
  this.timeout(240_000);
  let editor: Editor;
  let server: ModelServer;
  let sheet: Sheet;
  const value = (id) => editor.field(id).inputValue();
  const comparisons = (folder = '.assay/evaluations/mine/comparisons') =>
    readdirSync(path.join(editor.workspace, folder))
      .sort()
      .map((name) => `${folder}/${name}`);
  const passage = () => editor.view.locator('#passage pre').innerText();

  before(async function () {
    server = await startModelServer(answer);
    editor = await openEditor(this, {
      env: { ...server.env, HOME: scratchFolder() },
      files: {
        '.assay/prompts/terse.md': 'Be terse. {{tsak}}',
        '.assay/prompts/loose.md': '---\nnmae: Loose\n---\nBe brief.',
        '.assay/prompts/hasty.md': '---\nversion: 1\n---\nHurry up.\n\n{{question}}',
        '.assay/prompts/explain.md': 'Rewrite this part of {{fileName}}: {{selection}}',
        '.github/prompts/team.prompt.md':
          '---\nagent: agent\ndescripton: Our way\n---\nWrite ${input:style:how it should read} code.',
        'half.py': 'def half(n: int) -> int:\n    return n // 2\n',
        'mine/runner-up.assay.json': runnerUpProblem,
      },
      settings: {
        'assay.toolchains': { golang: '/nowhere/go' },
        'assay.model': 'openai:scripted',
        'assay.baseUrl': server.baseUrl,
        'assay.comparison.prices': { 'openai:scripted': { input: 1, output: 8 } },
      },
    });
    sheet = new Sheet(editor);
    await editor.openView();
  });
  after(() => Promise.all([editor?.close(), server?.close()]));

  it('saves no prompt from an empty form', async () => {
    await editor.command('Assay: Save Prompt File');
    await editor.pick('For this problem');
    await editor.page.locator('.notification-toast', { hasText: 'The problem has no task' }).waitFor();
    await editor.command('Notifications: Clear All Notifications');
    assert.deepEqual(readdirSync(path.join(editor.workspace, '.github/prompts')), ['team.prompt.md']);
  });

  it('takes a plain sentence pasted into the task as the task', async () => {
    await editor.paste('task', 'Add two numbers.');
    await eventually(async () => assert.equal(await value('task'), 'Add two numbers.'));
  });

  it('fills the form from one paste, and shows the exponent that it restored', async () => {
    await editor.paste('paste', statement.replaceAll('\n', '\r\n'));
    await eventually(async () => assert.equal(await value('example-2-input'), 'temps = [7,7,7]'));
    assert.match(await value('example-1-explanation'), /three days/);
    assert.match(await value('template'), /def longestRise/);
    assert.match(await value('constraints'), /<= 10\^5/);
    await editor.view.getByText('105 → 10^5').waitFor();
    await editor.review('pasted');
  });

  it('undoes the exponent', async () => {
    await editor.button('Undo exponents').click();
    await eventually(async () => assert.match(await value('constraints'), /<= 105/));
  });

  it('previews the prompt as it is typed, with a template derived for another language', async () => {
    await editor.view.locator('#preview summary').click();
    await editor.view.locator('#comparison summary').click();
    await editor.choose('language', 'Rust');
    await editor.field('constraints').fill('Use no sorting.');
    await editor.view
      .locator('#preview pre', {
        hasText: /^Write Rust code[^]*Use no sorting[^]*fn longest_rise\(temps: Vec<i32>\) -> i32/,
      })
      .waitFor();
    assert.match(await editor.view.locator('#preview summary').innerText(), /about \d+ tokens/);
    await editor.view.locator('#preview').scrollIntoViewIfNeeded();
    await editor.review('preview');
    await editor.choose('language', 'Python3');
  });

  it("names the mistyped placeholder in a user's template", async () => {
    await editor.choose('strategy', 'Prompt: terse');
    await editor.view.locator('#preview pre', { hasText: /\{\{tsak\}\}.*meant \{\{task\}\}/ }).waitFor();
    await editor.choose('strategy', 'Prompt: loose');
    await editor.view.getByText('Did you mean "name"?').waitFor();
    await editor.view.locator('#preview pre', { hasText: /^Be brief\.[^]*warmer/ }).waitFor();
    await editor.choose('strategy', 'Feedback with code interpreter');
  });

  it('generates the prompt with no model, and copies it', async () => {
    await editor.button('Generate prompt').click();
    assert.match(
      await passage(),
      /^Write Python3 code for the following question:[^]*Use a code interpreter[^]*Code starts with:/,
    );
    await editor.button('Copy').click();
    await eventually(async () => assert.equal(await editor.clipboard(), await passage()));
    await editor.review('prompt');
  });

  it('saves it as a prompt file', async () => {
    await editor.button('Save as file').click();
    await editor.pick('For this problem');
    await editor.activeTab('longest-rising-streak.prompt.md');
    assert.ok(editor.read('.github/prompts/longest-rising-streak.prompt.md').includes(await passage()));
  });

  it('spends no attempt on the prompt pasted back', async () => {
    const prompt = await passage();
    await editor.button('Paste the reply').click();
    await editor.paste('answer', prompt);
    await editor.button('Judge it').click();
    await editor.view.getByText('That is the prompt itself').waitFor();
    assert.equal(await passage(), prompt);
  });

  async function pasteReply(code) {
    await editor.button('Paste the reply').click();
    await editor.paste('answer', reply(code));
    await editor.button('Judge it').click();
  }

  it('judges a reply that is pasted back, and gives the follow-up', async () => {
    await pasteReply(wrong.python3);
    await editor.verdict(/Wrong answer/);
    assert.match(await passage(), /^Wrong answer[^]*Output: 3\nExpected: 1\n\nFind the cause and fix it/);
    await editor.review('follow-up');
    await pasteReply(right.python3);
    await editor.verdict(/Passed 2 examples/);
    await editor.editorShows('temps[i] > temps[i - 1]');
    assert.equal(editor.read('problems/longest-rising-streak/solution.py'), right.python3);
  });

  it('leads from a missing compiler to its remedy', async () => {
    await editor.view.getByRole('tab', { name: 'Problem' }).click();
    await editor.choose('language', 'Go');
    await editor.button('Generate prompt').click();
    await pasteReply('func longestRise(temps []int) int {\n\treturn 1\n}\n');
    await editor.verdict(/Not checked\s+The code was not run/);
    await editor.review('no-compiler');
    await editor.button('Locate the compiler…').click();
    await editor.page.locator('.quick-input-title', { hasText: 'The compiler for Go' }).waitFor();
    await editor.page.keyboard.press('Escape');
  });

  it("makes a reusable prompt that keeps the form's language and requirements", async () => {
    await editor.view.getByRole('tab', { name: 'Problem' }).click();
    await editor.choose('language', 'Python3');
    await editor.view.locator('#stress').press('Space');
    await sheet.open('Assay: New Reusable Prompt', 'New reusable prompt');
    assert.equal(await sheet.field('requirements').inputValue(), 'Use no sorting.');
    await sheet.press('Save');
    await sheet.says('Give the prompt a name');
    await sheet.field('name').fill('House style');
    await sheet.field('description').fill('Python as we write it here.');
    await sheet.field('requirements').fill('Use no sorting.\nBe {{manner}}.');
    await sheet.field('default-manner').fill('careful');
    await sheet.previews(/^Write Python3 code[^]*‹task›[^]*Use no sorting.\nBe ‹manner›/);
    await sheet.review('prompt-making');
  });

  it('keeps a half-made prompt when the library is opened, and through a reload', async () => {
    await sheet.open('Assay: Open Prompt Library', 'Prompt library');
    await sheet.item('House style').getByRole('button', { name: 'Continue' }).waitFor();
    await sheet.review('prompt-unfinished');
    await editor.reload();
    await editor.openView();
    await sheet.open('Assay: Open Prompt Library', 'Prompt library');
    await sheet.item('House style').getByRole('button', { name: 'Continue' }).click();
    await sheet.find('New reusable prompt');
    assert.equal(await sheet.field('default-manner').inputValue(), 'careful');
    await sheet.press('Save');
    await sheet.says('Saved .assay/prompts/house-style.md');
    assert.equal(await sheet.item('House style').count(), 1);
    await sheet.item('team').getByText('Did you mean "description"?').waitFor();
    await sheet.review('prompt-library');
  });

  it("reuses it on a second task, with a value for the user's own variable", async () => {
    await sheet.use('House style');
    await sheet.choose('problem-from', 'One that I type here');
    await sheet.press('Copy');
    await sheet.says('no task yet');
    await sheet.field('task').fill('Write initials(name).');
    await sheet.field('examples').fill('initials("Ada King") -> "AK"');
    assert.equal(await sheet.field('variable-manner').inputValue(), 'careful');
    await sheet.field('variable-manner').fill('');
    await sheet.says('{{manner}} is empty');
    await sheet.field('variable-manner').fill('brief');
    const text = await sheet.previews(
      /^Write Python3 code[^]*initials\("Ada King"\)[^]*Use no sorting.\nBe brief.$/,
    );
    assert.doesNotMatch(text, /temps/);
    await sheet.press('Copy');
    await eventually(async () => assert.equal(await editor.clipboard(), text));
    await sheet.review('prompt-using');
    await sheet.press('Run');
    await editor.verdict(/passed/i);
    assert.ok(server.requests.some(({ prompt }) => prompt === text));
    await editor.editorShows('def initials');
  });

  it('exports it with what is fixed written out', async () => {
    await sheet.open('Assay: Open Prompt Library', 'Prompt library');
    await sheet.item('House style').getByRole('button', { name: 'Export as .prompt.md' }).click();
    await editor.activeTab('house-style.prompt.md');
    assert.match(
      editor.read('.github/prompts/house-style.prompt.md'),
      /Write Python3[^]*\$\{input:task[^]*Be \$\{input:manner:default: careful\}/,
    );
  });

  async function exportSkill(where) {
    await sheet.open('Assay: Open Prompt Library', 'Prompt library');
    await sheet.item('House style').getByRole('button', { name: 'Export as a skill' }).click();
    await editor.page.locator('.quick-input-list', { hasText: where }).waitFor();
    await editor.snapshot('skill-places');
    await editor.pick(where);
  }

  it('exports it as a skill, finds that skill in the library, and runs it on a new task', async () => {
    await exportSkill('This workspace: .agents/skills');
    await editor.activeTab('SKILL.md');
    assert.match(
      editor.read('.agents/skills/house-style/SKILL.md'),
      /^---\nname: house-style\ndescription: "Python as/,
    );
    await sheet.open('Assay: Open Prompt Library', 'Prompt library');
    await sheet.item('house-style (skill)').scrollIntoViewIfNeeded();
    await sheet.review('prompt-library-skills');
    await sheet.use('house-style (skill)');
    await sheet.choose('problem-from', 'One that I type here');
    await sheet.field('task').fill('Write shout(word).');
    await sheet.field('examples').fill('shout("hi") -> "HI"');
    const text = await sheet.previews(
      /^Write Python3 code[^]*shout\("hi"\)[^]*Use no sorting.\nBe careful.$/,
    );
    assert.doesNotMatch(text, /input:|Constraints/);
    await sheet.press('Run');
    await editor.editorShows('def shout');
    await editor.verdict(/passed 1 example/i);
    assert.ok(server.requests.some(({ prompt }) => prompt === text));
  });

  it('asks before it exports over a skill that was edited', async () => {
    const skill = '.agents/skills/house-style/SKILL.md';
    appendFileSync(path.join(editor.workspace, skill), 'My own line.\n');
    await exportSkill('Update the skill there');
    await editor.confirm('has been edited since it was exported', 'Replace');
    await eventually(() => assert.doesNotMatch(editor.read(skill), /My own line/));
    assert.deepEqual(readdirSync(path.join(editor.workspace, '.agents/skills')), ['house-style']);
  });

  it("uses a prompt file's variables, and copies its text as it is after an edit", async () => {
    await sheet.open('Assay: Open Prompt Library', 'Prompt library');
    await sheet.use('team');
    await sheet.field('variable-style').fill('plain');
    await sheet.previews(/^Write plain code\.\n\nHere is the task[^]*warmer/);
    await sheet.review('prompt-file-using');
    await editor.openFile('.github/prompts/team.prompt.md');
    await editor.retype('should', 'Prefer ${input:style} names.');
    await editor.command('File: Save');
    await eventually(() => assert.match(editor.read('.github/prompts/team.prompt.md'), /Prefer/));
    await editor.command('View: Close Editor');
    await editor.page.locator('.tab', { hasText: 'Prompts' }).click();
    await sheet.find('team');
    await sheet.press('Copy');
    await eventually(async () => assert.match(await editor.clipboard(), /^Prefer plain names\./));
  });

  it("takes the editor's selection, and translates the open file", async () => {
    await sheet.open('Assay: Open Prompt Library', 'Prompt library');
    await editor.openFile('half.py');
    await editor.command('Expand Line Selection');
    await editor.page.locator('.statusbar-item', { hasText: 'selected' }).waitFor();
    await sheet.open('Assay: Open Prompt Library', 'Prompt library');
    await sheet.use('explain');
    await sheet.previews(/^Rewrite this part of half.py: def half\(n: int\) -> int:$/);
    await sheet.press('Back to the library');
    await sheet.use('Translate code');
    await sheet.choose('language', 'JavaScript');
    await sheet.field('requirements').fill('Use no semicolons.');
    const text = await sheet.previews(/into JavaScript[^]*def half[^]*no semicolons/);
    await sheet.review('prompt-translating');
    await sheet.press('Run');
    await editor.activeTab('half.js');
    await editor.verdict(/passed/i);
    assert.ok(server.requests.some(({ prompt }) => prompt.startsWith(text)));
  });

  it('compares two templates, names the one that is ahead, and opens an attempt', async () => {
    await sheet.open('Assay: Compare Models and Strategies', 'Compare models, strategies and prompts');
    await sheet.says('24 trials will run');
    await sheet.press('A folder…');
    await editor.chooseFolder('A folder of problem files', 'mine');
    await sheet.says('2 trials will run');
    for (const id of ['strategy-feedback-ci', 'strategy-repeated', 'template:hasty', 'template:house-style'])
      await sheet.tick(id);
    await sheet.field('attempts').fill('2');
    await sheet.says('about 2 requests if every first attempt passes, and up to about 28');
    await sheet.review('comparison-setup');
    await sheet.press('Start');
    await editor.view.getByText('2 of 2 trials finished. This run made 3 requests.').waitFor();
    const report = await sheet.find('House style is ahead, but that could be chance');
    await editor.scanFile(`${comparisons()[0]}/report.html`);
    await editor.review('compared');
    await report.getByRole('button', { name: '2 ✗' }).click();
    await report
      .getByRole('dialog', { name: 'runner-up, attempt 2 by hasty' })
      .getByText('sorted(scores)[-2]')
      .waitFor();
    await editor.photograph('comparison-attempt');
  });

  it('asks before it reuses earlier trials', async () => {
    await sheet.open('Assay: Compare Models and Strategies', 'Compare models, strategies and prompts');
    await sheet.says('All 2 trials will be reused, so no request will be made.');
    await sheet.review('comparison-reuse');
    await sheet.choose('earlier', 'Run everything again');
    await sheet.says('2 trials will run');
    const asked = server.requests.length;
    await sheet.press('Start');
    await editor.view.getByText('The earlier trials are kept in').waitFor();
    await editor.view.getByText('2 of 2 trials finished. This run made 3 requests.').waitFor();
    assert.equal(server.requests.length, asked + 3);
  });

  it('resumes a cancelled comparison after a reload, and lists each comparison with its own report', async () => {
    const reports = () =>
      comparisons()
        .slice(0, 2)
        .map((folder) => editor.read(`${folder}/report.html`));
    const earlier = reports();
    hangs = true;
    await sheet.open('Assay: Compare Models and Strategies', 'Compare models, strategies and prompts');
    for (const id of ['strategy-feedback', 'template:house-style']) await sheet.tick(id);
    await sheet.field('attempts').fill('1');
    await sheet.says('2 trials will run');
    await sheet.press('Start');
    await editor.view.getByText('1 of 2 trials').waitFor();
    await editor.command('Assay: Cancel');
    await editor.view.getByText('Cancelled.').waitFor();
    hangs = false;
    await editor.reload();
    await editor.openView();
    await editor.showTab('Result');
    await editor.view.getByText('Stopped after 1 of 2 trials').waitFor();
    await sheet.open('Assay: Open Comparison Report', 'Comparisons');
    assert.equal(await sheet.item('House style is ahead, but that could be chance').count(), 2);
    await sheet.review('comparison-list');
    await sheet.item('Stopped after 1 of 2 trials').getByRole('button', { name: 'Resume' }).click();
    await editor.view
      .getByText('2 of 2 trials finished. 1 of them was reused from an earlier run. This run made 1 request.')
      .waitFor();
    await sheet.find('Feedback and hasty tied');
    assert.deepEqual([comparisons().length, reports()], [3, earlier]);

    await sheet.open('Assay: Open Comparison Report', 'Comparisons');
    await sheet
      .item('House style is ahead, but that could be chance')
      .last()
      .getByRole('button', { name: 'Open report' })
      .click();
    const report = await sheet.find('House style is ahead, but that could be chance');
    await report.getByText('This compares 2 trials').waitFor();
  });

  it('keeps a paste of a million lines whole without drawing it', async () => {
    await editor.view.getByRole('tab', { name: 'Problem' }).click();
    await editor.field('example-2-input').fill('');
    await editor.paste('example-2-input', '7\n'.repeat(1e6));
    await editor.view.getByText('All 2,000,000 characters are kept').waitFor();
    await editor.field('title').fill('Still here');
    await editor.command('Assay: Save Problem');
    await eventually(() =>
      assert.equal(
        JSON.parse(editor.read('problems/longest-rising-streak/longest-rising-streak.assay.json')).examples[1]
          .input.length,
        2e6,
      ),
    );
  });

  it('saves the prompt that is shown, when the form has turned to another problem', async () => {
    async function startProblem(task) {
      await editor.command('Assay: New Problem');
      await eventually(async () => assert.equal(await value('task'), ''));
      await editor.field('task').fill(task);
    }
    await startProblem('Reverse a word.');
    await editor.button('Generate prompt').click();
    await eventually(async () => assert.match(await passage(), /Reverse a word/));
    await startProblem('Count the vowels.');
    await editor.showTab('Result');
    await editor.button('Save as file').click();
    await editor.pick('For this problem');
    await editor.activeTab('reverse-a-word.prompt.md');
    assert.doesNotMatch(editor.read('.github/prompts/reverse-a-word.prompt.md'), /vowels/);
  });
});
