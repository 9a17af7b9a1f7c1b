import type { Message, Model, ModelOptions, ModelRequest, Reply } from '../model';
import { withoutTools, withoutWrittenCalls } from '../plain-turns';
import { watched, type Watchdog } from '../watchdog';
import type { Endpoint } from './endpoint';
import { complaintIn, faultOf, serviceName } from './faults';
import { Retries } from './retries';

/** A wire protocol. It only translates; faults and fallbacks are handled here, once. */
export interface Protocol {
  /** The features that its requests can carry. */
  features: Feature[];
  reply(endpoint: Endpoint, call: Call, watchdog: Watchdog): Promise<Reply>;
  list(endpoint: Endpoint, watchdog: Watchdog): Promise<string[]>;
}

/** The context of a server that does not report an overflow itself. */
export interface ContextLimit {
  tokens: number;
  /** Throws if the call does not fit. */
  fit(call: Call): Call;
}

export interface Call
  extends ModelRequest, Pick<ModelOptions, 'reasoningEffort' | 'temperature' | 'seed' | 'maxOutputTokens'> {
  model: string;
  /** Marks the native form of a reply, which only the model that wrote it takes back. */
  author: string;
  streamUsage?: boolean;
  encryptedReasoning?: boolean;
  /** Whether the output limit goes by the name `max_tokens`, which most servers know. */
  oldLimitName?: boolean;
  /** Whether a turn may lack reasoning, as one does that was cut off or written by another model. */
  turnsWithoutReasoning?: boolean;
}

const listingSeconds = 20;

type Feature = keyof typeof features;

/** What a request can do without, how an endpoint complains of it, and what the user calls it. */
const features = {
  temperature: { complaint: /temperature/i, label: 'a temperature' },
  seed: { complaint: /\bseed\b/i, label: 'a seed' },
  encryptedReasoning: { complaint: /encrypted.content.*not supported/i, label: undefined },
  reasoningEffort: { complaint: /effort|support (thinking|reasoning)/i, label: 'this reasoning effort' },
  streamUsage: { complaint: /stream_options|include_usage/i, label: undefined },
  oldLimitName: { complaint: /use .?max_completion_tokens/i, label: undefined },
  turnsWithoutReasoning: {
    complaint: /reasoning_content.*(passed back|missing)|missing.*reasoning_content/i,
    label: undefined,
  },
  tools: {
    complaint:
      /(support|unknown|unrecognized)[^.]*\b(tool|function.call)|\b(tools?|tool.choice|function.calling)\b[^.]*(support|require|not (enabled|permitted|allowed))/i,
    label: 'tools',
  },
};

/** A model behind an HTTP API. It learns what the endpoint rejects, and stops sending it. */
export class RemoteModel implements Model {
  readonly name: string;
  readonly maxOutputTokens?: number;
  readonly contextTokens?: number;
  readonly isSerial: boolean;
  private readonly dropped = new Set<Feature>();
  private readonly retries: Retries;

  constructor(
    private readonly protocol: Protocol,
    private readonly endpoint: Endpoint,
    private readonly id: string,
    private readonly options: ModelOptions,
    private readonly context?: ContextLimit,
  ) {
    this.name = `${endpoint.service.id}:${id}${endpoint.isInName ? `@${endpoint.baseUrl}` : ''}`;
    this.retries = new Retries(endpoint);
    this.maxOutputTokens = options.maxOutputTokens;
    this.contextTokens = context?.tokens;
    // Only Ollama has such a limit, and by default it works on one request at a time.
    this.isSerial = context !== undefined || endpoint.service.id === 'ollama';
    for (const setting of ['temperature', 'seed'] as const) {
      if (options[setting] !== undefined && !protocol.features.includes(setting)) this.drop(setting);
    }
  }

  get supportsTools(): boolean {
    return !this.dropped.has('tools');
  }

  async reply(request: ModelRequest): Promise<Reply> {
    const { endpoint, protocol } = this;
    const waiting = { ...this.options, signal: request.signal };
    for (let retries = 0; ;) {
      const call = this.callFor(request);
      await this.retries.waitOutRateLimit(waiting);
      try {
        return await watched(serviceName(endpoint), waiting, (watchdog) =>
          protocol.reply(endpoint, call, watchdog),
        );
      } catch (error) {
        request.signal?.throwIfAborted();
        const complaint = complaintIn(error)?.replaceAll(` ${this.id} `, ' ') ?? '';
        const culprit = protocol.features.find(
          (feature) => call[feature] !== undefined && features[feature].complaint.test(complaint),
        );
        if (culprit) this.drop(culprit);
        else await this.retries.waitToRetry(error, retries++, waiting);
      }
    }
  }

  private callFor(request: ModelRequest): Call {
    const { reasoningEffort, temperature, seed, maxOutputTokens } = this.options;
    const tools = this.supportsTools && request.tools?.length ? request.tools : undefined;
    const call: Call = {
      ...request,
      messages: tools ? withoutWrittenCalls(request.messages) : withoutTools(request.messages),
      tools,
      model: this.id,
      author: this.name,
      reasoningEffort,
      temperature,
      seed,
      maxOutputTokens,
      streamUsage: true,
      encryptedReasoning: true,
      oldLimitName: true,
      turnsWithoutReasoning: true,
    };
    for (const feature of this.dropped) call[feature] = undefined;
    return this.context?.fit(call) ?? call;
  }

  private drop(feature: Feature): void {
    const { label } = features[feature];
    if (label && !this.dropped.has(feature)) {
      this.options.onNotice?.(`${this.name} does not take ${label}, so Assay goes on without it.`);
    }
    this.dropped.add(feature);
  }
}

export async function listRemoteModels(
  protocol: Protocol,
  endpoint: Endpoint,
  { signal }: ModelOptions,
): Promise<string[]> {
  try {
    return await watched(serviceName(endpoint), { signal, stallSeconds: listingSeconds }, (watchdog) =>
      protocol.list(endpoint, watchdog),
    );
  } catch (error) {
    signal?.throwIfAborted();
    throw faultOf(error, endpoint);
  }
}

/** How much a piece of a stream adds to the reply, whichever fields a service puts it in. */
export function charactersIn(piece: unknown): number {
  if (typeof piece === 'string') return piece.length;
  return Object.entries(piece ?? {})
    .filter(([key]) => !['role', 'type', 'format', 'id'].includes(key))
    .reduce((sum, [, value]) => sum + charactersIn(value), 0);
}

/** The message as this model's own API gave it, if it did. */
export function nativeContent(message: Message, { author }: Call): unknown {
  return message.role === 'assistant' && message.native?.provider === author
    ? message.native.content
    : undefined;
}

/** A reply that was cut off keeps only its text: half a tool call can be neither run nor sent back. */
export function replyOf(
  { author }: Call,
  parts: Pick<Reply, 'cutOff' | 'usage'> &
    Pick<Reply['message'], 'text' | 'toolCalls'> & { native?: unknown },
): Reply {
  const { text, toolCalls, native, cutOff, usage } = parts;
  const message: Reply['message'] = { role: 'assistant', text, toolCalls: cutOff ? [] : toolCalls };
  const complete = !cutOff && (text.trim() !== '' || toolCalls.length > 0);
  if (native && complete) message.native = { provider: author, content: native };
  return { message, cutOff, usage };
}
