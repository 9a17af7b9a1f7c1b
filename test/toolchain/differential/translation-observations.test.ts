import assert from 'node:assert/strict';
import { Comparer } from '../../../src/differential/translation';
import { describeFinding } from '../../../src/differential/translation/findings';
import { parseProgram } from '../../../src/differential/translation/parsed-program';
import { Workbench } from '../../../src/judge/workbench';
import { requireToolchain } from '../../support/toolchains';

/** What is compared, both languages and texts, the slip that makes the translation wrong, and what the report then says. */
const kinds = [
  [
    'an argument after the call, beside a result',
    ['python3', 'def top(xs: list[int]) -> int:\n    return sorted(xs)[-1] if xs else 0'],
    [
      'golang',
      'package p\nimport "slices"\nfunc Top(xs []int) int { if len(xs) == 0 { return 0 }; ys := slices.Clone(xs); slices.Sort(ys); return ys[len(ys)-1] }',
    ],
    ['slices.Clone(xs)', 'xs'],
    /Translation: .*left xs as/,
  ],
  [
    'a collection that Go hands back, where the original changes it',
    ['python3', 'def push(xs: list[int], x: int) -> None:\n    xs.append(x)'],
    ['golang', 'package p\nfunc Push(xs []int, x int) []int { return append(xs, x) }'],
    ['(xs, x) }', '(xs, x, x) }'],
    /Original: left xs as/,
  ],
  [
    'what is printed beside a result, but not what is logged',
    [
      'java',
      'class A { static int f(int n) { System.out.println("n=" + n); System.err.println("log"); return n; } }',
    ],
    [
      'python3',
      'import sys\ndef f(n: int) -> int:\n    print(f"n={n}")\n    print("LOG", file=sys.stderr)\n    return n',
    ],
    ['n={n}', 'n: {n}'],
    /printed "n=0/,
  ],
  [
    'the files that are written',
    [
      'python3',
      'def mark(on: bool) -> None:\n    with open("mark.txt", "w") as file:\n        file.write("yes" if on else "no")',
    ],
    ['rust', 'pub fn mark(on: bool) { std::fs::write("mark.txt", if on { "yes" } else { "no" }).unwrap(); }'],
    ['"no"', '"nay"'],
    /wrote "nay" to mark\.txt/,
  ],
  [
    'what one function leaves for another',
    [
      'python3',
      '_step = 1\ndef tune(by: int) -> int:\n    global _step\n    _step = by % 5\n    return by\ndef move(at: int) -> int:\n    return at + _step',
    ],
    [
      'javascript',
      'let step = 1;\nexport function tune(by) { step = ((by % 5) + 5) % 5; return by; }\nexport const move = (at) => at + step;',
    ],
    ['{ step =', '{ const step ='],
    /Input: tune\(-?\d+\); move\(/,
  ],
  [
    'public constants',
    [
      'csharp',
      'public static class Limits { public const int MostRows = 40; public static readonly string[] Kinds = { "a", "b" }; }',
    ],
    [
      'cpp',
      '#include <string>\n#include <vector>\nconst int MOST_ROWS = 40;\nconst std::vector<std::string> KINDS = {"a", "b"};',
    ],
    ['40', '41'],
    /MostRows: differs/,
  ],
  [
    'the constants of an object and of a file',
    ['kotlin', 'const val RATE = 3\nobject Fees { val NAMES = listOf("x") }'],
    ['rust', 'pub const RATE: i32 = 3;\npub const NAMES: [&str; 1] = ["x"];'],
    ['"x"', '"y"'],
    /NAMES: differs/,
  ],
  [
    'the calls on a collaborator',
    ['python3', 'def warn(log, count: int) -> None:\n    log.section("stock").write(count + 1)'],
    [
      'typescript',
      'interface Log { section(name: string): Log; write(n: number): void }\nexport function warn(log: Log, count: number): void { log.section("stock").write(count + 1); }',
    ],
    ['+ 1', '+ 2'],
    /called the stand-in\.section\(\)\.write\(2\)/,
  ],
  [
    'an assertion, which no slip of the translation equals',
    ['python3', 'def even(n: int) -> int:\n    assert n % 2 == 0\n    return n'],
    ['javascript', 'function even(n) { if (n % 2 !== 0) throw new Error("odd"); return n; }'],
    ['new Error', 'new Eror'],
    /Original: raises AssertionError/,
  ],
  [
    'a list out of a set in any order, and one that a set only filters in its own',
    [
      'python3',
      'def both(xs: list[int]) -> list[int]:\n    return list(set(xs))\ndef firsts(xs: list[int]) -> list[int]:\n    seen = set()\n    return [x for x in xs if not (x in seen or seen.add(x))]',
    ],
    [
      'javascript',
      'const both = (xs) => [...new Set(xs)].reverse();\nconst firsts = (xs) => [...new Set(xs)];',
    ],
    ['firsts = (xs) => [...new Set(xs)]', 'firsts = (xs) => [...new Set(xs)].reverse()'],
    /both: agreed[^]*firsts: differs/,
  ],
  [
    'a function that a wrapper makes',
    [
      'python3',
      'import functools\ndef _scaled(by, n):\n    return by * n\ntriple = functools.partial(_scaled, 3)',
    ],
    ['typescript', 'const scaled = (by: number) => (n: number) => by * n;\nexport const triple = scaled(3);'],
    ['(3)', '(4)'],
    /triple: differs/,
  ],
  [
    'a method that hands back a new instance, by the calls that follow it',
    [
      'java',
      'public class Path { private final StringBuilder text; public Path() { this(new StringBuilder()); } private Path(StringBuilder it) { text = it; } public Path then(String part) { return new Path(new StringBuilder(text).append("/").append(part)); } public String text() { return text.toString(); } }',
    ],
    [
      'python3',
      'class Path:\n    def __init__(self):\n        self._text = ""\n    def then(self, part: str) -> "Path":\n        longer = Path()\n        longer._text = self._text + "/" + part\n        return longer\n    def text(self) -> str:\n        return self._text',
    ],
    ['"/"', '"."'],
    /Input: it = Path\(\); it\.then\(""\); it\.text\(\)\n {2}Original: "\/"/,
  ],
  [
    'durations',
    [
      'java',
      'import java.time.Duration;\nclass A { static long hours(Duration span) { return span.toHours(); } }',
    ],
    [
      'python3',
      'from datetime import timedelta\ndef hours(span: timedelta) -> int:\n    return int(span / timedelta(hours=1))',
    ],
    ['hours=1', 'hours=2'],
    /hours: differs/,
  ],
];

describe('two programs', () => {
  let workbench: Workbench;
  before(() => (workbench = new Workbench({})));
  after(() => workbench.close());

  async function compared([from, original], to, translations: string[], scope = {}) {
    const comparer = new Comparer(workbench, await parseProgram({ language: from, code: original }));
    const results = [];
    for (const code of translations) results.push(await comparer.compare({ language: to, code }, {}, scope));
    await comparer.close();
    return results.map((it) => ({
      ...it,
      report: `${it.findings.map(describeFinding).join('\n')}\n${it.judgement.reason}`,
    }));
  }

  for (const [what, original, [to, right], [before, after], said] of kinds)
    it(`are compared by ${what}`, async function () {
      for (const language of [original[0], to]) await requireToolchain(this, language);
      const [agreed, differing] = await compared(original, to, [right, right.replace(before, after)]);
      assert.equal(agreed.judgement.verdict, 'passed', agreed.report);
      assert.ok(agreed.findings.length > 0);
      assert.equal(differing.differences.length, 1, differing.report);
      assert.match(differing.report, said);
    });

  const locked =
    'import zlib\ndef price(code: str, n: int) -> int:\n    if zlib.crc32(code.encode()) == 12345:\n        n *= 2\n        n += 1\n    return n';

  it('do not pass on inputs that ran too few of the lines', async () => {
    const [{ findings, judgement }] = await compared(['python3', locked], 'javascript', [
      'const price = (code, n) => n;',
    ]);
    assert.deepEqual(
      [judgement.verdict, findings[0].status, findings[0].coverage.unreached],
      ['unchecked', 'thin', [4, 5]],
    );
  });

  it('are not failed for a name that may only have changed', async () => {
    const original = 'def add_tax(n: int): return n + 1\ndef drop_tax(n: int): return n - 1';
    const [{ judgement, report }] = await compared(['python3', original], 'javascript', [
      'export const gross = (n) => n + 1;\nexport const net = (n) => n - 1;',
    ]);
    assert.equal(judgement.verdict, 'unchecked');
    assert.match(report, /may have it as gross or net/);
  });

  it('may be compared in some definitions only, private ones too, with the search aimed at some lines', async () => {
    const before = `def _grade(score: int) -> str:\n    return "A" if score * 7 >= 4403 else "B"\ndef other(n: int) -> int:\n    return n\n${locked}`;
    const after = before.replace('>=', '>').replace('return n\n', 'return -n\n');
    const [{ differences, translationCoverage }] = await compared(['python3', before], 'python3', [after], {
      only: ['_grade', 'price'],
      aimAt: [2, 8],
    });
    assert.deepEqual(differences, [{ name: '_grade', input: '_grade(629)', before: '"A"', after: '"B"' }]);
    assert.deepEqual(translationCoverage.unreached, [4, 8, 9]);
  });
});
