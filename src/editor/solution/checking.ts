import { window } from 'vscode';
import { checkJob } from '../../jobs/check';
import { addressOf, documentAt, type Target } from '../address';
import type { App } from '../app';
import { hostFor } from '../jobs/host';
import { showFinding, weigh } from './findings';
import { programOf, runOn, subjectOf, type SolutionFile } from './subject';

/** Looks for an input that breaks the user's own code. */
export async function check(app: App, target?: Target): Promise<void> {
  await checkSubject(app, await subjectOf(app, target));
}

export async function checkAgainstFile(app: App, target?: Target): Promise<void> {
  const address = addressOf(app, target);
  const reference =
    address.reference ??
    (await window.showOpenDialog({ title: 'A solution to compare with' }))?.[0]?.toString();
  if (reference) await checkSubject(app, await subjectOf(app, address), reference);
}

async function checkSubject(app: App, subject: SolutionFile, reference?: string): Promise<void> {
  const { problem, program } = subject;
  await runOn(
    app,
    subject,
    ['Check', reference ? 'assay.checkAgainst' : 'assay.check', reference],
    async (job) => {
      const host = hostFor(app, job, subject);
      const checked = await checkJob(host, {
        problem,
        program,
        reference: reference ? programOf(await documentAt(reference)) : undefined,
        modelUse: reference ? 'none' : 'if-any',
      });
      const again = (answered: SolutionFile): Promise<void> => checkSubject(app, answered, reference);
      await showFinding(app, job, {
        ...(await weigh(app, host, subject, checked.judgement, 'check')),
        checked,
        again,
      });
    },
  );
}
