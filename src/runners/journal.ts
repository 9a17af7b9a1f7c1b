import path from 'node:path';
import * as z from 'zod';
import { relativeTo } from '../workspace/paths';
import { jsonLinesIn, type Session, type TestReport, type TestResult } from './runner';

/**
 * A line of the journal that Assay's reporters write as the tests run. A test has a line as it begins, with no
 * outcome, and another as it ends. So a test that hangs has a name, and those before it keep their results.
 */
const entrySchema = z.object({
  name: z.string().optional(),
  file: z.string().nullish(),
  outcome: z.enum(['passed', 'failed', 'crashed', 'unbuilt', 'skipped']).optional(),
  message: z.string().optional(),
  printed: z.string().optional(),
  timeMs: z.number().nullish(),
  /** A fuller account of the same tests follows. */
  startsOver: z.boolean().optional(),
  isComplete: z.boolean().optional(),
});

export type JournalEntry = z.infer<typeof entrySchema>;

export async function journalIn(file: string, session: Session): Promise<TestReport> {
  return readJournal((await session.read(file)) ?? '', session.mirror.root);
}

export function readJournal(text: string, root: string): TestReport {
  const results: TestResult[] = [];
  const running = new Map<string, TestResult>();
  let isComplete = false;
  for (const entry of jsonLinesIn(text).flatMap((line) => entrySchema.safeParse(line).data ?? [])) {
    const { name, outcome = 'unfinished', message, printed, timeMs } = entry;
    isComplete = entry.isComplete ?? isComplete;
    if (entry.startsOver) results.length = 0;
    if (name === undefined) continue;
    const file = entry.file ? relativeTo(root, path.resolve(root, entry.file)) : undefined;
    const result = {
      name: name === entry.file ? (file ?? name) : name,
      file,
      outcome,
      message,
      printed,
      timeMs: timeMs ?? undefined,
    } as const;
    if (outcome === 'unfinished') running.set(`${file} ${name}`, result);
    else {
      running.delete(`${file} ${name}`);
      results.push(result);
    }
  }
  return { results: isComplete ? results : [...results, ...running.values()], isComplete };
}
