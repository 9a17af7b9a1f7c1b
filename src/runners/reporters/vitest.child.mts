import { fileURLToPath } from 'node:url';
import { reportTask, type Task } from './vitest-tasks';
import { textOfError, write } from './write';

interface Vitest {
  projects: { config: { setupFiles: string[] } }[];
  state: { getFiles(): Task[]; getUnhandledErrors(): Error[] };
}

/** Vitest's reporter. Its workers report in batches, so a hook in each keeps a journal until the run has ended. */
export default class {
  private vitest?: Vitest;
  private hasEnded = false;

  onInit(vitest: Vitest): void {
    this.vitest = vitest;
    const hook = fileURLToPath(new URL('vitest-hook.child.mjs', import.meta.url));
    for (const { config } of vitest.projects) config.setupFiles.push(hook);
  }

  /** Vitest 3 calls this and the next, and the releases before and after it call only one. */
  onFinished(): void {
    if (this.hasEnded || !this.vitest) return;
    this.hasEnded = true;
    write({ startsOver: true });
    for (const file of this.vitest.state.getFiles()) reportTask(file);
    for (const error of this.vitest.state.getUnhandledErrors())
      write({ name: 'An error outside the tests', outcome: 'crashed', message: textOfError(error) });
    write({ isComplete: true });
  }

  onTestRunEnd(): void {
    this.onFinished();
  }
}
