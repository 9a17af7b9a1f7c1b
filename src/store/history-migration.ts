import { posix } from 'node:path';
import * as z from 'zod';
import { problemSchema } from '../problem/problem';
import { titleOf } from './problem-folder';

const firstVersion = z.looseObject({
  job: z.undefined().optional(),
  problem: problemSchema,
  stubFile: z.string().optional(),
  project: z.looseObject({ folder: z.string(), fileName: z.string().optional() }).optional(),
  state: z.looseObject({ attempts: z.array(z.looseObject({ path: z.string().optional() })) }),
});

/** Version 1 stored a run of Solve in a form of its own, in which the project said which file an answer was. */
export function asOneRun(stored: unknown): unknown {
  const run = firstVersion.safeParse(stored).data;
  if (!run) return stored;
  const { stubFile, problem, project, state } = run;
  const path = project?.fileName && posix.join(project.folder, project.fileName);
  return {
    ...run,
    job: 'solve',
    title: titleOf(problem),
    ...(stubFile ? { stub: problem.functionName } : path && { changesProject: true }),
    state: { ...state, attempts: state.attempts.map((attempt) => (path ? { ...attempt, path } : attempt)) },
  };
}
