import assert from 'node:assert/strict';
import { requireToolchain } from '../../support/toolchains';
import { block, scriptedTranslations } from '../../support/translating';

describe('inputs aimed by coverage', () => {
  const run = scriptedTranslations();

  for (const [what, from, original, to, right, slip, input] of [
    [
      'a boundary behind arithmetic',
      'python',
      'def passes(score: int) -> bool:\n    return score * 3 + 5 >= 902',
      'js',
      'const passes = (score) => score * 3 + 5 >= 902;',
      ['>=', '>'],
      'passes(299)',
    ],
    [
      'a boundary behind another',
      'typescript',
      'export function fee(kg: number, km: number): number {\n  if (kg - 40 === 77) {\n    if (km + kg < 1000) return 1;\n  }\n  return 2;\n}',
      'python',
      'def fee(kg: int, km: int) -> int:\n    return 1 if kg == 117 and km + kg < 1000 else 2',
      ['< 1000', '<= 1000'],
      'fee(117, 883)',
    ],
    [
      'a length',
      'js',
      '/** @param {string} text */\nfunction fits(text) {\n  return text.replace(/[^a-z]/g, "").length + 3 <= 73;\n}',
      'python',
      'import re\ndef fits(text: str) -> bool:\n    return len(re.sub("[^a-z]", "", text)) <= 70',
      ['<= 70', '< 70'],
      'fits("',
    ],
    [
      'a text that the code puts together',
      'python',
      'def is_staff(name: str) -> bool:\n    return name.lower() == "-".join(["night", "shift"])',
      'js',
      'const isStaff = (name) => name.toLowerCase() === "night-shift";',
      ['night-shift', 'night_shift'],
      'is_staff("night-shift")',
    ],
  ] as const) {
    it(`reach ${what}`, async () => {
      const { verdicts, prompts, report } = await run(from, original, to, [
        block(right.replace(slip[0], slip[1])),
        block(right),
      ]);
      assert.deepEqual(verdicts, ['wrong-answer', 'passed'], report);
      assert.ok(prompts[1].includes(`Input: ${input}`), prompts[1]);
    });
  }

  const original = `# Only one code is a part.
def kind(code: str) -> str:
    if code.encode()[::-1].hex() == "312d434241":
        return "part"
    return "other"`;
  const translation = (word) =>
    block(
      `// Only one code is a part.\nconst kind = (code) => (btoa(code.replace(/[^ -~]/g, '?')) === 'QUJDLTE=' ? '${word}' : 'other');`,
    );

  it('come from the model for the lines that are left', async () => {
    const proposal = 'These reach it:\n\n```json\n{"kind": [["ABC-1"]]}\n```';
    const { verdicts, prompts, judgement } = await run('python', original, 'js', [
      translation('Part'),
      proposal,
      translation('part'),
    ]);
    assert.match(prompts[1], /No input has reached[^]*4: return "part"/);
    assert.deepEqual(
      [verdicts, judgement.notes],
      [['wrong-answer', 'passed'], ["All of the original's lines ran."]],
    );
  });

  it('are owned up to where they leave lines unreached', async () => {
    const { coverage, judgement } = await run('python', original, 'js', [
      translation('part'),
      'I know of none.',
    ]);
    assert.deepEqual(coverage, { lines: 3, unreached: [4] });
    assert.deepEqual(judgement.notes, ["66% of the original's lines ran. No input reached line 4."]);
  });
});

describe('an error that the original raises on purpose', () => {
  const run = scriptedTranslations();

  it("has to be raised by a class's translation too, in the middle of a sequence", async () => {
    const original = `class Tank:
    def __init__(self) -> None:
        self._litres = 0
    def fill(self, litres: int) -> int:
        if self._litres + litres > 500:
            raise OverflowError("too full")
        self._litres += litres
        return self._litres`;
    const tank = (guard) =>
      block(
        `class Tank {\n  #litres = 0;\n  constructor() {}\n  fill(litres) { ${guard} return this.#litres += litres; }\n}`,
      );
    const guard = 'if (this.#litres + litres > 500) throw new RangeError("full");';
    const { verdicts, prompts } = await run('python', original, 'js', [tank(''), tank(guard)]);
    assert.deepEqual(verdicts, ['wrong-answer', 'passed']);
    assert.match(prompts[1], /Original: raises OverflowError: too full\n {2}Translation: 501/);
  });

  it("may be Go's error, on either side", async function () {
    await requireToolchain(this, 'golang');
    const go = `package half
import "errors"
func Half(n int) (int, error) { if n%2 != 0 { return 0, errors.New("odd") }; return n / 2, nil }`;
    const python = (guard) => `def half(n: int) -> int:\n    ${guard}\n    return n // 2`;
    const guarded = python('if n % 2: raise ValueError(n)');
    assert.deepEqual((await run('go', go, 'python', [block(python('')), block(guarded)])).verdicts, [
      'wrong-answer',
      'passed',
    ]);
    assert.deepEqual((await run('python', guarded, 'go', [block(go)])).verdicts, ['passed']);
  });

  it('is not one that it runs into by accident', async () => {
    const original = 'def last(xs: list[int]) -> int:\n    return xs[-1]';
    assert.deepEqual(
      (await run('python', original, 'js', [block('const last = (xs) => xs.at(-1) ?? 0;')])).verdicts,
      ['passed'],
    );
  });
});

describe('a command-line program', () => {
  const run = scriptedTranslations();
  const original = `import sys
if len(sys.argv) != 3:
    print("usage: repeat WORD COUNT", file=sys.stderr)
    sys.exit(2)
print(f"[{sys.argv[1]}]" * int(sys.argv[2]))`;
  const right = `const args = process.argv.slice(2);
if (args.length !== 2) { console.error('usage: repeat WORD COUNT'); process.exit(2); }
console.log(\`[\${args[0]}]\`.repeat(Math.max(0, args[1])));`;

  it('is compared on the proposed arguments, with its output and its exit status', async () => {
    const argv = [['two words', '2'], ['', '1'], ['x']];
    const { verdicts, prompts, report } = await run('python', original, 'js', [
      block(right.replace('args[0]', 'args[0].split(" ")[0]'), { argv }),
      block(right.replace('exit(2)', 'exit(0)')),
      block(right),
    ]);
    assert.deepEqual(verdicts, ['wrong-answer', 'wrong-answer', 'passed'], report);
    assert.match(prompts[0], /"argv"/);
    assert.match(prompts[1], /Input: arguments \["two words","2"\]/);
    assert.match(prompts[2], /Original: \(exit status 2\)/);
  });
});
