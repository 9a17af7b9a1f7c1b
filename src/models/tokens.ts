import type { AssistantMessage, Message, Usage } from './model';

/** A rough count that needs no tokenizer: four ASCII characters to a token, and a token for any other. */
export function estimateTokens(text: string): number {
  const other = text.replace(/\p{ASCII}+/gu, '').length;
  return Math.ceil((text.length - other) / 4) + other;
}

/** For a service that reports none. A budget must stop it all the same. */
export function estimateUsage(
  messages: Message[],
  { text, toolCalls }: Pick<AssistantMessage, 'text' | 'toolCalls'>,
): Usage {
  return {
    inputTokens: estimateTokens(JSON.stringify(messages)),
    outputTokens: estimateTokens(text + toolCalls.map((call) => call.argumentsJson).join('')),
  };
}
