import type { Message } from '../../../src/models/model';
import { checkSignature, pieces, Rejection, type Turn } from './wire';

/** How one service that speaks Chat Completions differs from the others, by its own docs and its users' reports. */
export interface ChatService {
  /** The deltas in which a turn's reasoning streams. */
  reasoning(turn: Turn): object[];
  /** Throws a Rejection if an assistant's turn has not come back as the service requires. */
  checkTurn(message, body, earlier: Turn[]): void;
  errorBody?(rejection: Rejection): object;
  /** A piece of the text, or a turn's usage, where the service has its own form for it. */
  content?(text: string): unknown;
  usage?(usage: Turn['usage']): object | null;
  /** What the model gets to read of a conversation. */
  keep?(messages: Message[]): Message[];
  /** Answers a path of the service's own API, or gives nothing. */
  route?(path: string, body): object | undefined;
}

export const plainService: ChatService = {
  reasoning: ({ signature }) => [{ reasoning_content: signature }],
  checkTurn({ tool_calls = [], reasoning_content }, { model }, earlier) {
    for (const { id } of tool_calls) checkSignature(earlier, ['chat', model], id, reasoning_content);
  },
};

/** With tools declared, every turn needs `reasoning_content`, and a whole turn of its own needs what it thought. */
export const deepSeek: ChatService = {
  ...plainService,
  checkTurn(message, body, earlier) {
    plainService.checkTurn(message, body, earlier);
    const own = earlier.filter(({ text, cutOff }) => text === message.content && !cutOff);
    const given = message.reasoning_content;
    if (body.tools && (given === undefined || (own.length > 0 && !own.some((it) => it.signature === given))))
      throw new Rejection('The `reasoning_content` in the thinking mode must be passed back to the API.');
  },
};

const thought = 'The streak resets wherever a day is no warmer than the last.';
const detail = { type: 'reasoning.text', format: 'anthropic-claude-v1', index: 0 };

/** Claude's thinking comes in fragments, and must go back as the one block that was signed. */
export const openRouter: ChatService = {
  reasoning: ({ signature }) => [
    ...pieces(thought).map((text) => ({
      reasoning: text,
      reasoning_details: [{ ...detail, text, signature: '' }],
    })),
    { reasoning_details: [{ ...detail, signature }] },
  ],
  checkTurn({ tool_calls = [], reasoning_details: blocks = [] }, { model }, earlier) {
    const signature = blocks.length === 1 && blocks[0].text === thought && blocks[0].signature;
    if (blocks.length > 0 && !signature) throw new Rejection('Invalid `signature` in `thinking` block');
    for (const { id } of tool_calls) checkSignature(earlier, ['chat', model], id, signature);
  },
  // Its own limits end at a time that only the body gives. The message says how many seconds from now that is.
  errorBody: ({ status, message }) => ({
    error:
      status === 429
        ? {
            code: status,
            message: 'Rate limit exceeded: free-models-per-min.',
            metadata: { headers: { 'X-RateLimit-Reset': String(Date.now() + Number(message) * 1000) } },
          }
        : {
            code: status,
            message: 'Provider returned error',
            metadata: {
              provider_name: 'Anthropic',
              raw: JSON.stringify({ type: 'error', error: { message } }),
            },
          },
  }),
};

/** Its reasoning models stream a list of parts where the others stream text. */
export const mistral: ChatService = {
  reasoning: () => [{ content: [{ type: 'thinking', thinking: [{ type: 'text', text: thought }] }] }],
  content: (text) => [{ type: 'text', text }],
  checkTurn: () => undefined,
};

export const thinkingTokens = 20_000;

/** It wraps an error in an array, gives the wait in the body, and takes back only calls that it made itself. */
export const gemini: ChatService = {
  reasoning: () => [],
  usage: ({ inputTokens, outputTokens }) => ({
    prompt_tokens: inputTokens,
    completion_tokens: outputTokens,
    total_tokens: inputTokens + outputTokens + thinkingTokens,
  }),
  checkTurn({ tool_calls = [] }, _, earlier) {
    if (tool_calls.some(({ id }) => !earlier.some(({ calls }) => calls.some((call) => call.id === id))))
      throw new Rejection('Function call is missing a thought_signature in functionCall parts.');
  },
  errorBody: ({ status, message }) => [
    {
      error: {
        code: status,
        message,
        details: status === 429 ? [{ violations: [] }, { retryDelay: '2400s' }] : [],
      },
    },
  ],
};

/** It drops the oldest messages that do not fit, and tells the context of a loaded model unless it is old. */
export function ollama({ contextTokens = 4096, isOld = false } = {}): ChatService {
  const loaded = new Set<string>();
  // As a real tokenizer does, it spends a token on each digit and comma.
  const tokensIn = (messages: Message[]) =>
    messages.reduce((sum, { text }) => sum + 5 + (text.match(/[\d,]|[^\d,]{1,4}/g)?.length ?? 0), 0);
  return {
    reasoning: () => [],
    checkTurn: () => undefined,
    keep: (messages) =>
      messages.filter((_, at) => at === messages.length - 1 || tokensIn(messages.slice(at)) <= contextTokens),
    route(path, body) {
      if (path === '/api/generate') {
        loaded.add(body.model.includes(':') ? body.model : `${body.model}:latest`);
        return { model: body.model, response: '', done: true, done_reason: 'load' };
      }
      if (path !== '/api/ps') return undefined;
      const models = [...loaded].map((name) => ({ name, context_length: isOld ? undefined : contextTokens }));
      return { models: [{ name: 'another:latest', context_length: 131_072 }, ...models] };
    },
  };
}
