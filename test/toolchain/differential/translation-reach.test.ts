import assert from 'node:assert/strict';
import { Comparer } from '../../../src/differential/translation';
import { describeFinding } from '../../../src/differential/translation/findings';
import { parseProgram } from '../../../src/differential/translation/parsed-program';
import { Workbench } from '../../../src/judge/workbench';
import { assay } from '../../support/cli';
import { startModelServer } from '../../support/model-server';
import { scratchFolder } from '../../support/scratch';
import { requireToolchain } from '../../support/toolchains';
import { block } from '../../support/translating';

/** One small library in each language: a struct with methods, a generic that takes a function, and a namespace. */
const libraries = {
  python3: `from dataclasses import dataclass
from typing import Callable, TypeVar
T = TypeVar("T")
@dataclass
class Span:
    start: int
    end: int
    @property
    def length(self) -> int: return self.end - self.start
    def shift(self, by: int) -> None:
        self.start += by
        self.end += by
def count_where(items: list[T], test: Callable[[T], bool]) -> int: return sum(1 for it in items if test(it))
def double(n: int) -> int: return _times(n, 2)
def _times(a, b): return a * b`,
  typescript: `export class Span {
  constructor(public end: number, public start: number) {}
  get length(): number { return this.end - this.start; }
  shift(by: number): void { this.start += by; this.end += by; }
}
export function countWhere<T>(items: T[], test: (item: T) => boolean): number { return items.filter(test).length; }
export namespace Maths {
  export function double(n: number): number { return helper(n); }
}
function helper(n: number) { return n + n; }`,
  golang: `package spans
type Span struct { Start, End int }
func (s Span) Length() int { return s.End - s.Start }
func (s *Span) Shift(by int) { s.Start += by; s.End += by }
func CountWhere[T any](items []T, test func(T) bool) (count int) { for _, it := range items { if test(it) { count++ } }; return }
func Double(n int) int { return twice(n) }
func twice(n int) int { return n + n }`,
  java: `import java.util.*; import java.util.function.*;
public class Spans {
  public static class Span {
    public long start, end;
    public long length() { return end - start; }
    public void shift(long by) { start += by; end += by; }
  }
  public static <T> int countWhere(List<T> items, Predicate<? super T> test) { return (int) items.stream().filter(test).count(); }
  public static long Double(long n) { return twice(n); }
  static long twice(long n) { return n + n; }
}`,
  kotlin: `data class Span(var start: Long, var end: Long) {
    val length: Long get() = end - start
    fun shift(by: Long) { start += by; end += by }
}
fun <T> countWhere(items: List<T>, test: (T) -> Boolean): Int = items.count { item -> test(item) }
fun double(n: Long): Long = twice(n)
private fun twice(n: Long) = n + n`,
  csharp: `using System; using System.Collections.Generic; using System.Linq;
public static class Spans {
  public class Span {
    public long Start { get; set; }
    public long End { get; set; }
    public long Length => End - Start;
    public void Shift(long by) { Start += by; End += by; }
  }
  public static int CountWhere<T>(List<T> items, Func<T, bool> test) => items.Count(item => test(item));
  public static long Double(long n) => Twice(n);
  static long Twice(long n) => n + n;
}`,
  rust: `pub struct Span { pub start: i64, pub end: i64 }
impl Span {
    pub fn length(&self) -> i64 { self.end - self.start }
    pub fn shift(&mut self, by: i64) { self.start += by; self.end += by; }
}
pub fn count_where<T, F>(items: &[T], test: F) -> usize where F: Fn(&T) -> bool { items.iter().filter(|it| test(it)).count() }
pub mod maths { pub fn double(n: i64) -> i64 { super::twice(n) } }
fn twice(n: i64) -> i64 { n + n }`,
  cpp: `#include <functional>
#include <vector>
static long long twice(long long n) { return n + n; }
namespace spans {
struct Span {
  long long start, end;
  long long length() const { return end - start; }
  void shift(long long by) { start += by; end += by; }
};
template <typename T> int countWhere(const std::vector<T>& items, std::function<bool(T)> test) {
  int count = 0; for (auto& it : items) count += test(it); return count; }
long long Double(long long n) { return twice(n); }
}`,
};

/** Each has an original, a faithful translation, and a change that breaks it. */
const pairs = [
  [
    'arrays of a fixed length',
    'golang',
    'package p\nfunc Swap(pair [2]int) [][2]int { return [][2]int{{pair[1], pair[0]}} }',
    'python3',
    'def swap(pair: tuple[int, int]) -> list[tuple[int, int]]:\n    return [(pair[1], pair[0])]',
    ['pair[1]', 'pair[0]'],
  ],
  [
    'a result whose type has a name of its own',
    'rust',
    'pub type Halved = Result<i32, String>;\npub fn half(n: i32) -> Halved { if n % 2 == 0 { Ok(n / 2) } else { Err("odd".into()) } }',
    'python3',
    'def half(n: int) -> int:\n    if n % 2: raise ValueError("odd")\n    return n // 2',
    ['if n % 2', 'if False'],
  ],
  [
    'a class whose fault takes many calls to show',
    'python3',
    'class Card:\n    def __init__(self): self._stamps = []\n    def stamp(self) -> bool:\n        self._stamps.append(1)\n        return not len(self._stamps) % 12',
    'javascript',
    'export class Card { #stamps = 0; stamp() { return ++this.#stamps % 12 === 0; } }',
    ['12', '13'],
  ],
  [
    'a record whose field has a default on one side only',
    'python3',
    'from dataclasses import dataclass\n@dataclass\nclass Tag:\n    size: int\n    text: str = ""\ndef width(tag: Tag) -> int: return tag.size + tag.text.count("a")',
    'typescript',
    'export interface Tag { size: number; text: string }\nexport const width = (tag: Tag): number => tag.size + tag.text.split("a").length - 1;',
    ['- 1', ''],
  ],
  [
    'each member of a union',
    'typescript',
    'export const width = (it: string | number) => (typeof it === "string" ? it.length % 2 : Math.abs(it));',
    'python3',
    'def width(it: str | float):\n    return len(it) % 2 if isinstance(it, str) else abs(it)',
    ['len(it) % 2', '0'],
  ],
  [
    'texts that a regular expression accepts',
    'javascript',
    String.raw`/** @param {string} text */
export function grams(text) { const m = /^(\d+\.\d+) ?(kilo|kg)$/.exec(text); return m ? Math.floor(m[1] * 10) : -1; }`,
    'python3',
    String.raw`import math, re
def grams(text: str) -> int:
    m = re.fullmatch(r"([0-9]+\.[0-9]+) ?(kilo|kg)", text)
    return math.floor(float(m[1]) * 10) if m else -1`,
    ['math.floor', 'math.ceil'],
  ],
  [
    'an untyped object of options with keyword arguments',
    'javascript',
    'export function label(n, options) { options = options || {}; return options.inFull ? n + " items" : n + "x"; }',
    'python3',
    'def label(n: int, in_full: bool = False) -> str:\n    return f"{n} items" if in_full else f"{n}x"',
    ['items', 'item'],
  ],
  [
    'an untyped list, and a function among the options',
    'python3',
    'def rank(items, start=0, *, key=None):\n    return sum(1 for at in range(start, len(items)) if key is None or key(items[at]) > 1)',
    'javascript',
    'export function rank(items, start = 0, { key = null } = {}) { let n = 0; for (let at = start; at < items.length; at++) if (!key || key(items.at(at)) > 1) n++; return n; }',
    ['> 1', '>= 1'],
  ],
  [
    'a byte with a character',
    'golang',
    'package p\nfunc Ends(s string, end uint8) string { return s + string(rune(end)) }',
    'cpp',
    '#include <string>\nstd::string ends(std::string s, char end) { return s + end; }',
    ['s + end', 'end + s'],
  ],
  [
    'runes with integers, even those that are no character',
    'golang',
    'package p\nconst (\n\tlow = 0xd800\n)\nfunc Halves(rs []rune, r rune) []rune { if r >= low { return append(rs, r) }; return rs }',
    'python3',
    'def halves(rs: list[int], r: int) -> list[int]:\n    return rs + [r] if r >= 0xd800 else rs',
    ['>=', '>'],
  ],
  [
    'a digit with its code',
    'java',
    "class Digits { static char lastOf(int n) { return (char) ('0' + Math.abs(n % 10)); } }",
    'python3',
    'def last_of(n: int) -> int:\n    return 48 + abs(n) % 10',
    ['48 + ', ''],
  ],
  [
    'each end of a table of constants',
    'golang',
    'package p\nvar bands = [][2]int{\n\t{0x100, 0x24f},\n\t{1_024, 1_279},\n}\nfunc InBand(n int) bool { for _, b := range bands { if b[0] <= n && n <= b[1] { return true } }; return false }',
    'python3',
    'def in_band(n: int) -> bool:\n    return 256 <= n <= 591 or 1024 <= n <= 1279',
    ['591', '592'],
  ],
  [
    'texts that are thick with escaped signs',
    'java',
    "class Quotes { static boolean isMixed(String s) { return s.indexOf('\\'') >= 0 && s.indexOf('\\t') >= 0; } }",
    'python3',
    'def is_mixed(s: str) -> bool:\n    return "\'" in s and "\\t" in s',
    ['" in s and', '" not in s and "\'" in s and'],
  ],
  [
    'two texts that are nearly the same',
    'java',
    'class Names { static boolean same(String a, String b) { return a.length() > 3 && a.toLowerCase().equals(b.toLowerCase()); } }',
    'python3',
    'def same(a: str, b: str) -> bool:\n    return len(a) > 3 and a.lower() == b.lower()',
    ['a.lower() == b.lower()', 'a == b'],
  ],
  [
    'errors, apart from those that come of counting characters',
    'javascript',
    '/** @param {string} code */\nexport function check(code) { if (code.length > 2) throw new Error("long"); return code; }',
    'python3',
    'def check(code: str) -> str:\n    if len(code) > 2: raise ValueError("long")\n    return code',
    ['> 2', '> 3'],
  ],
  [
    'texts, apart from those in which the original wrote NaN',
    'javascript',
    'export function share(a, b) { return `${Math.floor((a * a) / (a * a + b * b))} of it`; }',
    'python3',
    'def share(a: int, b: int) -> str:\n    return f"{a * a // (a * a + b * b)} of it"',
    ['of it', 'of'],
  ],
] as const;

describe('what a file offers to its callers', () => {
  let workbench: Workbench;
  before(() => (workbench = new Workbench({})));
  after(() => workbench.close());

  async function compare(from: string, original: string, to: string, ...translations: string[]) {
    const checker = new Comparer(workbench, await parseProgram({ language: from, code: original }));
    try {
      const reports = [];
      for (const code of translations) {
        const { findings, judgement } = await checker.compare({ language: to, code });
        const report = `${findings.map(describeFinding).join('\n')}\n${judgement.reason ?? ''}`;
        reports.push({ report, statuses: findings.map(({ status }) => status).join(' ') });
      }
      return reports;
    } finally {
      await checker.close();
    }
  }

  for (const [kind, from, original, to, right, [part, fault]] of pairs) {
    it(`compares ${kind}`, async () => {
      assert.ok(right.includes(part));
      const [same, other] = await compare(from, original, to, right, right.replace(part, fault));
      assert.equal(same.statuses, 'agreed', same.report);
      assert.equal(other.statuses, 'differs', other.report);
    });
  }

  it('does not pass a translation whose types refuse nearly every input', async () => {
    const [{ statuses, report }] = await compare(
      'python3',
      'def size(words: list[str]) -> int:\n    return len(words)',
      'typescript',
      'export function size(words: boolean[]): number { return 0 * words.length; }',
    );
    assert.equal(statuses, 'not-checked', report);
  });

  for (const [from, to] of [
    ['python3', 'golang'],
    ['golang', 'typescript'],
    ['typescript', 'java'],
    ['java', 'rust'],
    ['rust', 'cpp'],
    ['cpp', 'python3'],
    ['kotlin', 'csharp'],
  ])
    it(`is compared from ${from} to ${to}: a struct's methods, a callback and a namespace, but no helper`, async function () {
      for (const language of [from, to]) await requireToolchain(this, language);
      const broken = libraries[to]
        .replace(/(start) \+= by/i, '$1 -= by')
        .replace(
          /test\((it|item)\)|(?<=filter\()test(?=\))/,
          (it) =>
            ({ python3: 'not test(it)', typescript: '(it) => !test(it)', java: 'test.negate()' })[to] ??
            `!${it}`,
        );
      const [right, wrong] = await compare(from, libraries[from], to, libraries[to], broken);
      assert.equal(right.statuses, 'agreed agreed agreed', right.report);
      assert.equal(wrong.report.match(/: differs/g)?.length, 2, wrong.report);
    });

  it('includes each overload, and the defaults that stand for them', async function () {
    await requireToolchain(this, 'java');
    const java = `public class Pad {
      public static String pad(String text) { return pad(text, 4); }
      public static String pad(String text, int width) { return "." + text + (width % 7 == 0); }
    }`;
    const python = (width) =>
      `def pad(text: str, width: int = ${width}) -> str:\n    return "." + text + str(width % 7 == 0).lower()`;
    const [right, wrong] = await compare('java', java, 'python3', python(4), python(7));
    assert.deepEqual([right.statuses, wrong.statuses], ['agreed agreed', 'differs agreed'], right.report);
    const [back] = await compare('python3', python(7), 'java', java);
    assert.match(back.report, /Input: pad\(""\)/);
  });

  it('pairs keyword arguments with an object of options', async () => {
    const python =
      'def tag(name: str, *, upper: bool = False, times: int = 2) -> str:\n    return (name.upper() if upper else name) + str(times)';
    const script = (times) =>
      `export function tag(name, { times = ${times}, upper = false } = {}) { return (upper ? name.toUpperCase() : name) + times; }`;
    const [right, wrong] = await compare('python3', python, 'javascript', script(2), script(3));
    assert.deepEqual([right.statuses, wrong.statuses], ['agreed', 'differs'], right.report + wrong.report);
  });

  it('does not hold a constructor that checks its fields against a struct that cannot', async function () {
    await requireToolchain(this, 'golang');
    const go = 'package box\ntype Box struct { Side int }\nfunc Edge(b Box) int { return 12 * b.Side }';
    const python = `class Box:
    def __init__(self, side: int):
        if side < 0: raise ValueError(side)
        self.side = side
def edge(b: Box) -> int: return 12 * b.side`;
    const [[there], [back]] = [
      await compare('golang', go, 'python3', python),
      await compare('python3', python, 'golang', go),
    ];
    assert.deepEqual([there.statuses, back.statuses], ['agreed', 'thin'], there.report + back.report);
  });

  it('keeps the order of a tuple in an object', async () => {
    const python = 'def ends(xs: list[int]) -> tuple[int, int]:\n    return min(xs), max(xs)';
    const script = (first, last) =>
      `const ends = (xs) => ({ low: Math.${first}(...xs), high: Math.${last}(...xs) });`;
    const [right, wrong] = await compare(
      'python3',
      python,
      'javascript',
      script('min', 'max'),
      script('max', 'min'),
    );
    assert.deepEqual([right.statuses, wrong.statuses], ['agreed', 'differs']);
  });
});

describe("a file in the user's project", () => {
  it('imports its neighbours on both sides, and the model is shown them', async () => {
    const cwd = scratchFolder({
      'fare.py': 'from zones import PRICES\n\ndef fare(zone: int) -> int:\n    return PRICES[zone % 2]\n',
      'zones.py': 'PRICES = [150, 275]\n',
      'zones.ts': 'export const prices = [150, 275];\n',
    });
    const code =
      "import { prices } from './zones';\nexport const fare = (zone: number): number => prices[zone & 1];";
    const server = await startModelServer([block(code)]);
    const { json } = await assay(['translate', 'fare.py', '--to', 'ts', '--json', ...server.args()], {
      cwd,
    }).finally(() => server.close());
    assert.equal(json().verdict, 'passed', json().reason);
    assert.match(server.requests[0].prompt, /zones\.py:[^]*PRICES = [^]*TypeScript already[^]*zones\.ts:/);
  });

  it('imports from its own package, where nothing else marks the project', async () => {
    const fare = 'def fare(zone: int) -> int:\n    return PRICES[zone % 2]\n';
    const cwd = scratchFolder({
      'rail/__init__.py': '',
      'rail/zones.py': 'PRICES = [150, 275]\n',
      'rail/fare.py': `from rail.zones import PRICES\n${fare}`,
      'new.py': `PRICES = [150, 275]\n${fare}`,
    });
    const { json } = await assay(['verify', 'rail/fare.py', 'new.py', '--json'], { cwd });
    assert.equal(json().verdict, 'passed', json().reason);
  });

  describe('whose types stand in other files', () => {
    const files = {
      'kinds.py':
        'from dataclasses import dataclass\nfrom enum import Enum\nclass Speed(Enum):\n    SLOW = "slow"\n    FAST = "fast"\n@dataclass\nclass Parcel:\n    grams: int\n    speed: Speed\n',
      'post.py':
        'from kinds import Parcel\ndef fee(parcel: Parcel) -> int:\n    return abs(parcel.grams) % 7 + (5 if parcel.speed.name == "FAST" else 0)\n',
      'kinds.ts':
        'export enum Speed { Slow, Fast }\nexport interface Parcel { grams: number; speed: Speed }\n',
      'post.ts':
        "import { Speed, type Parcel } from './kinds';\nexport const fee = (parcel: Parcel): number => (Math.abs(parcel.grams) % 7) + (parcel.speed === Speed.Fast ? 5 : 0);\n",
      'Speed.java': 'public enum Speed { SLOW, FAST }',
      'Parcel.java': 'public record Parcel(long grams, Speed speed) {}',
      'Post.java':
        'public class Post { public static long fee(Parcel parcel) { return Math.abs(parcel.grams()) % 7 + (parcel.speed() == Speed.FAST ? 5 : 0); } }',
      'kinds.go':
        'package post\ntype Speed int\nconst (\n\tSlow Speed = iota\n\tFast\n)\ntype Parcel struct { Grams int; Speed Speed }\n',
      'post.go':
        'package post\nfunc Fee(parcel Parcel) int { return max(parcel.Grams, -parcel.Grams)%7 + 5*int(parcel.Speed) }\n',
    };
    for (const [original, translation, change, verdict] of [
      ['post.ts', 'post.py', '5', 'passed'],
      ['post.go', 'Post.java', '5', 'passed'],
      ['post.py', 'post.ts', '6', 'wrong-answer'],
    ]) {
      it(`is compared, from ${original} to ${translation}`, async () => {
        const cwd = scratchFolder({ ...files, [translation]: files[translation].replace('5', change) });
        const { json } = await assay(['verify', original, translation, '--json'], { cwd });
        assert.equal(json().verdict, verdict, JSON.stringify(json().functions));
      });
    }
  });
});
