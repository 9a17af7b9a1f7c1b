import { snakeCase } from '../common/writing/spelling';
import type { Called, TestFiles } from '../common/writing/test-files';

const givesResult = ({ declared }: Called): boolean => /^(\w+::)*Result\b/.test(declared.returns);

export const testFiles: TestFiles = {
  template: 'rust/tests.mustache',
  // Cargo looks for tests beside `src`.
  pathFor: (file) =>
    /(^|\/)src\//.test(file)
      ? file.replace(/(^|\/)src\/(.*\/)?/, '$1tests/')
      : file.replace(/\.rs$/, '_test.rs'),
  scopeSign: '::',
  expect(call, expected, called) {
    const made = givesResult(called) ? `${call}.unwrap()` : call;
    if (!expected) return [made];
    // An empty list has no type, until it is in an array with the result.
    const [got, want] = [`${/^\w+$/.test(made) ? snakeCase(made) : made}.to_owned()`, snakeCase(expected)];
    return [`let [got, want] = [${got}, ${want}]`, 'assert_eq!(got, want)'];
  },
  expectError: (call, called) => [
    givesResult(called)
      ? `assert!(${call}.is_err())`
      : `assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| ${call})).is_err())`,
  ],
};
