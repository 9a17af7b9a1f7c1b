import type { Message, Model } from '../models/model';
import type { Redactor } from '../workspace/secrets';

/** The same model, behind the secret scanner. The conversation keeps the secrets, and the provider never sees them. */
export function screened(model: Model, redactor: Redactor): Model {
  const { name, isWeak, isSerial, contextTokens, maxOutputTokens } = model;
  return {
    ...{ name, isWeak, isSerial, contextTokens, maxOutputTokens },
    // A server may show only once it is asked that it takes no tools.
    get supportsTools(): boolean {
      return model.supportsTools;
    },
    async reply(request) {
      for (const { role, text } of request.messages) if (role !== 'assistant') await redactor.scan(text);
      const messages = request.messages.map((it) => rewritten(it, redactor.hide.bind(redactor)));
      const reply = await model.reply({ ...request, messages });
      return { ...reply, message: rewritten(reply.message, redactor.restore.bind(redactor)) };
    },
  };
}

function rewritten<Kind extends Message>(message: Kind, rewrite: Redactor['hide']): Kind {
  const text = rewrite(message.text);
  if (message.role !== 'assistant') return { ...message, text };
  const inJson = (secret: string): string => JSON.stringify(secret).slice(1, -1);
  return {
    ...message,
    text,
    toolCalls: message.toolCalls.map((call) => ({
      ...call,
      argumentsJson: rewrite(call.argumentsJson, inJson),
    })),
  };
}
