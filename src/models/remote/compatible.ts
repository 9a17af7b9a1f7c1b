import { randomUUID } from 'node:crypto';
import type { OpenAI } from 'openai';
import type { Message, ToolCall, Usage } from '../model';
import { estimateUsage } from '../tokens';
import { BadEnding } from './faults';
import { listOpenAiModels, openAiClient } from './openai-client';
import { charactersIn, nativeContent, replyOf, type Call, type Protocol } from './remote-model';

/** The reasoning that DeepSeek and OpenRouter need back on later turns. */
interface Reasoning {
  reasoning_content?: string;
  reasoning_details?: ReasoningDetail[];
}

type ReasoningDetail = Record<string, unknown>;

/** Gemini signs a call in `extra_content`, and may leave out its index. */
type CallDelta = Partial<OpenAI.ChatCompletionChunk.Choice.Delta.ToolCall> & { extra_content?: unknown };

interface StreamedCall extends ToolCall {
  index?: number;
  extra?: unknown;
}

/** Chat Completions, as OpenAI-compatible servers speak it. */
export const chatCompletions: Protocol = {
  features: [
    'temperature',
    'seed',
    'reasoningEffort',
    'streamUsage',
    'oldLimitName',
    'turnsWithoutReasoning',
    'tools',
  ],
  list: listOpenAiModels,

  async reply(endpoint, call, watchdog) {
    const client = await openAiClient(endpoint, watchdog);
    const stream = await client.chat.completions.create(bodyOf(call), { signal: watchdog.signal });
    const calls: StreamedCall[] = [];
    const reasoning: Reasoning = {};
    let usage: Usage | undefined;
    let text = '';
    let refusal = '';
    let ending: string | undefined;

    for await (const chunk of stream) {
      if (chunk.usage) usage = usageOf(chunk.usage);
      const { delta, finish_reason } = chunk.choices?.[0] ?? {};
      ending = finish_reason || ending;
      if (!delta) continue;
      watchdog.progressed(charactersIn(delta));
      const content = textIn(delta.content);
      if (content) call.onText?.(content);
      text += content;
      refusal += delta.refusal ?? '';
      for (const part of delta.tool_calls ?? []) addCallDelta(calls, part);
      addReasoning(reasoning, delta as Reasoning);
    }

    if (refusal || ending === 'content_filter') throw new BadEnding('refusal', refusal);
    if (!ending || ['error', 'insufficient_system_resource'].includes(ending)) {
      throw new BadEnding('broken-stream', ending);
    }
    return replyOf(call, {
      text,
      toolCalls: calls.map(({ id, name, argumentsJson }) => ({ id, name, argumentsJson })),
      native: (calls.length > 0 || Object.keys(reasoning).length > 0) && {
        ...assistantMessage(text, calls),
        ...reasoning,
      },
      cutOff: ending === 'length',
      usage: usage ?? estimateUsage(call.messages, { text, toolCalls: calls }),
    });
  },
};

/** Gemini and xAI bill for thinking, but count it only in the total. */
function usageOf(usage: Partial<OpenAI.CompletionUsage>): Usage {
  const inputTokens = usage.prompt_tokens ?? 0;
  const outputTokens = Math.max(usage.completion_tokens ?? 0, (usage.total_tokens ?? 0) - inputTokens);
  return { inputTokens, outputTokens };
}

/** Mistral's reasoning models send a list of parts, of which some are thinking. */
function textIn(content?: string | null | { type: string; text?: string }[]): string {
  if (!Array.isArray(content)) return content ?? '';
  return content.map(({ type, text = '' }) => (type === 'text' ? text : '')).join('');
}

function bodyOf(call: Call): OpenAI.ChatCompletionCreateParamsStreaming {
  return {
    model: call.model,
    stream: true,
    stream_options: call.streamUsage ? { include_usage: true } : undefined,
    messages: call.messages.map((message) => wireMessage(message, call)),
    tools: call.tools?.map((tool) => ({ type: 'function', function: tool })),
    tool_choice: call.tools && call.forbidTools ? 'none' : undefined,
    reasoning_effort: call.reasoningEffort,
    temperature: call.temperature,
    seed: call.seed,
    [call.oldLimitName ? 'max_tokens' : 'max_completion_tokens']: call.maxOutputTokens,
  };
}

function wireMessage(message: Message, call: Call): OpenAI.ChatCompletionMessageParam {
  if (message.role === 'user') return { role: 'user', content: message.text };
  if (message.role === 'tool') return { role: 'tool', tool_call_id: message.callId, content: message.text };
  // Reasoning is wanted back only where tools are declared, and elsewhere it would only fill the context.
  const native =
    call.tools && (nativeContent(message, call) as OpenAI.ChatCompletionMessageParam | undefined);
  const blank: Reasoning = call.turnsWithoutReasoning ? {} : { reasoning_content: '' };
  return { ...blank, ...(native ?? assistantMessage(message.text, message.toolCalls)) };
}

function assistantMessage(text: string, calls: StreamedCall[]): OpenAI.ChatCompletionAssistantMessageParam {
  if (calls.length === 0) return { role: 'assistant', content: text };
  return {
    role: 'assistant',
    content: text || null,
    tool_calls: calls.map(({ id, name, argumentsJson, extra }) => ({
      id,
      type: 'function',
      function: { name, arguments: argumentsJson || '{}' },
      ...(extra ? { extra_content: extra } : {}),
    })),
  };
}

/** Some servers give every call the same index or none, and some give no id. */
function addCallDelta(calls: StreamedCall[], delta: CallDelta): void {
  let call = calls.findLast(({ id, index }) => index === delta.index && (!delta.id || id === delta.id));
  if (!call) {
    call = { index: delta.index, id: delta.id || `call_${randomUUID()}`, name: '', argumentsJson: '' };
    calls.push(call);
  }
  call.name ||= delta.function?.name ?? '';
  call.argumentsJson += delta.function?.arguments ?? '';
  call.extra ??= delta.extra_content;
}

function addReasoning(sum: Reasoning, { reasoning_content, reasoning_details }: Reasoning): void {
  if (typeof reasoning_content === 'string') {
    sum.reasoning_content = (sum.reasoning_content ?? '') + reasoning_content;
  }
  for (const fragment of reasoning_details ?? []) addDetail((sum.reasoning_details ??= []), fragment);
}

/** OpenRouter streams a block in fragments that share an index, and its signature holds only for the whole. */
function addDetail(details: ReasoningDetail[], fragment: ReasoningDetail): void {
  const block = details.findLast(({ index, type }) => index === fragment.index && type === fragment.type);
  // Encrypted blocks come whole, and several may have one index.
  if (!block || fragment.type === 'reasoning.encrypted') return void details.push({ ...fragment });
  for (const [key, value] of Object.entries(fragment)) {
    const earlier = block[key];
    const isText =
      ['text', 'summary'].includes(key) && typeof earlier === 'string' && typeof value === 'string';
    block[key] = isText ? earlier + value : value || earlier || value;
  }
}
