import assert from 'node:assert/strict';
import { problemOf } from '../../../src/problem/problem';
import { formatProblem } from '../../../src/store/problem-file';
import {
  cookieHeader,
  credentials,
  faults,
  hiddenCase,
  LeetCodeServer,
  question,
  solutions,
  verdicts,
} from '../../support/leetcode-server';
import { startModelServer, type ModelServer } from '../../support/model-server';
import { reply } from '../../support/streak';
import { openEditor, type Editor } from '../support/editor';
import { eventually } from '../support/eventually';

const chart =
  '<svg xmlns="http://www.w3.org/2000/svg" width="160" height="60"><path d="M10 50 55 20 100 40 150 10" fill="none" stroke="black"/></svg>';
const other = {
  ...question,
  questionId: '9109',
  questionFrontendId: '9003',
  title: 'Mildest Stretch',
  titleSlug: 'mildest-stretch',
  content: question.content!.replace(
    '</p>',
    `</p><img alt="A chart" src="data:image/svg+xml;base64,${btoa(chart)}">`,
  ),
};
const markedFile = 'beside/9001.warmest-stretch.py';
const files = {
  'beside/pair.assay.json': formatProblem(
    problemOf({ title: 'Pair', task: 'Pair them.', source: { site: 'leetcode.com', slug: 'mildest-pair' } }),
  ),
  'config.py': 'PASSWORD = "hunter2"\n',
  [markedFile]: `# @lc app=leetcode id=9001 lang=python3\n\n# @lc code=start\n${solutions.naive}# @lc code=end\n`,
};

describe('LeetCode in the editor', function () {
  this.timeout(240_000);
  const folder = 'problems/warmest-stretch';
  let site: LeetCodeServer;
  let model: ModelServer;
  let editor: Editor;

  before(async function () {
    [site, model] = await Promise.all([LeetCodeServer.start(), startModelServer()]);
    site.spacingMs = 5000;
    site.questions.push(other);
    const settings = { 'assay.model': 'anthropic:scripted', 'assay.baseUrl': model.baseUrl };
    editor = await openEditor(this, { settings, files, env: { ...model.env, ASSAY_LEETCODE_URL: site.url } });
    await editor.openView();
  });
  after(() => Promise.all([editor?.close(), site.close(), model.close()]));

  it('says once that the API is unofficial, then fills the form from a URL', async () => {
    await editor.paste('paste', 'https://leetcode.com/problems/warmest-stretch/description/');
    const dialog = editor.page.getByRole('dialog');
    assert.match(await dialog.innerText(), /no public API/);
    assert.equal(site.requests.length, 0);
    await dialog.getByRole('button', { name: 'Connect' }).click();
    await eventually(async () => assert.equal(await editor.field('title').inputValue(), question.title));
    assert.match(await editor.field('template').inputValue(), /def warmestStretch/);
    assert.doesNotMatch(await editor.field('task').inputValue(), /zorblat/);
  });

  it('finds problems in a picker, and says that one is premium', async () => {
    await editor.command('Assay: Fetch LeetCode Problem');
    await editor.page.keyboard.type('coldest');
    await editor.pick('9002. Coldest Stretch');
    await editor.page
      .locator('.notification-list-item-message', { hasText: 'is a premium problem' })
      .waitFor();
    await editor.command('Notifications: Clear All Notifications');
  });

  it('asks for a sign-in before it spends anything', async () => {
    await editor.view.locator('#stress').click();
    await editor.view.locator('#submit').click();
    await editor.button('Solve').click();
    await editor.button('Sign in').click();
    await editor.answer('Sign in to leetcode.com', cookieHeader.replace('c2ln', 'AAAA'));
    await editor.page
      .locator('.notification-list-item-message', { hasText: 'does not know this cookie' })
      .waitFor();
    await editor.command('Notifications: Clear All Notifications');
    await editor.button('Sign in').click();
    await editor.answer('Sign in to leetcode.com', cookieHeader);
    await editor.page.locator('.statusbar', { hasText: 'Signed in to leetcode.com as tester' }).waitFor();
    await editor.view.getByText('You are now signed in to leetcode.com').waitFor();
    assert.equal(await editor.view.getByText(/Sign in/).count(), 0);
    assert.equal(model.requests.length, 0);
  });

  it('is rejected on a hidden case, repairs, and is accepted', async () => {
    site.results.push(verdicts.wrongAnswer, verdicts.accepted);
    const stillWrong = solutions.naive.replace('best = 0', 'best = -1');
    model.queue(...[solutions.naive, stillWrong, solutions.correct].map(reply));
    await editor.button('Try again').click();
    await editor.verdict(
      /^Accepted\s+Passed 2 examples and 1 saved case\s+Accepted by LeetCode\s+Runtime 12 ms\s+beats 91.3%/,
    );
    assert.deepEqual(
      site.submissions.map(({ question_id, typed_code }) => [question_id, typed_code]),
      [solutions.naive, solutions.correct].map((code) => [question.questionId, code]),
      'the second attempt fails the saved case locally, and never goes up',
    );
    assert.deepEqual(JSON.parse(editor.read(`${folder}/warmest-stretch.assay.json`)).cases, [
      { ...hiddenCase, origin: 'site' },
    ]);
    await editor.activeTab('solution.py');
    await editor.view.locator('.attempt > summary').first().click();
    await editor.review('accepted');
  });

  it('offers to copy the code when Cloudflare challenges a submission from the CodeLens', async () => {
    site.script('submit', faults.challenge);
    await editor.lens('Submit');
    await editor.confirm(/Submit solution.py to LeetCode\?[^]*9001. Warmest Stretch/, 'Submit');
    await editor.view
      .getByRole('alert')
      .getByText(/Cloudflare/)
      .waitFor();
    await editor.button('Copy code and open page').waitFor();
    await editor.review('challenge');
  });

  it('sends the code as it is now when the user tries again', async () => {
    await editor.retype('return best', 'return best  # Edited.');
    await editor.button('Try again').click();
    await editor.verdict(/^Accepted/);
    assert.match(site.submissions.at(-1)!.typed_code, /# Edited/);
    await editor.command('File: Save');
  });

  it('stays accepted when the same code is run here', async () => {
    await editor.lens('Run');
    await editor.verdict(/^Accepted\s+Passed 2 examples and 1 saved case\s+Accepted by LeetCode/);
  });

  it('does not take a rejection for time as mended because the cases pass', async () => {
    site.results.push({
      status_code: 14,
      status_msg: 'Time Limit Exceeded',
      total_correct: 39,
      total_testcases: 40,
    });
    await editor.lens('Submit');
    await editor.verdict(/^Time limit exceeded/);
    await editor.retype('return best', 'return best  # Faster?');
    model.queue('Each sum starts afresh.');
    await editor.button('Give me a hint').click();
    await editor.view.locator('#passage', { hasText: 'starts afresh' }).waitFor();
    assert.match(model.requests.at(-1)!.prompt, /Time limit exceeded/i);
    await editor.verdict(/^Not checked/);
    await editor.review('standing-rejection');
    await editor.command('File: Save');
  });

  it('asks which problem a loose file solves, and sends nothing without a yes', async () => {
    await editor.openFile('config.py');
    await editor.command('Assay: Submit to LeetCode');
    await editor.pick('Warmest Stretch');
    await editor.confirm(/Submit config.py to LeetCode\?[^]*Warmest Stretch/, 'Cancel');
    assert.doesNotMatch(JSON.stringify(site.requests), /hunter2/);
  });

  it("submits a vscode-leetcode file to its own problem, keeps the site's case, and offers help", async () => {
    const failing = { input: '[-1,-3]\n1', expected: '-1' };
    site.results.push({
      ...verdicts.wrongAnswer,
      last_testcase: failing.input,
      expected_output: failing.expected,
    });
    await editor.openFile('9001.warmest-stretch.py');
    await editor.lens('Submit');
    await editor.confirm(/9001. Warmest Stretch/, 'Submit');
    await editor.verdict(/^Wrong answer on the site's test/);
    assert.equal(site.submissions.at(-1)!.question_id, question.questionId);
    await editor.view.getByText('The failing case is saved in warmest-stretch.assay.json').waitFor();
    for (const label of ['Give me a hint', 'Show a fix', 'Debug']) await editor.button(label).waitFor();
    await editor.review('rejected');
    await editor.button('Run again').click();
    await editor.verdict(/^Wrong answer on saved case 1\s+2 of 4 passed/);
  });

  it("names the user's file and its own line in an error", async () => {
    await editor.retype('return best', 'return temps[99]');
    await editor.button('Run again').click();
    await editor.verdict(/^Runtime error on example 1/);
    assert.match(await editor.view.locator('.case').first().innerText(), /9001\.warmest-stretch\.py:9\b/);
    await editor.command('View: Revert and Close Editor');
  });

  it('opens the template beside the statement, for the user to write', async () => {
    const asked = model.requests.length;
    await editor.showTab('Problem');
    await editor.paste('paste', 'https://leetcode.com/problems/mildest-stretch/');
    await editor.formShows('Mildest Stretch');
    await editor.button('Write it myself').click();
    await editor.activeTab('solution.py');
    await editor.report.getByRole('img', { name: 'A chart' }).waitFor();
    await editor.report.getByRole('link', { name: 'Open on leetcode.com' }).waitFor();
    assert.doesNotMatch(await editor.report.locator('main').innerText(), /zorblat/);
    await editor.page.keyboard.insertText('return max(temps)');
    await editor.editorShows('        return max(temps)');
    await editor.lens('Run');
    await editor.verdict(/^Wrong answer on example 1\s+1 of 2 passed/);
    assert.equal(model.requests.length, asked);
    await editor.review('practising');
    await editor.command('File: Save');
  });

  it('brings back the statement and the last result after a reload', async () => {
    await editor.reload();
    await editor.openView();
    await editor.report.getByRole('heading', { name: '9003. Mildest Stretch' }).waitFor();
    await editor.showTab('Result');
    await editor.verdict(/^Wrong answer on example 1\s+1 of 2 passed/);
    await editor.view.getByText('from before the window was reloaded').waitFor();
  });

  it("lists the workspace's problems with their state, and goes back to one in a click", async () => {
    await editor.command('Assay: Focus on Problems View');
    const row = (text) => editor.page.locator('.sidebar .monaco-list-row', { hasText: text }).first();
    await row(/Mildest Stretch\s*Wrong answer/).waitFor();
    await row(/Pair\s*Not run/).waitFor();
    await row(/Warmest Stretch.*\d runs?/).click();
    await editor.formShows('Warmest Stretch');
    await editor.report.getByRole('heading', { name: '9001. Warmest Stretch' }).waitFor();
    await editor.review('problems');
  });

  it('has let the cookie reach no file, log or prompt, and forgets it on sign-out', async () => {
    for (const secret of Object.values(credentials)) {
      for (const root of [editor.workspace, editor.profile])
        assert.deepEqual(editor.filesHolding(secret, root), []);
      assert.ok(!JSON.stringify(model.requests).includes(secret));
    }
    await editor.command('Assay: Sign Out of LeetCode');
    await editor.page.locator('.statusbar', { hasText: 'Signed out' }).waitFor();
    await editor.openFile('9001.warmest-stretch.py');
    await editor.lens('Submit');
    await editor.confirm('Submit 9001.warmest-stretch.py', 'Submit');
    await editor.view.getByRole('alert').getByText('Sign in to leetcode.com first').waitFor();
  });
});
