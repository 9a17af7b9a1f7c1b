import * as z from 'zod';
import { messageOf } from '../../errors';
import { shortened } from '../../wording';
import { ModelFault, type ModelFaultKind } from '../model';
import { keyRemedy, type Endpoint } from './endpoint';

/** What a protocol throws when a reply ends badly in a way that the SDK takes for success. */
export class BadEnding extends Error {
  constructor(
    readonly kind: ModelFaultKind,
    detail = '',
  ) {
    super(detail);
  }
}

/** What the errors of both SDKs have in common. */
const sdkErrorSchema = z.object({
  status: z.number().optional().catch(undefined),
  code: z.string().catch(''),
  type: z.string().catch(''),
  param: z.string().catch(''),
  apiMessage: z.string().catch(''),
  headers: z
    .custom<Headers>((value) => value instanceof Object && 'get' in value)
    .optional()
    .catch(undefined),
  error: z
    .object({
      metadata: z
        .object({
          /** OpenRouter's own message says only that the model's host failed. */
          raw: z.unknown().optional(),
          /** It gives here the time at which a limit ends, in milliseconds. */
          headers: z.object({ 'X-RateLimit-Reset': z.coerce.number() }).optional().catch(undefined),
        })
        .optional()
        .catch(undefined),
      /** Gemini says here how long to wait. */
      details: z
        .array(z.object({ retryDelay: z.string().optional() }))
        .optional()
        .catch(undefined),
    })
    .optional()
    .catch(undefined),
});

/** The Responses API may answer 200, and then send one of these in its stream. */
const statusOfCode = new Map([
  ['rate_limit_exceeded', 429],
  ['server_error', 500],
]);
const quotaWords = /insufficient.(quota|balance|credit)|credit balance|billing_error|spending limit/i;
const contextWords =
  /context.(length|window|size)|prompt is too long|maximum prompt length|input token count.*exceeds/i;
const keyWords = /api.key (is )?not valid|(invalid|incorrect).api.key|valid api.key/i;
const connectionWords = /^Connection (error|to)|^Request .*timed out|overloaded/i;
const refusalWords = /content.(filter|policy)|invalid_prompt|usage polic/i;

/** Turns whatever an SDK threw into a fault that names the cause and the remedy, and never the key. */
export function faultOf(error: unknown, endpoint: Endpoint, otherRemedy?: string): ModelFault {
  if (error instanceof ModelFault) return error;
  const { status, detail, words } = read(error);
  const kind = error instanceof BadEnding ? error.kind : kindOf(status, words);
  const [cause, remedy] = explain(kind, status, endpoint);
  const safe = endpoint.apiKey ? detail.replaceAll(endpoint.apiKey, '[key]') : detail;
  const quoted = safe && ` (${shortened(safe.replace(/\s+/g, ' ').trim(), 400)})`;
  return new ModelFault(kind, `${cause}${quoted}. ${otherRemedy ?? remedy}`);
}

/** As the subject of a sentence. */
export function serviceName({ service, baseUrl }: Endpoint): string {
  return service.baseUrl ? service.name : `The endpoint ${new URL(baseUrl).host}`;
}

/** Present if the same request may succeed later, with the wait that the service asks for. */
export function retryAdviceIn(error: unknown): { answered: boolean; seconds?: number } | undefined {
  const { headers, error: body } = sdkErrorSchema.safeParse(error).data ?? {};
  const { status, detail } = read(error);
  if (status === undefined)
    return connectionWords.test(messageOf(error))
      ? { answered: /overloaded/i.test(messageOf(error)) }
      : undefined;
  const passes = [408, 409, 429].includes(status) || status >= 500;
  if ((headers?.get('x-should-retry') ?? String(passes)) !== 'true') return undefined;
  const after = headers?.get('retry-after') ?? body?.details?.find((it) => it.retryDelay)?.retryDelay ?? '';
  const seconds = [
    parseFloat(headers?.get('retry-after-ms') ?? '') / 1000,
    parseFloat(after),
    (Date.parse(after) - Date.now()) / 1000,
    ((body?.metadata?.headers?.['X-RateLimit-Reset'] ?? NaN) - Date.now()) / 1000,
    Number(/try again in ([\d.]+)s\b/.exec(detail)?.[1]),
  ].find((value) => value >= 0);
  return { answered: true, seconds };
}

/** The endpoint's words, if it turned the request down for something that the request holds. */
export function complaintIn(error: unknown): string | undefined {
  const { status = 0, words } = read(error);
  // OpenRouter answers 404 when no host of a model takes tools, and llama.cpp's server 500.
  const declined = [400, 404, 422, 500, 501].includes(status) && !contextWords.test(words);
  return declined ? words : undefined;
}

function read(error: unknown): { status?: number; detail: string; words: string } {
  const { status, code, type, param, apiMessage, error: body } = sdkErrorSchema.safeParse(error).data ?? {};
  const raw = body?.metadata?.raw;
  const cause = raw ? `: ${typeof raw === 'string' ? raw : JSON.stringify(raw)}` : '';
  const detail = (apiMessage || messageOf(rootCause(error))) + cause;
  return {
    status: status ?? statusOfCode.get(code ?? ''),
    detail,
    words: [messageOf(error), detail, code, type, param].join(' '),
  };
}

function rootCause(error: unknown): unknown {
  return error instanceof Error && error.cause instanceof Error && error.cause.message
    ? rootCause(error.cause)
    : error;
}

function kindOf(status: number | undefined, words: string): ModelFaultKind {
  if (status === 402 || quotaWords.test(words)) return 'quota';
  if (status === 401 || keyWords.test(words)) return 'bad-key';
  if (status === 429 || /rate_limit/.test(words)) return 'rate-limit';
  if (status === 413 || contextWords.test(words)) return 'context-full';
  if (refusalWords.test(words)) return 'refusal';
  if (status === undefined) {
    return connectionWords.test(words) ? 'unreachable' : 'broken-stream';
  }
  if (status === 404) return 'no-model';
  return status === 408 || status >= 500 ? 'unreachable' : 'rejected';
}

function explain(
  kind: ModelFaultKind,
  status: number | undefined,
  endpoint: Endpoint,
): [cause: string, remedy: string] {
  const { service, baseUrl, apiKey } = endpoint;
  const name = serviceName(endpoint);
  switch (kind) {
    case 'bad-key':
      return [`${name} ${apiKey ? 'did not accept the API key' : 'needs an API key'}`, keyRemedy(service)];
    case 'quota':
      return [`${name} says that the account is out of credit`, 'Add credit, or choose another provider.'];
    case 'rate-limit':
      return [`${name} is limiting the rate of requests`, 'Wait a minute and try again.'];
    case 'context-full':
      return [
        "The conversation does not fit in the model's context",
        'Shorten the problem, or choose a model with a larger context.',
      ];
    case 'refusal':
      return ['The model declined to answer', 'Reword the problem, or choose another model.'];
    case 'stalled':
    case 'too-long':
    case 'broken-stream':
      return [`The reply from ${baseUrl} broke off`, 'Try again, and check the base URL if it recurs.'];
    case 'no-model':
      return [`${name} has no such model at ${baseUrl}`, "Check the model's id and the base URL."];
    case 'unreachable':
      return status
        ? [`${name} is failing or overloaded`, 'Try again in a few minutes.']
        : [
            `${name} cannot be reached at ${baseUrl}`,
            'Check the network and any proxy, and that the server is running.',
          ];
    case 'rejected':
      return [`${name} rejected the request`, 'Check the model, its settings and what the key may use.'];
  }
}
