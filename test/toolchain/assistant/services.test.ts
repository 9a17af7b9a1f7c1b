import assert from 'node:assert/strict';
import { continueWithReply } from '../../../src/assistant/continuation';
import { deepSeek, gemini, ollama, openRouter } from '../../support/model-protocols/services';
import { reply, right, wrong } from '../../support/streak';
import { writtenForms } from '../../support/written-calls';
import { scriptedRuns } from './support';

const written = (code) => writtenForms['as bare JSON']!({ code });

describe('the loop with each service', () => {
  const { prepare, run } = scriptedRuns();

  for (const [provider, service] of Object.entries({
    deepseek: deepSeek,
    openrouter: openRouter,
    gemini,
    ollama: ollama(),
  })) {
    it(`runs code, written and called, and repairs an attempt through ${provider}`, async () => {
      const call = { toolCalls: [{ name: 'run_code', arguments: { code: wrong.python3 } }] };
      const script = [call, reply(wrong.python3), written(wrong.python3), reply(right.python3)];
      const { verdicts, state, server } = await run(script, { provider, service });
      assert.deepEqual([verdicts(), state.toolCalls], [['wrong-answer', 'passed'], 2]);
      assert.match(server.requests[3]!.prompt, /^The tool answered:/);
    });
  }

  it('starts afresh, and says so, before Ollama would drop the problem', async () => {
    const wordy = `${'Let me think about this step by step. '.repeat(400)}${reply(wrong.python3)}`;
    const { server, events, verdicts } = await run([wordy, reply(right.python3)], {
      provider: 'ollama',
      service: ollama(),
    });
    assert.deepEqual(verdicts(), ['wrong-answer', 'passed']);
    assert.match(server.requests[1]!.messages[0]!.text, /class Solution[^]*\[7,7,7\]/);
    assert.ok(
      events.some((event) => event.type === 'notice' && /filled the model's context/.test(event.message)),
    );
  });

  it('takes the code of a model that only ever writes the same call', async () => {
    const { code, verdicts, server } = await run(() => written(right.python3), { provider: 'ollama' });
    assert.deepEqual([code, verdicts(), server.requests.length], [right.python3, ['passed'], 1]);
  });

  for (const [form, write] of Object.entries(writtenForms)) {
    it(`takes a call written ${form} as the answer where there is no tool`, async () => {
      const { code, verdicts } = await run([write({ code: right.python3 })], { strategy: 'feedback' });
      assert.deepEqual([code, verdicts()], [right.python3, ['passed']]);
    });
  }

  it('prefers code that follows a written call which was not run', async () => {
    const call = writtenForms['in a JSON block']!({ code: wrong.python3 });
    const { code } = await run([`${call}\nThat fails. ${reply(right.python3)}`], { strategy: 'feedback' });
    assert.equal(code, right.python3);
  });

  it('judges a written call in a reply that was pasted from a chat', async () => {
    const { request, state, go, verdicts } = await prepare([], { model: undefined });
    await go();
    await continueWithReply(request, state, written(right.python3));
    await go();
    assert.deepEqual(verdicts(), ['passed']);
  });
});
