import type { RunControl } from '../assistant/events';
import { openWorkbench, type JobHost, type Workbench } from '../jobs/host';
import type { Model } from '../models/model';
import { interruptSignal } from './interrupt';
import { clientFor } from './leetcode';
import { modelFrom, type ModelFlags } from './model-options';
import { progress } from './output';
import { followRun } from './run-progress';

export interface HostFlags extends ModelFlags {
  allowUnisolated?: boolean;
}

/** Does some work with the terminal as the host of its jobs, and then closes what they opened. */
export async function withHost<T>(
  flags: HostFlags,
  work: (host: JobHost) => Promise<T>,
  control: RunControl = { signal: interruptSignal(), emit: followRun() },
): Promise<T> {
  let workbench: Workbench | undefined;
  const models = new Map<string | undefined, Promise<Model>>();
  const connect = async (spec?: string): Promise<Model> => {
    const model = await modelFrom({ ...flags, model: spec }, control.signal);
    progress(`Model: ${model.name}`);
    return model;
  };
  try {
    return await work({
      control,
      workbench: () =>
        (workbench ??= openWorkbench({
          allowUnisolated: flags.allowUnisolated,
          onSetup: (activity) => progress(`${activity}…`),
        })),
      openModel(spec = flags.model): Promise<Model> {
        const model = models.get(spec) ?? connect(spec);
        models.set(spec, model);
        return model;
      },
      leetCode: (site, purpose) => Promise.resolve(clientFor(site, purpose)),
      warn: progress,
    });
  } finally {
    const closing = [...models.values()].map(async (model) => (await model).close?.());
    await Promise.all([workbench?.close(), Promise.allSettled(closing)]);
  }
}
