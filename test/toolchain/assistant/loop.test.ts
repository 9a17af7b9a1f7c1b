import assert from 'node:assert/strict';
import {
  continueWithNote,
  continueWithRejection,
  continueWithReply,
} from '../../../src/assistant/continuation';
import { resume, revise, startOver } from '../../../src/assistant/resuming';
import { solve } from '../../../src/assistant/solve';
import { defaultBudget, runStateSchema, tokensUsed } from '../../../src/assistant/state';
import { describeEvidence } from '../../../src/judge/evidence';
import { Workbench } from '../../../src/judge/workbench';
import { reply, returning, right, streak, wrong } from '../../support/streak';
import { requireToolchain } from '../../support/toolchains';
import { scriptedRuns } from './support';

const runCode = (code, inputs?) => ({ toolCalls: [{ name: 'run_code', arguments: { code, inputs } }] });

describe('the loop', () => {
  const { prepare, run } = scriptedRuns();

  for (const language of Object.keys(right)) {
    it(`repairs a wrong answer in ${language}`, async function () {
      await requireToolchain(this, language);
      const { verdicts, code, judgement, server } = await run(
        [reply(wrong[language]), reply(right[language])],
        { language },
      );
      assert.deepEqual(verdicts(), ['wrong-answer', 'passed']);
      assert.equal(code, right[language]);
      assert.equal(describeEvidence(judgement), 'passed 3 examples');
      assert.match(server.requests[1].prompt, /Input: temps = \[7,7,7\]\nOutput: 3\nExpected: 1/);
    });
  }

  for (const provider of ['openai', 'anthropic', 'compatible']) {
    it(`streams, and runs code for the model, through ${provider}`, async () => {
      const script = [runCode(wrong.python3, ['temps = [1,2]']), reply(right.python3)];
      const { verdicts, server, events, state } = await run(script, { provider });
      assert.deepEqual(verdicts(), ['passed'], 'a run of the tool is no attempt');
      assert.deepEqual(server.requests[0].tools, ['run_code']);
      assert.match(
        server.requests[1].prompt,
        /^Wrong answer[^]*Output: 3\nExpected: 1[^]*temps = \[1,2\]\nOutput: 2/,
      );
      const deltas = events.flatMap((event) => (event.type === 'text' ? event.delta : []));
      assert.ok(deltas.length > 1);
      assert.equal(deltas.join(''), reply(right.python3));
      assert.ok(state.usage.inputTokens > 0 && state.usage.outputTokens > 0);
    });

    it(`stops a model that keeps calling the tool, through ${provider}`, async () => {
      const { ending, server, events } = await run(() => runCode(wrong.python3), {
        provider,
        budget: { toolCalls: 2 },
      });
      assert.equal(ending, 'no-code');
      assert.equal(events.filter(({ type }) => type === 'tool-run').length, 2);
      assert.deepEqual(
        server.requests.map((request) => request.toolsForbidden),
        [false, false, true, true, true],
      );
    });
  }

  it('hands in the code last run when the reply holds none', async () => {
    const { code } = await run([runCode(right.python3), 'All three examples pass.']);
    assert.equal(code, right.python3);
  });

  it('tells the model of a call that it cannot read', async () => {
    const { server, verdicts } = await run([
      { toolCalls: [{ name: 'run_code', arguments: '{"code' }] },
      reply(right.python3),
    ]);
    assert.match(server.requests[1].prompt, /could not be read/);
    assert.deepEqual(verdicts(), ['passed']);
  });

  it("sends back an error with the solution's own line number", async () => {
    const { server } = await run([reply(returning('temps[99]')), reply(right.python3)]);
    assert.match(server.requests[1].prompt, /^Runtime error/);
    assert.match(server.requests[1].prompt, /solution\.py:3\b/);
    assert.match(server.requests[1].prompt, /IndexError/);
  });

  it('stops after five attempts, and gives the best rather than the last', async () => {
    const codes = [returning('0'), wrong.python3, returning('-1'), returning('1'), returning('(')];
    const { ending, code, state } = await run(codes.map(reply));
    assert.equal(ending, 'out-of-attempts');
    assert.equal(state.attempts.length, 5);
    assert.equal(code, wrong.python3);
  });

  it('gives a model that repeats itself a fresh start, with the failed cases', async () => {
    const { conversations } = await run([wrong.python3, wrong.python3, right.python3].map(reply));
    assert.deepEqual(
      conversations().map((texts) => texts.length),
      [1, 3, 1],
    );
    assert.match(conversations()[2][0], /^Write Python3 code[^]*different approach[^]*\[7,7,7\]/);
  });

  it('starts afresh when three different attempts fail alike', async () => {
    const { conversations } = await run(
      [...['0', '1 - 1', '2 - 2'].map(returning), right.python3].map(reply),
    );
    assert.deepEqual(
      conversations().map((texts) => texts.length),
      [1, 3, 5, 1],
    );
  });

  it('starts afresh when the context fills', async () => {
    const full = {
      fault: { status: 400, code: 'context_length_exceeded', message: 'maximum context length exceeded' },
    };
    const { verdicts, conversations } = await run([reply(wrong.python3), full, reply(right.python3)]);
    assert.deepEqual(verdicts(), ['wrong-answer', 'passed']);
    assert.equal(conversations()[2].length, 1);
  });

  it('spends no attempt on a reply that is cut off or holds no code', async () => {
    const { verdicts, server } = await run([
      { text: '```python\nclass Solution:\n  def lo', cutOff: true },
      'Hmm.',
      reply(right.python3),
    ]);
    assert.deepEqual(verdicts(), ['passed']);
    assert.match(server.requests[1].prompt, /cut off/);
    assert.match(server.requests[2].prompt, /no code/);
  });

  it('asks nothing more once the tokens are used', async () => {
    const { ending, state, judgement } = await run([reply(wrong.python3)], { budget: { tokens: 10 } });
    assert.equal(ending, 'out-of-tokens');
    assert.ok(tokensUsed(state) > 10);
    assert.match(judgement.notes!.join(), /token budget/);
  });

  it("spends no attempt on a provider's fault, and resumes from stored state", async () => {
    const { go, state, request } = await prepare([
      reply(wrong.python3),
      { fault: { status: 429 } },
      reply(right.python3),
    ]);
    await assert.rejects(go(), { kind: 'rate-limit' });
    const stored = runStateSchema.parse(JSON.parse(JSON.stringify(state)));
    assert.equal(await solve(request, stored), 'settled');
    assert.deepEqual(
      stored.attempts.map(({ judgement }) => judgement.verdict),
      ['wrong-answer', 'passed'],
    );
  });

  it('ends the request on cancel', async () => {
    const { go, server } = await prepare([{ text: 'Let me think', hang: true }]);
    const controller = new AbortController();
    await assert.rejects(
      go({ signal: controller.signal, emit: ({ type }) => type === 'text' && controller.abort() }),
      { name: 'AbortError' },
    );
    await server.requests[0].closed;
  });

  it('gives code marked as not run in a language that it cannot run', async () => {
    const { code, judgement } = await run([reply('def longest_rise(temps) = 1\n')], { language: 'elixir' });
    assert.equal(code, 'def longest_rise(temps) = 1\n');
    assert.deepEqual([judgement.verdict, describeEvidence(judgement)], ['unchecked', 'not run']);
  });

  it('gives code that is unchecked when there are no examples', async () => {
    const { code, judgement } = await run([reply(wrong.python3)], { problem: { ...streak(), examples: [] } });
    assert.equal(code, wrong.python3);
    assert.equal(judgement.verdict, 'unchecked');
    assert.doesNotMatch(describeEvidence(judgement), /passed/);
  });

  it('keeps a missing compiler from the model', async () => {
    const workbench = new Workbench({ toolchains: { golang: '/nowhere/go' } });
    const code = 'func longestRise(temps []int) int {\n\treturn 1\n}\n';
    const { verdicts, conversations, judgement } = await run([runCode(code), reply(code)], {
      language: 'go',
      workbench,
    });
    await workbench.close();
    assert.deepEqual(verdicts(), ['unchecked']);
    assert.match(judgement.reason!, /nowhere/);
    assert.doesNotMatch(conversations().join(), /nowhere/);
  });

  it('goes round by hand: prompt out, reply in, follow-up out', async () => {
    const { go, request, state, verdicts } = await prepare([], { model: undefined });
    assert.equal((await go()).ending, 'needs-reply');
    await continueWithReply(request, state, reply(wrong.python3));
    assert.equal((await go()).ending, 'needs-reply');
    assert.match(state.messages.at(-1)!.text, /^Wrong answer[^]*Find the cause and fix it/);
    await continueWithReply(request, state, reply(right.python3));
    assert.equal((await go()).ending, 'settled');
    assert.deepEqual(verdicts(), ['wrong-answer', 'passed']);
  });

  it('continues a finished run with a note', async () => {
    const { go, state, server, verdicts } = await run([reply(wrong.python3), reply(right.python3)], {
      budget: { attempts: 1 },
    });
    continueWithNote(state, 'Ties do not count.', defaultBudget);
    await go();
    assert.match(server.requests[1].prompt, /^Wrong answer[^]*Ties do not count\.$/);
    assert.deepEqual(verdicts(), ['wrong-answer', 'passed']);
  });

  it('ends on a failure when every attempt after a note fails', async () => {
    const { go, state } = await run([reply(right.python3), reply(wrong.python3)]);
    continueWithNote(state, 'Make it shorter.', { ...defaultBudget, attempts: 1 });
    assert.equal((await go()).judgement.verdict, 'wrong-answer');
  });

  for (const [ending, budget, first] of [
    ['out-of-tokens', { tokens: 1 }, [reply(wrong.python3)]],
    ['out-of-attempts', { attempts: 1 }, [reply(wrong.python3)]],
    ['no-code', {}, ['Hm.', 'Let me see.', 'It is hard.']],
  ] as const) {
    it(`asks the model again when a run that ended ${ending} is resumed`, async () => {
      const stopped = await run([...first, reply(right.python3)], { budget });
      assert.equal(stopped.ending, ending);
      resume(stopped.state, defaultBudget);
      assert.equal((await stopped.go()).judgement.verdict, 'passed');
    });
  }

  it('starts a strategy that takes no feedback over, with as many attempts as before', async () => {
    const { go, state, server, verdicts } = await run(() => reply(wrong.python3), { strategy: 'interview' });
    startOver(state);
    assert.equal((await go()).ending, 'out-of-attempts');
    assert.equal(verdicts().length, 2);
    assert.equal(server.requests[1].prompt, server.requests[0].prompt);
  });

  it('forgets an example that has been corrected, and judges the same code again without asking', async () => {
    const problem = streak();
    problem.examples[0] = { input: 'temps = [1,2]', expected: '9' };
    const { go, state, request, server } = await run([reply(right.python3)], {
      problem,
      budget: { attempts: 1 },
    });
    request.problem = streak();
    revise(request, state, problem, defaultBudget);
    assert.equal(describeEvidence((await go()).judgement), 'passed 3 examples');
    assert.equal(server.requests.length, 1);
    assert.doesNotMatch(JSON.stringify(state.messages), /\[1,2\]/);
  });

  it('keeps a case that a site rejected in the set', async () => {
    const fitted = (extra) => reply(returning(`{3: 3, 7: 1, 9: 4}.get(temps[0], ${extra})`));
    const { go, state, verdicts } = await run([fitted(0), fitted(5), reply(right.python3)]);
    const cases = [
      { input: '[1,2]', expected: '2', output: '0', origin: 'site', verdict: 'wrong-answer' },
    ] as const;
    continueWithRejection(state, { verdict: 'wrong-answer', checks: [], cases: [...cases] }, defaultBudget);
    assert.equal(describeEvidence((await go()).judgement), 'passed 4 examples');
    assert.deepEqual(verdicts(), ['wrong-answer', 'wrong-answer', 'passed']);
  });
});
