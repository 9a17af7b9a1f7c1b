import * as z from 'zod';
import { candidateOf } from '../prompts/answer-files';

const attemptSchema = z.looseObject({
  language: z.string(),
  code: z.string(),
  change: z.undefined().optional(),
  path: z.string().optional(),
  files: z.array(z.object({ path: z.string(), code: z.string() })).default([]),
});
const firstVersion = z.looseObject({
  language: z.string(),
  candidates: z.array(z.string()),
  attempts: z.array(attemptSchema),
});

/** Version 1 of a run's state held a candidate as its code, and an attempt's other files beside that. */
export function withChanges(stored: unknown): unknown {
  const state = firstVersion.safeParse(stored).data;
  if (!state) return stored;
  return {
    ...state,
    candidates: state.candidates.map((code) => candidateOf({ language: state.language, code })),
    attempts: state.attempts.map(({ path, files, ...attempt }) => ({
      ...attempt,
      change: [
        ...candidateOf(attempt, path).change,
        ...files.map((file) => ({ path: file.path, after: file.code })),
      ],
    })),
  };
}
