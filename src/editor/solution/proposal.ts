import * as z from 'zod';

/** New code for one of the user's files. It is plain data, so that it outlasts a reload. */
export const proposalSchema = z.object({
  /** A URI. */
  file: z.string(),
  title: z.string(),
  language: z.string(),
  /** The code that it was written for. */
  before: z.string(),
  code: z.string(),
  /** What the file held once it had been applied. */
  applied: z.string().optional(),
});

export type Proposal = z.infer<typeof proposalSchema>;
