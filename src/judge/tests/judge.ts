import { languageOfFile } from '../../languages/registry';
import { hasTests } from '../../problem/project';
import type { Place, Snapshot } from '../../problem/snapshot';
import { digestOf } from '../../workspace/mirror';
import { discountEnvironmentErrors } from '../environment-errors';
import { notRun, type Judgement } from '../judgement';
import { judgementOfRun } from './grading';
import { Remembered } from './remembered';
import { runOnce, runTests, type Selection, type TestBench } from './test-run';

/** The tests that the user named, if they named any. */
export function namedTestsOf({ project }: Snapshot): Selection | undefined {
  return hasTests(project) ? { files: project.tests, command: project.testCommand } : undefined;
}

/** Judges one file of a project, as it stands in the snapshot, by some tests. */
export async function judgeByTests(
  bench: TestBench,
  { snapshot, path }: Place,
  selection: Selection,
): Promise<Judgement> {
  const run = await runTests(bench, snapshot, selection, path);
  const judgement = judgementOfRun(run, [path, ...(selection.files ?? [])]);
  if (judgement.verdict !== 'passed')
    return discountEnvironmentErrors(judgement, {
      snapshot,
      files: [path, ...(selection.files ?? [])],
      isolation: bench.sandbox.native?.name,
    });
  return (await judgeWithoutCode(bench, snapshot, selection, [path])) ?? judgement;
}

/**
 * Shows that passing tests load these files, and not an installed or compiled copy of them, by running the tests
 * without their code. Gives a judgement if they still pass.
 */
export async function judgeWithoutCode(
  bench: TestBench,
  snapshot: Snapshot,
  selection: Selection,
  files: string[],
): Promise<Judgement | undefined> {
  if (files.some((file) => selection.files?.includes(file))) return undefined;
  // The answer does not depend on what the files hold, so it serves every version of them.
  const proof = new Remembered<true>('loaded', digestOf(snapshot, files), selection, files);
  if (await proof.get()) return undefined;
  const emptied = files.map((path) => ({
    path,
    after: languageOfFile(path)?.modules?.emptied?.(snapshot.read(path) ?? '') ?? '',
  }));
  const control = await runOnce(
    { ...bench, testMs: Math.min(bench.testMs, 10_000) },
    snapshot.with(emptied),
    selection,
    files[0],
  );
  if (judgementOfRun(control, files).verdict !== 'passed') return void (await proof.set(true));
  const [them, are] = files.length > 1 ? ['them', 'are'] : ['it', 'is'];
  return notRun(
    `The tests also pass when ${files.join(' and ')} ${are} empty, so they do not test ${them}. Name tests that do.`,
  );
}
