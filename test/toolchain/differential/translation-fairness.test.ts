import assert from 'node:assert/strict';
import { requireToolchain } from '../../support/toolchains';
import { block, scriptedTranslations } from '../../support/translating';
import { verified } from '../../support/verifying';

describe('a right translation', function () {
  this.timeout(240_000);
  const run = scriptedTranslations();

  it('is not failed for a method that a library always refuses here, nor passed', async () => {
    const { verdict, statuses, stdout } = await verified({
      'page.py': `import engine
class Page:
    def __init__(self, size: int):
        self.size = size
    def half(self) -> int:
        return self.size // 2
    def text(self, name: str) -> str:
        return engine.render(name)`,
      'page.js':
        'export class Page { constructor(size) { this.size = size; } half() { return Math.floor(this.size / 2); } text(name) { return name; } }',
      'engine.py': 'def render(name):\n    raise RuntimeError("The engine is not configured.")',
    });
    assert.deepEqual([verdict, statuses], ['unchecked', { Page: 'thin' }], stdout);
  });

  it('need not write out an abstract method, though it must have the one that is called', async () => {
    const original = `from abc import ABC, abstractmethod
class Shape(ABC):
    @abstractmethod
    def area(self) -> int: ...
class Square(Shape):
    def __init__(self, side: int):
        self.side = side
    def area(self) -> int:
        return self.side * self.side
`;
    const verdictWith = async (body: string) =>
      (
        await verified({
          'a.py': original,
          'a.js': `export class Shape {}\nexport class Square extends Shape { constructor(side) { super(); this.side = side; } ${body} }`,
        })
      ).verdict;
    assert.deepEqual(
      [await verdictWith('area() { return this.side ** 2; }'), await verdictWith('')],
      ['passed', 'wrong-answer'],
    );
  });

  it('may represent values in the way of its own language', async function () {
    await requireToolchain(this, 'java');
    const original = `from typing import Optional
def ends(xs: list[int]) -> tuple[int, int]:
    return xs[0], xs[-1]
def mean(xs: list[float]) -> float:
    return sum(xs) / len(xs)
def distinct(xs: list[int]):
    return list(set(xs))
def tally(words: list[str]) -> dict[str, int]:
    return {word: words.count(word) for word in words}
def first_even(xs: list[int]) -> Optional[int]:
    return next((x for x in xs if x % 2 == 0), None)
def sign_of(n: int) -> str:
    return "-" if n < 0 else "+"
def flip(xs):
    xs.reverse()
def factorial(n: int) -> int:
    return 1 if n < 2 else n * factorial(n - 1)
def pad(text: str, count: int = 2) -> str:
    return text + "." * (count % 4)
`;
    const translation = `import java.util.*;
public class Tools {
  static int[] ends(List<Integer> xs) { return new int[] {xs.get(0), xs.get(xs.size() - 1)}; }
  static float mean(float[] xs) { float sum = 0; for (float x : xs) sum += x; return sum / xs.length; }
  static List<Integer> distinct(List<Integer> xs) { return new ArrayList<>(new LinkedHashSet<>(xs)); }
  static Map<String, Integer> tally(String[] words) {
    Map<String, Integer> counts = new HashMap<>();
    for (String word : words) counts.merge(word, 1, Integer::sum);
    return counts;
  }
  static Optional<Integer> firstEven(List<Integer> xs) { return xs.stream().filter(x -> x % 2 == 0).findFirst(); }
  static char signOf(long n) { return n < 0 ? '-' : '+'; }
  static void flip(List<Integer> xs) { Collections.reverse(xs); }
  static long factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
  static String pad(String text) { return pad(text, 2); }
  static String pad(String text, int count) { return text + ".".repeat(Math.floorMod(count, 4)); }
}`;
    const { judgement, report, fileName } = await run('python', original, 'java', [block(translation)]);
    assert.equal(judgement.verdict, 'passed', report);
    assert.match(report, /factorial: agreed.*\n {2}Left out \d+ inputs where the exact result is beyond/);
    assert.equal(fileName, 'Tools.java');
  });

  it('need not copy an overflow by accident, but has to copy one on purpose', async function () {
    await requireToolchain(this, 'java');
    const original = `class Sums {
  static int factorial(int n) { int product = 1; for (int k = 2; k <= n; k++) product *= k; return product; }
  static int middle(int a, int b) { return (a + b) >> 1; }
  static int hashOf(int[] xs) { int hash = 7; for (int x : xs) hash = 31 * hash + x; return hash; }
}`;
    const translation = `import functools, math
def factorial(n): return math.factorial(max(n, 0))
def middle(a, b): return (a + b) >> 1
def hash_of(xs): return functools.reduce(lambda h, x: 31 * h + x, xs, 7)`;
    const { statuses, report } = await run('java', original, 'python', [block(translation)]);
    assert.deepEqual(statuses, { factorial: 'agreed', middle: 'agreed', hashOf: 'differs' }, report);
    assert.match(report, /where the original overflows/);
  });

  it('is not held to inputs on which the original fails by accident, silently or not, or never ends', async () => {
    const original = `function share(total, people) { return (people === 0 ? undefined : { each: total / people }).each; }
function largest(xs) { return Math.max(...xs); }
function steps(n) { let count = 0; while (n !== 0) { n = Math.floor(n / 2); count++; } return count; }`;
    const translation = `def share(total: int, people: int) -> float: return total / people if people else 0
def largest(xs: list[int]) -> int: return max(xs)
def steps(n: int) -> int: return n.bit_length()`;
    const { judgement, report } = await run('javascript', original, 'python', [block(translation)]);
    assert.equal(judgement.verdict, 'passed', report);
    assert.match(report, /the original gives no real result, such as largest\(\[\]\)/);
  });

  it('is not held to chance, and meets the same clock and the same earlier calls', async () => {
    const original = `import random, time
calls = 0
def toss(bias: int) -> bool: return random.random() < 0.9
def stamp(offset: int) -> int: return round(time.time() * 1000) + offset
def pick(n: int) -> int: return random.randrange(1000)
def ticket(step: int) -> int:
    global calls
    calls += 1
    return calls`;
    const translation = `let calls = 0;
const toss = (bias) => Math.random() >= 0.9;
const stamp = (offset) => Math.trunc(Date.now()) + offset;
const pick = (n) => Math.floor(Math.random() * 1000);
const ticket = (step) => ++calls;`;
    const { judgement, statuses } = await run('python', original, 'javascript', [block(translation)]);
    assert.deepEqual(statuses, {
      calls: 'agreed',
      toss: 'not-checked',
      stamp: 'agreed',
      pick: 'agreed',
      ticket: 'agreed',
    });
    assert.equal(judgement.verdict, 'unchecked');
  });

  it('is compared with an original that gets objects, wherever its own types have dictionaries', async () => {
    const original = 'function isSet(given) { const all = given || {}; return Object.keys(all).length > 0; }';
    const translation = 'def is_set(given: dict[str, int] | None) -> bool: return bool(given)';
    const { judgement, report } = await run('javascript', original, 'python', [block(translation)]);
    assert.equal(judgement.verdict, 'passed', report);
  });

  it('may raise an error of any type on purpose, and is not held to a library that refuses every call', async () => {
    const raising = await run(
      'javascript',
      'function even(n) { if (n % 2) throw new Error(); return n; }',
      'python',
      [block('def even(n: int) -> int:\n    if n % 2:\n        raise ImportError()\n    return n')],
    );
    assert.equal(raising.judgement.verdict, 'passed', raising.report);
    const unset =
      'import locale\ndef same(n: int) -> int:\n    locale.setlocale(locale.LC_ALL, "absent")\n    return n';
    const { statuses } = await run('python', unset, 'javascript', [block('const same = (n) => n;')]);
    assert.deepEqual(statuses, { same: 'not-checked' });
  });

  it('is tried on values of the kind that it takes, where neither side states types', async () => {
    const original = 'def mirror(text): return text[::-1]\ndef scale(xs, by): return [x * by for x in xs]';
    const translation = `const mirror = (text) => Array.from(text.normalize()).reverse().join('');
const scale = (xs, by) => xs.map((x) => x * by);`;
    const { judgement, report } = await run('python', original, 'javascript', [block(translation)]);
    assert.equal(judgement.verdict, 'passed', report);
  });

  it('gets the same verdict whatever its variables are called', async () => {
    for (const name of ['xs', 'unsorted', 'sorted', 'random', 'inf']) {
      const original = `def distinct(${name}: list[int]) -> list[int]:\n    return list(set(${name}))  # sort() later`;
      const { judgement } = await run('python', original, 'js', [
        block('const distinct = (a) => [...new Set(a)];'),
      ]);
      assert.equal(judgement.verdict, 'passed', name);
    }
  });

  it('still has to keep an order that the original defines', async () => {
    const original = `def unique(xs: list[int]) -> list[int]:
    seen = set()
    return [x for x in xs if not (x in seen or seen.add(x))]`;
    const translation = 'const unique = (xs) => [...new Set(xs)].sort((a, b) => a - b);';
    assert.deepEqual((await run('python', original, 'javascript', [block(translation)])).statuses, {
      unique: 'differs',
    });
  });

  it('says so when its types take less than the original does', async function () {
    await requireToolchain(this, 'java');
    const translation = 'class Twice { static long twice(int x) { return 2L * x; } }';
    const { report } = await run('python', 'def twice(x: float): return 2 * x', 'java', [block(translation)]);
    assert.match(
      report,
      /where the translation's types cannot hold the arguments, such as twice\(-?\d+\.\d+\)/,
    );
  });
});
