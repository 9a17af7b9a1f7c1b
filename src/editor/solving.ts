import { existsSync } from 'node:fs';
import path from 'node:path';
import { Uri, window } from 'vscode';
import { outcomeOf } from '../assistant/outcome';
import { bestAttempt, type Attempt } from '../assistant/state';
import { strategyNamed } from '../assistant/strategies';
import { withTemplates } from '../assistant/templates';
import { UserError } from '../errors';
import { signatureOf } from '../execution/signature-of';
import { isFailure } from '../execution/verdict';
import { withWrittenExamples } from '../importers/everyday';
import { isFromLeetCode } from '../importers/same-source';
import { destinationOf, type Destination } from '../jobs/delivery';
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
import type { Draft } from './drafts/draft';
import type { Owner } from './drafts/ownership';
import { isAnotherTask } from './drafts/restating';
import { saveDraft, settled } from './form/files';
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
import { deliver, markedCodeOf } from './solution/delivery';
import { modelTestsNotice } from './solution/model-tests';
import { subjectOf } from './solution/subject';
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
  /** The attempt whose change the user's files have been given. */
  private applied?: Attempt;

  constructor(
    private readonly app: App,
    private run: SolveRun,
    private options: SolvingOptions = {},
  ) {}

  /** With `byHand`, no model is asked: the user carries each prompt to a chat, and pastes its reply back. */
  static async fromForm(app: App, { byHand = false } = {}): Promise<Solving | undefined> {
    if (!app.draft.problem.task.trim())
      throw new UserError('The problem has no task. Describe it in the form, or paste its statement.');
    const draft = await settled(app, app.draft);
    if (!draft) return undefined;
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
      if (this.options.isFromHistory) this.run = newRun(structuredClone(this.run));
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
      app.problems.record(run, best.judgement);
      for (const siteFault of siteFaults)
        job.notify(faultNotice(app, siteFault, () => this.submission(best)));
      await offerToolchain(app, job, best);
      run.solutionFile = undefined;
      if (isFailure(best.judgement.verdict) && earlierSolution(run.state)) return runSaver(host, run)();
      await this.deliver(job, best, before);
      await runSaver(host, run)();
    });
  }

  /** A change that has passed is applied at once, since that can be undone. Any other waits for the user's word. */
  private async deliver(job: Job, best: Attempt, before?: string): Promise<void> {
    const { app, run } = this;
    const destination = destinationOf(run, best);
    if (destination.kind === 'new')
      return void (run.solutionFile = (await deliver(app, destination, run, best, before))?.fsPath);
    const { verdict } = best.judgement;
    if (run.stub ? isFailure(verdict) : verdict !== 'passed') return;
    if (await new ProposedChange(destination.root, best.change).apply({ mayAsk: false })) this.applied = best;
    else
      job.notify({
        tone: 'warning',
        message: 'You have since changed the same lines, so the change has not been applied.',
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

  /** The draft of the run's problem, unless its file has since been given to another task. */
  private async draft(): Promise<Draft | undefined> {
    const { problem, draftId } = this.run;
    const draft = await this.app.drafts.of(this.run);
    draft?.requireReadable();
    return draft && (draft.id === draftId || !isAnotherTask(problem, draft.stated.problem))
      ? draft
      : undefined;
  }

  /** The run's problem as the user has it now. */
  private async owner(): Promise<Owner> {
    const { problem, problemFile, draftId } = this.run;
    return (await this.draft())?.stated ?? { problem, problemFile, draftId };
  }

  /** The answers go to the problem that the run is about, and not to another that has since been given its file. */
  private async takeAnswers(host: JobHost, answers: UserAnswer[]): Promise<void> {
    const { run } = this;
    if (!(await this.draft())) Object.assign(run, { problemFile: undefined, draftId: undefined });
    await answerRun(host, run, answers, budgetSetting());
  }

  private async catchUp(): Promise<void> {
    const { run } = this;
    const owner = await this.owner();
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
          run: () => openText({ ...earlier, title: 'Earlier solution' }),
        },
      ];
    if (!best) return [];
    const destination = destinationOf(run, best);
    if (destination.kind === 'project')
      return [
        ...new ProposedChange(destination.root, best.change).actions({ isApplied: this.applied === best }),
        note,
      ];
    const isAccepted = best.judgement.checks.some(({ kind }) => kind === 'leetcode');
    const maySubmit = !isAccepted && !isFailure(best.judgement.verdict);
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
      { label: 'Open solution', icon: 'go-to-file', run: () => this.openSolution(best, destination) },
      note,
      ...(maySubmit ? [rejected] : []),
      ...checkerActions(app, run, best.judgement),
    ];
  }

  private get solutionFile(): Uri | undefined {
    const file = this.run.solutionFile;
    return file && existsSync(file) ? Uri.file(file) : undefined;
  }

  private async openSolution(best: Attempt, destination: Destination & { kind: 'new' }): Promise<void> {
    const { solutionFile } = this;
    if (solutionFile) await window.showTextDocument(solutionFile);
    else this.run.solutionFile = (await deliver(this.app, destination, this.run, best))?.fsPath;
  }

  /** Once the solution has a file, that file is what the user is looking at, and so what is sent. */
  private async submission(attempt: Attempt): Promise<Submission> {
    const { solutionFile } = this;
    const owner = await this.owner();
    const sent = solutionFile
      ? await subjectOf(this.app, solutionFile, owner)
      : { ...owner, program: attempt };
    const isUnedited = sent.program.code.trim() === attempt.code.trim();
    return { ...sent, repair: isUnedited ? (rejection) => this.repair(rejection) : undefined };
  }

  private async repair(rejection: Judgement): Promise<void> {
    await keepSiteCases(hostFor(this.app), this.run, rejection);
    await this.advance({ kind: 'rejection', judgement: rejection });
  }
}
