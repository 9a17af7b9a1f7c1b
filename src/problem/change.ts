import * as z from 'zod';

const fileChangeSchema = z.object({
  /** From the project's root, or from the folder that a lone solution is put in. */
  path: z.string().refine(isInnerPath),
  /** The exact text. It is absent for a file that is added. */
  before: z.string().optional(),
  /** It is absent for a file that is deleted. */
  after: z.string().optional(),
});

/** Edits to the files of a snapshot, one entry a file. A solution is a change that adds one file. */
export const changeSchema = z.array(fileChangeSchema);

export type FileChange = z.infer<typeof fileChangeSchema>;
export type Change = FileChange[];

/** Whether a path leads only downwards, and not into a repository's own folder, on any system. */
export function isInnerPath(path: string): boolean {
  return path.split('/').every((part) => !/^(\.*|\.git[. ]*|git~1)$|[\\:\p{Cc}]/iu.test(part));
}

/** One change that does the first and then the second. A file that ends as it began drops out. */
export function combined(first: Change, second: Change): Change {
  const files = new Map(first.map((file) => [file.path, file]));
  for (const file of second) files.set(file.path, { ...(files.get(file.path) ?? file), after: file.after });
  return [...files.values()].filter(({ before, after }) => before !== after);
}

export function reversed(change: Change): Change {
  return change.map(({ path, before, after }) => ({ path, before: after, after: before }));
}
