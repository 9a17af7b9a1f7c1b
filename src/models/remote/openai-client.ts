import type { APIError, OpenAI } from 'openai';
import type { Watchdog } from '../watchdog';
import type { Endpoint } from './endpoint';
import { transportFor } from './transport';

/** The SDK adds the user's OpenAI account and headers from the environment, which no other service may see. */
export async function openAiClient(
  { service, baseUrl, apiKey }: Endpoint,
  watchdog: Watchdog,
): Promise<OpenAI> {
  const { OpenAI } = await import('openai');
  class Client extends OpenAI {
    /** The SDK keeps only a body's `error` field. Gemini wraps that in an array, and some servers have none. */
    protected override makeStatusError(
      status: number,
      body: object,
      text: string | undefined,
      headers: Headers,
    ): APIError {
      const [first] = [body].flat();
      const isBare = first instanceof Object && !('error' in first);
      return super.makeStatusError(status, isBare ? { error: first } : (first ?? body), text, headers);
    }
  }
  const common = { baseURL: baseUrl, apiKey: apiKey ?? 'none', adminAPIKey: null, ...transportFor(watchdog) };
  if (service.id === 'openai') return new Client(common);

  const customHeaders = process.env.OPENAI_CUSTOM_HEADERS?.match(/^[^:\r\n\u2028\u2029]+(?=:)/gm) ?? [];
  return new Client({
    ...common,
    organization: null,
    project: null,
    defaultHeaders: {
      ...Object.fromEntries(customHeaders.map((name) => [name.trim().toLowerCase(), null])),
      authorization: apiKey ? `Bearer ${apiKey}` : null,
    },
  });
}

/** Ids of models that cannot write text. The listing has no field that says so. */
const otherMedia = /embed|moderation|whisper|tts|transcribe|audio|realtime|image|dall-e|sora|veo-/i;

/** Newest first. */
export async function listOpenAiModels(endpoint: Endpoint, watchdog: Watchdog): Promise<string[]> {
  const client = await openAiClient(endpoint, watchdog);
  const { data } = await client.models.list({ signal: watchdog.signal });
  return data
    .toSorted((a, b) => (b.created || 0) - (a.created || 0))
    .map(({ id }) => id.replace(/^models\//, ''))
    .filter((id) => !otherMedia.test(id));
}
