import { setTimeout as sleep } from 'node:timers/promises';
import { duration, type WaitOptions } from '../watchdog';
import type { Endpoint } from './endpoint';
import { faultOf, retryAdviceIn, serviceName } from './faults';

type Waiting = WaitOptions & { signal?: AbortSignal };

const mostRetries = 2;
const longestWaitSeconds = 180;
/** A timer may fire this much early. */
const shortestWaitSeconds = 0.01;

/**
 * The waits of one model's requests. The SDKs could retry too, but they wait in silence, for as long as a service asks,
 * and through a cancel.
 */
export class Retries {
  private rateLimit?: { error: unknown; endsAt: number };

  constructor(private readonly endpoint: Endpoint) {}

  /** A rate limit that one request has met holds for those beside it, as in a comparison. */
  async waitOutRateLimit(waiting: Waiting): Promise<void> {
    const seconds = ((this.rateLimit?.endsAt ?? 0) - Date.now()) / 1000;
    if (seconds > shortestWaitSeconds) await this.wait(this.rateLimit?.error, seconds, waiting);
  }

  /** Waits until a failed request is worth sending again, or throws its fault. */
  async waitToRetry(error: unknown, retriesSoFar: number, waiting: Waiting): Promise<void> {
    const fault = faultOf(error, this.endpoint);
    const advice = retryAdviceIn(error);
    if (!advice || fault.kind === 'quota') throw fault;
    const isRateLimit = fault.kind === 'rate-limit';
    const seconds = advice.seconds ?? (isRateLimit ? 2 : 0.5) * 2 ** retriesSoFar;
    if (isRateLimit && advice.seconds) this.rateLimit = { error, endsAt: Date.now() + seconds * 1000 };
    if (retriesSoFar >= mostRetries && seconds <= longestWaitSeconds) throw fault;
    await this.wait(error, seconds, waiting);
  }

  private async wait(error: unknown, seconds: number, { onWait, signal }: Waiting): Promise<void> {
    if (seconds > longestWaitSeconds) {
      const remedy = `It asks for a wait of ${duration(seconds)}, which is longer than Assay waits. Try again then, or choose another model.`;
      throw faultOf(error, this.endpoint, remedy);
    }
    const cause =
      faultOf(error, this.endpoint).kind === 'rate-limit'
        ? 'is limiting the rate of requests'
        : retryAdviceIn(error)?.answered
          ? 'is failing or overloaded'
          : 'cannot be reached';
    onWait?.(`${serviceName(this.endpoint)} ${cause}. Trying again in ${duration(seconds)}`);
    await sleep(seconds * 1000, undefined, { signal }).catch(() => undefined);
    onWait?.(undefined);
    signal?.throwIfAborted();
  }
}
