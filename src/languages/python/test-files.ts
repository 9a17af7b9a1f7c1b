import { namesUsedBy, type TestFiles } from '../test-files';
import { moduleNameOf } from './modules';

export const testFiles: TestFiles = {
  template: 'python/tests.mustache',
  pathFor: (file) => file.replace(/[^/]*$/, 'test_$&'),
  viewOf: (tested) => ({
    module: moduleNameOf(tested.place.path, tested.code, tested.place.snapshot),
    names: namesUsedBy(tested).join(', '),
    isAsync: tested.statements.includes('asyncio.run('),
    raises: tested.statements.includes('pytest.raises('),
  }),
  expect(call, expected, { isAsync }) {
    const made = isAsync ? `asyncio.run(${call})` : call;
    return [expected ? `assert plain(${made}) == ${expected}` : made];
  },
  expectError: (call, { isAsync }) => [
    'with pytest.raises(Exception):',
    `    ${isAsync ? `asyncio.run(${call})` : call}`,
  ],
};
