import { megabyte, type ResolvedCommand } from './backends/backend';
import { freeMbAt } from './disk';
import { systemMeter, type ResourceUsage } from './process-tree';
import { bytesWritten } from './scratch';
import type { Activity, Exit } from './types';

export interface Watched {
  pid: number;
  limits: ResolvedCommand['limits'];
  /** Processes of the sandbox itself, which do not count against the limit. */
  helpers: number;
  /** The folders on the disk that it may write to. */
  folders: string[];
  /** A folder that it may write to, and that is too large to add up. */
  disk?: string;
  onExcess(): void;
}

const meter = systemMeter();
const idleIntervalMs = 1000;
const diskIntervalMs = 100;
/** Other programs fill the disk too, so this is far more than a build writes. */
const mostLostMb = 16_384;
/** File times come from a coarser clock than ours. */
const clockSlackMs = 20;

/** Holds a process tree to the limits that the kernel does not. It looks less often while the tree sleeps. */
export class Watch {
  private readonly findings: Pick<Exit, 'exceeded' | 'peakMemoryKb'> = {};
  private readonly startedAt = Date.now() - clockSlackMs;
  private timer?: NodeJS.Timeout;
  private intervalMs = meter.intervalMs;
  private diskDueAt = 0;
  private diskStale = true;
  private stopped = false;
  private measuring?: Promise<ResourceUsage | undefined>;

  private readonly leastFreeMb: number;

  constructor(private readonly watched: Watched) {
    const free = watched.disk ? freeMbAt(watched.disk) : 0;
    this.leastFreeMb = Math.max(free / 10, free - mostLostMb);
    this.schedule();
  }

  /** New input is about to set the process to work. */
  wake(): void {
    if (this.intervalMs === meter.intervalMs) return;
    this.intervalMs = meter.intervalMs;
    this.diskStale = true;
    this.schedule();
  }

  async activity(): Promise<Activity> {
    return (await this.measure()) ?? {};
  }

  /** Looks at the disk once more, since a quick writer can finish between two looks. */
  async finish(): Promise<Pick<Exit, 'exceeded' | 'peakMemoryKb'>> {
    this.stopped = true;
    clearTimeout(this.timer);
    if (await this.overfillsDisk()) this.findings.exceeded ??= 'scratch';
    return this.findings;
  }

  private schedule(): void {
    clearTimeout(this.timer);
    if (!this.stopped) this.timer = setTimeout(() => void this.look(), this.intervalMs).unref();
  }

  /** Where measuring takes a program, those who ask meanwhile share its answer. */
  private measure(): Promise<ResourceUsage | undefined> {
    return (this.measuring ??= Promise.resolve(meter.measure(this.watched.pid))
      .catch(() => undefined)
      .finally(() => (this.measuring = undefined)));
  }

  private async look(): Promise<void> {
    const { limits, helpers } = this.watched;
    const usage = await this.measure();
    if (this.stopped) return;
    if (usage) {
      const busy = usage.running === true || usage.memoryKb > (this.findings.peakMemoryKb ?? 0);
      this.findings.peakMemoryKb = Math.max(usage.memoryKb, this.findings.peakMemoryKb ?? 0);
      this.intervalMs = busy ? meter.intervalMs : Math.min(this.intervalMs * 1.25, idleIntervalMs);
      this.diskStale ||= busy;
      if (usage.memoryKb > limits.memoryMb * 1024) this.report('memory');
      if (usage.tasks > limits.processes + helpers) this.report('processes');
    }
    this.schedule();
    await this.lookAtDisk();
  }

  /** A large folder is slow to add up, so this takes at most a tenth of the time, and less while idle. */
  private async lookAtDisk(): Promise<void> {
    const began = Date.now();
    if (began < this.diskDueAt + (this.diskStale ? 0 : idleIntervalMs)) return;
    this.diskDueAt = Infinity;
    this.diskStale = false;
    if (await this.overfillsDisk()) this.report('scratch');
    this.diskDueAt = Date.now() + Math.max(diskIntervalMs, (Date.now() - began) * 10);
  }

  private async overfillsDisk(): Promise<boolean> {
    const { disk } = this.watched;
    if (disk && freeMbAt(disk) < this.leastFreeMb) return true;
    let bytes = 0;
    for (const folder of this.watched.folders) bytes += await bytesWritten(folder, this.startedAt);
    return bytes > this.watched.limits.scratchMb * megabyte;
  }

  private report(limit: Exit['exceeded']): void {
    if (this.stopped) return;
    this.findings.exceeded ??= limit;
    this.watched.onExcess();
  }
}
