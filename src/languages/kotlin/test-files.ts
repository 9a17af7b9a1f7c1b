import { besideOrUnderTest, type TestFiles } from '../common/writing/test-files';

export const testFiles: TestFiles = {
  template: 'kotlin/tests.mustache',
  pathFor: besideOrUnderTest,
  expect(call, expected, { declared }) {
    if (!expected) return [call];
    return [
      declared.returns.includes('Array')
        ? `assertTrue(arrayOf<Any>(${expected}) contentDeepEquals arrayOf<Any>(${call}))`
        : `assertEquals(${expected}, ${call})`,
    ];
  },
  expectError: (call) => [`assertFails { ${call} }`],
};
