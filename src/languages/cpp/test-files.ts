import type { TestFiles } from '../common/writing/test-files';

export const testFiles: TestFiles = {
  template: 'cpp/tests.mustache',
  pathFor: (file) => file.replace(/\.\w+$/, '_test.cpp'),
  viewOf: ({ used }) => ({
    scopes: [...new Set(used.flatMap(({ scope, owner }) => (scope && !owner ? scope.join('::') : [])))],
  }),
  scopeSign: '::',
  expect: (call, expected) => [expected ? `EXPECT_EQ((${call}), ${expected})` : call],
  expectError: (call) => [`EXPECT_ANY_THROW((${call}))`],
};
