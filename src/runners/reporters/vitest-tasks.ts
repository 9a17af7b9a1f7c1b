import { failureOf, nameOf, textOfError, write } from './write';

/** A file, a suite or a test, as every release of Vitest has them. */
export interface Task {
  name: string;
  filepath?: string;
  file?: Task;
  suite?: Task;
  tasks?: Task[];
  result?: { state: string; duration?: number; errors?: Error[] };
}

export function placeOf(task: Task): { file?: string; name: string } {
  const titles: string[] = [];
  for (let part: Task | undefined = task; part && !part.filepath; part = part.suite)
    titles.unshift(part.name);
  return { file: (task.file ?? task).filepath, name: nameOf(titles) || task.name };
}

/** A file or a suite counts only for an error that is its own. */
export function reportTask(task: Task): void {
  const { tasks, result } = task;
  const facts = { ...placeOf(task), timeMs: result?.duration };
  const message = result?.errors?.map(textOfError).join('\n') ?? '';
  if (result?.state === 'fail' && (!tasks || (message && !message.includes('No test'))))
    write({ ...facts, ...failureOf(message) });
  else if (!tasks) write({ ...facts, outcome: result?.state === 'pass' ? 'passed' : 'skipped' });
  tasks?.forEach(reportTask);
}
