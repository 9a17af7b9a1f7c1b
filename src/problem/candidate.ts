import type * as z from 'zod';
import { changeSchema } from './change';
import { programSchema } from './program';

/** What a model hands in. The first file of its change is the main one, and `code` is that file's whole text. */
export const candidateSchema = programSchema.extend({ change: changeSchema });

export type Candidate = z.infer<typeof candidateSchema>;

/** Whether two would leave the same files, but for spaces at the ends of lines. */
export function isSameCandidate(a: Candidate, b: Candidate): boolean {
  const textOf = ({ change }: Candidate): string =>
    change
      .map(({ after = '' }) =>
        after
          .split('\n')
          .map((line) => line.trimEnd())
          .join('\n')
          .trimEnd(),
      )
      .join('\0');
  return textOf(a) === textOf(b);
}
