import { rm } from 'node:fs/promises';
import { window } from 'vscode';
import { runFilesBefore } from '../store/history';
import { counted } from '../wording';
import type { App } from './app';

const dayMs = 24 * 3600_000;
const ages = { 'a month': 30, 'a week': 7, 'a day': 1 };

/** Deletes the runs that are older than an age which the user picks. Nothing else ever deletes one unasked. */
export async function clearOldRuns({ history }: App): Promise<void> {
  const choices = await Promise.all(
    Object.entries(ages).map(async ([age, days]) => {
      const files = await runFilesBefore(new Date(Date.now() - days * dayMs));
      return { title: `Older than ${age} (${counted(files.length, 'run')})`, files };
    }),
  );
  const offered = choices.filter(({ files }, at) => files.length > (choices[at - 1]?.files.length ?? 0));
  if (offered.length === 0) return void window.showInformationMessage('No run is older than a day.');
  const detail = 'Their attempts cannot be brought back. Problem and solution files stay.';
  const chosen = await window.showWarningMessage(
    'Which runs should be deleted?',
    { modal: true, detail },
    ...offered,
  );
  for (const file of chosen?.files ?? []) await rm(file, { force: true });
  history.refresh();
}
