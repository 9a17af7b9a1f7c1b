import { appendFileSync } from 'node:fs';
import type { JournalEntry } from '../journal';

const journal = process.env.ASSAY_JOURNAL;

/** It blocks, so that the line is on the disk even if the next test never lets go. */
export function write(entry: JournalEntry): void {
  if (journal) appendFileSync(journal, `${JSON.stringify(entry)}\n`);
}

/** The runner has read them by now, and a test of a command line would take ours for its own. */
export function hideArguments(): void {
  process.argv.length = 2;
}

export function nameOf(titles: (string | undefined)[]): string {
  return titles.filter(Boolean).join(' › ');
}

export function failureOf(message: string): Pick<JournalEntry, 'outcome' | 'message'> {
  const isAssertion = /^(Assertion|TestingLibraryElement)Error|^Error: .{0,12}(expect|Snapshot)/.test(
    message,
  );
  return { outcome: isAssertion ? 'failed' : 'crashed', message };
}

export function textOfError(error: {
  name?: string;
  message?: string;
  stack?: string;
  diff?: string;
}): string {
  const { name = 'Error', message = '', stack = '', diff = '' } = error;
  return `${stack.includes(message) && stack ? stack : `${name}: ${message}\n${stack}`}\n${diff}`.trim();
}
