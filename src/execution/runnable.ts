import { CompileError, ToolchainError, type Toolchain } from '../languages/common/building/runtime';
import { unlessAborted } from '../languages/common/building/tools';
import { buildProgram, type BuildRequest } from './building';
import type { ProvenToolchain } from './proven-toolchain';
import type { Runnable } from './runner';

/** A compiler's error at a line of the solution is very likely its own, so a proof from this long ago will do. */
const recentMs = 5 * 60_000;
const namesOwnLine = /\bsolution\.\w+:\d/i;

/** Builds one program, and sees to it that no failure of the toolchain is taken for the program's. */
export class RunnableBuilder {
  /** The form of the toolchain that made the latest build. */
  toolchain?: Toolchain;
  private repairs = 0;

  /** @param timeMs The limit for each input, given how much the toolchain slows a program. */
  constructor(
    private readonly tools: ProvenToolchain,
    private readonly order: BuildRequest,
    private readonly timeMs: (slowdown: number) => number,
  ) {}

  async build(signal: AbortSignal): Promise<Runnable> {
    try {
      return await this.buildOnce(signal);
    } catch (error) {
      const isDoubtful = error instanceof ToolchainError || error instanceof CompileError;
      const rebuilt =
        isDoubtful &&
        (await this.rebuildUnlessProven(
          Date.now() - (namesOwnLine.test(error.message) ? recentMs : 0),
          signal,
        ));
      if (!rebuilt) throw error;
      return rebuilt;
    }
  }

  /**
   * Proves the toolchain after a failed run. Gives a new build if the toolchain had to be repaired, and nothing if
   * the failure is the program's own. Throws a UserError if the toolchain is beyond repair.
   */
  async rebuild(failure: string, signal: AbortSignal): Promise<Runnable | undefined> {
    // A trace through the solution shows that it was built and started.
    return namesOwnLine.test(failure) ? undefined : this.rebuildUnlessProven(Date.now(), signal);
  }

  private async rebuildUnlessProven(since: number, signal: AbortSignal): Promise<Runnable | undefined> {
    await unlessAborted(this.tools.proven(this.order.signature, since), signal);
    return this.tools.repairs === this.repairs ? undefined : this.buildOnce(signal);
  }

  private async buildOnce(signal: AbortSignal): Promise<Runnable> {
    const toolchain = await unlessAborted(this.tools.proven(this.order.signature), signal);
    this.toolchain = toolchain;
    this.repairs = this.tools.repairs;
    const { isolation, slowdown = 1 } = toolchain;
    const built = await buildProgram(toolchain, this.order, signal);
    return {
      ...built,
      isObserved: this.order.observing !== undefined,
      isolation,
      slowdown,
      timeMs: this.timeMs(slowdown),
    };
  }
}
