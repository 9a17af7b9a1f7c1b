import type { TestFiles } from '../common/writing/test-files';

export const testFiles: TestFiles = {
  template: 'go/tests.mustache',
  pathFor: (file) => file.replace(/\.go$/, '_test.go'),
  expect(call, expected, called) {
    if (!called.returnsError) return [expected ? `expect(t, ${call}, ${expected})` : call];
    if (called.returns.kind === 'void') return [`expect(t, ${call}, nil)`];
    return [
      '{',
      `\t${expected ? 'got' : '_'}, err := ${call}`,
      '\texpect(t, err, nil)',
      ...(expected ? [`\texpect(t, got, ${expected})`] : []),
      '}',
    ];
  },
  expectError: (call, called) =>
    called.returnsError
      ? [`${called.returns.kind === 'void' ? '' : '_, '}err := ${call}`, 'expect(t, err != nil, true)']
      : ['defer func() { expect(t, recover() != nil, true) }()', call],
};
