import assert from 'node:assert/strict';
import { isAccepted } from '../../../src/editor/solution/ledger';
import { judgementOf } from '../../../src/judge/grading';
import { rejection } from '../../../src/leetcode/verdicts';
import { problemOf } from '../../../src/problem/problem';
import { Window } from './window';

const problem = problemOf({ task: 'Double n.', examples: [{ input: '1', expected: '2' }] });
const found = { input: '-1', expected: '-2', origin: 'reference', verdict: 'wrong-answer' } as const;
const accepted = { verdict: 'passed', checks: [{ kind: 'leetcode' }], cases: [] };

/** The code is a list of the inputs that it gets wrong. */
const resultOn = (code, cases) =>
  judgementOf(
    cases.map((it) => ({
      ...it,
      output: '0',
      verdict: code.split(' ').includes(it.input) ? 'wrong-answer' : it.expected ? 'passed' : 'unchecked',
    })),
    true,
  );

const stressed = (judgement) => ({
  ...judgement,
  checks: [...judgement.checks, { kind: 'reference', count: 99 }],
});

describe('what is known of a solution file', () => {
  let window: Window;
  const judged = (code, rest = {}) => ({
    file: '/a/a.py',
    draftId: 'a',
    problem,
    program: { language: 'python3', code },
    ...rest,
  });
  const note = (code, judgement, by) => window.ledger.note(judged(code), judgement, by);
  const reconcile = (code, rest = {}, by = 'cases', options = {}) => {
    const solution = judged(code, rest);
    const listed = [...solution.problem.examples, ...solution.problem.cases];
    const fresh = by === 'check' ? stressed(resultOn(code, listed)) : resultOn(code, listed);
    return window.ledger.reconcile(solution, fresh, by, async (cases) => resultOn(code, cases), options);
  };
  const verdict = async (...args: Parameters<typeof reconcile>) =>
    (await reconcile(...args)).judgement.verdict;
  beforeEach(() => (window = new Window()));

  it('keeps a counterexample, over a reload and a renaming, until the code passes it', async () => {
    await note('-1', judgementOf([found], true), 'check');
    await window.reload();
    assert.equal(await verdict('-1'), 'wrong-answer');
    assert.equal(await verdict('-1 edited', {}, 'check'), 'wrong-answer');
    assert.equal(await verdict('a fix', {}, 'check', { isProposal: true }), 'passed');
    assert.equal(
      await verdict('-1', { draftId: 'b' }, 'cases', { isProposal: true }),
      'passed',
      'it is of one problem',
    );
    await window.ledger.move('/a', '/b');
    assert.equal(await verdict('-1', { file: '/b/a.py' }), 'wrong-answer');
    assert.equal(await verdict('mended', { file: '/b/a.py' }), 'passed');
    assert.deepEqual((await reconcile('mended', { file: '/b/a.py' })).judgement.cases.length, 1);
  });

  it('takes a crash with no expected output as mended once the code runs to its end', async () => {
    await note('9', judgementOf([{ input: '9', verdict: 'runtime-error' }], true), 'check');
    assert.deepEqual([await verdict('9'), await verdict('mended')], ['wrong-answer', 'passed']);
  });

  it('neither passes nor fails code on what a reference expected under another task', async () => {
    await note('-1', judgementOf([found], true), 'check');
    const changed = { problem: { ...problem, task: 'Double the size of n.' } };
    assert.deepEqual(
      [await verdict('-1', changed), await verdict('-1', changed, 'check')],
      ['unchecked', 'passed'],
    );
  });

  it("gives way to the user's own case for that input, and to their word", async () => {
    await note('-1', judgementOf([found], true), 'check');
    const listed = { problem: { ...problem, cases: [{ input: '-1', expected: '2' }] } };
    assert.deepEqual((await window.ledger.problemToMend(judged('-1', listed))).cases, listed.problem.cases);
    assert.equal((await window.ledger.problemToMend(judged('-1'))).cases[0].expected, '-2');
    await window.ledger.forgetFailures(judged('-1'));
    assert.equal(await verdict('-1'), 'passed');
  });

  for (const by of ['site', 'check'])
    it(`lets only the ${by} take back a failure that came with no case`, async () => {
      await note('slow', rejection('time-limit', undefined), by);
      assert.equal(await verdict('slow'), 'time-limit');
      const { judgement, standing } = await reconcile('slow, with a comment');
      assert.deepEqual([judgement.verdict, standing!.by], ['unchecked', by]);
      await note('fast', by === 'site' ? accepted : stressed(resultOn('fast', problem.examples)), by);
      assert.equal(await verdict('fast'), 'passed');
    });

  it("takes the site's case as mended when other code passes it, unless the failure was a limit", async () => {
    const kept = { input: '5', expected: '10', origin: 'site' };
    const withKept = { problem: { ...problem, cases: [kept] } };
    for (const [failure, after] of [
      ['wrong-answer', 'passed'],
      ['time-limit', 'unchecked'],
    ]) {
      await note('old', judgementOf([{ ...kept, verdict: failure }], true), 'site');
      assert.deepEqual([await verdict('old', withKept), await verdict('new', withKept)], [failure, after]);
    }
  });

  it('stays accepted for as long as the code is the same', async () => {
    await note('good', accepted, 'site');
    const results = [await reconcile('good'), await reconcile('edited'), await reconcile('good\n')];
    assert.deepEqual(
      results.map(({ judgement }) => isAccepted(judgement)),
      [true, false, true],
    );
  });
});
