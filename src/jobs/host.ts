import type { RunControl } from '../assistant/events';
import { Workbench, type WorkbenchOptions } from '../judge/workbench';
import type { LeetCodeClient } from '../leetcode/client';
import { ModelFault, type Model } from '../models/model';
import type { Problem } from '../problem/problem';
import type { Project } from '../problem/project';

/** What the editor or the command line lends to a job. */
export interface JobHost {
  /** Throws where no code may run. Only jobs use it: a shell opens and closes it, and nothing more. */
  workbench(): Workbench;
  control: RunControl;
  /** Opens the user's model, or the one named. A job that shows it a problem calls `modelFor` instead. */
  openModel(spec?: string): Promise<Model>;
  /** The client for a site. What the user must have agreed to, or signed in with, depends on the purpose. */
  leetCode(site: string | undefined, purpose: SitePurpose): Promise<LeetCodeClient>;
  /** Tells of something that the job goes on without. */
  warn(message: string, cause?: unknown): void;
  /** The text of each editor that has not been saved, by its file. */
  unsavedTexts?(): ReadonlyMap<string, string>;
  /** Called before a model may read a project's files. It throws if the user does not agree. */
  confirmSharing?(project: Project): Promise<void>;
  /** Whether the results go to a model that is not ours, such as the editor's chat agent. */
  isForAgent?: boolean;
  onRunSaved?(): void;
  /**
   * Makes a lasting change to a problem, in place of a write to its file, for a host that may hold unsaved edits of it.
   * Gives the name of what holds the problem, if anything does.
   */
  amend?(owner: StatedProblem, change: (problem: Problem) => Problem): Promise<string | undefined>;
  /** The problem that the job is about, under which History lists it. */
  about?: Omit<StatedProblem, 'problem'>;
}

export type { Workbench };

export function openWorkbench(options: WorkbenchOptions): Workbench {
  return new Workbench(options);
}

export type SitePurpose = 'guard' | 'fetch' | 'submit';

/** A problem, with the file that holds it if there is one. */
export interface StatedProblem {
  problem: Problem;
  problemFile?: string;
  /** Names the editor's draft of it, which an untitled problem has in place of a file. */
  draftId?: string;
}

/** Refuses a problem of a running contest, and warns where that is unclear. No model may see a problem before this. */
export async function guardContest(host: JobHost, problem: Problem): Promise<void> {
  const { contests } = await host.leetCode(problem.source?.site, 'guard');
  const warning = await contests.guard(problem, host.control.signal);
  if (warning) host.warn(warning);
}

/** The user's model, once it is clear that it may see the problem. */
export async function modelFor(host: JobHost, problem: Problem | undefined): Promise<Model> {
  if (problem) await guardContest(host, problem);
  return host.openModel();
}

/** The same for a job that can go some way without a model. */
export async function modelIfAny(host: JobHost, problem: Problem): Promise<Model | undefined> {
  try {
    return await modelFor(host, problem);
  } catch (error) {
    if (!(error instanceof ModelFault)) throw error;
    return void host.warn(`No model can write a reference. ${error.message}`, error);
  }
}
