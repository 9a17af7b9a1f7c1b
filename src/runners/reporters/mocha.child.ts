import type { EventEmitter } from 'node:events';
import { failureOf, hideArguments, nameOf, textOfError, write } from './write';

interface Test {
  file?: string;
  duration?: number;
  titlePath(): string[];
}

hideArguments();

/** Mocha's reporter, which is called with `new`. */
module.exports = function (runner: EventEmitter): void {
  const about = (test: Test): object => ({
    file: test.file,
    name: nameOf(test.titlePath()),
    timeMs: test.duration,
  });
  runner
    .on('test', (test: Test) => write(about(test)))
    .on('pass', (test: Test) => write({ ...about(test), outcome: 'passed' }))
    .on('pending', (test: Test) => write({ ...about(test), outcome: 'skipped' }))
    .on('fail', (test: Test, error: Error) => write({ ...about(test), ...failureOf(textOfError(error)) }))
    .on('end', () => write({ isComplete: true }));
};
