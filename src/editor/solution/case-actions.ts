import { window } from 'vscode';
import { isFailure } from '../../execution/verdict';
import { keepCase } from '../../jobs/problems';
import type { CaseResult } from '../../judge/judgement';
import { languageNamed } from '../../languages/registry';
import { hasSameInput, isStaged } from '../../problem/problem';
import type { Program } from '../../problem/program';
import type { Action } from '../actions';
import type { App } from '../app';
import { canKeepWith, openDraftOf, type Owner } from '../drafts/ownership';
import { hostFor } from '../jobs/host';
import type { JobContent } from '../jobs/job';
import { debugCase } from './debugging';
import { solutionFileAt, type SolutionFile } from './solution-file';

/** What can be done with a case that failed. */
export function caseActionsFor(app: App, owner: Owner | SolutionFile): JobContent['caseActions'] {
  async function keep(result: CaseResult): Promise<void> {
    await keepCase(hostFor(app), owner, result);
    window.setStatusBarMessage('Kept the case with the problem', 4000);
  }
  async function debug(judged: Program, { input }: CaseResult): Promise<void> {
    const now = 'address' in owner ? await solutionFileAt(app, owner.address) : undefined;
    await debugCase(app, now ?? { problem: owner.problem, program: judged }, input);
  }
  return (result, program): Action[] => {
    if (!isFailure(result.verdict) || result.isTest) return [];
    const { problem } = openDraftOf(app.drafts, owner) ?? owner;
    const isKnown = [...problem.examples, ...problem.cases].some((it) => hasSameInput(it, result));
    const canKeep = !isKnown && result.origin !== 'site' && canKeepWith(owner);
    const canDebug = program && !isStaged(result) && languageNamed(program.language).standalone;
    return [
      ...(canKeep ? [{ label: 'Keep as a case', icon: 'pin', run: () => keep(result) }] : []),
      ...(canDebug ? [{ label: 'Debug', icon: 'debug-alt', run: () => debug(program, result) }] : []),
    ];
  };
}
