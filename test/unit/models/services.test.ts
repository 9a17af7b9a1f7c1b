import assert from 'node:assert/strict';
import { Agent } from 'undici';
import { roomOf } from '../../../src/assistant/translate/splitting';
import type { Message } from '../../../src/models/model';
import { listModels, openModel } from '../../../src/models/providers';
import { isolateEnvironment } from '../../support/environment';
import { listen } from '../../support/loopback';
import {
  deepSeek,
  gemini,
  mistral,
  ollama,
  openRouter,
  plainService,
  thinkingTokens,
} from '../../support/model-protocols/services';
import { startModelServer, type Script } from '../../support/model-server';

const user = (text): Message => ({ role: 'user', text });
const question = user('Add two numbers.');
const tools = [{ name: 'run', description: 'Runs code.', parameters: { type: 'object', properties: {} } }];

describe("each service's own rules", () => {
  isolateEnvironment();
  const servers: { close(): unknown }[] = [];
  afterEach(() => Promise.all(servers.splice(0).map((server) => server.close())));

  async function connect(provider, service, script: Script, options = {}) {
    const server = await startModelServer(script, { service });
    servers.push(server);
    const notices: string[] = [];
    const model = await openModel(`${provider}:scripted`, {
      ...server,
      onNotice: (it) => notices.push(it),
      ...options,
    });
    return { server, model, notices };
  }

  it('gives DeepSeek its reasoning back on a turn that called no tool', async () => {
    const { server, model } = await connect('deepseek', deepSeek, ['First.', 'Second.']);
    const { message } = await model.reply({ messages: [question], tools });
    await model.reply({ messages: [question, message, user('Wrong.')], tools });
    assert.equal(server.requests[1]!.body.messages![1].reasoning_content, 'signed-1');
    const forgetful = [question, { ...message, native: undefined }, user('Wrong.')];
    await assert.rejects(model.reply({ messages: forgetful, tools }), /must be passed back/);
  });

  for (const provider of ['deepseek', 'compatible']) {
    it(`lets DeepSeek, as ${provider}, go on from a cut-off turn and from another model's`, async () => {
      const { model } = await connect(provider, deepSeek, [{ text: 'def', cutOff: true }, 'Done.']);
      const { message } = await model.reply({ messages: [question], tools });
      const foreign: Message = { role: 'assistant', text: 'Pasted.', toolCalls: [] };
      const next = await model.reply({ messages: [question, foreign, question, message, question], tools });
      assert.equal(next.message.text, 'Done.');
    });
  }

  it("merges OpenRouter's fragments of reasoning into the block that was signed", async () => {
    const call = { toolCalls: [{ name: 'run', arguments: {} }] };
    const { model } = await connect('openrouter', openRouter, [call, 'Done.']);
    const { message } = await model.reply({ messages: [question], tools });
    const result: Message = { role: 'tool', callId: message.toolCalls[0]!.id, text: '3' };
    assert.equal((await model.reply({ messages: [question, message, result], tools })).message.text, 'Done.');
  });

  for (const type of ['error', 'response.failed'] as const) {
    it(`tries again after a fault that OpenAI sends inside a stream, as ${type}`, async () => {
      const waits: (string | undefined)[] = [];
      const script = [
        { faultInStream: { type, code: 'rate_limit_exceeded', message: 'Please try again in 0.05s.' } },
        { faultInStream: { type, code: 'server_error', message: 'An error occurred.' } },
        'Done.',
      ];
      const { model } = await connect('openai', plainService, script, { onWait: (it) => waits.push(it) });
      assert.equal((await model.reply({ messages: [question] })).message.text, 'Done.');
      assert.match(waits.join('\n'), /limiting the rate[^]*failing or overloaded/);
    });
  }

  it('counts the thinking that Gemini gives only in its total', async () => {
    const { model } = await connect('gemini', gemini, [{ usage: { inputTokens: 9, outputTokens: 150 } }]);
    const { usage } = await model.reply({ messages: [question] });
    assert.deepEqual(usage, { inputTokens: 9, outputTokens: 150 + thinkingTokens });
  });

  it("reads the text among Mistral's parts, and not its thinking", async () => {
    const text = 'The sum of the two numbers is three.';
    const { model } = await connect('compatible', mistral, [text]);
    assert.equal((await model.reply({ messages: [question] })).message.text, text);
  });

  it("has every request wait until OpenRouter's limit ends", async () => {
    const sentAt: number[] = [];
    const script = () =>
      sentAt.push(Date.now()) === 1 ? { fault: { status: 429, message: '0.4', retry: true } } : 'Done.';
    let beside: Promise<unknown> | undefined;
    const { model } = await connect('openrouter', openRouter, script, {
      onWait: () => void (beside ??= Promise.resolve().then(() => model.reply({ messages: [question] }))),
    });
    await model.reply({ messages: [question] });
    await beside;
    assert.equal(sentAt.length, 3);
    assert.ok(sentAt.slice(1).every((at) => at - sentAt[0]! >= 350));
  });

  it("sends nothing more once OpenRouter's limit for the day is reached", async () => {
    const fault = { status: 429, message: String(5 * 3600), retry: true };
    const { server, model } = await connect('openrouter', openRouter, () => ({ fault }));
    await assert.rejects(model.reply({ messages: [question] }), /a wait of .* longer than Assay waits/);
    await assert.rejects(model.reply({ messages: [question] }), /longer than Assay waits/);
    assert.equal(server.requests.length, 1);
  });

  it("names the form of Azure's address that works", async () => {
    const baseUrl = 'https://shop.example/openai/deployments/coder/chat/completions?api-version=2025-01-01';
    await assert.rejects(openModel('compatible:coder', { baseUrl }), /https:\/\/shop\.example\/openai\/v1,/);
  });

  it('waits through a silence although the editor swaps in a dispatcher with limits of its own', async () => {
    const chunk = (content, finish_reason?) =>
      `data: ${JSON.stringify({ choices: [{ delta: { content }, finish_reason }] })}\n\n`;
    const server = await listen((_, response) => {
      response.write(chunk('A'));
      setTimeout(() => response.end(chunk('B', 'stop')), 2500);
    });
    const dispatcher = new Agent({ bodyTimeout: 1 });
    servers.push(server, dispatcher);
    const original = globalThis.fetch;
    globalThis.fetch = (input, init) => original(input, { ...init, dispatcher } as RequestInit);
    try {
      const others = assert.rejects(fetch(server.baseUrl).then((it) => it.text()));
      const { message } = await (await openModel('compatible:x', server)).reply({ messages: [question] });
      assert.equal(message.text, 'AB');
      await others;
    } finally {
      globalThis.fetch = original;
    }
  });

  it('keeps apart blocks of reasoning that differ in index or kind', async () => {
    const blocks = [
      { type: 'reasoning.summary', index: 0, summary: 'One' },
      { type: 'reasoning.encrypted', index: 0, data: 'a' },
      { type: 'reasoning.encrypted', index: 0, data: 'b' },
      { type: 'reasoning.summary', index: 1, summary: 'Two' },
    ];
    const chunk = {
      choices: [{ delta: { content: '3', reasoning_details: blocks }, finish_reason: 'stop' }],
    };
    const server = await listen((_, response) => response.end(`data: ${JSON.stringify(chunk)}\n\n`));
    servers.push(server);
    const { message } = await (await openModel('compatible:x', server)).reply({ messages: [question] });
    assert.deepEqual(message.native!.content, { role: 'assistant', content: '3', reasoning_details: blocks });
  });

  it('reads the cause that OpenRouter passes on from the host', async () => {
    const fault = { status: 400, message: 'prompt is too long: 9 tokens > 8 maximum' };
    const { model } = await connect('openrouter', openRouter, [{ fault }]);
    await assert.rejects(model.reply({ messages: [question] }), {
      kind: 'context-full',
      message: /9 tokens > 8/,
    });
  });

  it("reads Gemini's error, and the wait that it asks for, out of their array", async () => {
    const fault = { status: 429, message: 'Quota exceeded for requests per day', retry: true };
    const { model } = await connect('gemini', gemini, [{ fault }]);
    const expected = { kind: 'rate-limit', message: /requests per day.*wait of 40 minutes/ };
    await assert.rejects(model.reply({ messages: [question] }), expected);
  });

  it('reads an error that has no `error` field', async () => {
    const server = await listen((_, response) =>
      response.writeHead(403).end('{"detail":"Not on your plan"}'),
    );
    servers.push(server);
    await assert.rejects(listModels('compatible', server), /Not on your plan/);
  });

  describe("Ollama's context", () => {
    const numbers = (count) => user(JSON.stringify(Array.from({ length: count }, (_, at) => at * 7919)));

    it('is learnt from the server, and sets the size of the parts of a translation', async () => {
      const { model } = await connect('ollama', ollama({ contextTokens: 8192 }), []);
      assert.equal(model.contextTokens, 8192);
      assert.ok(roomOf(model) < 8192 / 4);
    });

    it('holds every conversation that is sent, with its reply', async () => {
      const { server, model } = await connect('ollama', ollama(), () => 'Done.');
      const messages = [question];
      const sendUntilFull = async () => {
        for (let turn = 0; turn < 20; turn++)
          messages.push((await model.reply({ messages })).message, numbers(100));
      };
      await assert.rejects(sendUntilFull, {
        kind: 'context-full',
        message: /4,096 tokens.*OLLAMA_CONTEXT_LENGTH/,
      });
      assert.ok(server.requests.length > 4);
      for (const { messages: read, body } of server.requests) {
        assert.deepEqual(read[0], question);
        assert.ok(Number(body.max_tokens) + read.map(({ text }) => text).join('').length / 2 < 4096);
      }
    });

    it('gets a warning, once, when the server does not tell it', async () => {
      const { model, notices } = await connect('ollama', ollama({ isOld: true }), () => 'Done.');
      assert.equal(model.contextTokens, 4096);
      await model.reply({ messages: [question] });
      assert.equal(notices.length, 0);
      for (const count of [900, 1000]) await model.reply({ messages: [numbers(count)] });
      assert.deepEqual(
        notices.map((notice) => /will drop the problem/.test(notice)),
        [true],
      );
    });
  });

  it('gives each endpoint that is named by its address a key of its own', async () => {
    const [one, two] = [await startModelServer(['One.']), await startModelServer(['Two.'])];
    servers.push(one, two);
    process.env.ASSAY_API_KEY = 'for-base-url';
    process.env[`ASSAY_API_KEY_127_0_0_1_${new URL(one.baseUrl).port}`] = one.apiKey;
    for (const server of [one, two]) {
      const model = await openModel(`compatible:@org/coder:7b@${server.baseUrl}/`, { baseUrl: one.baseUrl });
      assert.equal(model.name, `compatible:@org/coder:7b@${server.baseUrl}`);
      await model.reply({ messages: [question] });
    }
    assert.deepEqual(
      [one, two].map(({ requests }) => requests.map(({ model, headers }) => [model, headers.authorization])),
      [[['@org/coder:7b', `Bearer ${one.apiKey}`]], [['@org/coder:7b', undefined]]],
    );
  });

  it('estimates the tokens of a server that reports none, so that a budget still ends a run', async () => {
    const server = await startModelServer(['x'.repeat(400)], {
      service: { ...plainService, usage: () => null },
    });
    try {
      const model = await openModel('compatible:scripted', server);
      const { usage } = await model.reply({ messages: [{ role: 'user', text: 'y'.repeat(800) }] });
      assert.deepEqual([usage.outputTokens, usage.inputTokens >= 200], [100, true]);
    } finally {
      await server.close();
    }
  });
});
