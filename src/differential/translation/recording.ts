import path from 'node:path';
import * as z from 'zod';
import { UserError } from '../../errors';
import { testsNearest } from '../../judge/tests/nearest';
import { Remembered } from '../../judge/tests/remembered';
import { runOnce, type Selection, type TestBench } from '../../judge/tests/test-run';
import { statementsInJournal, type RecordedCall } from '../../languages/common/writing/probes';
import type { Program } from '../../problem/program';
import type { Place } from '../../problem/snapshot';
import { jsonLinesIn, type TestResult } from '../../runners/runner';
import { wholeSuitesOf } from '../../runners/table';
import { digestOf } from '../../workspace/mirror';
import { rewrite } from '../../workspace/mirror-files';
import { linesReached, withProbes } from '../coverage';
import { withoutRoot } from './caller';

/** What a project's tests did with one of its files. It is plain data. */
export interface Recording {
  results: TestResult[];
  /** Whether the runners got to their end, with no error that is no test's. */
  isComplete: boolean;
  /** The file's lines that ran. */
  lines: number[];
  calls: RecordedCall[];
}

/** A program where the tests will find it. */
export interface TestedFile extends Program {
  place: Place;
  /** Makes the code fit that place, as TypeScript has to be made JavaScript. */
  adapt?: (code: string) => Promise<string>;
}

const callSchema = z.looseObject({
  name: z.string(),
  args: z.array(z.unknown()),
  outcome: z.looseObject({}),
});

/** Runs tests on a copy of a file that has probes in it. Nothing where no runner can start. */
export async function record(
  bench: TestBench,
  file: TestedFile,
  selection: Selection,
): Promise<Recording | undefined> {
  const { place, adapt } = file;
  const snapshot = place.snapshot.with([{ path: place.path, after: file.code }]);
  let [journal, text] = ['', ''];
  let lines: number[] = [];
  try {
    const { results, hasStrayError, stop } = await runOnce(bench, snapshot, selection, place.path, {
      purpose: 'recording',
      async before(session) {
        const probed = await withProbes(file, {
          journal: (journal = session.scratchFile('calls')),
          withCalls: true,
        });
        if (!probed) throw new UserError('The language has no probes.');
        lines = probed.lines;
        rewrite(path.join(session.mirror.root, place.path), (await adapt?.(probed.code)) ?? probed.code);
      },
      async after(session) {
        text = withoutRoot((await session.read(journal)) ?? '', snapshot.project.root);
      },
    });
    return {
      results,
      isComplete: !hasStrayError && !stop,
      lines: linesReached(lines, statementsInJournal(text.replace(/^\{.*/gm, ''))),
      calls: jsonLinesIn(text).filter((it): it is RecordedCall => callSchema.safeParse(it).success),
    };
  } catch (error) {
    if (error instanceof UserError || error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** The same, for a file that will be asked about again. */
export async function remembered(
  bench: TestBench,
  file: TestedFile,
  selection: Selection,
): Promise<Recording | undefined> {
  const probed = await withProbes(file, { withCalls: true });
  const memory = new Remembered<Recording>(
    'calls',
    digestOf(file.place.snapshot),
    file.place.path,
    probed?.code,
    selection,
  );
  const recording = (await memory.get()) ?? (await record(bench, file, selection));
  if (recording?.results.length) await memory.set(recording);
  return recording;
}

/** The tests that the user has named, or else all that the project has for the file's language. */
export function wholeSelection({ place: { snapshot }, language }: TestedFile): Selection | undefined {
  const { tests, testCommand } = snapshot.project;
  if (tests.length > 0 || testCommand) return { files: tests, command: testCommand };
  return wholeSuitesOf(snapshot, [language]).length > 0 ? { languages: [language] } : undefined;
}

/** The tests that are likeliest to reach a file, where they are fewer than all. */
export function nearSelection(file: TestedFile): Selection | undefined {
  if (wholeSelection(file)?.files) return undefined;
  const files = testsNearest([file.place.path], file.place.snapshot, { languages: [file.language] });
  return files.length > 0 ? { files } : undefined;
}
