import * as z from 'zod';
import { UserError } from '../errors';
import type { Judgement } from '../judge/judgement';
import type { Change } from '../problem/change';
import type { JobName, Run } from '../store/history';
import { changesJob, changesRequestSchema } from './changes';
import { checkJob, checkRequestSchema, fixJob, helpRequestSchema, hintJob } from './check';
import type { Progress } from './history';
import type { JobHost } from './host';
import { judgeJob, judgeRequestSchema } from './judge';
import { optimizeJob, optimizeRequestSchema } from './optimize';
import { solveRequestJob, solveRequestSchema } from './solve';
import { translateJob, translateRequestSchema } from './translate';
import { verifyJob, verifyRequestSchema } from './verify';

/** What every job gives. Some give more. */
export interface JobResult {
  judgement: Judgement;
  /** The whole text of the main file, and the change that it is a part of. */
  code?: string;
  change?: Change;
  hint?: string;
  /** The texts of the files that it ran and was not handed, in which the secret scanner is to look. */
  sources?: string[];
}

export interface JobRow {
  /** As History lists it. */
  title: string;
  request: z.ZodType;
  /** Checks a request, and does the job. Given an earlier run's progress, it goes on from there. */
  run(host: JobHost, request: unknown, progress?: Progress): Promise<JobResult>;
}

export const jobs: Record<JobName | 'judge', JobRow> = {
  solve: row('Solution', solveRequestSchema, solveRequestJob),
  judge: row('Run', judgeRequestSchema, async (host, request) => ({
    judgement: await judgeJob(host, request),
  })),
  check: row('Check', checkRequestSchema, checkJob),
  changes: row('Check of changes', changesRequestSchema, async (host, request, progress) => {
    const { judgement, reports } = await changesJob(host, request, progress);
    return {
      judgement,
      sources: reports.flatMap(({ code }) => [code.before?.code ?? '', code.after?.code ?? '']),
    };
  }),
  hint: row('Hint', helpRequestSchema, hintJob),
  fix: row('Fix', helpRequestSchema, fixJob),
  optimize: row('Optimisation', optimizeRequestSchema, optimizeJob),
  translate: row('Translation', translateRequestSchema, translateJob),
  verify: row('Comparison', verifyRequestSchema, verifyJob),
};

/** A run holds its request, unless a release before version 2 of the format stored it. */
export function canResume(run: Run): boolean {
  return jobs[run.job].request.safeParse(run).success;
}

/** Takes a stored run of any job on from where it stands. */
export function resumeJob(host: JobHost, run: Run): Promise<JobResult> {
  return jobs[run.job].run(host, run, run);
}

function row<Request>(
  title: string,
  request: z.ZodType<Request>,
  run: (host: JobHost, request: Request, progress?: Progress) => Promise<JobResult>,
): JobRow {
  return {
    title,
    request,
    async run(host, given, progress) {
      const { data, error } = request.safeParse(given);
      if (error) throw new UserError(`The request cannot be read. ${z.prettifyError(error)}`);
      return run(host, data, progress);
    },
  };
}
