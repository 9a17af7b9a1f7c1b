import { randomBytes } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod';
import { runStateSchema } from '../assistant/state';
import { hasCode, messageOf } from '../errors';
import { isFailure } from '../execution/verdict';
import { judgementSchema, type Judgement } from '../judge/judgement';
import { dataPath } from '../paths';
import { problemSchema } from '../problem/problem';
import { programSchema, sourceSchema } from '../problem/program';
import { projectSchema } from '../problem/project';
import { userAnswerSchema } from '../problem/question';
import { asOneRun } from './history-migration';
import { readVersioned, writeVersioned, type Format } from './versioned';

const startSchema = z.object({
  /** Starts with the time, so that file names sort by age. */
  id: z.string().regex(/^[\w-]+$/),
  startedAt: z.string(),
});

/** What jobs are asked. Each job's own schema picks its part, and says which of that it needs. */
export const requestFields = z.object({
  problem: problemSchema,
  project: projectSchema,
  /** Whether the answer is a change to the project, and not a new solution. */
  changesProject: z.boolean(),
  /** The function of the project's chosen file whose body is to be written. */
  stub: z.string(),
  /** A file of the user's with code markers, into which the result goes. */
  markedFile: z.string(),
  strategy: z.string(),
  template: z.string(),
  variables: z.record(z.string(), z.string()),
  stress: z.boolean(),
  /** The user's code that the job works on. */
  program: sourceSchema,
  /** The code that it is compared with. */
  reference: sourceSchema,
  generator: programSchema,
  seed: z.number(),
  /** The failure that a hint or a fix is for. */
  finding: judgementSchema,
  /** The user's own, in place of ours. */
  firstPrompt: z.string(),
  fileName: z.string(),
  /** The part of `program` that is to be translated, with all that it needs. */
  selection: z.string(),
  /** Where a translation will stand, where that is not beside its original. */
  destination: projectSchema,
  /** For a job that is simply done again once its questions are answered. A loop finds them in its state. */
  userAnswers: z.array(userAnswerSchema),
  /** The commit that the working tree is checked against, and the files and folders to check, from the root. */
  base: z.string(),
  paths: z.array(z.string()),
  /** Whether the change is to keep all behaviour. */
  same: z.boolean(),
  /** Whether a model is to write what a check needs. */
  modelUse: z.enum(['required', 'if-any', 'none']),
});

const currentRunSchema = z.object({
  ...startSchema.shape,
  ...requestFields.partial().shape,
  job: z.enum(['solve', 'translate', 'verify', 'optimize', 'check', 'changes', 'hint', 'fix']),
  /** The name of the problem, or of the file that was translated. */
  title: z.string(),
  problemFile: z.string().optional(),
  /** The editor's draft of the problem, which an untitled one has in place of a file. */
  draftId: z.string().optional(),
  language: z.string(),
  /** Absent when the replies are pasted in by hand. */
  model: z.string().optional(),
  state: runStateSchema,
  /** Why the loop stopped. It is absent while a run goes on, and when it was interrupted. */
  ending: z
    .enum(['settled', 'out-of-attempts', 'out-of-tokens', 'no-code', 'needs-reply', 'needs-answer'])
    .optional(),
  /** What the job found, where that is not just its best attempt's judgement. */
  result: judgementSchema.optional(),
  /** The file that the result was put in, where that holds nothing else. */
  solutionFile: z.string().optional(),
});

export const runSchema = z.preprocess(asOneRun, currentRunSchema);

/** A model's work on any job, with all that is needed to show it or carry it on. */
export type Run = z.infer<typeof runSchema>;
export type JobName = Run['job'];
export type SolveRun = Run & Required<Pick<Run, 'problem' | 'strategy' | 'stress'>> & { job: 'solve' };
export type HistoryEntry = { file: string } & ({ run: Run } | { fault: string });

const mostTestsWithOutput = 50;
const runFormat: Format<Run> = { version: 2, schema: runSchema };

export function isSolveRun(run: Run): run is SolveRun {
  return (
    run.job === 'solve' && run.problem !== undefined && run.strategy !== undefined && run.stress !== undefined
  );
}

/** Each run has a file and a single writer, so windows and terminals never overwrite each other's. */
export function newRun<Fields extends object>(fields: Fields): Fields & z.infer<typeof startSchema> {
  const startedAt = new Date().toISOString();
  return { ...fields, id: `${stampOf(startedAt)}-${randomBytes(4).toString('hex')}`, startedAt };
}

export function runFile({ id }: Pick<Run, 'id'>): string {
  return dataPath('history', `${id}.json`);
}

export function saveRun(run: Run): Promise<void> {
  const { state, result, finding } = run;
  return writeVersioned(runFile(run), runFormat, {
    ...run,
    state: { ...state, attempts: state.attempts.map((it) => ({ ...it, judgement: abridged(it.judgement) })) },
    result: result && abridged(result),
    finding: finding && abridged(finding),
  });
}

/** A suite may have thousands of tests. Each keeps its name and verdict, and only the first, failures before passes, their output. */
function abridged(judgement: Judgement): Judgement {
  const tests = judgement.cases.filter(({ isTest }) => isTest);
  const ranked = tests.toSorted((a, b) => Number(isFailure(b.verdict)) - Number(isFailure(a.verdict)));
  const rest = new Set(ranked.slice(mostTestsWithOutput));
  const cases = judgement.cases.map((it) =>
    rest.has(it) ? { input: it.input, verdict: it.verdict, isTest: true } : it,
  );
  return { ...judgement, cases };
}

/** A run as History has it now. */
export function readRun(run: Pick<Run, 'id'>): Promise<Run | undefined> {
  return readVersioned(runFile(run), runFormat);
}

/** The latest runs, newest first. A damaged or newer file is listed with its fault, and left as it is. */
export async function readHistory(most = 300): Promise<HistoryEntry[]> {
  const entries: HistoryEntry[] = [];
  for (const file of (await runFiles()).slice(0, most)) {
    try {
      const run = await readVersioned(file, runFormat);
      if (run) entries.push({ file, run });
    } catch (error) {
      entries.push({ file, fault: messageOf(error) });
    }
  }
  return entries;
}

/** The files of the runs that started before a moment, however many History lists. */
export async function runFilesBefore(moment: Date): Promise<string[]> {
  const limit = stampOf(moment.toISOString());
  return (await runFiles()).filter(
    (file) => /^\d{17}-/.test(path.basename(file)) && path.basename(file) < limit,
  );
}

/** Newest first. */
async function runFiles(): Promise<string[]> {
  const folder = dataPath('history');
  const names = await readdir(folder).catch((error: unknown) => {
    if (hasCode(error, 'ENOENT')) return [];
    throw error;
  });
  return names
    .filter((name) => name.endsWith('.json'))
    .sort()
    .reverse()
    .map((name) => path.join(folder, name));
}

function stampOf(time: string): string {
  return time.replace(/\D/g, '');
}
