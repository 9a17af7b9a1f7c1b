import { window, type Uri } from 'vscode';
import { checkJob } from '../../jobs/check';
import type { Program } from '../../problem/program';
import type { App } from '../app';
import { hostFor } from '../jobs/host';
import { showFinding } from './findings';
import { documentOf, programOf, runOn, subjectOf, type SolutionFile } from './subject';

/** Looks for an input that breaks the user's own code. */
export async function check(app: App, uri?: Uri, reference?: Program): Promise<void> {
  await checkSubject(app, await subjectOf(app, uri), reference);
}

async function checkSubject(app: App, subject: SolutionFile, reference?: Program): Promise<void> {
  const { problem, program } = subject;
  await runOn(app, subject, ['Check', reference ? 'assay.checkAgainst' : 'assay.check'], async (job) => {
    const host = hostFor(app, job, subject);
    const checked = await checkJob(host, {
      problem,
      program,
      reference,
      modelUse: reference ? 'none' : 'if-any',
    });
    const again = (answered: SolutionFile): Promise<void> => checkSubject(app, answered, reference);
    await showFinding(app, job, { subject, judgement: checked.judgement, checked, again });
  });
}

export async function checkAgainstFile(app: App, uri?: Uri): Promise<void> {
  const document = await documentOf(uri);
  const [file] = (await window.showOpenDialog({ title: 'A solution to compare with' })) ?? [];
  if (file) await check(app, document.uri, programOf(await documentOf(file)));
}
