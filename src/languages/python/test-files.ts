import { namesUsedBy, type TestFiles } from '../common/writing/test-files';
import { moduleNameOf } from './modules';

export const testFiles: TestFiles = {
  template: 'python/tests.mustache',
  pathFor: (file) => file.replace(/(?<![^/])[^/]*$/, 'test_$&'),
  viewOf(tested) {
    const { place, runner, statements } = tested;
    // A project whose tests are unittest's may well lack pytest.
    const inClass =
      runner !== 'pytest' && place.snapshot.files().some((it) => /(^|\/)test[^/]*\.py$/.test(it));
    return {
      module: moduleNameOf(place.path, tested.code, place.snapshot),
      names: namesUsedBy(tested).join(', '),
      isAsync: statements.includes('asyncio.run('),
      raises: !inClass && statements.includes('pytest.raises('),
      inClass,
      inMethod(this: string): string {
        return this.replace(/^with pytest\.raises/, 'with self.assertRaises');
      },
    };
  },
  expect(call, expected, { isAsync }) {
    const made = isAsync ? `asyncio.run(${call})` : call;
    return [expected ? `assert plain(${made}) == ${expected}` : made];
  },
  expectError: (call, { isAsync }) => [
    'with pytest.raises(Exception):',
    `    ${isAsync ? `asyncio.run(${call})` : call}`,
  ],
};
