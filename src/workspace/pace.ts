import { setImmediate } from 'node:timers/promises';

const entriesPerTurn = 2000;

/**
 * Does some work on each of many files. Blocking calls are several times faster than promised ones, so it makes
 * those, and lets the editor have a turn now and then.
 */
export async function forEachInTurns<T>(items: Iterable<T>, work: (item: T) => void): Promise<void> {
  let count = 0;
  for (const item of items) {
    work(item);
    if (++count % entriesPerTurn === 0) await setImmediate();
  }
}
