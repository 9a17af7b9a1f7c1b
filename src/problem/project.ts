import { posix } from 'node:path';
import * as z from 'zod';

/**
 * Where a project is, and what the user has chosen in it. This never comes from a problem file, which anyone may
 * have written. Files are named from the root, with forward slashes.
 */
export const projectSchema = z.object({
  root: z.string(),
  /** The folder in which the code stands. It is `.` for the root. */
  folder: z.string(),
  /** The code's file in that folder, if it has one. */
  fileName: z.string().optional(),
  /** The problem's own file. It holds the expected outputs, so the code may not see it. */
  problemFile: z.string().optional(),
  /** Files and folders that the user added. */
  added: z.array(z.string()),
  /** Files and folders that the user excluded. */
  removed: z.array(z.string()),
  /** Patterns that the user excluded, as a .gitignore in the root would have them. */
  removedPatterns: z.array(z.string()).optional(),
  tests: z.array(z.string()),
  /** The user's own way to run the tests, as a shell would read it. */
  testCommand: z.string().optional(),
  /** The interpreter that the editor has chosen for the project. */
  interpreter: z.string().optional(),
});

export type Project = z.infer<typeof projectSchema>;

export function hasTests(project: Project | undefined): boolean {
  return project !== undefined && (project.tests.length > 0 || project.testCommand !== undefined);
}

/** The code's own file, if it has one. */
export function chosenFileOf({ folder, fileName }: Project): string | undefined {
  return fileName && posix.join(folder, fileName);
}
