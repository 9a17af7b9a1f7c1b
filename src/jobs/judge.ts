import * as z from 'zod';
import { withUnreadLines } from '../importers/everyday';
import { judgeFile } from '../judge/judge-file';
import type { Judgement } from '../judge/judgement';
import { caseSchema, problemSchema } from '../problem/problem';
import { sourceSchema } from '../problem/program';
import { guardContest, type JobHost } from './host';
import { placed } from './snapshots';

export const judgeRequestSchema = z.object({
  problem: problemSchema,
  program: sourceSchema,
  /** In place of all the problem's own. */
  cases: z.array(caseSchema).optional(),
});

/** Runs code on the tests that the user named for it, and on its problem's cases. */
export async function judgeJob(
  host: JobHost,
  { problem, program, cases }: z.infer<typeof judgeRequestSchema>,
): Promise<Judgement> {
  const workbench = host.workbench();
  if (host.isForAgent) await guardContest(host, problem);
  const file = await placed(host, program, { withModel: false, problem });
  return withUnreadLines(
    await judgeFile(workbench, problem, file, { cases, signal: host.control.signal }),
    problem,
  );
}

/** Gets ready for more code of this kind, while there is none to judge. */
export function warmUp(host: JobHost, { problem, program }: z.infer<typeof judgeRequestSchema>): void {
  host.workbench().warm(program.language, problem);
}
