import cloneDeepWith from 'lodash/cloneDeepWith';
import escapeRegExp from 'lodash/escapeRegExp';
import type { RunResult } from '../../execution/run-result';
import type { Runner } from '../../execution/runner';
import type { Value } from '../../problem/values';

/** Calls into a built program. A call is a member's name, followed by its input. */
export interface Caller {
  readonly runner: Runner;
  call(call: Value[], timeMs?: number): Promise<RunResult>;
  /** Hears of the calls to come, where making many at once is cheaper. */
  expect?(calls: Value[][]): Promise<void>;
  /** The next call meets no state that earlier ones left. */
  restart(): Promise<void>;
}

export class HarnessCaller implements Caller {
  /** Until one has proved real, a time-out may be the machine's doing. */
  private hasTimedOut = false;

  /** @param root That of the program's project. Two copies of a project differ in it, and so do their mirrors. */
  constructor(
    readonly runner: Runner,
    private readonly root?: string,
    private readonly signal?: AbortSignal,
  ) {}

  async call(input: Value[], timeMs?: number): Promise<RunResult> {
    const options = { timeMs, recheck: timeMs === undefined || !this.hasTimedOut, signal: this.signal };
    const [result = { ok: false, verdict: 'unchecked', reason: 'Not run.' }] = await this.runner.run(
      [input],
      options,
    );
    this.hasTimedOut ||= !result.ok && result.verdict === 'time-limit';
    const { root } = this;
    const tidied = (it: unknown): string | undefined =>
      typeof it === 'string' && root ? withoutRoot(it, root) : undefined;
    return root && root.length > 1 ? (cloneDeepWith(result, tidied) as RunResult) : result;
  }

  restart(): Promise<void> {
    return this.runner.restart();
  }
}

export function withoutRoot(text: string, root: string): string {
  return text.includes(root)
    ? text.replace(new RegExp(String.raw`/[^\s"':]*?${escapeRegExp(root)}(?![\w-])`, 'g'), '.')
    : text;
}
