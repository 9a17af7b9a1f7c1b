import { existsSync, readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import path from 'node:path';
import type { Attempt } from '../assistant/state';
import { UserError } from '../errors';
import { partsOf } from '../judge/tests/answer';
import { languageNamed, languageOfFile } from '../languages/registry';
import type { Change, FileChange } from '../problem/change';
import { writeAtomically } from '../store/atomic';
import type { Run } from '../store/history';
import { listed } from '../wording';
import { rebased } from '../workspace/edits/three-way';

/** Where a run's change goes. A solution that is new needs only a folder, and one that has none stays unsaved. */
export type Destination =
  { kind: 'project'; root: string } | { kind: 'new'; markedFile?: string; folder?: string };

export function destinationOf(run: Run, { language }: Attempt): Destination {
  const { project = run.program?.project, markedFile, problemFile } = run;
  const edits =
    run.job === 'solve' ? run.changesProject || run.stub : run.job === 'fix' || run.job === 'optimize';
  if (project && edits) return { kind: 'project', root: project.root };
  // Code that was written against the project's files works only where it was judged.
  const folder =
    project && run.state.sentFiles?.length
      ? path.join(project.root, project.folder)
      : problemFile && path.dirname(problemFile);
  const fits = markedFile !== undefined && languageOfFile(markedFile) === languageNamed(language);
  return { kind: 'new', folder, markedFile: fits ? markedFile : undefined };
}

/** Tests that the model wrote to show that its change works. Whether they stay is the user's choice. */
export interface ModelTests {
  files: string[];
  /** The change without them. */
  rest: Change;
  /** Takes them out again, once the whole change has been applied. */
  removal: Change;
}

/** A test that the model rewrote is not among them, since the change would fail the old one. */
export function modelTestsIn({ project, changesProject }: Run, change: Change): ModelTests | undefined {
  const parts =
    project && changesProject ? change.map((file) => ({ file, ...partsOf(file, { project }) })) : [];
  const added = parts.filter(({ tests, rewritesTests }) => tests && !rewritesTests);
  const rest = parts.flatMap((it) => (added.includes(it) ? (it.code ?? []) : it.file));
  // Where tests are all that there is, they are what was asked for.
  if (added.length === 0 || rest.every(({ before, after }) => before === after)) return undefined;
  return {
    files: added.map(({ file }) => file.path),
    rest,
    removal: added.map(({ file, code }) => ({
      path: file.path,
      before: file.after,
      after: code ? code.after : file.before,
    })),
  };
}

/**
 * Writes a change to a project's files, all of it or none, and keeps what the user has saved since it was judged.
 * Says whether there was any such edit.
 */
export async function applyChange(root: string, change: Change): Promise<{ isMerged: boolean }> {
  const textNow = (file: string): string | undefined =>
    existsSync(path.join(root, file)) ? readFileSync(path.join(root, file), 'utf8') : undefined;
  const { change: now, conflicts } = rebased(change, textNow);
  if (conflicts.length > 0)
    throw new UserError(
      `The change was not applied, because the same lines of ${listed(conflicts)} have been edited since it was judged.`,
    );
  const write = (file: string, text?: string): Promise<void> =>
    text === undefined
      ? rm(path.join(root, file), { force: true })
      : writeAtomically(path.join(root, file), text);
  const written: FileChange[] = [];
  try {
    for (const file of now) await write(file.path, file.after).then(() => written.push(file));
  } catch (error) {
    await Promise.allSettled(written.map((file) => write(file.path, file.before)));
    throw error;
  }
  return {
    isMerged: now.some(
      (file) => !change.some(({ path: name, after }) => name === file.path && after === file.after),
    ),
  };
}
