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
import { judgeSolution, record, runSolution } from './findings';
import { solutionFileAt } from './solution-file';

export async function runCases(app: App, target?: Target): Promise<void> {
  await runSolution(app, await solutionFileAt(app, target));
}

/** Takes neither the focus nor the view: the verdict goes to the status bar, and errors onto their lines. */
export async function runOnSave(app: App, document: TextDocument): Promise<void> {
  if (!workspace.isTrusted || !setting('runOnSave') || !(await isSolution(document))) return;
  const solution = await solutionFileAt(app, document.uri, { mayAsk: false });
  const judgement = record(app, await judgeSolution(app, hostFor(app), solution));
  const summary = summaryOf(judgement, solution.problem);
  app.log.info(`${solution.fileName} was saved. ${summary}`);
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
