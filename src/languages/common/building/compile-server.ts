import { createInterface } from 'node:readline';
import * as z from 'zod';
import type { Confined } from '../../../sandbox/types';
import { ToolchainError } from './runtime';
import { end, idleMs } from './spare';
import { guarded } from './tools';

const replySchema = z.object({
  /** Each class or assembly in base 64, by its name. */
  outputs: z.record(z.string(), z.string()),
  errors: z.array(z.string()),
  /** Of the files that the request has `offered`, those that the compiler needs before it can go on. */
  wanted: z.array(z.string()).optional(),
});

export type Compiled = z.infer<typeof replySchema>;

/**
 * A compiler that stays warm between submissions, and never runs what it compiles.
 * Each line that it reads maps file names to sources, and it answers each with a line.
 */
export class CompileServer {
  private running?: { child: Confined; replies: AsyncIterator<string, undefined>; idle: NodeJS.Timeout };
  private turn: Promise<unknown> = Promise.resolve();
  /** How many compilations the running process has behind it. */
  experience = 0;

  constructor(
    private readonly language: string,
    private readonly start: () => Promise<Confined>,
  ) {}

  compile(sources: Record<string, string>, signal: AbortSignal): Promise<Compiled> {
    const compiled = this.turn.then(() => this.ask(sources, signal));
    this.turn = compiled.catch(() => undefined);
    return compiled;
  }

  async close(): Promise<void> {
    await this.turn;
    await this.stop();
  }

  private async ask(sources: Record<string, string>, signal: AbortSignal): Promise<Compiled> {
    signal.throwIfAborted();
    const { child, replies, idle } = (this.running ??= await this.launch());
    idle.refresh();
    child.stdin.write(`${JSON.stringify(sources)}\n`);
    try {
      const { value } = await guarded(child, replies.next(), signal);
      if (value === undefined)
        throw new ToolchainError(`The ${this.language} compiler stopped before it had finished.`);
      this.experience++;
      return replySchema.parse(JSON.parse(value));
    } catch (error) {
      await this.stop();
      throw error;
    }
  }

  private async launch(): Promise<NonNullable<CompileServer['running']>> {
    const child = await this.start();
    child.stderr.resume();
    child.channel.resume();
    void child.exited.then(() => (this.running?.child === child ? this.stop() : undefined));
    const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    return { child, replies, idle: setTimeout(() => void this.close(), idleMs).unref() };
  }

  private async stop(): Promise<void> {
    const { running } = this;
    this.running = undefined;
    this.experience = 0;
    clearTimeout(running?.idle);
    if (running) await end(running.child);
  }
}
