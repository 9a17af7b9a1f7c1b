import { proxiedFetch } from '../../network';
import { mostStallSeconds, type Watchdog } from '../watchdog';

interface Transport {
  fetch: typeof fetch;
  maxRetries: number;
  timeout: number;
  logLevel: 'off';
}

/** The options, alike in both SDKs, that leave time limits to the watchdog and retries to `Retries`. */
export function transportFor(watchdog: Watchdog): Transport {
  return {
    maxRetries: 0,
    timeout: mostStallSeconds * 1000,
    logLevel: 'off',
    async fetch(input, init) {
      const response = await proxiedFetch(input, init);
      const meter = new TransformStream<Uint8Array, Uint8Array>({
        transform(bytes, stream) {
          watchdog.received(bytes.length);
          watchdog.signal.throwIfAborted();
          stream.enqueue(bytes);
        },
      });
      return response.body ? new Response(response.body.pipeThrough(meter), response) : response;
    },
  };
}
