import { window, workspace, type TextDocument } from 'vscode';
import type { Judgement } from '../../judge/judgement';
import type { Problem } from '../../problem/problem';
import { describeIsolation } from '../../wording';
import type { Target } from '../address';
import type { App } from '../app';
import { hostFor } from '../jobs/host';
import { setting } from '../settings';
import { wordVerdict } from '../view/verdicts';
import { isSolution } from './code-lens';
import { judgeSubject, record, runSubject } from './findings';
import { subjectOf } from './subject';

export async function runCases(app: App, target?: Target): Promise<void> {
  await runSubject(app, await subjectOf(app, target));
}

/** Takes neither the focus nor the view: the verdict goes to the status bar, and errors onto their lines. */
export async function runOnSave(app: App, document: TextDocument): Promise<void> {
  if (!workspace.isTrusted || !setting('runOnSave') || !(await isSolution(document))) return;
  const subject = await subjectOf(app, document.uri, { mayAsk: false });
  const judgement = record(app, await judgeSubject(app, hostFor(app), subject));
  const summary = summaryOf(judgement, subject.problem);
  app.log.info(`${subject.fileName} was saved. ${summary}`);
  const icon =
    judgement.verdict === 'passed' ? 'pass' : judgement.verdict === 'unchecked' ? 'question' : 'error';
  window.setStatusBarMessage(`$(${icon}) ${summary}`, 15_000);
}

/** A result in one line, for the places that have no room for the view. */
export function summaryOf(judgement: Judgement, problem: Problem): string {
  const { isolation, isolationGaps } = judgement;
  const { headline, tally, evidence } = wordVerdict(judgement, problem);
  const where = isolation && `Isolation: ${describeIsolation(isolation, isolationGaps)}.`;
  return [`${headline}.`, tally, ...evidence.map(({ text }) => `${text}.`), where].filter(Boolean).join(' ');
}
