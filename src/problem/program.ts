import * as z from 'zod';
import { projectSchema } from './project';
import type { Place } from './snapshot';

/** Source code, with the id of its language. */
export const programSchema = z.object({ language: z.string(), code: z.string() });

export interface Program extends z.infer<typeof programSchema> {
  /** Present for a file of the user's project, which can then use the files and packages around it. */
  place?: Place;
  /** Runs it whatever its types say, in a language that can: for a copy with probes, or a file that is taken as right. */
  skipsTypeCheck?: boolean;
}

/** A file of the user's as a request holds it: its code as they have it now, and where it stands. */
export const sourceSchema = programSchema.extend({ project: projectSchema.optional() });

export type Source = z.infer<typeof sourceSchema>;
