import type { ToolchainReport } from '../judge/workbench';
import type { Sandbox } from '../sandbox/types';
import type { JobHost } from './host';

export type { ToolchainReport };

export interface Setup {
  sandbox: Pick<Sandbox, 'native' | 'engines' | 'rejected'>;
  toolchains: ToolchainReport[];
}

/** What can isolate and run code here. With `proves`, each toolchain also builds and runs a known-good program. */
export async function setupJob(host: JobHost, { proves = false } = {}): Promise<Setup> {
  const workbench = host.workbench();
  const [sandbox, toolchains] = await Promise.all([
    workbench.sandbox(),
    proves ? workbench.provenToolchains() : workbench.toolchains(),
  ]);
  return { sandbox, toolchains };
}
