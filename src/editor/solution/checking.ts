import { window } from 'vscode';
import { checkJob } from '../../jobs/check';
import { addressOf, documentAt, type Target } from '../address';
import type { App } from '../app';
import { hostFor } from '../jobs/host';
import { showFinding, reconcile } from './findings';
import { programOf, runOn, solutionFileAt, type SolutionFile } from './solution-file';

/** Looks for an input that breaks the user's own code. */
export async function check(app: App, target?: Target): Promise<void> {
  await checkSolution(app, await solutionFileAt(app, target));
}

export async function checkAgainstFile(app: App, target?: Target): Promise<void> {
  const address = addressOf(app, target);
  const reference =
    address.reference ??
    (await window.showOpenDialog({ title: 'A solution to compare with' }))?.[0]?.toString();
  if (reference) await checkSolution(app, await solutionFileAt(app, address), reference);
}

async function checkSolution(app: App, solution: SolutionFile, reference?: string): Promise<void> {
  const { problem, program } = solution;
  await runOn(
    app,
    solution,
    ['Check', reference ? 'assay.checkAgainst' : 'assay.check', reference],
    async (job) => {
      const host = hostFor(app, job, solution);
      const checked = await checkJob(host, {
        problem,
        program,
        reference: reference ? programOf(await documentAt(reference)) : undefined,
        modelUse: reference ? 'none' : 'if-any',
      });
      const again = (answered: SolutionFile): Promise<void> => checkSolution(app, answered, reference);
      await showFinding(app, job, {
        ...(await reconcile(app, host, solution, checked.judgement, 'check')),
        checked,
        again,
      });
    },
  );
}
