import assert from 'node:assert/strict';
import path from 'node:path';
import { newRunState } from '../../../src/assistant/state';
import { strategyNamed } from '../../../src/assistant/strategies';
import { estimateOf } from '../../../src/evaluation/estimate';
import { chanceOfSplit } from '../../../src/evaluation/paired';
import { keyOf } from '../../../src/evaluation/plan';
import { reportOf, tablesOf } from '../../../src/evaluation/report/report';
import { readResults } from '../../../src/evaluation/results';
import { readTrials, TrialFolder } from '../../../src/evaluation/trial';
import { languageNamed } from '../../../src/languages/registry';
import { problemOf } from '../../../src/problem/problem';
import { scratchFolder } from '../../support/scratch';
import { result } from './results';

/** One character a problem: solved, failed, or stopped by a fault. */
const results = (byStrategy: Record<string, string>) =>
  Object.entries(byStrategy).flatMap(([strategy, marks]) =>
    [...marks].map((mark, at) =>
      result({
        strategy,
        task: `p${at}`,
        ...(mark === '+' && { solvedAt: 1 }),
        ...(mark === '?' && { status: 'not run' }),
      }),
    ),
  );
const outcome = async (byStrategy) => (await tablesOf(results(byStrategy))).outcome;

describe('who won a comparison', () => {
  it("gives McNemar's exact p, on large sets too", () => {
    const close = (a, b) => assert.ok(Math.abs(a - b) < 1e-4, `${a} is not ${b}`);
    close(chanceOfSplit(0, 0), 1);
    close(chanceOfSplit(6, 0), 2 / 64);
    close(chanceOfSplit(2, 8), 112 / 1024);
    close(chanceOfSplit(1050, 950), 0.0268);
  });

  it('names a winner only beyond chance', async () => {
    const won = await outcome({ repeated: '+------', feedback: '+++++++' });
    assert.equal(won.winner, 'model · feedback');
    assert.match(
      won.detail,
      /solved 7 of 7 problems, and model · repeated solved 1.*beyond chance \(p = 0.031\)/,
    );
    const ahead = await outcome({ repeated: '++-----', feedback: '+++++++' });
    assert.deepEqual(
      [ahead.winner, ahead.headline],
      [undefined, 'model · feedback is ahead, but that could be chance'],
    );
    assert.match((await outcome({ repeated: '+-', feedback: '-+' })).headline, /tied$/);
  });

  it('allows for the number of pairs', async () => {
    const { winner, detail } = await outcome({ repeated: '------', multiway: '------', feedback: '++++++' });
    assert.equal(winner, undefined);
    assert.match(detail, /p = 0.094/);
  });

  it('compares on the problems that count for both, so that a fault flatters nobody', async () => {
    const { headline, detail } = await outcome({ repeated: '+-????????', feedback: '++--------' });
    assert.match(headline, /^model · feedback is ahead/);
    assert.match(detail, /2 of 2 problems/);
    assert.match((await outcome({ repeated: '+?', feedback: '?-' })).headline, /No winner/);
  });

  it('opens the page with the outcome, the date and the names, and gives each contender one colour', async () => {
    const dated = results({ repeated: '+-', feedback: '++' }).map((it) => ({
      ...it,
      ranAt: '2025-03-04T12:00:00Z',
    }));
    const { html } = await reportOf(dated);
    assert.match(html, /<h1>Feedback is ahead[^]*ran on [45] March 2025[^]*Overall[^]*>2\/2<\/text>/);
    const colours = (name) =>
      new Set([...html.matchAll(new RegExp(`background: (#\\w+)"></i>${name}<`, 'g'))].map(([, it]) => it));
    const used = new Set([...html.matchAll(/<rect[^>]* fill="(#\w+)"/g)].map(([, it]) => it));
    assert.deepEqual(used, new Set([...colours('Feedback'), ...colours('Repeated')]));
    assert.equal(used.size, 2);
  });

  it('keeps the tables of the JSON in their places, and draws the attempts of a version 1 trial', async () => {
    const stored = await readResults(path.join(__dirname, '../store/fixtures/v1'));
    assert.match((await tablesOf(stored)).tables[0].title, /^Success on/);
    assert.match((await reportOf(stored)).html, /<button popovertarget="attempt-1"[^]*<pre>/);
  });
});

describe("a comparison's estimate", () => {
  const tasks = ['a', 'b'].map((id) => ({ id, problem: problemOf({ task: id }) }));
  const design = (...ids) => ({
    set: { name: 'set', tasks, leftOut: [] },
    methods: ids.map((id) => ({ strategy: strategyNamed(id) })),
    languages: [languageNamed('rust')],
    budget: { attempts: 3, toolCalls: 2 },
  });

  it('counts a shared first attempt once, and both steps of going by way of Python', () => {
    const range = (...ids) => (({ fewest, most }) => [fewest, most])(estimateOf(design(...ids), ['m'], []));
    assert.deepEqual(range('repeated', 'feedback'), [2, 10]);
    assert.deepEqual(range('multiway'), [2, 2]);
    assert.deepEqual(range('via-python'), [4, 16]);
  });

  it('leaves out the trials that can be reused, which are found again under their keys', async () => {
    const [plan, folder] = [design('repeated'), scratchFolder()];
    const key = keyOf(plan, tasks[0], 'local:tiny', plan.methods[0], plan.languages[0]);
    await (
      await TrialFolder.open(folder)
    ).save({ ...key, state: newRunState('rust'), elapsedMs: 1, isFinished: true });
    assert.deepEqual(estimateOf(plan, ['local'], await readTrials(folder)), {
      trials: 2,
      reusable: 1,
      fewest: 1,
      most: 3,
    });
    assert.equal(
      (await TrialFolder.open(folder)).get({ ...key, prompt: { name: 'mine', digest: 'x' } }),
      undefined,
    );
    for (const changed of [{ budget: { attempts: 4, toolCalls: 2 } }, { modelSettings: { seed: 1 } }])
      assert.equal(estimateOf({ ...plan, ...changed }, ['local'], await readTrials(folder)).reusable, 0);
  });
});
