import {
  commands,
  EventEmitter,
  StatusBarAlignment,
  window,
  type Disposable,
  type LogOutputChannel,
} from 'vscode';
import { UserError } from '../../errors';
import { describeEvidence } from '../../judge/evidence';
import { noticeOf } from '../remedies';
import { Job } from './job';

type JobChange = 'started' | 'text' | 'all' | 'ended';

/** Runs one job at a time, and tells the view, the status bar and the log about it. */
export class Jobs implements Disposable {
  current?: Job;
  private readonly changes = new EventEmitter<JobChange>();
  readonly onDidChange = this.changes.event;
  private readonly status = window.createStatusBarItem('assay.job', StatusBarAlignment.Left);

  constructor(private readonly log: LogOutputChannel) {
    this.status.name = 'Assay';
    this.status.command = 'assay.problem.focus';
  }

  /** A fault of the work is shown in the job, with its remedies. */
  async run(title: string, work: (job: Job) => Promise<void> | void): Promise<void> {
    if (this.current?.activity) {
      throw new UserError(`Assay is still busy with "${this.current.title}". Wait for it, or cancel it.`);
    }
    const job: Job = new Job(title, (what) => this.announce(job, what));
    this.current = job;
    this.log.info(`${title}: started`);
    this.announce(job, 'started');
    try {
      await work(job);
      const { result } = job.describe();
      this.log.info(`${title}: ${result ? `${result.verdict}, ${describeEvidence(result)}` : 'done'}`);
    } catch (error) {
      if (job.signal.aborted) job.notify({ tone: 'info', message: 'Cancelled.' });
      else this.fail(job, error);
    } finally {
      job.activity = undefined;
      this.announce(job, 'ended');
    }
  }

  /** Shows a job that ended before the window was reloaded. It takes neither the view nor the place of a newer job. */
  restore(title: string, fill: (job: Job) => void): void {
    if (this.current) return;
    const job: Job = (this.current = new Job(title, (what) => this.announce(job, what)));
    job.activity = undefined;
    fill(job);
    this.announce(job, 'all');
  }

  dispose(): void {
    this.current?.cancel();
    this.status.dispose();
    this.changes.dispose();
  }

  private fail(job: Job, error: unknown): void {
    this.log.error(`${job.title}:`, error instanceof UserError ? error.message : error);
    job.notify(noticeOf(error));
  }

  private announce(job: Job, what: JobChange): void {
    this.changes.fire(what);
    if (what === 'text') return;
    void commands.executeCommand('setContext', 'assay.busy', job.activity !== undefined);
    if (job.activity === undefined) return this.status.hide();
    this.status.text = '$(loading~spin) Assay';
    this.status.tooltip = `${job.title}: ${job.waiting ?? job.activity}`;
    this.status.show();
  }
}
