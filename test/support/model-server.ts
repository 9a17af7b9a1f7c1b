import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { Message } from '../../src/models/model';
import { chat } from './model-protocols/chat';
import { messages } from './model-protocols/messages';
import { responses } from './model-protocols/responses';
import { plainService } from './model-protocols/services';
import { pieces, Rejection, type Turn, type Wire } from './model-protocols/wire';

/** A string is a reply of plain text. */
export type ScriptedReply =
  | string
  | {
      text?: string;
      /** A string as `arguments` is sent as it is. */
      toolCalls?: { name: string; arguments: object | string }[];
      cutOff?: boolean;
      refusal?: string;
      /** An HTTP fault. The client is told not to retry it, unless `retry` is set; a string is `Retry-After`. */
      fault?: { status: number; message?: string; code?: string; retry?: boolean | string };
      /** The Responses API answers 200, and then sends this fault as an event of this type. */
      faultInStream?: { type: 'error' | 'response.failed'; code: string; message: string };
      /** After the text, the connection is cut (`true`), or the stream just ends. */
      broken?: boolean | 'quietly';
      /** After the text, nothing more comes until the client leaves. */
      hang?: boolean | 'with keep-alives';
      /** The text comes again and again until the client leaves. */
      endless?: boolean;
      /** By default, a token for every four characters. */
      usage?: Turn['usage'];
    };

export type Script = ScriptedReply[] | ((request: RecordedRequest) => ScriptedReply | Promise<ScriptedReply>);

export interface RecordedRequest {
  protocol: 'responses' | 'chat' | 'messages';
  model: string;
  messages: Message[];
  /** The text of the last message. */
  prompt: string;
  /** The names of the declared tools. */
  tools: string[];
  toolsForbidden: boolean;
  headers: IncomingHttpHeaders;
  body: Record<string, unknown>;
  /** Settles when the reply has ended or the client has left. */
  closed: Promise<unknown>;
}

export type ModelServer = Awaited<ReturnType<typeof startModelServer>>;

/**
 * A loopback server that plays a script to the real SDKs, in the protocol that they ask in.
 * Chat Completions takes a request with no key, as local servers do; a wrong key always fails.
 */
export async function startModelServer(
  script: Script = [],
  { models = ['scripted'], service = plainService, apiKey = 'sk-scripted-0123456789' } = {},
) {
  const wires: Record<string, [RecordedRequest['protocol'], Wire]> = {
    '/v1/responses': ['responses', responses],
    '/v1/chat/completions': ['chat', chat(service)],
    '/v1/messages': ['messages', messages],
  };
  const queued = Array.isArray(script) ? [...script] : [];
  const requests: RecordedRequest[] = [];
  const turns: Turn[] = [];

  async function serve(incoming: IncomingMessage, response: ServerResponse) {
    const { headers } = incoming;
    const path = incoming.url!.split('?')[0]!;
    const [protocol, wire] = wires[path] ?? [];
    const key = headers.authorization?.replace('Bearer ', '');
    if (key ? key !== apiKey : protocol && protocol !== 'chat') {
      throw new Rejection(`Incorrect API key provided: ${key}`, 401, 'invalid_api_key');
    }
    if (path === '/v1/models') {
      const data = models.map((id) => ({ id, object: 'model', type: 'model', lifecycle: 'active' }));
      return sendJson(response, 200, { object: 'list', data, has_more: false });
    }
    const body = (incoming.method === 'POST' ? await json(incoming) : {}) as Record<string, unknown>;
    const own = service.route?.(path, body);
    if (own) return sendJson(response, 200, own);
    if (!protocol || !wire) throw new Rejection(`Unknown path ${path}`, 404);

    const read = wire.read(body, turns);
    checkPairs(read.messages);
    const request: RecordedRequest = {
      ...read,
      protocol,
      model: String(body.model),
      prompt: read.messages.at(-1)?.text ?? '',
      headers,
      body,
      closed: once(response, 'close'),
    };
    requests.push(request);
    const next = queued.shift() ?? (Array.isArray(script) ? undefined : await script(request));
    if (next === undefined) throw new Rejection('The script has no reply left.');
    const reply = typeof next === 'string' ? { text: next } : next;
    if (reply.fault) {
      const { status, message = 'Scripted fault', code, retry } = reply.fault;
      throw new Rejection(message, status, code, retry);
    }
    const turn = turnOf(reply, request, turns.length + 1);
    turns.push(turn);
    play(response, wire, turn, reply);
  }

  const server = createServer((incoming, response) => {
    serve(incoming, response).catch((error) => {
      const { status = 400, message, code, retry = false } = error;
      if (typeof retry === 'string') response.setHeader('retry-after', retry);
      else if (!retry) response.setHeader('x-should-retry', 'false');
      else if (!service.errorBody) response.setHeader('retry-after-ms', '1');
      const usual = { type: 'error', error: { type: code ?? 'error', code, message } };
      sendJson(response, status, service.errorBody?.(error) ?? usual);
    });
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;

  return {
    /** Serves every provider. `openModel('openai:scripted', server)` connects to it. */
    baseUrl,
    apiKey,
    requests,
    /** The keys, for the command line's environment. */
    env: { OPENAI_API_KEY: apiKey, ANTHROPIC_API_KEY: apiKey, ASSAY_API_KEY: apiKey },
    /** The command line's options for this server. */
    args: (provider = 'compatible') => ['--model', `${provider}:scripted`, '--base-url', baseUrl],
    queue: (...replies: ScriptedReply[]) => void queued.push(...replies),
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

function turnOf(reply: Exclude<ScriptedReply, string>, request: RecordedRequest, number: number): Turn {
  const { text = '', toolCalls = [], cutOff = false, refusal } = reply;
  const calls = toolCalls.map(({ name, arguments: given }, index) => ({
    id: `call_${number}_${index}`,
    name,
    argumentsJson: typeof given === 'string' ? given : JSON.stringify(given),
  }));
  const tokens = (texts: string[]) => Math.ceil(texts.join('').length / 4);
  const usage = reply.usage ?? {
    inputTokens: tokens(request.messages.map((message) => message.text)),
    outputTokens: tokens([text, ...calls.map((call) => call.argumentsJson)]),
  };
  const { protocol, model } = request;
  return { protocol, model, text, calls, cutOff, refusal, usage, signature: `signed-${number}` };
}

function play(response: ServerResponse, wire: Wire, turn: Turn, reply: Exclude<ScriptedReply, string>) {
  const [opening, closing] = wire.write(turn);
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  if (reply.faultInStream) {
    const { type, ...error } = reply.faultInStream;
    const event = type === 'error' ? { type, ...error } : { type, response: { status: 'failed', error } };
    return void response.end(encoded([...opening, event]));
  }
  if (reply.endless) {
    const stopsBlock = (event) => event.type === 'content_block_stop';
    const start = opening.filter((event) => !stopsBlock(event));
    const more = encoded(start.slice(-1)).replace(
      JSON.stringify(pieces(turn.text).at(-1)),
      JSON.stringify(turn.text),
    );
    const pour = (events: string) => response.write(events, (error) => error ?? setImmediate(pour, more));
    return void pour(encoded(start));
  }
  if (reply.hang === 'with keep-alives') {
    const timer = setInterval(() => response.write(`: keep-alive\n\n${encoded([wire.keepAlive])}`), 20);
    response.on('close', () => clearInterval(timer));
  }
  response.write(encoded(opening), () => {
    if (reply.broken === true) response.socket?.end();
    else if (!reply.hang) response.end(reply.broken ? '' : encoded(closing));
  });
}

function encoded(events: (object | string)[]) {
  return events
    .map((event) => {
      if (typeof event === 'string') return `data: ${event}\n\n`;
      return `${'type' in event ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`;
    })
    .join('');
}

/** Every call is answered, once, before the conversation goes on. */
function checkPairs(conversation: Message[]) {
  const open = new Set<string>();
  for (const message of [...conversation, { role: 'user' } as const]) {
    if (message.role === 'tool') {
      if (!open.delete(message.callId)) throw new Rejection(`No call has the id ${message.callId}.`);
    } else if (open.size > 0) throw new Rejection(`No result was given for ${[...open]}.`);
    if (message.role === 'assistant') message.toolCalls.forEach(({ id }) => open.add(id));
  }
}

function sendJson(response: ServerResponse, status: number, body: object) {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}
