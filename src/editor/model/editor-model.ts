import * as vscode from 'vscode';
import { messageOf } from '../../errors';
import {
  ModelFault,
  type Message,
  type Model,
  type ModelRequest,
  type Reply,
  type ToolCall,
} from '../../models/model';
import { withoutTools, withoutWrittenCalls } from '../../models/plain-turns';
import { estimateTokens, estimateUsage } from '../../models/tokens';
import { watched, type WaitOptions, type Watchdog } from '../../models/watchdog';
import { fencesIn } from '../../problem/fences';

export const editorProvider = 'vscode';

/** One of the models that other extensions, such as Copilot, give the editor. With no id, the first. */
export async function openEditorModel(id: string, waiting: WaitOptions): Promise<Model> {
  const models = await vscode.lm.selectChatModels();
  const chat = models.find((model) => !id || editorModelId(model) === id);
  if (!chat) {
    throw new ModelFault(
      'no-model',
      `The editor has no model "${id}". Sign in to the extension that provides it, or choose another.`,
    );
  }
  return {
    name: `${editorProvider}:${editorModelId(chat)}`,
    supportsTools: true,
    contextTokens: chat.maxInputTokens,
    reply: (request) =>
      watched(chat.name, { ...waiting, signal: request.signal }, (watchdog) =>
        replyFrom(chat, request, watchdog),
      ),
  };
}

export function editorModelId({ vendor, id }: vscode.LanguageModelChat): string {
  return `${vendor}/${id}`;
}

async function replyFrom(
  chat: vscode.LanguageModelChat,
  request: ModelRequest,
  watchdog: Watchdog,
): Promise<Reply> {
  const { messages, tools = [], forbidTools, onText } = request;
  const { signal } = watchdog;
  // The API reports no usage, so both counts are estimates.
  const inputTokens = estimateTokens(JSON.stringify(messages));
  if (inputTokens > chat.maxInputTokens) {
    throw new ModelFault(
      'context-full',
      `The conversation is too long for ${chat.name}. Shorten the problem, or choose a model with a larger context.`,
    );
  }
  const options = {
    justification: 'Assay asks the model to write and repair code.',
    tools: forbidTools
      ? []
      : tools.map(({ name, description, parameters }) => ({ name, description, inputSchema: parameters })),
  };
  // Some models refuse a conversation with tool calls in it once no tool is declared.
  const turns = options.tools.length > 0 ? withoutWrittenCalls(messages) : withoutTools(messages);
  const cancellation = new vscode.CancellationTokenSource();
  const cancel = (): void => cancellation.cancel();
  signal.addEventListener('abort', cancel);
  let text = '';
  const toolCalls: ToolCall[] = [];
  try {
    const { stream } = await chat.sendRequest(turns.map(toChatMessage), options, cancellation.token);
    for await (const part of stream) {
      signal.throwIfAborted();
      watchdog.progressed(
        part instanceof vscode.LanguageModelTextPart ? part.value.length : JSON.stringify(part).length,
      );
      if (part instanceof vscode.LanguageModelTextPart) {
        text += part.value;
        onText?.(part.value);
      } else if (part instanceof vscode.LanguageModelToolCallPart) {
        toolCalls.push({ id: part.callId, name: part.name, argumentsJson: JSON.stringify(part.input) });
      }
    }
  } catch (error) {
    signal.throwIfAborted();
    throw faultOf(error, chat.name, text !== '');
  } finally {
    signal.removeEventListener('abort', cancel);
    cancellation.dispose();
  }
  signal.throwIfAborted();
  // Nor does it say why a reply ended, so a code block left open is the only sign of a limit.
  const cutOff = fencesIn(text).at(-1)?.closed === false && !text.trimEnd().endsWith('```');
  return {
    message: { role: 'assistant', text, toolCalls },
    cutOff,
    usage: estimateUsage(messages, { text, toolCalls }),
  };
}

function toChatMessage(message: Message): vscode.LanguageModelChatMessage {
  const text = new vscode.LanguageModelTextPart(message.text);
  switch (message.role) {
    case 'user':
      return vscode.LanguageModelChatMessage.User([text]);
    case 'tool':
      return vscode.LanguageModelChatMessage.User([
        new vscode.LanguageModelToolResultPart(message.callId, [text]),
      ]);
    case 'assistant':
      return vscode.LanguageModelChatMessage.Assistant([
        text,
        ...message.toolCalls.map(
          ({ id, name, argumentsJson }) =>
            new vscode.LanguageModelToolCallPart(id, name, JSON.parse(argumentsJson) as object),
        ),
      ]);
  }
}

function faultOf(error: unknown, model: string, hadBegun: boolean): ModelFault {
  const cause = messageOf(error);
  switch (error instanceof vscode.LanguageModelError && error.code) {
    case 'NoPermissions':
      return new ModelFault(
        'no-model',
        `Assay was not allowed to use ${model}. Allow it when the editor asks, or choose another model.`,
      );
    case 'Blocked':
      return new ModelFault(
        'quota',
        `${model} has reached its quota (${cause}). Wait, or choose another model.`,
      );
    case 'NotFound':
      return new ModelFault('no-model', `${model} is no longer available. Choose another model.`);
    default:
      return hadBegun
        ? new ModelFault('broken-stream', `The reply from ${model} broke off (${cause}). Try again.`)
        : new ModelFault('rejected', `${model} rejected the request: ${cause}`);
  }
}
