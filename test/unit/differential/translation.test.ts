import assert from 'node:assert/strict';
import fc from 'fast-check';
import { fileNameFor } from '../../../src/assistant/translate/file-name';
import { constantsIn } from '../../../src/differential/translation/constants';
import { documentedInputs } from '../../../src/differential/translation/examples';
import { languageNamed } from '../../../src/languages/registry';
import { formatValue } from '../../../src/problem/values';

describe('constants in code', () => {
  it('reads a number in every base', () =>
    fc.assert(
      fc.property(fc.nat(), (n) => {
        const written = [
          `0x${n.toString(16)}`,
          `0b${n.toString(2)}`,
          `0o${n.toString(8)}`,
          n.toLocaleString('en').replaceAll(',', '_'),
        ];
        for (const it of written) assert.deepEqual(constantsIn(`x2 < ${it};`).numbers, [n]);
      }),
      { seed: 1 },
    ));

  it('reads escaped signs, and passes over patterns', () =>
    assert.deepEqual(constantsIn(String.raw`f('\'', "\r\n", "\d+-\d+", "ab")`).texts, ["'", '\r\n', 'ab']));
});

describe('examples in comments', () => {
  const params = ['xs', 'word'].map((name) => ({ name, type: { kind: 'unknown' } }));
  const read = (doc: string) => documentedInputs({ name: 'take_some', params }, doc, doc);

  for (const doc of [
    ">>> take_some([1, 2], 'a')",
    ' * takeSome(Arrays.asList(1, 2), "a") returns 3',
    '// TakeSome([]int{1, 2}, "a") == 3',
    '/// assert_eq!(take_some(vec![1, 2], "a".to_string()), 3);',
    'take_some({1, 2}, "a") => 3',
    '# take_some(xs=(1, 2), word="a")',
    'Input: [1, 2], "a"\nOutput: 3',
    'For xs = [1, 2] and word = "a", it is 3.',
  ])
    it(`reads ${JSON.stringify(doc)}`, () => assert.deepEqual(read(doc)[0], [[1, 2], 'a']));

  it('passes over prose and other functions', () =>
    assert.deepEqual(read('take_some(xs, word) calls other([1], "a")'), []));

  it('reads back any arguments, and throws on no text', () => {
    const property = fc.property(
      fc.array(fc.integer()),
      fc.stringMatching(/^[\w ,()"]*$/),
      fc.string(),
      (xs, word, noise) => {
        assert.deepEqual(read(`take_some(${formatValue(xs)}, ${formatValue(word)}) take_some(${noise}`)[0], [
          xs,
          word,
        ]);
      },
    );
    fc.assert(property, { seed: 1 });
  });
});

describe("a translation's file name", () => {
  for (const [target, original, code, expected] of [
    ['java', 'text_tools.py', 'class Helper {}\npublic final class Words {}', 'Words.java'],
    ['java', 'text_tools.py', 'class A {}\nclass B {}', 'TextTools.java'],
    ['python', 'HTTPTools.java', '', 'http_tools.py'],
    ['typescript', 'text_tools.rs', '', 'text-tools.ts'],
    ['typescript', 'textTools.test.js', '', 'textTools.test.ts'],
    ['kotlin', 'HTTPTools.java', '', 'HTTPTools.kt'],
    ['kotlin', '12.two-ends.py', '', 'TwoEnds.kt'],
    ['go', undefined, '', 'translation.go'],
  ])
    it(`is ${expected}`, async () =>
      assert.equal(await fileNameFor(languageNamed(target), original, code), expected));
});
