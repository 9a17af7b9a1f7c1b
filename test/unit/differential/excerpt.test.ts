import assert from 'node:assert/strict';
import fc from 'fast-check';
import { excerptOf } from '../../../src/assistant/translate/excerpt';
import { lineFor, readAnswers } from '../../../src/differential/translation/driver-program';

const python = `import math

RATE = 3

def _half(n):
    return n // 2

def fee(n):
    return _half(n) * RATE

def unrelated(n):
    return n

class Meter:
    def __init__(self):
        self.total = 0

    def add(self, n):
        self.total += fee(n)

print(unrelated(1))
`;

const selecting = (language, code, text) =>
  excerptOf({ language, code }, { start: code.indexOf(text), end: code.indexOf(text) + text.length });

describe('a selection to translate', () => {
  it('brings what it needs from its file, and nothing else', async () => {
    const { names, code } = await selecting('python3', python, 'def fee(n):\n    return _half');
    assert.deepEqual(names, ['fee']);
    assert.equal(
      code.replace(/\n+/g, '\n'),
      'import math\nRATE = 3\ndef _half(n):\n    return n // 2\ndef fee(n):\n    return _half(n) * RATE\n',
    );
  });

  it('brings the statements that set up what it reads, and the functions that those call', async () => {
    const needed = [
      'def build_rates():\n    return {"a": 1}',
      'RATES = build_rates()',
      'def add_more():\n    RATES["b"] = 2',
      'add_more()',
      'def rate(key):\n    return RATES.get(key, 0)',
    ];
    const file = [
      ...needed,
      'def other():\n    return 1',
      'TOTAL = other()',
      'if __name__ == "__main__":\n    print(other(), RATES)',
    ];
    const { code } = await selecting('python3', file.join('\n'), needed.at(-1));
    assert.equal(code.trim(), needed.join('\n'));
  });

  it('is a method with its class', async () => {
    const { code } = await selecting('python3', python, 'def add(self, n):\n        self.total += fee(n)');
    assert.match(code, /def fee[^]*class Meter:\n {4}def __init__[^]*def add/);
    assert.doesNotMatch(code, /unrelated/);
    const java =
      'public class Calc {\n  static int twice(int n) { return 2 * n; }\n  static int half(int n) { return n / 2; }\n}';
    const half = await selecting('java', java, 'static int half(int n) { return n / 2; }');
    assert.equal(half.code, 'public class Calc {\n  static int half(int n) { return n / 2; }\n}');
  });

  it('is none when it is a word or a phrase', async () => {
    for (const text of ['fee', 'n // 2', ' '])
      assert.equal(await selecting('python3', python, text), undefined);
    assert.equal(await selecting('ruby', 'def a\n  1\nend', 'def'), undefined);
  });
});

describe("a driver's lines", () => {
  it('carry any value there and back, among whatever the code prints', () => {
    const value = fc.letrec((tie) => ({
      it: fc.oneof(fc.integer(), fc.string(), fc.boolean(), fc.array(tie('it'), { maxLength: 3 })),
    })).it;
    fc.assert(
      fc.property(value, (sent) => {
        const [received] = JSON.parse(lineFor(['f', sent], new Set())).arguments;
        const printed = `working...${JSON.stringify({ result: received })}\n{"error": "no"}\n`;
        assert.deepEqual(readAnswers(printed), [
          { ok: true, output: sent },
          { ok: false, verdict: 'runtime-error', reason: 'no' },
        ]);
      }),
      { seed: 1 },
    );
  });
});
