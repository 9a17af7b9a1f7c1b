import assert from 'node:assert/strict';
import { Tracer } from '../../../src/differential/coverage';
import { Workbench } from '../../../src/judge/workbench';
import { requireToolchain } from '../../support/toolchains';

/** In each, the line that holds 111 runs only for 7, and the one that holds 222 only for a negative number. */
const solutions = {
  python3: `class Solution:
    def f(self, n: int) -> int:
        if n + 1 == 8:
            return 111
        elif n < 0: n = 222
        for _ in 1, 2: n += 1
        return n`,
  javascript: `function f(n) {
  if (n + 1 === 8)
    return 111;
  else if (n < 0) n = 222;
  outer: for (const _ of [1, 2]) { n++; continue outer; }
  return n;
}`,
  golang: `func f(n int) int {
	if n+1 == 8 {
		return 111
	}
	switch {
	case n < 0: n = 222; fallthrough
	default: n += 2
	}
	return n
}`,
  java: `class Solution {
  Solution() { super(); }
  public int f(int n) {
    if (n + 1 == 8)
      return 111;
    return switch (Integer.signum(n)) {
      case -1 -> 222;
      default -> n + 2;
    };
  }
}`,
  kotlin: `class Solution {
    fun g(n: Int) = listOf(n).map { it + 2 }.first()
    fun f(n: Int): Int {
        if (n + 1 == 8)
            return 111
        return when {
            n < 0 -> 222
            else -> g(n)
        }
    }
}`,
  rust: `impl Solution {
    const fn two() -> i32 { 2 }
    pub fn f(n: i32) -> i32 {
        if n + 1 == 8 {
            return 111;
        }
        match n {
            ..=-1 => 222,
            _ => n + Self::two(),
        }
    }
}`,
  csharp: `public class Solution {
  int Two => 2;
  public int F(int n) {
    if (n + 1 == 8)
      return 111;
    return n switch {
      < 0 => 222,
      _ => n + Two,
    };
  }
}`,
  cpp: `class Solution {
  static constexpr int two() { return 2; }
public:
  int f(int n) {
    if (n + 1 == 8)
      return 111;
    switch (n < 0) {
      case 1: return 222;
      default: for (int i = 0; i < two(); i++) n++;
    }
    return n;
  }
};`,
};
const integer = { kind: 'integer' };
const signature = { shape: 'function', name: 'f', params: [{ name: 'n', type: integer }], returns: integer };

describe('the lines that inputs run', () => {
  let workbench: Workbench;
  before(() => (workbench = new Workbench({})));
  after(() => workbench.close());

  for (const [language, code] of Object.entries(solutions))
    it(`are measured in ${language}, with the operands of comparisons`, async function () {
      await requireToolchain(this, language);
      const lineOf = (text) => code.split('\n').findIndex((line) => line.includes(text)) + 1;
      const tracer = await Tracer.open(workbench, { language, code }, signature);
      assert.deepEqual((await tracer.coverageBy([[3]])).unreached, [lineOf('111'), lineOf('222')]);
      assert.deepEqual((await tracer.coverageBy([[3], [7]])).unreached, [lineOf('222')]);
      assert.deepEqual((await tracer.coverageBy([[3], [7], [-1]])).unreached, []);
      assert.deepEqual((await tracer.trace([3])).comparisons[0].slice(1), [4, 8]);
    });

  for (const [language, code] of Object.entries({
    python3: 'def main():\n    if int(input()) == 7:\n        print(111)\nmain()',
    cpp: '#include <iostream>\nint main() { int n; std::cin >> n; if (n == 7)\n  std::cout << 111;\n}',
  }))
    it(`are measured in a whole program in ${language}`, async function () {
      await requireToolchain(this, language);
      const tracer = await Tracer.open(workbench, { language, code }, { shape: 'stdin' });
      assert.deepEqual((await tracer.coverageBy(['1\n'])).unreached, [3]);
      assert.deepEqual((await tracer.coverageBy(['1\n', '7\n'])).unreached, []);
    });
});
