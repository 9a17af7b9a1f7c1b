import pLimit from 'p-limit';
import { messageOf, UserError } from '../errors';
import type { Isolation } from '../sandbox/types';
import type { CallTarget } from './binding/call-binding';
import { makeCalls } from './binding/calls';
import type { PlacedBuild } from './in-project';
import { RunFailure, type Input, type Returned, type RunResult, type Staging } from './run-result';
import { Session } from './session';
import { isFailure, isLimit } from './verdict';
import { StagedFolder } from './working-folder';

export interface RunOptions {
  /** For each input. */
  timeMs?: number;
  /** Leaves out the results after the first that is not `ok`. */
  stopAtFailure?: boolean;
  /** After this many inputs have run into a limit, the rest are `unchecked` and not run. Two by default. */
  mostRunaways?: number;
  /** Runs the first input that times out, or is starved of time, once more before saying so. On by default. */
  recheck?: boolean;
  /** Lets an observed process live on after it has written files, so that it can be asked what it did. */
  keepsProcess?: boolean;
  /** For a whole program. Each input then gets a process and a folder of its own. */
  staging?: Staging;
  signal?: AbortSignal;
}

/** A build, with what its toolchain says about running it. */
export interface Runnable extends PlacedBuild {
  /** Whether a result comes with its effects. */
  isObserved?: boolean;
  /** Absent for a program that reads standard input. */
  target?: CallTarget;
  isolation: Isolation;
  timeMs: number;
  slowdown: number;
}

export interface RunnerParts {
  /** The id of the program's language. */
  language: string;
  memoryMb: number;
  /** Aborts when the workbench closes. */
  closing: AbortSignal;
  /** Starts a process ahead for the next input. */
  warm?(): void;
  /** Given a failure, builds the program anew if the toolchain caused it. Throws a UserError if that cannot help. */
  rebuild?(failure: string, signal: AbortSignal): Promise<Runnable | undefined>;
  onClose?(): void;
}

/** Starting a runtime is not the solution's time. */
const startMs = 5000;

/** A built program. One process serves its inputs, from one `run` to the next, until something ends it. */
export class Runner {
  private session?: Session;
  private folder?: StagedFolder;
  private readonly inTurn = pLimit(1);
  /** An error while loading would only happen again. */
  private loadFailure?: RunFailure;
  private hasLoaded = false;
  /** Whether the toolchain is clear of blame, since the build has been seen to work or the toolchain was proven. */
  private isTrusted = false;

  constructor(
    private readonly parts: RunnerParts,
    private runnable: Runnable,
  ) {}

  get language(): string {
    return this.parts.language;
  }

  get isolation(): Isolation {
    return this.runnable.isolation;
  }

  /** Whether a process has got as far as the program's first input. */
  get hasStarted(): boolean {
    return this.hasLoaded;
  }

  /** Gives a result for each input, in order. Calls take turns. */
  run(inputs: Input[], options: RunOptions = {}): Promise<RunResult[]> {
    return this.inTurn(() => this.runAll(inputs, options));
  }

  /** Starts a process without giving it an input, and says what went wrong, if anything. */
  async load(signal = this.parts.closing): Promise<RunFailure | undefined> {
    try {
      if (this.runnable.build.greetsAlways) await this.start(this.runnable.timeMs, signal);
      return undefined;
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof RunFailure) return error;
      throw error;
    }
  }

  /** Ends the process, so that the next input meets no state that earlier ones left. */
  async restart(): Promise<void> {
    const { session, folder } = this;
    this.session = this.folder = undefined;
    await session?.end();
    await folder?.remove();
  }

  async close(): Promise<void> {
    await this.restart();
    await this.runnable.build.dispose?.();
    this.parts.onClose?.();
  }

  private async runAll(inputs: Input[], options: RunOptions): Promise<RunResult[]> {
    const { mostRunaways = 2, stopAtFailure } = options;
    const signal = AbortSignal.any([this.parts.closing, ...(options.signal ? [options.signal] : [])]);
    const kill = (): void => void this.session?.end();
    const results: RunResult[] = [];
    let { recheck = true } = options;
    let runaways = 0;
    signal.addEventListener('abort', kill);
    try {
      for (const input of inputs) {
        if (runaways >= mostRunaways) {
          results.push({
            ok: false,
            verdict: 'unchecked',
            reason: 'This case was not run, because earlier cases went over a limit.',
          });
          continue;
        }
        const isLast = results.length === inputs.length - 1;
        const run = (): Promise<RunResult> =>
          options.staging
            ? this.runStaged(input, options, signal)
            : this.runOne(input, options, signal, isLast);
        let result = await run();
        if (await this.isRepaired(result, signal)) result = await run();
        if (recheck && timedOut(result)) {
          this.loadFailure = undefined;
          result = await run();
          recheck = !timedOut(result);
        }
        results.push(result);
        if (!result.ok && stopAtFailure) break;
        if (!result.ok && (isLimit(result.verdict) || result.isStarved)) runaways++;
      }
      return results;
    } finally {
      signal.removeEventListener('abort', kill);
    }
  }

  /** A build that has shown no sign of life may have failed for its toolchain's sake. */
  private async isRepaired(result: RunResult, signal: AbortSignal): Promise<boolean> {
    this.isTrusted ||= result.ok;
    if (result.ok || this.isTrusted || !isFailure(result.verdict)) return false;
    try {
      const rebuilt = await this.parts.rebuild?.(result.reason, signal);
      this.isTrusted = true;
      if (!rebuilt) return false;
      await this.restart();
      await this.runnable.build.dispose?.();
      this.runnable = rebuilt;
      this.loadFailure = undefined;
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof UserError)) throw error;
      this.loadFailure = new RunFailure('unchecked', error.message);
    }
    this.hasLoaded = false;
    return true;
  }

  /** The files are read once the script's process has ended, so that nothing changes them meanwhile. */
  private async runStaged(input: Input, options: RunOptions, signal: AbortSignal): Promise<RunResult> {
    await this.restart();
    const result = await this.runOne(input, options, signal, true);
    try {
      await this.session?.end();
      return { ...result, changedFiles: this.folder?.changed() };
    } catch (error) {
      return {
        ok: false,
        verdict: 'unchecked',
        reason: `The script's files cannot be read. ${messageOf(error)}`,
      };
    } finally {
      await this.restart();
    }
  }

  private async runOne(
    input: Input,
    { timeMs: givenMs, keepsProcess, staging }: RunOptions,
    signal: AbortSignal,
    isLast: boolean,
  ): Promise<RunResult> {
    signal.throwIfAborted();
    const { build, target, isObserved } = this.runnable;
    const timeMs = givenMs ?? this.runnable.timeMs;
    try {
      if (this.loadFailure) throw this.loadFailure;
      const session = this.session?.isAlive ? this.session : await this.start(timeMs, signal, staging);
      let returned: Returned;
      if (typeof input === 'string' && !target) {
        if (!isLast && !build.forks) this.parts.warm?.();
        returned = { output: await session.complete(input, timeMs) };
      } else if (typeof input !== 'string' && target) {
        returned = await makeCalls(target, input, (request) =>
          session.exchange(timeMs, isObserved ? { ...request, observes: true } : request),
        );
      } else throw new RunFailure('unchecked', 'The input does not fit the parameters of the function.');
      const files = isObserved ? this.written() : {};
      if (isObserved)
        returned.effects = {
          arguments: [],
          collaborations: [],
          ...returned.effects,
          printed: target ? session.output : '',
          ...(!build.hidesFiles && { files }),
        };
      const measures = session.takeMeasures();
      // What earlier inputs leaked must not put a later one over the limit.
      const hasLeaked = (measures.memoryKb ?? 0) > (this.parts.memoryMb * 1024) / 2;
      if ((hasLeaked && !staging) || (!keepsProcess && Object.keys(files).length > 0)) await this.restart();
      return { ok: true, ...returned, ...measures };
    } catch (error) {
      const measures = this.session?.takeMeasures();
      const hasWritten = isObserved && !keepsProcess && Object.keys(this.written()).length > 0;
      if (signal.aborted || hasWritten || !(error instanceof RunFailure) || error.verdict === 'memory-limit')
        await this.restart();
      signal.throwIfAborted();
      if (!(error instanceof RunFailure)) throw error;
      const { verdict, message: reason, details } = error;
      // What a program raises as it loads is no call's doing.
      return {
        ok: false,
        verdict,
        reason,
        ...((!this.loadFailure || details.isStarved) && details),
        ...measures,
      };
    }
  }

  private written(): Record<string, string> {
    try {
      return this.folder?.written() ?? {};
    } catch {
      // The code is still changing its files, or has made them unreadable.
      return { '.': '(unreadable)' };
    }
  }

  private async start(timeMs: number, signal: AbortSignal, staging?: Staging): Promise<Session> {
    const { build, target, slowdown, folderContents, isObserved } = this.runnable;
    await this.restart();
    this.folder = (folderContents ?? staging) && new StagedFolder(folderContents, staging);
    const session = (this.session = new Session(await build.start(this.folder), build, !target));
    signal.throwIfAborted();
    try {
      if (target || build.greetsAlways) {
        await session.exchange(timeMs + startMs * slowdown);
        this.isTrusted = true;
        // What a module prints as it loads is no call's doing. A whole program may have printed its answer by now.
        if (isObserved && target) session.takeMeasures();
      }
    } catch (error) {
      if (error instanceof RunFailure && !signal.aborted) this.loadFailure = error;
      await session.end();
      throw error;
    }
    this.hasLoaded = true;
    return session;
  }
}

function timedOut(result: RunResult): boolean {
  return !result.ok && (result.verdict === 'time-limit' || result.isStarved === true);
}
