import type { OpenAI } from 'openai';
import type { Message } from '../../../src/models/model';
import type { ChatService } from './services';
import { pieces, type Wire } from './wire';

export const chat = (service: ChatService): Wire => ({
  keepAlive: { choices: [{ index: 0, delta: { role: 'assistant', content: '' } }] },

  read(body: OpenAI.ChatCompletionCreateParams, earlier) {
    const messages = body.messages.map((message): Message => {
      const text = String(message.content ?? '');
      if (message.role === 'tool') return { role: 'tool', callId: message.tool_call_id, text };
      if (message.role !== 'assistant') return { role: 'user', text };
      const calls = (message.tool_calls ?? []).filter((call) => call.type === 'function');
      service.checkTurn(message, body, earlier);
      const toolCalls = calls.map(({ id, function: f }) => ({
        id,
        name: f.name,
        argumentsJson: f.arguments,
      }));
      return { role: 'assistant', text, toolCalls };
    });
    const tools = (body.tools ?? []).filter((tool) => tool.type === 'function');
    return {
      messages: service.keep?.(messages) ?? messages,
      tools: tools.map((tool) => tool.function.name),
      toolsForbidden: body.tool_choice === 'none',
    };
  },

  write(turn) {
    const { model, text, calls, cutOff, refusal, usage } = turn;
    const head = { id: 'chatcmpl-1', object: 'chat.completion.chunk', created: 0, model };
    const chunk = (delta: object, finish_reason: string | null = null) => ({
      ...head,
      choices: [{ index: 0, delta, finish_reason }],
    });
    const callChunks = calls.flatMap(({ id, name, argumentsJson }, index) => [
      chunk({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] }),
      ...pieces(argumentsJson).map((part) =>
        chunk({ tool_calls: [{ index, function: { arguments: part } }] }),
      ),
    ]);
    return [
      [
        chunk({ role: 'assistant' }),
        ...service.reasoning(turn).map((delta) => chunk(delta)),
        ...pieces(text).map((content) => chunk({ content: service.content?.(content) ?? content })),
      ],
      [
        ...callChunks,
        chunk({ refusal }, cutOff ? 'length' : calls.length > 0 ? 'tool_calls' : 'stop'),
        {
          ...head,
          choices: [],
          usage: service.usage
            ? service.usage(usage)
            : {
                prompt_tokens: usage.inputTokens,
                completion_tokens: usage.outputTokens,
              },
        },
        '[DONE]',
      ],
    ];
  },
});
