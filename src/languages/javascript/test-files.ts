import { posix } from 'node:path';
import { namesUsedBy, type TestFiles } from '../common/writing/test-files';

export const testFiles: TestFiles = {
  template: 'javascript/tests.mustache',
  pathFor: (file) => file.replace(/\.\w+$/, '.test$&'),
  viewOf(tested) {
    const { code, place, runner = '', language } = tested;
    const names = namesUsedBy(tested);
    const isDefault = (name: string): boolean =>
      new RegExp(
        `(export default( async)?( function| class)?|module\\.exports =( function| class)?) ${name}\\b`,
      ).test(code);
    const named = names.filter((it) => !isDefault(it));
    return {
      isTyped: language === 'typescript',
      isCommonJs: language === 'javascript' && !/^(import|export)\s/m.test(code),
      bindings: [...names.filter(isDefault), ...(named.length > 0 ? [`{ ${named.join(', ')} }`] : [])].join(
        ', ',
      ),
      specifier: `./${posix.basename(place.path).replace(/\.ts$/, /jest/i.test(runner) ? '' : '.ts')}`,
      // Jest and Mocha make it a global.
      needsTest: /vitest/i.test(runner) ? 'vitest' : !/jest|mocha/i.test(runner) && 'node:test',
    };
  },
  expect(call, expected, { isAsync }) {
    const made = isAsync ? `await ${call}` : call;
    return [expected ? `assert.deepEqual(plain(${made}), ${expected})` : made];
  },
  expectError: (call) => [`await assert.rejects(async () => ${call})`],
};
