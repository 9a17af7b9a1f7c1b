import type { Confined } from '../../../sandbox/types';

/** How long a helper that was started ahead of time waits for work. */
export const idleMs = 180_000;

/** One process started ahead of need. Each serves a single submission, so none sees another's code. */
export class Spare {
  private waiting?: { memoryMb: number; child: Promise<Confined>; timer: NodeJS.Timeout };
  private readonly ending = new Set<Promise<void>>();

  constructor(
    private readonly start: (memoryMb: number) => Promise<Confined> | Confined,
    private readonly closing: AbortSignal,
  ) {}

  async warm(memoryMb: number): Promise<void> {
    if (this.closing.aborted) return;
    if (this.waiting?.memoryMb === memoryMb) {
      this.waiting.timer.refresh();
      return;
    }
    this.discard();
    const child = Promise.resolve(this.start(memoryMb));
    this.waiting = { memoryMb, child, timer: setTimeout(() => this.discard(), idleMs).unref() };
    void (await child).exited.then(() => {
      if (this.waiting?.child === child) this.discard();
    });
  }

  async take(memoryMb: number): Promise<Confined> {
    if (this.waiting?.memoryMb !== memoryMb) return this.start(memoryMb);
    const { child, timer } = this.waiting;
    clearTimeout(timer);
    this.waiting = undefined;
    return child;
  }

  async close(): Promise<void> {
    this.discard();
    await Promise.all(this.ending);
  }

  private discard(): void {
    if (!this.waiting) return;
    clearTimeout(this.waiting.timer);
    const ending: Promise<void> = this.waiting.child
      .then(end, () => undefined)
      .finally(() => this.ending.delete(ending));
    this.ending.add(ending);
    this.waiting = undefined;
  }
}

export async function end(child: Confined): Promise<void> {
  for (const stream of [child.stdout, child.stderr, child.channel]) stream.resume();
  child.kill();
  await child.exited;
}
