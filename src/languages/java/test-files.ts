import { filesAbove } from '../common/projects/modules';
import { besideOrUnderTest, type TestFiles } from '../common/writing/test-files';
import { modules } from './modules';

export const testFiles: TestFiles = {
  template: 'java/tests.mustache',
  pathFor: besideOrUnderTest,
  viewOf({ place: { snapshot, path } }) {
    const build = filesAbove(path, modules.manifests, snapshot)
      .map((it) => snapshot.read(it))
      .join();
    return { hasOldJUnit: build.includes('junit') && !build.includes('jupiter') };
  },
  expect: (call, expected) => [
    expected ? `assertArrayEquals(new Object[] {${expected}}, new Object[] {${call}})` : call,
  ],
  expectError: (call) => [`assertThrows(Throwable.class, () -> ${call})`],
};
