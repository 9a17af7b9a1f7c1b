import assert from 'node:assert/strict';
import fc from 'fast-check';
import { withTokenPairs } from '../../../src/differential/translation/coverage-search';
import { matchingTexts } from '../../../src/differential/translation/patterns';

const textsFor = (patterns: string[]) => matchingTexts(patterns.map((text) => ({ text })));

describe('texts that match the patterns in a file', () => {
  for (const [dialect, pattern] of Object.entries({
    plain: String.raw`^(\d+)-([a-c]{2})$`,
    'with doubled backslashes': String.raw`^(\\d+)-([a-c]{2})$`,
    'with named groups and flags': String.raw`(?i)\A(?P<n>\d+)-(?P<tag>[a-c]{2})\Z`,
    verbose: '\n  (\\d+)   # the number\n  -([a-c]{2})  # the tag\n',
  })) {
    it(`reads a pattern that is ${dialect}`, () => {
      const texts = textsFor([pattern]);
      assert.ok(new Set(texts).size > 10);
      for (const text of texts) assert.match(text.trim(), /^\d+-[a-c]{2}$/i);
    });
  }

  it('makes nothing of prose, or of a pattern whose texts would be huge', () => {
    assert.deepEqual(textsFor(['Not found (try again)', String.raw`(\d{1000}){1000}`]), []);
  });

  it('gives the same texts each time, whatever it is given', () => {
    const piece = fc.constantFrom('\\d', '[a-z]', '(', ')', '[', '+', '*', '{2}', '|', '\\', '?', '\n', 'x');
    const pattern = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(''));
    fc.assert(
      fc.property(pattern, (it) => assert.deepEqual(textsFor([it]), textsFor([it]))),
      { seed: 1, numRuns: 200 },
    );
  });
});

describe('texts made of the tokens in a file', () => {
  it('have each token after each other, whichever inputs the original happened to answer', () => {
    fc.assert(
      fc.property(fc.array(fc.tuple(fc.nat(), fc.string()), { minLength: 1 }), (seeds) => {
        const texts = withTokenPairs(seeds, { depth: 1, tokens: ['#', '$'] }).map(([, text]) => text);
        assert.deepEqual(texts.sort(), ['a#b#c', 'a#b$c', 'a$b#c', 'a$b$c']);
      }),
    );
  });
});
