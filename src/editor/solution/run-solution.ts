import { existsSync } from 'node:fs';
import path from 'node:path';
import { Uri, window, workspace } from 'vscode';
import type { Attempt } from '../../assistant/state';
import { isFailure } from '../../execution/verdict';
import { destinationOf } from '../../jobs/delivery';
import { runSaver } from '../../jobs/history';
import type { Judgement } from '../../judge/judgement';
import type { SolveRun } from '../../store/history';
import type { App } from '../app';
import { draftOfRun, homeOf, ownerOfRun } from '../drafts/ownership';
import { hostFor } from '../jobs/host';
import type { Job } from '../jobs/job';
import type { Submission } from '../leetcode/submitting';
import { ProposedChange } from './applying';
import { deliver } from './delivery';
import type { JudgeKind } from './ledger';
import { nameOf, solutionFileAt } from './solution-file';

/** Puts what a run of Solve has written into the user's files, and finds it there again. */
export class RunSolution {
  /** The attempt whose change the user's files have been given. */
  applied?: Attempt;
  /** The solution's tab, where no folder is open to save it in. */
  private untitled?: Uri;

  constructor(
    private readonly app: App,
    private readonly run: SolveRun,
    private readonly submits = false,
  ) {}

  /** A change that has passed is applied at once, since that can be undone. Any other waits for the user's word. */
  async deliver(job: Job, best: Attempt, before?: string): Promise<void> {
    const { app, run } = this;
    const destination = destinationOf(run, best);
    if (destination.kind === 'new') return this.deliverNew(best, before);
    const draft = await draftOfRun(app.drafts, run);
    const files = best.change.map((it) => path.join(destination.root, it.path));
    if (draft) app.drafts.tie(draft, files);
    const { verdict } = best.judgement;
    if (run.stub ? isFailure(verdict) : verdict !== 'passed') return;
    if (await new ProposedChange(destination.root, best.change).apply({ mayAsk: false })) this.applied = best;
    else
      job.notify({
        tone: 'warning',
        message: 'You have since changed the same lines, so the change has not been applied.',
      });
  }

  async open(best: Attempt): Promise<void> {
    const { uri } = this;
    if (uri) return void (await window.showTextDocument(uri));
    await this.deliverNew(best);
    await runSaver(hostFor(this.app), this.run)();
  }

  /** Once the solution has a file, that file is what the user is looking at, and so what is sent. */
  async submission(attempt: Attempt, repair: Submission['repair']): Promise<Submission> {
    const { app, uri } = this;
    const owner = await ownerOfRun(app.drafts, this.run);
    const sent = uri ? await solutionFileAt(app, uri, { known: owner }) : { ...owner, program: attempt };
    return { ...sent, repair: sent.program.code.trim() === attempt.code.trim() ? repair : undefined };
  }

  /** What was found of the solution must not be lost on the next run of its cases. */
  async note(program: Attempt, judgement: Judgement, by: JudgeKind): Promise<void> {
    const { app, run, uri } = this;
    if (uri) await app.ledger.note({ ...run, file: nameOf(uri), program }, judgement, by);
  }

  private get uri(): Uri | undefined {
    const { solutionFile } = this.run;
    if (solutionFile) return existsSync(solutionFile) ? Uri.file(solutionFile) : undefined;
    return workspace.textDocuments.find(({ uri }) => uri.toString() === this.untitled?.toString())?.uri;
  }

  private async deliverNew(best: Attempt, before?: string): Promise<void> {
    const { app, run } = this;
    const draft = await homeOf(app.drafts, run);
    const uri = await deliver(app, run, best, before);
    run.solutionFile = uri?.scheme === 'file' ? uri.fsPath : undefined;
    this.untitled = uri?.scheme === 'untitled' ? uri : undefined;
    if (uri) app.drafts.tie(draft, [nameOf(uri)]);
    const isSites = this.submits && best.judgement.verdict !== 'compile-error';
    await this.note(best, best.judgement, isSites ? 'site' : run.stress ? 'check' : 'cases');
  }
}
