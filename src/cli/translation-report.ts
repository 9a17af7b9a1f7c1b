import path from 'node:path';
import type { JobHost } from '../jobs/host';
import { saveTestsJob } from '../jobs/save-tests';
import type { TranslationResult } from '../jobs/translate';
import { progress } from './output';

export interface SavingFlags {
  saveTests?: boolean;
}

export const saveTestsOption = [
  '--save-tests',
  "write some of the compared calls as a test file for the translation's usual runner",
] as const;

export const testsOption =
  'take inputs from the tests in this file, and not from all of the project; may be repeated';

/** What `--json` adds for a translation. */
export function translationJson({
  findings,
  differences,
  coverage,
  translateFirst,
  fileName,
}: TranslationResult): object {
  return { functions: findings, differences, coverage, translateFirst, fileName };
}

/** The findings have shown the cases already. */
export function summarised<T extends TranslationResult>(translation: T): T {
  const { findings, judgement } = translation;
  return findings.length > 0 ? { ...translation, judgement: { ...judgement, cases: [] } } : translation;
}

/** Gives the path of the test file, if one was asked for and could be written. */
export async function saveTests(
  host: JobHost,
  result: TranslationResult,
  file: string,
  flags: SavingFlags,
): Promise<string | undefined> {
  if (!flags.saveTests) return undefined;
  const { saved, message } = await saveTestsJob(host, result, path.resolve(file));
  progress(message);
  return saved;
}
