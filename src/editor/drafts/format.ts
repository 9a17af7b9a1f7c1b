import * as z from 'zod';
import { caseSchema, problemSchema } from '../../problem/problem';
import type { Format } from '../../store/versioned';
import { formSchema } from '../view/messages';

const contentSchema = z.object({
  form: formSchema,
  /** The problem's file, and what it held when last read or saved. */
  saved: z.object({ file: z.string(), problem: problemSchema }).optional(),
  /** The problem as the user last stood by it, where that is not what its file holds. */
  basis: problemSchema.optional(),
  /** The source file that the problem came from, which has code markers or CPH's records. */
  markedFile: z.string().optional(),
  /** The cases that this file listed at the time. */
  markedCases: z.array(caseSchema).optional(),
  /** What its source gave when it last arrived, which tells the user's edits from the source's. */
  arrived: problemSchema.pick({ task: true, constraints: true, examples: true }).optional(),
  /** The files that "Write it myself" made. */
  ownSolution: z.string().or(z.array(z.string())).optional(),
  /** Files that do not say which problem they solve, and that the user or a run has tied to this one. */
  tiedFiles: z.array(z.string()).optional(),
  /** The form's choices as they were when the user began to change the task. */
  choicesBefore: formSchema.pick({ language: true, strategy: true, project: true }).optional(),
  /** The statement as it was pasted, with its formatting, and the task that was read from it. */
  original: z.object({ text: z.string(), task: z.string() }).optional(),
  /** When the form last turned to it. The latest is shown again after a reload. */
  shownAt: z.number().optional(),
});

export type DraftContent = z.infer<typeof contentSchema>;

export const draftFormat: Format<DraftContent> = { version: 1, schema: contentSchema };
