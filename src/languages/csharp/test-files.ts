import type { TestFiles } from '../common/writing/test-files';

export const testFiles: TestFiles = {
  template: 'csharp/tests.mustache',
  pathFor: (file) => file.replace(/\.cs$/, 'Tests.cs'),
  viewOf: ({ code }) => ({ namespace: /^namespace ([\w.]+)/m.exec(code)?.[1] }),
  expect: (call, expected) => [expected ? `Assert.Equal(${expected}, ${call})` : call],
  expectError: (call) => [`Assert.ThrowsAny<Exception>(() => { ${call}; })`],
};
