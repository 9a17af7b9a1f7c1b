import { createHash } from 'node:crypto';
import { rm } from 'node:fs/promises';
import * as z from 'zod';
import { dataPath } from '../paths';
import { questionSchema, userAnswerSchema } from '../problem/question';
import { readVersioned, writeVersioned } from './versioned';

const schema = z.object({
  questions: z.array(questionSchema),
  /** Those that were given before. A task with no problem file has no other place for them. */
  answers: z.array(userAnswerSchema),
  /** The run that waits in History, for a job that has one to go on with. */
  runId: z
    .string()
    .regex(/^[\w-]+$/)
    .optional(),
});

/** What a command stopped to ask, for the same command to find when it is run with the answers. */
export type OpenQuestions = z.infer<typeof schema>;

const format = { version: 1, schema };

export function readOpenQuestions(command: unknown[]): Promise<OpenQuestions | undefined> {
  return readVersioned(fileOf(command), format);
}

export function saveOpenQuestions(command: unknown[], open: OpenQuestions): Promise<void> {
  const file = fileOf(command);
  return open.questions.length > 0 ? writeVersioned(file, format, open) : rm(file, { force: true });
}

function fileOf(command: unknown[]): string {
  return dataPath(
    'questions',
    `${createHash('sha256').update(JSON.stringify(command)).digest('hex').slice(0, 32)}.json`,
  );
}
