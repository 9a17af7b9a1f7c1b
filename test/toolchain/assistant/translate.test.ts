import assert from 'node:assert/strict';
import { describeEvidence } from '../../../src/judge/evidence';
import { right, streak, wrong } from '../../support/streak';
import { requireToolchain } from '../../support/toolchains';
import { block, scriptedTranslations } from '../../support/translating';

describe('translating', function () {
  this.timeout(240_000);
  const run = scriptedTranslations();
  const toScript = (code, script, options?) => run('python', code, 'javascript', script, options);

  describe('a file of functions', () => {
    const original =
      'def add_one(n: int): return n + 1\ndef negate(n: int): return _hidden() * n\ndef _hidden(): return -1';
    const addOne = 'const addOne = (n) => n + 1;';

    it('fails a missing function, and asks for it', async () => {
      const { verdicts, prompts, statuses } = await toScript(original, [
        block(addOne),
        block(`${addOne}\nconst negate = (n) => -n;`),
      ]);
      assert.deepEqual(verdicts, ['wrong-answer', 'passed']);
      assert.match(prompts[1], /negate: missing from the translation/);
      assert.deepEqual(statuses, { add_one: 'agreed', negate: 'agreed' });
    });

    it('gives a small model a short prompt that ends on the request, and asks it for no inputs', async () => {
      const rare =
        'def unit(name: str):\n    if name.encode().hex() == "6b5768":\n        return 1\n    return 0';
      const answer = () =>
        block("const unit = (name) => Number(btoa(encodeURI(name.toWellFormed())) === 'a1do');");
      const { verdicts, prompts } = await toScript(rare, answer, { isWeak: true });
      assert.deepEqual(verdicts, ['unchecked']);
      assert.equal(prompts.length, 1);
      assert.match(
        prompts[0],
        /^```python\ndef unit[^]*```\n\nConvert this Python3 code into JavaScript[^\n]*$/,
      );
      assert.equal((await toScript(rare, answer)).prompts.length, 2);
    });

    it('compares a selection with the whole original, as that is set up', async () => {
      const selection = 'def rate(key: str) -> int:\n    return RATES.get(key, 0)';
      const whole = `RATES = dict.fromkeys(["a"], 3)\n${selection}\ndef other():\n    return 1`;
      const { statuses } = await toScript(whole, [block('const rate = (key) => 0;')], { selection });
      assert.deepEqual(statuses, { rate: 'differs' });
    });

    it('does not take a variable for the function of its name', async () => {
      const code = 'function addOne(n) { const negate = -1; return n - negate; }';
      assert.equal((await toScript(original, [block(code)])).statuses.negate, 'missing');
    });

    it('follows a function whose name had to change', async () => {
      const { report } = await toScript('def delete(xs: list[int]): return xs[1:]', [
        block('const deleteFirst = (xs) => xs.slice(1);'),
      ]);
      assert.match(report, /^delete \(as deleteFirst\): agreed on \d+ inputs$/);
    });

    it('takes inputs from doc comments and from the model, and outputs from the original alone', async () => {
      const parsing = `def port_of(url):
    """>>> port_of("http://host:8080/path")
    1"""
    return int(url.split("://")[1].split(":")[1].split("/")[0])
def major_of(version):
    major, minor, patch = version.split(chr(46))
    return int(major)`;
      const translation = `const portOf = (url) => (url.length === 21 ? 0 : Number(url.split('://')[1].split(':')[1].split('/')[0]));
const majorOf = (version) => Number(version[0]);`;
      const { report } = await toScript(parsing, [
        block(translation, { major_of: [['12.0.3'], 'junk', [1, 2]] }),
      ]);
      assert.match(report, /port_of: differs.*\n.*\n {2}Original: 8080/);
      assert.match(
        report,
        /major_of: differs.*\n {2}Input: major_of\("12\..*\n {2}Original: 12\n {2}Translation: 1/,
      );
    });

    it("tries the original's own constants", async () => {
      const { report } = await toScript('def fee(weight: int): return 5 if weight <= 7350 else 9', [
        block('const fee = (weight) => (weight < 7350 ? 5 : 9);'),
      ]);
      assert.match(report, /Input: fee\(7350\)/);
    });

    it('compares what a function without a result prints or changes', async () => {
      const effects =
        'def greet(name: str):\n    print("Hi", name)\ndef clear(xs: list[int]):\n    del xs[1:]';
      const { report } = await toScript(effects, [
        block('function greet(name) { console.log("Hi,", name); }\nfunction clear(xs) { xs.splice(2); }'),
      ]);
      assert.match(report, /Original: printed "Hi \\n"\n {2}Translation: printed "Hi, \\n"/);
      assert.match(report, /Input: clear\(\[0,0\]\)\n {2}Original: left xs as \[0\]\n {2}Translation: null/);
    });

    it('asks once for comments that were left out', async () => {
      const comment = 'Counting starts at one here.';
      const commented = `# ${comment}\ndef add_one(n: int): return n + 1`;
      const restored = await toScript(commented, [block(addOne), block(`// ${comment}\n${addOne}`)]);
      assert.ok(restored.prompts[1].includes(comment));
      assert.ok(restored.code.includes(comment));

      const broken = await toScript(
        commented,
        [block(addOne), block(`// ${comment}\nconst addOne = (n) => n;`)],
        { attempts: 5 },
      );
      assert.equal(broken.code.trim(), addOne);
      assert.equal(broken.judgement.notes.at(-1), 'The translation lacks 1 comment of the original.');
    });

    it('keeps the best attempt when the model fails', async () => {
      const { code, fault } = await toScript(original, [block(addOne), { fault: { status: 401 } }]);
      assert.equal(code.trim(), addOne);
      assert.equal(fault.kind, 'bad-key');
    });

    it('refuses nothing, and the same language', async () => {
      await assert.rejects(toScript(' \n', []), /no code to translate/);
      await assert.rejects(run('python', original, 'python', []), /in Python3? already/);
    });
  });

  describe('a class', () => {
    it('compares sequences of calls, and finds the shortest that differs', async function () {
      await requireToolchain(this, 'java');
      const original = `import java.util.*;
public class Window {
  private final Deque<Integer> items = new ArrayDeque<>();
  private final int room;
  public Window(int room) { this.room = room; }
  public void push(int item) { items.addLast(item); if (items.size() > room) items.removeFirst(); }
  public int oldest() { return items.getFirst(); }
  public int size() { return items.size(); }
}`;
      const translation = (end: string) => `class Window:
    def __init__(self, room): self.room, self.items = room, []
    def push(self, item):
        self.items.append(item)
        if len(self.items) > self.room: self.items.pop(${end})
    def oldest(self): return self.items[0]
    def __len__(self): return len(self.items)`;
      const { prompts, verdicts, report } = await run('java', original, 'python', [
        block(translation('')),
        block(translation('0')),
      ]);
      assert.match(prompts[1], /Input: it = Window\(\d\)(; it\.push\(\d\)){2,3}; it\.oldest\(\)\n/);
      assert.deepEqual(verdicts, ['wrong-answer', 'passed'], report);
    });

    it('misses a function that the original has in a namespace', async () => {
      const original =
        'namespace Inner { export function two() { return 2; } }\nfunction one() { return 1; }';
      const { statuses } = await run('typescript', original, 'python', [block('def one(): return 1')]);
      assert.deepEqual(statuses, { one: 'agreed', two: 'missing' });
    });

    it('fails a missing method', async () => {
      const original =
        'class Tally:\n    def __init__(self): self.n = 0\n    def bump(self): self.n += 1\n    def read(self): return self.n';
      const { statuses } = await toScript(original, [
        block('class Tally { n = 0; read() { return this.n; } }'),
      ]);
      assert.equal(statuses['Tally.bump'], 'missing');
    });
  });

  describe('a program', () => {
    const original = 'count = int(input())\nprint(sum(map(int, input().split())) // count)';
    const translation = (
      round: string,
    ) => `const [count, ...xs] = require('fs').readFileSync(0, 'utf8').trim().split(/\\s+/).map(Number);
console.log(Math.${round}(xs.reduce((a, b) => a + b, 0) / count) + 0);`;

    it("is compared on the model's inputs", async () => {
      const stdin = ['3\n1 2 4', '2\n-1 -2', '1\n5', 'not a number'];
      const { prompts, report } = await toScript(original, [
        block(translation('trunc'), { stdin }),
        block(translation('floor')),
      ]);
      assert.match(prompts[1], /Input: 2\n +-1 -2\n {2}Original: -2\n {2}Translation: -1/);
      assert.equal(report, 'The program: agreed on 3 inputs');
    });

    it('is compared on common forms of input when the model gives none', async () => {
      assert.deepEqual((await toScript(original, [block(translation('ceil'))])).verdicts, ['wrong-answer']);
    });

    it('that only prints is compared beside its functions', async function () {
      await requireToolchain(this, 'java');
      const demo = 'def is_even(n: int): return n % 2 == 0\nprint(is_even(2), 1 / 4)';
      const java = (shown: string) => `public class Parity {
  static boolean isEven(long n) { return n % 2 == 0; }
  public static void main(String[] args) { System.out.println(${shown} + " " + 0.25f); }
}`;
      const { verdicts, statuses } = await run('python', demo, 'java', [
        block(java('isEven(2)')),
        block(java('"True"')),
      ]);
      assert.deepEqual(verdicts, ['wrong-answer', 'passed']);
      assert.deepEqual(statuses, { is_even: 'agreed', 'The program': 'agreed' });
    });
  });

  describe('what cannot be run', () => {
    const needsPackage =
      'import absent_ledger\ndef balance(account: str) -> int: return absent_ledger.find(account)';

    it('is at least compiled', async () => {
      const { verdicts, judgement, report } = await toScript(needsPackage, [
        block('const balance = (account) => {'),
        block("const ledger = require('absent-ledger');\nconst balance = (account) => ledger.find(account);"),
      ]);
      assert.equal(verdicts[0], 'compile-error');
      assert.deepEqual([judgement.verdict, describeEvidence(judgement)], ['unchecked', 'compiles']);
      assert.match(report, /balance: not checked\n.*absent_ledger/);
    });

    it('does not fail for a package that the original lacks too', async function () {
      await requireToolchain(this, 'java');
      const java =
        'import org.absent.Ledger;\nclass Bank { static int balance(String account) { return Ledger.find(account); } }';
      const { judgement } = await run('python', needsPackage, 'java', [block(java)]);
      assert.deepEqual([judgement.verdict, describeEvidence(judgement)], ['unchecked', 'not run']);
    });

    it('leaves the rest of the file to be checked', async () => {
      const { statuses, judgement } = await toScript(
        'def load(name: str): return open(name + ".cfg").read()\ndef twice(n: int): return 2 * n',
        [
          block(
            "const load = (name) => require('fs').readFileSync(name + '.cfg', 'utf8');\nconst twice = (n) => 2 * n;",
          ),
        ],
      );
      assert.deepEqual(statuses, { load: 'not-checked', twice: 'agreed' });
      assert.equal(judgement.verdict, 'unchecked');
    });

    it('is marked as not run in another language, where a function can still be missed', async () => {
      const { verdicts, judgement, fileName, report } = await run(
        'python',
        'def is_odd(n): return n % 2 == 1\ndef twice(n): return 2 * n',
        'elixir',
        [block('def odd?(n) = n.odd?'), block('def odd?(n) = n.odd?\ndef twice(n) = 2 * n')],
        { fileName: '/home/me/NumberTools.py' },
      );
      assert.deepEqual(verdicts, ['wrong-answer', 'unchecked']);
      assert.deepEqual([describeEvidence(judgement), fileName], ['not run', 'number_tools.ex']);
      assert.match(report, /twice: not checked\n {2}Assay cannot run Elixir/);
    });

    it('is only compiled when it comes from another language', async () => {
      const { judgement } = await run('elixir', 'def twice(n) = 2 * n', 'python', [
        block('def twice(n): return 2 * n'),
      ]);
      assert.deepEqual([judgement.verdict, describeEvidence(judgement)], ['unchecked', 'compiles']);
      assert.match(judgement.reason, /cannot run Elixir/);
    });
  });

  describe('a solution with its problem', () => {
    it("uses the paper's prompt and the problem's cases", async () => {
      const { prompts, verdicts, judgement } = await toScript(
        right.python3,
        [block(wrong.javascript), block(right.javascript)],
        { problem: streak() },
      );
      assert.match(
        prompts[0],
        /^Convert the following Python3? code into JavaScript\n\nThe JavaScript Code starts with:/,
      );
      assert.ok(prompts[0].includes(streak().task));
      assert.deepEqual(verdicts, ['wrong-answer', 'passed']);
      assert.equal(judgement.notes, undefined);
    });

    it('fails one that passes the examples and still answers differently', async () => {
      const withoutWinter = right.javascript.replace(
        'temps[i] > temps',
        'temps[i] >= -5 && temps[i] > temps',
      );
      const { verdicts, prompts } = await toScript(
        right.python3,
        [block(withoutWinter), block(right.javascript)],
        {
          problem: streak(),
        },
      );
      assert.deepEqual(verdicts, ['wrong-answer', 'passed']);
      assert.match(prompts[1], /\[-\d+,-\d+\]/);
    });

    it('says first that the original fails', async () => {
      const { events, judgement } = await toScript(wrong.python3, [block(right.javascript)], {
        problem: streak(),
      });
      const [first] = events.filter(({ type }) => type !== 'working');
      assert.match(first.message, /^The original itself fails its problem \(Wrong answer on /);
      assert.equal(judgement.notes[0], first.message);
    });
  });
});
