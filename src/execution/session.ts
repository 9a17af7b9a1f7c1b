import { constants } from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { withLength, type HarnessReply, type HarnessRequest } from '../languages/common/harness/protocol';
import type { Build } from '../languages/common/building/runtime';
import type { Raised } from '../problem/raised';
import { formatValue, parseValue, type Value } from '../problem/values';
import { TimeLimit } from '../sandbox/time-limit';
import type { Confined, Exit } from '../sandbox/types';
import { shortened } from '../wording';
import { Capture } from './capture';
import { overrunFailure, RunFailure, type FailureCause, type Measures } from './run-result';

const megabyte = 2 ** 20;
/** For one case: all that is printed, and the answer. */
const outputLimitMb = 32;
const keptPrintBytes = 16 * 1024;

const signalMeanings: Record<string, string> = {
  SIGSEGV: 'a segmentation fault, as from a bad pointer or endless recursion',
  SIGFPE: 'an arithmetic error, such as a division by zero',
  SIGABRT: 'an abort',
};
/** Windows has no signals, and ends a program that crashes with one of these. */
const windowsCrashes: Record<number, string> = {
  0xc0000005: 'an access violation, as from a bad pointer',
  0xc0000094: 'a division by zero',
  0xc00000fd: 'a stack overflow, as from endless recursion',
  0xc0000409: 'an abort',
};

/** One process of a program: sends it work, keeps its time, and caps what it says. */
export class Session {
  private readonly stdout: Capture;
  private readonly stderr: Capture;
  private readonly replies: HarnessReply[] = [];
  private partial: Buffer[] = [];
  private replyBytes = 0;
  private measured: Measures = {};
  private exit?: Exit;
  private stopped?: RunFailure;
  private wake = (): void => {};

  constructor(
    private readonly child: Confined,
    private readonly build: Build,
    private readonly answersOnStdout: boolean,
  ) {
    const checkOutput = (): void => this.checkOutput();
    this.stdout = new Capture(
      child.stdout,
      answersOnStdout ? outputLimitMb * megabyte : keptPrintBytes,
      () => (checkOutput(), this.wake()),
    );
    this.stderr = new Capture(child.stderr, keptPrintBytes, checkOutput);
    child.channel.on('data', (chunk: Buffer) => this.receive(chunk));
    void child.exited.then((exit) => {
      this.exit = exit;
      this.wake();
    });
  }

  get isAlive(): boolean {
    return !this.exit && !this.stopped;
  }

  /** What has come on standard output since the measures were last taken. */
  get output(): string {
    return this.stdout.text;
  }

  /** Awaits the harness's next reply, which is its greeting when no request is given. */
  async exchange(limitMs: number, request?: HarnessRequest): Promise<HarnessReply> {
    if (request) this.child.stdin.write(`${serialized(request)}\n`);
    const ownShare = await this.waitFor(() => this.replies.length > 0, limitMs);
    const reply = this.replies.shift();
    if (!reply || this.stopped) throw this.causeOfDeath();
    // Prints travel in other pipes. They were written first, so one more poll brings them in.
    await nextTurn().then(() => nextTurn());
    if (reply.error !== undefined) throw this.failureOf(reply);
    if (reply.ms !== undefined)
      this.measured = {
        timeMs: (this.measured.timeMs ?? 0) + reply.ms * ownShare,
        memoryKb: reply.kb || undefined,
        ...(reply.caveat && { caveat: reply.caveat }),
      };
    return reply;
  }

  /** Feeds a whole program its input, and gives what it wrote to standard output. */
  async complete(input: string, limitMs: number): Promise<string> {
    if (this.build.forks) return this.completeInCopy(input, limitMs);
    const began = performance.now();
    this.child.stdin.end(input);
    const ownShare = await this.waitFor(() => false, limitMs);
    const fault = this.replies.find(({ error }) => error !== undefined);
    if (fault && !this.stopped) throw this.failureOf(fault);
    // A script may go on without what it lacks, and end as if all were well.
    const lacksPackage = this.build.explain?.(this.stderr.text).lacksPackage;
    if (this.stopped || this.exit?.code !== 0 || this.exit.exceeded || lacksPackage)
      throw this.causeOfDeath();
    this.measured = { timeMs: (performance.now() - began) * ownShare, memoryKb: this.exit.peakMemoryKb };
    return this.stdout.text;
  }

  /** What was printed and measured since this was last asked. */
  takeMeasures(): Measures {
    const printed = (this.answersOnStdout ? '' : this.stdout.text) + this.stderr.text;
    const measures = { ...this.measured, ...(printed && { printed }) };
    this.stdout.clear();
    this.stderr.clear();
    this.measured = {};
    this.replyBytes = 0;
    return measures;
  }

  async end(): Promise<void> {
    this.stop(new RunFailure('unchecked', 'The run was stopped.'));
    await this.child.exited;
  }

  /** The same where the process runs the program in a copy of itself, and lives on for the next input. */
  private async completeInCopy(input: string, limitMs: number): Promise<string> {
    this.child.stdin.write(withLength(input));
    const ownShare = await this.waitFor(
      () => this.stdout.bytes >= (this.replies.at(-1)?.written ?? Infinity),
      limitMs,
    );
    const replies = this.replies.splice(0);
    const { status, ms = 0, kb } = replies.at(-1) ?? {};
    if (this.stopped || status === undefined) throw this.causeOfDeath();
    await nextTurn().then(() => nextTurn());
    const fault = replies.find(({ error }) => error !== undefined);
    if (fault) throw this.failureOf(fault);
    if (status !== 0) throw this.causeOfDeath(exitOf(status));
    this.measured = { timeMs: ms * ownShare, memoryKb: kb };
    return this.stdout.text;
  }

  /** Gives the part of the wait that was the program's own, and not spent waiting for a processor. */
  private async waitFor(isDone: () => boolean, limitMs: number): Promise<number> {
    const limit = new TimeLimit(this.child, limitMs, (overrun) =>
      this.stop(overrunFailure(overrun, 'The code', limitMs)),
    );
    while (!this.exit && (this.stopped || !isDone()))
      await new Promise<void>((resolve) => (this.wake = resolve));
    limit.end();
    return limit.ownShare;
  }

  private stop(reason: RunFailure): void {
    this.stopped ??= reason;
    this.child.kill();
  }

  private checkOutput(): void {
    if (this.stdout.bytes + this.stderr.bytes + this.replyBytes <= outputLimitMb * megabyte) return;
    this.stop(new RunFailure('output-limit', `The code printed or returned more than ${outputLimitMb} MB.`));
  }

  private receive(chunk: Buffer): void {
    this.replyBytes += chunk.length;
    this.checkOutput();
    if (this.stopped) return;
    let start = 0;
    for (let end = chunk.indexOf('\n'); end >= 0; start = end + 1, end = chunk.indexOf('\n', start)) {
      const reply = parseReply(Buffer.concat([...this.partial, chunk.subarray(start, end)]).toString());
      this.partial = [];
      if (reply) this.replies.push(reply);
    }
    this.partial.push(chunk.subarray(start));
    this.wake();
  }

  private failureOf({ error = '', kind, raised, exit }: HarnessReply): RunFailure {
    if (!kind)
      return new RunFailure(
        'runtime-error',
        this.build.explain?.(error).text ?? error,
        this.details(raised, exit),
      );
    return new RunFailure(
      ({ compile: 'compile-error', memory: 'memory-limit', undrivable: 'unchecked' } as const)[kind],
      error,
    );
  }

  private causeOfDeath(exit = this.exit): RunFailure {
    if (this.stopped) return this.stopped;
    const { code, signal, exceeded } = exit ?? {};
    const report = this.stderr.text || (this.answersOnStdout ? '' : this.stdout.text);
    const crash = this.build.explain?.(report) ?? { text: this.stderr.text };
    if (exceeded === 'memory' || crash.outOfMemory)
      return new RunFailure('memory-limit', 'The code ran out of memory.');
    if (crash.lacksPackage)
      return new RunFailure(
        'unchecked',
        `The code needs something that is not installed here.\n${shortened(crash.text, 1000)}`,
      );
    if (exceeded === 'scratch' || signal === 'SIGXFSZ')
      return new RunFailure('output-limit', 'The code wrote too much to files.');
    if (exceeded === 'processes')
      return new RunFailure('runtime-error', 'The code started too many processes or threads.');
    if (/^(bwrap|prlimit|launcher|sandbox-exec): /.test(report)) {
      return new RunFailure(
        'unchecked',
        `The sandbox could not start the program. ${shortened(report, 500)}`,
      );
    }
    this.stderr.clear();
    const windowsCrash = windowsCrashes[code ?? 0];
    const ending = signal
      ? `${signalMeanings[signal] ?? 'a signal'} (${signal})`
      : (windowsCrash ?? `exit status ${code}`);
    return new RunFailure(
      'runtime-error',
      `${shortened(crash.text.trim(), 4000)}\nThe program ended with ${ending}.`.trim(),
      this.details(
        crash.raised,
        windowsCrash || crash.raised || crash.text.includes('solution.') ? undefined : code,
      ),
    );
  }

  /** @param status Only one that the program chose, as against its runtime after a crash. */
  private details(raised?: Raised, status?: number | null): FailureCause {
    return {
      ...(raised && { raised }),
      ...(status && this.answersOnStdout && { exit: { status, output: this.stdout.text } }),
    };
  }
}

function exitOf(status: number): Exit {
  const [signal] = Object.entries(constants.signals).find(([, number]) => number === -status) ?? [];
  return signal ? { code: null, signal } : { code: status, signal: null };
}

function serialized(request: HarnessRequest): string {
  try {
    return JSON.stringify(request);
  } catch {
    // It holds a bigint.
    return formatValue(request as unknown as Value);
  }
}

/** A runtime may write a warning of its own where the replies go. */
function parseReply(line: string): HarnessReply | undefined {
  if (!line.startsWith('{')) return undefined;
  try {
    return (/(?<![.\d])\d{16}/.test(line) ? parseValue(line) : JSON.parse(line)) as HarnessReply;
  } catch {
    return { error: 'Assay could not read the result that the program sent back.', kind: 'undrivable' };
  }
}
