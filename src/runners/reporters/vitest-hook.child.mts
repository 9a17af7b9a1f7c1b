import { placeOf, reportTask, type Task } from './vitest-tasks';
import { write } from './write';

type Hook = (work: (context: { task: Task }) => void) => void;

// The project's own Vitest supplies this, so the name is kept from our bundler.
const runner = 'vitest';
const { beforeEach, afterEach } = (await import(runner)) as Record<'beforeEach' | 'afterEach', Hook>;
beforeEach(({ task }) => write(placeOf(task)));
afterEach(({ task }) => reportTask(task));
