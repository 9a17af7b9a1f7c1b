import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { formatProblem } from '../../../src/store/problem-file';
import { streaks } from '../../support/stress';
import { startModelServer, type ModelServer } from '../../support/model-server';
import { reply, streak, wrong } from '../../support/streak';
import { openEditor, type Editor } from '../support/editor';
import { eventually } from '../support/eventually';

const original = 'def wrap_around(hour: int) -> int:\n    # Hours on a clock.\n    return hour % 12\n';
const translation = (body) =>
  `function wrapAround(hour) {\n  // Hours on a clock.\n  return ${body};\n}\n\nfunction negate(on) {\n  return !on;\n}\n`;

describe("working on the user's files in the editor", function () {
  this.timeout(300_000);
  let server: ModelServer;
  let editor: Editor;
  const shown = () => editor.view.locator('main').innerText();

  before(async function () {
    server = await startModelServer(({ messages: [first], prompt }) => {
      const { text } = first;
      if (text.startsWith('Write a brute-force')) return reply(streaks.bruteForce);
      if (text.startsWith('Review')) return `The reference is right.\n${reply(streaks.bruteForce)}`;
      if (text.startsWith('Give a hint')) return 'Think about **winter**, when $t_i < 0$.';
      if (/^(Fix|Improve)/.test(text)) return reply(streaks.right);
      return reply(translation(prompt === text ? 'hour % 12' : '((hour % 12) + 12) % 12'));
    });
    editor = await openEditor(this, {
      env: server.env,
      settings: {
        'assay.model': 'openai:scripted',
        'assay.baseUrl': server.baseUrl,
        'assay.attempts': 2,
      },
      files: {
        'streak/streak.assay.json': formatProblem(streak()),
        'streak/mine.py': streaks.subtlyWrong,
        'streak/slow.py': streaks.quadratic,
        'streak/ties.py': wrong.python3,
        'judge/echo.py': 'print(input())\n',
        'judge/.cph/.echo.py_0f.prob': JSON.stringify({ name: 'Echo', tests: [{ input: '1', output: '1' }] }),
        'judge/7.rise.py': `# @lc app=leetcode id=7 lang=python3\n# [7] Rise\n# @lc code=start\n${wrong.python3}# @lc code=end\n`,
        'clock/clock_math.py': original,
        'clock/clock-math.js': '// Mine.\n',
      },
    });
  });
  after(() => Promise.all([editor?.close(), server.close()]));

  it('checks my code, and shows a shrunken counterexample but no answer', async () => {
    await editor.openFile('mine.py');
    await editor.lens('Check');
    await editor.verdict(/^Wrong answer on a generated input\s+Passed 3 examples/);
    assert.match(
      await shown(),
      /A generated input[^]*Input\s+(temps = )?\[-\d,-1\]\s+The reference gives\s+2\s+Output\s+1/,
    );
    assert.doesNotMatch(await shown(), /def |winter/);
    await editor.review('counterexample');
  });

  it('keeps the counterexample with one click', async () => {
    await editor.button('Keep as a case').click();
    await eventually(() =>
      assert.equal(JSON.parse(editor.read('streak/streak.assay.json')).cases[0].origin, 'reference'),
    );
    await editor.button('Keep as a case').waitFor({ state: 'detached' });
  });

  it('gives a hint, then a fix as a diff, each only when asked', async () => {
    await editor.button('Give me a hint').click();
    await editor.view.locator('#passage:has(math) strong', { hasText: 'winter' }).waitFor();
    await editor.review('hint');
    await editor.button('Show a fix').click();
    await editor.verdict(/The fix passes[^]*Agreed with a reference on/);
    await editor.activeTab('mine.py ↔ Fix');
    await editor.review('fix');
  });

  it('applies the fix without wiping an edit made since, and leaves the file to be saved', async () => {
    await editor.openFile('mine.py');
    await editor.retype('class Solution', 'class Solution:  # Mine.');
    await editor.button('Apply').click();
    await editor.page
      .locator('.notification-list-item-message', { hasText: 'later edits were kept' })
      .waitFor();
    assert.equal(editor.read('streak/mine.py'), streaks.subtlyWrong);
    await editor.command('File: Save');
    const both = streaks.right.replace('class Solution:', 'class Solution:  # Mine.');
    await eventually(() => assert.equal(editor.read('streak/mine.py').trim(), both.trim()));
    await editor.command('Notifications: Clear All Notifications');
  });

  it('asks before a fix replaces lines that have been edited since', async () => {
    await editor.retype('max(best, run)', 'best = max(run, best)');
    await editor.button('Apply').click();
    await editor.confirm('changed the same lines of mine.py', 'Cancel');
    await editor.activeTab('mine.py ↔ Fix');
    await editor.page
      .locator('.monaco-diff-editor .view-line', { hasText: 'max(run, best)' })
      .first()
      .waitFor();
  });

  it('optimises, and shows both figures', async () => {
    await editor.openFile('slow.py');
    await editor.command('Assay: Optimise');
    await editor.verdict(/The new version is faster/);
    assert.match(await shown(), /Before: .* ms.*After: .* ms/);
    await editor.review('optimised');
  });

  it('translates the open file with its unsaved edits, beside it, overwriting nothing', async () => {
    await editor.openFile('clock_math.py');
    await editor.editorShows('wrap_around');
    await editor.page.locator('.editor-group-container.active .view-lines').click();
    await editor.page.keyboard.press('Control+End');
    await editor.page.keyboard.press('Home');
    await editor.page.keyboard.insertText('\ndef negate(on: bool) -> bool: return not on');
    await editor.page.locator('.editor-actions').getByRole('button', { name: 'Translate File' }).click();
    await editor.pick('JavaScript');
    await editor.page.getByRole('button', { name: 'Open Unsaved' }).click();
    await editor.verdict(/^Passed\s+agreed with the original on \d+ inputs/i);
    assert.match(
      await editor.view.locator('.job > .cases').innerText(),
      /wrap_around\s+agrees? ?d? on \d+ inputs[^]*negate\s+agree/i,
    );
    assert.match(await editor.view.locator('.attempt').first().innerText(), /Wrong answer/);
    await editor.editorShows('((hour % 12) + 12) % 12');
    assert.equal(await editor.page.locator('.editor-group-container').count(), 2);
    assert.equal(editor.read('clock/clock-math.js'), '// Mine.\n');
    await editor.review('translated');
    await editor.command('View: Revert and Close Editor');
  });

  it('shows the setup', async () => {
    await editor.command('Assay: Check Setup');
    await editor.view
      .locator('table', { hasText: /Python3[^]*Sandbox for compilers/ })
      .waitFor({ timeout: 170_000 });
    await editor.review('setup');
  });

  it('runs the cases in the Test Explorer, with a diff for one that fails', async () => {
    await editor.command('Testing: Focus on Test Explorer View');
    const row = (text) => editor.page.locator('.test-explorer .monaco-list-row', { hasText: text });
    for (const name of ['echo.py', '7.rise.py']) await row(name).waitFor();
    writeFileSync(path.join(editor.workspace, 'streak/idea.py'), wrong.python3);
    await row('idea.py').waitFor();
    await row('ties.py').hover();
    await row('ties.py').getByRole('button', { name: 'Run Test' }).click();
    const panel = editor.page.locator('.part.panel');
    await panel.locator('.monaco-list-row', { hasText: /Example 2.*Wrong answer/ }).click();
    await editor.page
      .locator('.monaco-diff-editor:visible', { hasText: /1[^]*3/ })
      .first()
      .waitFor();
    await editor.photograph('tests');
  });

  it('has a walkthrough that leads to the sample, and a log', async () => {
    await editor.command('Welcome: Open Walkthrough...');
    await editor.pick('Get Started with Assay');
    await editor.page.getByRole('button', { name: 'Open the sample' }).click();
    await eventually(async () =>
      assert.equal(await editor.field('title').inputValue(), 'Longest Rising Streak'),
    );
    await editor.photograph('walkthrough');
    await editor.command('Assay: Show Log');
    await editor.page.locator('.output-view .view-lines', { hasText: /Setup:\sdone/ }).waitFor();
  });
});
