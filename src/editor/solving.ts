import path from 'node:path';
import { outcomeOf } from '../assistant/outcome';
import { bestAttempt, type Attempt } from '../assistant/state';
import { strategyNamed } from '../assistant/strategies';
import { withTemplates } from '../assistant/templates';
import { UserError } from '../errors';
import { signatureOf } from '../execution/signature-of';
import { isFailure } from '../execution/verdict';
import { withWrittenExamples } from '../importers/everyday';
import { isFromLeetCode } from '../importers/same-source';
import { destinationOf } from '../jobs/delivery';
import { runSaver } from '../jobs/history';
import { guardContest, type JobHost } from '../jobs/host';
import { keepSiteCases } from '../jobs/problems';
import { answerRun } from '../jobs/questions';
import type { Continuation } from '../jobs/resuming';
import { newSolveRun, openByHand, promptToCarry, solveJob } from '../jobs/solve';
import type { Judgement } from '../judge/judgement';
import { languageNamed } from '../languages/registry';
import { readPastedFailure } from '../leetcode/pasted-failure';
import type { Problem } from '../problem/problem';
import type { UserAnswer } from '../problem/question';
import type { Signature } from '../problem/signature';
import { newRun, type SolveRun } from '../store/history';
import { titleOf } from '../store/problem-folder';
import { commandAction, copy, type Action } from './actions';
import type { App } from './app';
import { openText, openUntitled } from './documents';
import { draftOfRun, ownerOfRun } from './drafts/ownership';
import { saveDraft, settled } from './form/files';
import { followMarkedFile } from './form/importing';
import { promptChoice } from './form/prompting';
import { hostFor } from './jobs/host';
import type { Job, JobContent } from './jobs/job';
import { faultNotice, submit, type Submission } from './leetcode/submitting';
import { projectOfForm } from './project/locating';
import { budgetSetting } from './settings';
import { offerToolchain } from './setup';
import { ProposedChange } from './solution/applying';
import { caseActionsFor } from './solution/case-actions';
import { checkerActions } from './solution/checker-actions';
import { markedCodeOf } from './solution/delivery';
import { isAccepted } from './solution/ledger';
import { modelTestsNotice } from './solution/model-tests';
import { RunSolution } from './solution/run-solution';
import { describeEnding, earlierSolution, isInterrupted } from './view/endings';

interface SolvingOptions {
  /** Has LeetCode judge each candidate that passes here. */
  submits?: boolean;
  /** Carrying it on then makes a new run, so that the old one stays as it was. */
  isFromHistory?: boolean;
}

/** A run of Solve as the user follows it: started, stopped, shown again, and carried on. */
export class Solving {
  /** A note or a reply that a fault kept from reaching the run. The next try takes it along. */
  private pending?: Continuation;
  /** The problem that the conversation is about, once the user has changed it. */
  private outdated?: Problem;
  private signature?: Signature;
  /** What a run with no model waits to have answered. */
  private prompt?: string;
  private solution: RunSolution;

  constructor(
    private readonly app: App,
    private run: SolveRun,
    private options: SolvingOptions = {},
  ) {
    this.solution = new RunSolution(app, run, options.submits);
  }

  /** With `byHand`, no model is asked: the user carries each prompt to a chat, and pastes its reply back. */
  static async fromForm(app: App, { byHand = false } = {}): Promise<Solving | undefined> {
    if (!app.draft.problem.task.trim())
      throw new UserError('The problem has no task. Describe it in the form, or paste its statement.');
    const draft = await settled(app, app.draft);
    if (!draft) return undefined;
    await followMarkedFile(app, draft);
    const choice = await promptChoice(draft.form);
    if (byHand) draft.confirm();
    else await saveDraft(app, draft);
    const { content } = draft;
    const { form, markedFile } = content;
    const run = await newSolveRun({
      ...choice,
      ...structuredClone(draft.stated),
      markedFile,
      ...(await projectOfForm(content)),
      language: languageNamed(form.language),
      stress: form.stress,
      model: byHand ? undefined : await app.models.chosen(),
      budget: budgetSetting(),
    });
    return new Solving(app, run, { submits: form.submit && isFromLeetCode(form.problem) });
  }

  /** Shows the run as it stands. */
  show(): Promise<void> {
    const { app, run } = this;
    return app.jobs.run(titleOf(run.problem), async (job) => {
      // Until the guard has passed there is no prompt to carry away.
      if (run.model === undefined && run.state.attempts.length === 0)
        await (run.state.messages.length === 0
          ? openByHand(hostFor(app, job), run)
          : guardContest(hostFor(app, job), run.problem));
      await this.readRun();
      this.fill(job);
    });
  }

  /** Shows the run as it stood when the window was reloaded. */
  async restore(): Promise<void> {
    await this.readRun();
    this.app.jobs.restore(titleOf(this.run.problem), (job) => {
      this.fill(job);
      if (this.run.model !== undefined && isInterrupted(this.run))
        job.notify({ tone: 'info', message: 'This run had not finished when the window was reloaded.' });
    });
  }

  /** Goes on from where the run stands, with its problem as that is now, and with what the user has added. */
  advance(continuation?: Continuation, answers?: UserAnswer[]): Promise<void> {
    const { app } = this;
    return app.jobs.run(titleOf(this.run.problem), async (job) => {
      if (this.options.isFromHistory) {
        this.run = newRun(structuredClone(this.run));
        this.solution = new RunSolution(app, this.run, this.options.submits);
      }
      this.options = { ...this.options, isFromHistory: false };
      this.pending = continuation ?? this.pending;
      this.fill(job);
      const { run } = this;
      const host = hostFor(app, job);
      if (answers) await this.takeAnswers(host, answers);
      await this.catchUp();
      const before = await markedCodeOf(run);
      const { ending, fault, siteFaults } = await solveJob(host, run, {
        submits: this.options.submits,
        resumption: { budget: budgetSetting(), continuation: this.pending, earlierProblem: this.outdated },
        onResumed: () => (this.pending = this.outdated = undefined),
      });
      await this.readRun();
      if (fault) throw fault;
      const best = bestAttempt(run.state);
      if (!best || ending === 'needs-reply' || ending === 'needs-answer') return;
      for (const siteFault of siteFaults)
        job.notify(faultNotice(app, siteFault, () => this.submission(best)));
      await offerToolchain(app, job, best);
      run.solutionFile = undefined;
      if (!isFailure(best.judgement.verdict) || !earlierSolution(run.state))
        await this.solution.deliver(job, best, before);
      app.problems.record(run, best.judgement);
      await runSaver(host, run)();
    });
  }

  private fill(job: Job): void {
    if (this.run.state.attempts.length > 0) job.modelName = this.run.model;
    job.origin = { run: this.run, submits: this.options.submits };
    job.describe = () => this.content();
  }

  private async readRun(): Promise<void> {
    this.signature = await signatureOf(this.run.problem, this.run.state.attempts.at(-1));
    this.prompt = await promptToCarry(this.run);
  }

  /** The answers go to the problem that the run is about, and not to another that has since been given its file. */
  private async takeAnswers(host: JobHost, answers: UserAnswer[]): Promise<void> {
    const { run } = this;
    if (!(await draftOfRun(this.app.drafts, run)))
      Object.assign(run, { problemFile: undefined, draftId: undefined });
    await answerRun(host, run, answers, budgetSetting());
  }

  private async catchUp(): Promise<void> {
    const { run } = this;
    const owner = await ownerOfRun(this.app.drafts, run);
    const problem = await withTemplates(
      withWrittenExamples(owner.problem).problem,
      languageNamed(run.language),
    );
    const draft = this.app.drafts.withId(run.draftId);
    if (draft)
      run.project = (
        await projectOfForm({ ...draft.content, form: { ...draft.form, language: run.language } })
      ).project;
    this.outdated ??= run.problem;
    Object.assign(run, owner, { problem: structuredClone(problem) });
  }

  private content(): JobContent {
    const { app, run } = this;
    const best = bestAttempt(run.state);
    const ending = describeEnding(run);
    const edits = best && destinationOf(run, best).kind === 'project';
    const shared: JobContent = {
      run: run.state,
      code: best,
      fileName: run.solutionFile
        ? path.basename(run.solutionFile)
        : best && edits
          ? path.basename(best.change[0]?.path ?? '')
          : undefined,
      result: (best ?? run.state.questions) && outcomeOf(run.state).judgement,
      answer: (answers) => this.advance(undefined, answers),
      problem: { ...run.problem, signature: this.signature },
      ending: ending
        ? { tone: 'warning', message: ending }
        : best && modelTestsNotice(app, run, best, () => this.show()),
      caseActions: caseActionsFor(app, run),
    };
    if (this.prompt !== undefined && !this.pending) {
      const title = run.state.attempts.length > 0 || run.state.messages.length > 1 ? 'Next prompt' : 'Prompt';
      return { ...shared, passage: { title, text: this.prompt }, actions: this.promptActions(this.prompt) };
    }
    const actions = [...this.goingOn(best), ...this.resultActions(best)];
    return {
      ...shared,
      actions: actions.map((action, at) =>
        at === 0 ? { ...action, primary: !shared.result?.questions, inMenu: false } : action,
      ),
    };
  }

  private goingOn(best?: Attempt): Action[] {
    const { run } = this;
    if (this.pending || isInterrupted(run))
      return [{ label: best ? 'Resume' : 'Try again', run: () => this.advance() }];
    if (run.ending === 'out-of-tokens') return [{ label: 'Resume', run: () => this.advance() }];
    if (run.ending !== 'no-code' && run.ending !== 'out-of-attempts') return [];
    const isOneShot = run.ending === 'out-of-attempts' && strategyNamed(run.strategy).onFailure === 'stop';
    return [
      {
        label: 'Try again',
        run: () => this.advance(isOneShot ? { kind: 'start-over' } : undefined),
      },
    ];
  }

  private promptActions(prompt: string): Action[] {
    const isFirst = this.run.state.messages.length === 1 && this.run.state.attempts.length === 0;
    return [
      { label: 'Copy', primary: true, run: () => copy(prompt, 'the prompt') },
      {
        label: 'Paste the reply',
        icon: 'clippy',
        input: {
          label: "The chat's reply",
          placeholder: 'Paste it whole; the code is found in it.',
          submit: 'Judge it',
        },
        run: (text) => this.advance({ kind: 'reply', text }),
      },
      { label: 'Open', icon: 'go-to-file', run: () => openUntitled({ language: 'markdown', code: prompt }) },
      ...(isFirst ? [{ ...commandAction('Save as file', 'assay.savePrompt', this.run), icon: 'save' }] : []),
    ];
  }

  private resultActions(best?: Attempt): Action[] {
    const { app, run } = this;
    const earlier = earlierSolution(run.state);
    const note: Action = {
      label: 'Continue with a note',
      icon: 'comment',
      input: { label: 'Note to the model', placeholder: 'Use O(1) extra space.', submit: 'Continue' },
      run: (text) => this.advance({ kind: 'note', text }),
    };
    if (earlier && (!best || isFailure(best.judgement.verdict)))
      return [
        note,
        {
          label: 'Open the earlier solution',
          icon: 'history',
          run: () => openText({ ...earlier, title: 'Earlier solution', about: run }),
        },
      ];
    if (!best) return [];
    const destination = destinationOf(run, best);
    if (destination.kind === 'project')
      return [
        ...new ProposedChange(destination.root, best.change).actions({
          isApplied: this.solution.applied === best,
        }),
        note,
      ];
    const maySubmit = !isAccepted(best.judgement) && !isFailure(best.judgement.verdict);
    const submitAction = {
      label: 'Submit to LeetCode',
      icon: 'cloud-upload',
      run: () => submit(app, () => this.submission(best)),
    };
    const rejected: Action = {
      label: 'The site rejected it',
      icon: 'feedback',
      inMenu: true,
      input: {
        label: "The site's result",
        placeholder: 'Paste it, with the failing input.',
        submit: 'Repair',
      },
      run: (text) => this.repair(readPastedFailure(text, run.problem)),
    };
    return [
      ...(maySubmit && isFromLeetCode(run.problem) ? [submitAction] : []),
      { label: 'Open solution', icon: 'go-to-file', run: () => this.solution.open(best) },
      note,
      ...(maySubmit ? [rejected] : []),
      ...checkerActions(app, run, best.judgement),
    ];
  }

  private submission(attempt: Attempt): Promise<Submission> {
    return this.solution.submission(attempt, (rejection) => this.repair(rejection));
  }

  private async repair(rejection: Judgement): Promise<void> {
    const best = bestAttempt(this.run.state);
    await keepSiteCases(hostFor(this.app), this.run, rejection);
    if (best) await this.solution.note(best, rejection, 'site');
    await this.advance({ kind: 'rejection', judgement: rejection });
  }
}
