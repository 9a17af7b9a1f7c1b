import type * as z from 'zod';
import type { Message, ToolCall, ToolDefinition } from '../models/model';
import type { Candidate } from '../problem/candidate';
import type { RunControl } from './events';
import type { RunState } from './state';

/** What the model may call. */
export interface Tool {
  definition: ToolDefinition;
  /** Whether it runs code, and so counts against the run's budget of tool calls. */
  runsCode: boolean;
  answer(call: ToolCall, control: RunControl): Promise<ToolAnswer>;
}

export interface ToolAnswer {
  text: string;
  /** What is to count as the model's answer, which spares it a turn. */
  handsIn?: Candidate;
}

/** Looking costs only tokens, so this is no more than a guard against a model that goes round in circles. */
const mostCallsInTurn = 80;

export function isUsable({ runsCode }: Tool, { toolCalls, budget, messages }: RunState): boolean {
  return runsCode ? toolCalls < budget.toolCalls : latestCalls(messages).length < mostCallsInTurn;
}

/** Whether the model has made all of these calls already since it was last spoken to. */
export function areRepeats(calls: ToolCall[], messages: Message[]): boolean {
  const earlier = latestCalls(messages).map(({ argumentsJson }) => argumentsJson);
  return calls.every(({ argumentsJson }) => earlier.includes(argumentsJson));
}

/** The calls that the model has made since it was last spoken to. */
export function latestCalls(messages: Message[]): ToolCall[] {
  return messages
    .slice(messages.findLastIndex(({ role }) => role === 'user'))
    .flatMap((message) => (message.role === 'assistant' ? message.toolCalls : []));
}

export function argumentsOf<T>({ argumentsJson }: ToolCall, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.parse(JSON.parse(argumentsJson || '{}'));
  } catch {
    return undefined;
  }
}
