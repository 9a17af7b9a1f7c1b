import assert from 'node:assert/strict';
import fc from 'fast-check';
import {
  commentsIn,
  cStyle,
  withOnlySyntax,
  withoutComments,
} from '../../../src/languages/common/scanning/comments';

const hashStyle = { lineComment: '#' };

describe('reading comments without a grammar', () => {
  it('keeps the marks of a comment that stand in a quoted text', () => {
    const code = 'get("https://a.example/*", `${dir}/*.js`); // why\n/* and */ next();';
    assert.deepEqual(
      withoutComments(code, cStyle)
        .split('\n')
        .map((line) => line.trim()),
      ['get("https://a.example/*", `${dir}/*.js`);', 'next();'],
    );
  });

  it('tells a docstring from a long text that is a value', () => {
    const code =
      'USAGE = """\n# not a comment\n"""\ndef f():\n    """Doubles."""\n    # one\n    # two\n    pass  # last';
    assert.deepEqual(
      commentsIn(code, hashStyle).map(({ text, line }) => [text, line]),
      [
        ['Doubles.', 5],
        ['one\ntwo', 6],
      ],
    );
  });

  it('blanks every comment and text, and moves nothing else', () => {
    const words = fc.stringMatching(/^[x /#]{0,8}$/);
    const piece = fc.oneof(
      fc.constantFrom('a', '{', '}', '\n', ' ').map((text) => [text, text]),
      words.map((it) => [`"${it}"`, '"'.repeat(it.length + 2)]),
      words.map((it) => [`/* "${it} */`, ' '.repeat(it.length + 7)]),
      words.map((it) => [`// "${it}\n`, `${' '.repeat(it.length + 4)}\n`]),
    );
    fc.assert(
      fc.property(fc.array(piece), (pieces) => {
        const [code, syntax] = [0, 1].map((side) => pieces.map((it) => `${it[side]};`).join(''));
        assert.equal(withOnlySyntax(code!, cStyle), syntax);
      }),
      { seed: 30 },
    );
  });
});
