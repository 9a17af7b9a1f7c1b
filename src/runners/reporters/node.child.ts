// Node's own report is not written while a test holds the thread, so these hooks keep a journal beside it.
import { afterEach, beforeEach } from 'node:test';
import { isMainThread } from 'node:worker_threads';
import { failureOf, textOfError, write } from './write';

// A process that a test forks gets Node's flags too, and is no run of tests.
if (isMainThread && process.env.ASSAY_JOURNAL) {
  delete process.env.ASSAY_JOURNAL;
  beforeEach(({ name }) => write({ name }));
  afterEach((context) => {
    const { name, error } = context as { name: string; error?: Error & { cause?: Error } };
    write({ name, ...(error ? failureOf(textOfError(error.cause ?? error)) : { outcome: 'passed' }) });
  });
}
