import assert from 'node:assert/strict';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { problemOf } from '../../../src/problem/problem';
import { formatProblem } from '../../../src/store/problem-file';
import { startModelServer, type ModelServer } from '../../support/model-server';
import { reply, streak } from '../../support/streak';
import { streaks } from '../../support/stress';
import { openEditor, type Editor } from '../support/editor';
import { eventually } from '../support/eventually';
import { Sheet } from '../support/sheet';

const rounds = Number(process.env.ASSAY_SEQUENCES ?? 1);
const shift = (by) => `def shift(n: int) -> int:\n    return n + ${by}\n`;
const shifted = (by) => `function shift(n) {\n  return n + ${by};\n}\n`;
const bystander = problemOf({
  title: 'Bystander',
  task: 'Negate n.',
  examples: [{ input: 'n = 1', expected: '-1' }],
});

/** Each round has files of its own, so that none depends on what an earlier one left. */
const filesOf = (round) => ({
  [`streak${round}/a.assay.json`]: formatProblem({ ...streak(), title: `Streak ${round}` }),
  [`streak${round}/mine${round}.py`]: streaks.subtlyWrong,
  [`shift${round}/a.assay.json`]: formatProblem(
    problemOf({
      title: `Shift ${round}`,
      task: 'Write shift(n).',
      examples: [{ input: 'shift(1)', expected: '2' }],
    }),
  ),
  [`shift${round}/slip${round}.py`]: shift(5),
  [`shift${round}/tab${round}.py`]: shift(6),
  [`port${round}.py`]: shift(1),
  [`original${round}.py`]: shift(1),
  [`ported${round}.js`]: shifted(1),
});

/**
 * Every job ends on a button. Between the job and the click come seeded, random things that a user may do, none of
 * which may change what the button is about. The problem that the form turns to must never get a verdict.
 */
describe('random sequences of jobs, reloads and tabs', function () {
  this.timeout(240_000);
  let server: ModelServer;
  let editor: Editor;
  let isFaithful = false;
  const shows = (pattern: RegExp) =>
    eventually(async () => assert.match(await editor.view.locator('main').innerText(), pattern), 90);
  const toast = (text) => editor.page.locator('.notification-list-item-message', { hasText: text }).waitFor();
  async function edit(file, by) {
    await editor.openFile(file);
    await editor.retype('return n', `return n + ${by}`);
    await editor.command('File: Save');
    await eventually(() => assert.equal(editor.read(file), shift(by)));
  }
  async function offerFix(file) {
    await editor.openFile(file);
    await editor.lens('Run');
    await shows(new RegExp(`Run ${file}[^]*Wrong answer`));
    await editor.button('Show a fix').click();
    await editor.verdict(/^The fix/);
  }

  before(async function () {
    server = await startModelServer(({ messages: [{ text }] }) => {
      if (/^(Write a brute-force|Review)/.test(text)) return reply(streaks.bruteForce);
      if (text.startsWith('Translate')) return reply(shifted(isFaithful ? /n \+ (\d+)/.exec(text)![1] : 99));
      if (text.startsWith('Write an input generator')) return 'I cannot.';
      return reply(shift(1));
    });
    const files = Object.assign(
      { 'bystander/a.assay.json': formatProblem(bystander), '.assay/prompts/brief.md': 'Be brief.' },
      ...Array.from({ length: rounds }, (_, round) => filesOf(round)),
    );
    const settings = {
      'assay.model': 'openai:scripted',
      'assay.baseUrl': server.baseUrl,
      'assay.attempts': 1,
    };
    editor = await openEditor(this, { env: server.env, settings, files });
    await editor.openView();
    await editor.view.locator('#stress').press('Space');
  });
  after(() => Promise.all([editor?.close(), server.close()]));

  const interruptions = {
    async 'turning the form away'() {
      await editor.command('Assay: Go to Problem…');
      await editor.pick('Bystander');
      await editor.formShows('Bystander');
      await editor.showTab('Result');
    },
    'closing every tab': () => editor.command('View: Close All Editors'),
    async 'a reload'() {
      await editor.reload();
      await editor.openView();
      await editor.showTab('Result');
    },
  };
  const all = Object.keys(interruptions);

  /** `always` is the interruption that the job is known to be at risk from. */
  const jobs = {
    'keeps a counterexample until the code passes it': {
      async play(round, interrupt) {
        await editor.openFile(`mine${round}.py`);
        await editor.lens('Check');
        await editor.verdict(/^Wrong answer on a generated input/);
        await interrupt();
        await editor.button('Run again').click();
        await shows(/^(?![^]*reloaded)[^]*(Run|Check) mine\d+\.py[^]*Wrong answer on a generated input/);
        await editor.openFile(`mine${round}.py`);
        await editor.lens('Run');
        await shows(/Run mine[^]*Wrong answer on a generated input[^]*An earlier check found/);
        await editor.review('standing-failure');
        await editor.retype('else best', 'best = max(best, run)');
        await editor.command('File: Save');
        await editor.button('Run again').click();
        await editor.verdict(/^Passed\s+Passed 3 examples\s+Agreed with a reference on 1 input/);
      },
    },
    'applies an offered fix, and finds no conflict the second time': {
      always: 'a reload',
      async play(round, interrupt) {
        await offerFix(`slip${round}.py`);
        await interrupt();
        await editor.button('Apply').click();
        await editor.editorShows('n + 1');
        await editor.button('Apply').click();
        await toast('has this change already');
        await editor.command('File: Save');
        await editor.button('Run my file').click();
        await shows(new RegExp(`Run slip${round}.py\\s+Shift ${round}\\s+Passed`));
      },
    },
    "runs the user's file on its own problem from a fix's diff, and keeps the fix": {
      always: 'turning the form away',
      async play(round, interrupt) {
        await offerFix(`tab${round}.py`);
        await interrupt();
        await editor.button('Show changes').click();
        await editor.activeTab('↔ Fix');
        await editor.page.locator('.editor-group-container.active .modified .view-lines').last().click();
        await editor.command('Assay: Run Cases');
        await shows(new RegExp(`Run tab${round}.py\\s+Shift ${round}\\s+Wrong answer[^]*Apply the fix`));
      },
    },
    'tries a failed translation again on the text as it is now': {
      always: 'closing every tab',
      async play(round, interrupt, chosen) {
        isFaithful = false;
        await editor.openFile(`port${round}.py`);
        await editor.command('Assay: Translate File');
        await editor.pick('JavaScript');
        await editor.verdict(/^Wrong answer/);
        await editor.activeTab('Untitled');
        await editor.command('View: Revert and Close Editor');
        await interrupt();
        await edit(`port${round}.py`, 7);
        isFaithful = true;
        const isRestored = chosen.includes('a reload');
        await editor.button(isRestored ? 'Run again' : 'Try again').click();
        if (isRestored) await editor.pick('JavaScript');
        await eventually(() => assert.equal(editor.read(`port${round}.js`), shifted(7)), 90);
      },
    },
    'compares again with the original as it is now': {
      always: 'closing every tab',
      async play(round, interrupt) {
        await editor.openFile(`ported${round}.js`);
        await editor.command('Assay: Compare with Its Original…');
        await editor.chooseFile(`original${round}.py`);
        await shows(/Compare ported[^]*Passed/);
        await editor.view.locator('summary', { hasText: 'shift' }).click();
        await editor.button('Show original').click();
        await editor.activeTab(`original${round}.py`);
        await interrupt();
        await edit(`original${round}.py`, 2);
        await editor.button(/^(Compare|Run) again$/).click();
        await editor.verdict(/^Wrong answer/);
      },
    },
    "saves the solution of a prompt's run, and opens that one file": {
      async play(round, interrupt) {
        const sheet = new Sheet(editor);
        await editor.command('Assay: New Problem');
        await sheet.open('Assay: Open Prompt Library', 'Prompt library');
        await sheet.use('brief');
        await sheet.field('task').fill(`Add one ${round}`);
        await sheet.field('examples').fill('shift(1) -> 2');
        await sheet.press('Run');
        await shows(/Add one \d+\s+Passed/);
        await interrupt();
        await editor.button('Open solution').click();
        await editor.activeTab('solution.py');
        assert.deepEqual(readdirSync(path.join(editor.workspace, `problems/add-one-${round}`)), [
          `add-one-${round}.assay.json`,
          'solution.py',
        ]);
        assert.equal(await editor.page.locator('.tab', { hasText: 'Untitled' }).count(), 0);
      },
    },
  };

  const names = Object.keys(jobs);
  const plan = fc.tuple(
    fc.shuffledSubarray(names, { minLength: names.length }),
    fc.array(fc.constantFrom(...all), {
      minLength: names.length,
      maxLength: names.length,
    }),
  );
  for (const [round, [order, drawn]] of fc
    .sample(plan, { seed: 2, numRuns: rounds, unbiased: true })
    .entries())
    for (const [at, name] of order.entries()) {
      const { play, always } = jobs[name];
      const chosen = [...new Set([drawn[at], always ?? drawn[at]])];
      it(`${name}, after ${chosen.join(' and ')}`, async () => {
        await editor.command('View: Close All Editors');
        await play(
          round,
          async () => {
            for (const interruption of chosen) await interruptions[interruption]();
          },
          chosen,
        );
      });
    }

  const row = (text) => editor.page.locator('.sidebar .monaco-list-row', { hasText: text });

  it('has given the problem in the form no verdict, and drops one whose folder is deleted', async () => {
    await editor.command('Assay: Focus on Problems View');
    await row(/Bystander\s*Not run/).waitFor();
    await row(/Streak 0\s*Passed/).waitFor();
    rmSync(path.join(editor.workspace, 'streak0'), { recursive: true });
    await row('Streak 0').waitFor({ state: 'detached' });
  });

  it('tells two problems of one title apart in the list', async () => {
    writeFileSync(path.join(editor.workspace, 'shift0/b.assay.json'), formatProblem(bystander));
    for (const folder of ['bystander', 'shift0'])
      await row(new RegExp(`Bystander\\s*${folder} · Not run`)).waitFor();
    await editor.photograph('namesakes');
  });

  it('gives no green tick in the Test Explorer to a file with a case that is not checked', async () => {
    const examples = [{ input: 'shift(1)', expected: '2' }, { input: 'shift(2)' }];
    writeFileSync(
      path.join(editor.workspace, 'shift0/slip0.assay.json'),
      formatProblem(problemOf({ title: 'Open ended', task: 'Write shift(n).', examples })),
    );
    await editor.command('Testing: Focus on Test Explorer View');
    await row('Open ended').hover();
    await row('Open ended').getByRole('button', { name: 'Run Test' }).click();
    await row('Open ended').locator('.codicon-testing-error-icon').waitFor();
    await editor.photograph('tests-unchecked');
  });
});
