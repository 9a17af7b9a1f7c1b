import assert from 'node:assert/strict';
import { solutionAnswers } from '../../../src/assistant/answers';
import { checkCode, fixFor, hintFor } from '../../../src/assistant/check';
import { examplesCheck } from '../../../src/assistant/examples-check';
import { runLoop } from '../../../src/assistant/loop';
import { optimize } from '../../../src/assistant/optimize';
import { outcomeOf } from '../../../src/assistant/outcome';
import { newRunState } from '../../../src/assistant/state';
import { stressCheck } from '../../../src/assistant/stress/check';
import { StressTester } from '../../../src/assistant/stress/tester';
import { HelperWriter } from '../../../src/assistant/stress/writer';
import { describeEvidence } from '../../../src/judge/evidence';
import { failureMessage } from '../../../src/prompts/feedback';
import { streak, wrong } from '../../support/streak';
import { lonelySock, python, sockHelpers, socks, streaks, stressSuite } from '../../support/stress';

const { right, subtlyWrong, quadratic, bruteForce } = streaks;

describe('the stress judge in the loop', () => {
  const suite = stressSuite();

  async function run(replies: Parameters<typeof suite.scripted>[0], problem = streak(), traits = {}) {
    const { helpers, asked, server } = await suite.scripted(replies);
    Object.assign(helpers.model, traits);
    const state = newRunState('python3');
    const checks = [
      examplesCheck(problem, state, helpers, {}),
      stressCheck(new StressTester(new HelperWriter(problem, helpers)), {}),
    ];
    const ending = await runLoop(
      {
        model: helpers.model,
        firstPrompt: 'Solve it.',
        answers: solutionAnswers(),
        checks,
        followUp: failureMessage,
      },
      state,
    );
    const verdicts = state.attempts.map(({ judgement }) => judgement.verdict);
    return {
      ...outcomeOf(state, ending),
      state,
      verdicts,
      asked,
      prompts: server.requests.map(({ prompt }) => prompt),
    };
  }

  it('finds a hidden bug and has it repaired, with one brute force that never saw the candidate', async () => {
    const { verdicts, asked, prompts, judgement, state } = await run({
      solve: [wrong.python3, subtlyWrong, right],
      reference: [bruteForce],
      review: [bruteForce],
    });
    assert.deepEqual(verdicts, ['wrong-answer', 'wrong-answer', 'passed']);
    assert.deepEqual(asked, ['solve', 'solve', 'reference', 'review', 'solve']);
    assert.doesNotMatch(prompts[2]! + prompts[3]!, /best = /);
    assert.match(prompts[4]!, /Input: \[-\d,-1\]\nOutput: 1\nA reference solution gives: 2/);
    assert.match(describeEvidence(judgement), /agreed with a reference on \d+ inputs/);
    assert.deepEqual(
      state.failedCases.map(({ input }) => input),
      ['temps = [7,7,7]'],
    );
  });

  it('goes on to the stress test although a saved case has no expected output', async () => {
    const problem = { ...streak(), cases: [{ input: 'temps = [1,2]' }] };
    const { verdicts, judgement } = await run(
      { solve: [subtlyWrong, right], reference: [bruteForce], review: [bruteForce] },
      problem,
    );
    assert.deepEqual(verdicts, ['wrong-answer', 'passed']);
    assert.ok(judgement.notes?.includes('The case has no expected output.'));
  });

  it('flags a quadratic solution', async () => {
    const problem = { ...streak(), limits: { timeMs: 1500 } };
    const { verdicts, prompts } = await run({ solve: [quadratic, right], reference: [bruteForce] }, problem);
    assert.deepEqual(verdicts, ['time-limit', 'passed']);
    assert.match(prompts.at(-1)!, /^Time limit exceeded[^]*100,000 items/);
  });

  it('has a wrong brute force repaired, at no cost to the candidate', async () => {
    const { verdicts, asked, judgement } = await run({
      solve: [right],
      reference: [subtlyWrong],
      review: [bruteForce],
    });
    assert.deepEqual([verdicts, asked], [['passed'], ['solve', 'reference', 'review']]);
    assert.match(describeEvidence(judgement), /agreed with a reference/);
  });

  it('neither fails nor passes a candidate that the model stands by against an upheld brute force', async () => {
    const { code, judgement, state } = await run({
      solve: [right],
      reference: [subtlyWrong],
      review: [subtlyWrong],
    });
    assert.deepEqual([code, judgement.verdict, state.failedCases], [right, 'unchecked', []]);
    assert.equal(describeEvidence(judgement), 'passed 3 examples');
    assert.match(judgement.reason!, /could not settle/);
  });

  it('neither fails nor passes on a disagreement that the provider could not rule on', async () => {
    const { verdicts, judgement } = await run({ solve: [right], reference: [subtlyWrong] });
    assert.deepEqual(verdicts, ['unchecked']);
    assert.match(judgement.notes!.join(), /could not help/);
  });

  it('still runs the largest input when no brute force passes the examples', async () => {
    const { asked, judgement } = await run({ solve: [right], reference: [wrong.python3] });
    assert.deepEqual(asked, ['solve', 'reference', 'reference']);
    assert.match(judgement.notes!.join(), /no brute force that can be used. Wrong answer/);
    assert.match(describeEvidence(judgement), /^passed 3 examples · took \d+ ms/);
  });

  it('asks a weak model for no reference, which would talk it out of right code, and says so', async () => {
    const replies = { solve: [right, wrong.python3], reference: [subtlyWrong], review: [subtlyWrong] };
    const { asked, verdicts, judgement } = await run(replies, streak(), { isWeak: true });
    assert.deepEqual([asked, verdicts], [['solve'], ['passed']]);
    assert.match(describeEvidence(judgement), /^passed 3 examples · took \d+ ms/);
    assert.match(judgement.notes!.join(), /too small to write a reference/);
  });

  it('asks for a validator and a generator where a promise is not understood, and vets both', async () => {
    const { verdicts, asked, prompts } = await run(
      {
        solve: [socks('max(socks)'), socks('functools.reduce(operator.xor, socks)')],
        reference: [sockHelpers.reference],
        review: [sockHelpers.reference],
        validator: ['def is_valid(args):\n    return True\n', sockHelpers.validator],
        generator: ['def generate(seed, size):\n    return [[1, 2]]\n', sockHelpers.generator],
      },
      lonelySock(),
    );
    assert.deepEqual(verdicts, ['wrong-answer', 'passed']);
    assert.equal(
      asked.toSorted().join(),
      'generator,generator,reference,review,solve,solve,validator,validator',
    );
    assert.match(
      prompts.join(),
      /refused for this reason:\s+generate\(0, 1\) returns \[\[1,2\]\], which is not a valid input. The validator refuses it/,
    );
  });
});

describe('Check my code', () => {
  const suite = stressSuite();

  it('gives the counterexample, then a hint without code, then a fix that was judged', async () => {
    const { helpers, asked } = await suite.scripted({
      reference: [bruteForce],
      review: [bruteForce],
      hint: [{ text: `Think of frost.\n\n\`\`\`python\n${right}\`\`\`\n${right}` }],
      fix: [subtlyWrong.replace('>= 0', '>= -1'), right],
    });
    const checked = await checkCode({ problem: streak(), program: python(subtlyWrong) }, helpers);
    assert.equal(checked.judgement.verdict, 'wrong-answer');
    assert.doesNotMatch(JSON.stringify(checked.judgement), /def |return /);
    assert.equal(await hintFor(checked, helpers), 'Think of frost.');

    const { code, judgement } = await fixFor(checked, helpers);
    assert.deepEqual([code, judgement.verdict], [right, 'passed']);
    assert.equal(asked.filter((job) => job === 'reference').length, 1);
  });

  it('asks nothing of the model for a failed example, or with a named reference', async () => {
    const { helpers, asked } = await suite.scripted({});
    const check = async (code: string, reference?: string) => {
      const request = {
        problem: streak(),
        program: python(code),
        reference: reference ? python(reference) : undefined,
      };
      return (await checkCode(request, helpers)).judgement.verdict;
    };
    assert.deepEqual(
      [await check(wrong.python3), await check(subtlyWrong, right), asked],
      ['wrong-answer', 'wrong-answer', []],
    );
  });
});

describe('Optimise', () => {
  const suite = stressSuite();
  const run = async (code: string, versions: string[], problem = streak()) => {
    const state = newRunState('python3', { attempts: 2 });
    const { helpers } = await suite.scripted({ optimize: versions });
    return { ...(await optimize({ problem, program: python(code), state }, helpers)), ...state };
  };

  it('keeps a version that is right and faster, after sending a wrong one back', async () => {
    const { code, benchmark, attempts, usage } = await run(quadratic, [subtlyWrong, right]);
    assert.deepEqual(
      attempts.map(({ judgement }) => judgement.verdict),
      ['wrong-answer', 'passed'],
    );
    assert.deepEqual([code, benchmark!.outcome], [right, 'faster']);
    assert.ok(benchmark!.after.timeMs < benchmark!.before.timeMs && usage.outputTokens > 0);
  });

  it('refuses a version that disagrees with the old one', async () => {
    const { code, judgement, benchmark } = await run(quadratic, [subtlyWrong]);
    assert.deepEqual([code, judgement.verdict, benchmark], [undefined, 'wrong-answer', undefined]);
  });

  it('refuses a slower version', async () => {
    const problem = { ...streak(), constraints: '1 <= temps.length <= 1500\n-100 <= temps[i] <= 100' };
    const { code, judgement, benchmark } = await run(right, [quadratic], problem);
    assert.deepEqual(
      [code, judgement.reason, benchmark!.outcome],
      [undefined, 'The new version is slower.', 'slower'],
    );
  });

  it('does not start from code that fails the examples', async () => {
    await assert.rejects(run(wrong.python3, [right]), /does not pass the examples/);
  });
});
