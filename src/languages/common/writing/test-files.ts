import type { Place } from '../../../problem/snapshot';
import type { FunctionDefinition } from '../parsing/definitions';

/** How a language writes a file of tests for its usual runner. Arguments and calls are written by its `Standalone`. */
export interface TestFiles {
  /** The path, under languages/, of the Mustache template. */
  template: string;
  /** What the template needs beyond the tests and the file's names. */
  viewOf?(tested: Tested): object;
  /** Both have forward slashes. */
  pathFor(file: string): string;
  /** What stands between a class and a static member. By default, a full stop. */
  scopeSign?: string;
  /** The statements that make a call and check its result. `expected` is the name of a variable. */
  expect(call: string, expected: string | undefined, called: Called): string[];
  /** The statements that make a call which has to fail. */
  expectError(call: string, called: Called): string[];
}

export type Called = Pick<FunctionDefinition, 'declared' | 'returns' | 'isAsync' | 'returnsError'>;

/** What a file of tests is written for. */
export interface Tested {
  language: string;
  code: string;
  place: Place;
  /** The functions, constants and constructors that the tests use. */
  used: (FunctionDefinition & { owner?: string })[];
  /** The name of the runner that the project has for the test, if it has one. */
  runner?: string;
  /** Those of all the tests. */
  statements: string;
}

/** The names that have to be imported. */
export function namesUsedBy({ used }: Tested): string[] {
  return [...new Set(used.map(({ owner, name }) => owner ?? name))];
}

/** Where Maven and Gradle keep the test of a class. */
export function besideOrUnderTest(file: string): string {
  return file.replace(/(^|\/)src\/main\//, '$1src/test/').replace(/\.\w+$/, 'Test$&');
}
