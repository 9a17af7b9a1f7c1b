import type { RunControl, RunEvent } from '../../assistant/events';
import type { RunState } from '../../assistant/state';
import type { CaseResult, Judgement } from '../../judge/judgement';
import type { Problem } from '../../problem/problem';
import type { Program } from '../../problem/program';
import type { UserAnswer } from '../../problem/question';
import type { SolveRun } from '../../store/history';
import { mended, type Action, type FaultySetting, type Notice } from '../actions';
import type { Address } from '../address';
import type { Proposal } from '../solution/proposal';
import type { CaseView, JobView, TableView } from '../view/messages';

/** What a job has to show. All but the run's attempts appear once it has ended. */
export interface JobContent {
  result?: Judgement;
  /** In place of the verdict's name. */
  headline?: string;
  /** Names the cases, and its signature tells which values are trees or lists. */
  problem?: Problem;
  /** What `result` judged. */
  code?: Program;
  run?: RunState;
  /** The file that holds the run's best attempt, by which its errors name it. */
  fileName?: string;
  /** Why the run stopped, where the verdict alone does not say, or what is left for the user to choose. */
  ending?: Notice;
  passage?: JobView['passage'];
  table?: TableView;
  rows?: ReportRow[];
  actions?: Action[];
  /** New code that is on offer for one of the user's files. */
  proposal?: Proposal;
  /** Goes on with the user's answers to the questions of `result`. Without it they cannot be asked. */
  answer?: (answers: UserAnswer[]) => unknown;
  caseActions?: (result: CaseResult, program?: Program) => Action[];
}

/** One thing that was checked, such as a function of a translation. */
export type ReportRow = Omit<CaseView, 'actions'> & { actions: Action[] };

const streamedCharacters = 6000;

/** One piece of work that the Result tab follows. It lives in the host, so hiding the view loses nothing. */
export class Job {
  private static count = 0;
  readonly id = ++Job.count;
  notices: Notice[] = [];
  /** Absent once the job has ended. */
  activity?: string = 'Starting';
  /** Why the activity is held up, and for how long. */
  waiting?: string;
  /** From 0 to 1, where that is known. */
  progress?: number;
  /** The end of the reply that is being written. */
  text = '';
  modelName?: string;
  /** The problem that a job on a file is about. */
  subtitle?: string;
  /** What brings the job back after a reload: its run of Solve, or the command that does it again for a file. */
  origin?: { run: SolveRun; submits?: boolean } | (Address & { command: string });
  /** Set by whoever does the work, and asked at every redraw. */
  describe: () => JobContent = () => ({});

  private readonly controller = new AbortController();
  readonly signal = this.controller.signal;
  readonly control: RunControl = { signal: this.signal, emit: (event) => this.follow(event) };

  constructor(
    readonly title: string,
    private readonly changed: (what: 'text' | 'all') => void,
  ) {}

  show(content: JobContent): void {
    this.describe = () => content;
  }

  report(activity: string, progress?: number): void {
    this.activity = activity;
    this.progress = progress;
    this.changed('all');
  }

  redraw(): void {
    this.changed('all');
  }

  notify(notice: Notice): void {
    if (notice.actions?.length || !this.notices.some(({ message }) => message === notice.message))
      this.notices.push(notice);
    this.changed('all');
  }

  wait(cause?: string): void {
    this.waiting = cause;
    this.changed('all');
  }

  mend(what: FaultySetting, news: string): void {
    this.notices = mended(this.notices, what, news);
    this.changed('all');
  }

  cancel(): void {
    this.controller.abort();
  }

  private follow(event: RunEvent): void {
    switch (event.type) {
      case 'text':
        this.text = (this.text + event.delta).slice(-streamedCharacters);
        return this.changed('text');
      case 'asking':
        this.text = '';
        return this.report('The model is writing');
      case 'working':
        return this.report(event.activity);
      case 'notice':
        return this.notify({ tone: 'info', message: event.message });
      case 'attempt':
      case 'tool-run':
        return this.changed('all');
    }
  }
}
