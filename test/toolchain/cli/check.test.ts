import assert from 'node:assert/strict';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { crc32 } from 'node:zlib';
import { assay } from '../../support/cli';
import { startModelServer } from '../../support/model-server';
import { git, repository } from '../../support/project';
import { scratchFolder } from '../../support/scratch';
import { requireToolchain } from '../../support/toolchains';
import { needsModule } from '../runners/support';

const postage = `def _band(grams: int) -> int:
    if grams <= 500:
        return 1
    return 2


def postage(grams: int) -> int:
    return 90 * _band(grams)


def label(text: str) -> str:
    return text.strip()
`;
const testOf = (name, call, expected, module = 'postage') => `import unittest
from ${module} import *

class Test(unittest.TestCase):
    def test_${name}(self):
        self.assertEqual(${call}, ${expected})
`;
const shop = { 'postage.py': postage, 'test_postage.py': testOf('light', 'postage(20)', '90') };
const edited = (old, fresh) => ({ 'postage.py': postage.replace(old, fresh) });
const shown = ({ differences }) =>
  differences.map(({ input, before, after }) => `${input}: ${before} to ${after}`);

function changed(files, edits) {
  const root = repository(files);
  for (const [file, text] of Object.entries<string | null>(edits)) {
    mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    if (text === null) rmSync(path.join(root, file));
    else writeFileSync(path.join(root, file), text);
  }
  return root;
}

async function check(files, edits, ...args) {
  return (await assay(['check', ...args, '--json'], { cwd: changed(files, edits) })).json();
}

describe('assay check', () => {
  it('names the tests that were fixed, broken and failing before', async () => {
    const tests = {
      'test_more.py': testOf('wish', 'postage(1)', '0'),
      'test_new_price.py': testOf('dearer', 'postage(1)', '95'),
    };
    const { verdict, tests: found } = await check({ ...shop, ...tests }, edited('90', '95'));
    assert.equal(verdict, 'wrong-answer');
    assert.deepEqual(
      [found.fixed, found.broken, found.failingBefore].map((names) =>
        names.map((it) => it.split(/\W/).at(-1)),
      ),
      [['test_dearer'], ['test_light'], ['test_wish']],
    );
  });

  it('says for which language the project has no test', async () => {
    const page = 'window.onload = () => {};\n';
    const { verdict, reason } = await check({ ...shop, 'page.js': page }, { 'page.js': `${page}// Soon.\n` });
    assert.equal(verdict, 'unchecked');
    assert.match(reason, /no test that Assay can run for JavaScript\./);
  });

  it('shows what no test notices at a private function and its caller, and fails that only with --same', async () => {
    const cwd = changed(shop, edited('<= 500', '< 500'));
    const { status, stdout } = await assay(['check'], { cwd });
    assert.equal(status, 0);
    assert.match(
      stdout,
      /postage.py:1: _band behaves differently.\n {2}Call +_band\(500\)\n {2}Before +1\n {2}After +2\n/,
    );
    assert.match(stdout, /postage\(500\)/);
    const same = (await assay(['check', '--same', '--json'], { cwd })).json();
    assert.deepEqual([same.verdict, same.cases[0].input], ['wrong-answer', 'postage(500)']);
  });

  it('tells two behaviours of one function apart', async () => {
    const fee = (low, high) =>
      `export function fee(n: number): number {\n  if (n ${low} 10) return 0;\n  if (n ${high} 700) return 9;\n  return 5;\n}\n`;
    const result = await check({ 'fee.ts': fee('<', '>') }, { 'fee.ts': fee('<=', '>=') });
    assert.deepEqual(shown(result), ['fee(10): 5 to 0', 'fee(700): 5 to 9']);
    assert.equal(result.verdict, 'unchecked');
  });

  it('tries the texts of the tests, in a language whose calls are not recorded', async function () {
    await requireToolchain(this, 'golang');
    const code = (days) =>
      `package post\n\nimport "hash/crc32"\n\nfunc Days(zone string) int {\n\tif crc32.ChecksumIEEE([]byte(zone)) == ${crc32('Outer Isles')} {\n\t\treturn ${days}\n\t}\n\treturn 1\n}\n`;
    const test =
      'package post\n\nimport "testing"\n\nfunc TestDays(t *testing.T) {\n\tif Days("Outer Isles") < 2 {\n\t\tt.Fail()\n\t}\n}\n';
    const files = { 'go.mod': 'module post\n\ngo 1.21\n', 'post.go': code(3), 'post_test.go': test };
    assert.deepEqual(shown(await check(files, { 'post.go': code(4) })), ['Days("Outer Isles"): 3 to 4']);
  });

  it('aims at the changed line of a crate that forbids unsafe code', async function () {
    await requireToolchain(this, 'rust');
    const code = (sign) =>
      `#![forbid(unsafe_code)]\npub fn band(grams: i32) -> i32 {\n    if grams / 7 + 31 ${sign} 977 { 1 } else { 2 }\n}\n`;
    const manifest = '[package]\nname = "post"\nversion = "0.1.0"\nedition = "2021"\n';
    const result = await check(
      { 'Cargo.toml': manifest, 'src/lib.rs': code('<') },
      { 'src/lib.rs': code('<=') },
    );
    assert.deepEqual(shown(result), ['band(6622): 2 to 1']);
    assert.doesNotMatch(String(result.notes), /could not measure/);
  });

  it("does not lay a changed constructor's difference to a method that was not called", async () => {
    const code = (start, step) =>
      `class Till:\n    def __init__(self):\n        self._n = ${start}\n\n    def count(self) -> int:\n        return self._n\n\n    def step(self) -> int:\n        return ${step}\n`;
    const { differences } = await check({ 'till.py': code(0, '2') }, { 'till.py': code(1, '1 + 1') });
    assert.equal(differences.find(({ input }) => !input.includes('step')).name, 'Till');
  });

  it('readies Django for a file that cannot be loaded without it', async function () {
    needsModule('django')(this);
    const code = (sign) =>
      `from django.db import models\n\nclass Parcel(models.Model):\n    pass\n\ndef is_heavy(grams: int) -> bool:\n    return grams ${sign} 500\n`;
    const files = {
      'shop/__init__.py': '',
      'shop/models.py': code('>'),
      'site_settings.py': "SECRET_KEY = 'x'\nINSTALLED_APPS = ['shop']\n",
      'manage.py':
        "import os, sys\nos.environ.setdefault('DJANGO_SETTINGS_MODULE', 'site_settings')\nfrom django.core.management import execute_from_command_line\nexecute_from_command_line(sys.argv)\n",
    };
    assert.deepEqual(shown(await check(files, { 'shop/models.py': code('>=') })), [
      'is_heavy(500): false to true',
    ]);
  });

  it('passes a refactoring, and does not fail one for what only a private function does', async () => {
    const kept = await check(shop, edited('90 * _band(grams)', '_band(grams) * 90'), '--same');
    assert.deepEqual([kept.verdict, kept.differences], ['passed', []]);
    assert.match(kept.evidence, /passed 1 test · agreed with the original on/);
    const inner = postage
      .replace('return 1', 'return 10')
      .replace('return 2', 'return 20')
      .replace('90 *', '9 *');
    assert.equal((await check(shop, { 'postage.py': inner }, '--same')).verdict, 'unchecked');
  });

  it('names the changed lines that nothing ran, and does not pass where those are all', async () => {
    const unused = '\n\ndef refund(cents):\n    return -cents\n';
    const { verdict, unrun } = await check(shop, { 'postage.py': postage + unused });
    assert.deepEqual([verdict, unrun], ['unchecked', [{ file: 'postage.py', lines: [16] }]]);
    const test = { 'test_refund.py': testOf('refund', 'refund(2)', '-2') };
    const tested = await check(shop, { 'postage.py': postage + unused, ...test });
    assert.deepEqual([tested.verdict, tested.unrun], ['passed', []]);
  });

  describe('and exports', () => {
    const users = {
      'till.py': 'import postage\n\ndef ticket(text):\n    return postage.label(text)\n',
      'lib.js': 'function a() { return 1; }\nfunction b() { return 2; }\nmodule.exports = { a, b };\n',
      'app.js': "const lib = require('./lib');\nexports.run = () => lib.b();\n",
      'types.ts': 'export function twice(n: number): number {\n  return 2 * n;\n}\n',
      'main.ts': "import { twice } from './types';\nexport const run = () => twice(2);\n",
    };
    const faults = {
      'a function that is gone': [
        edited('def label', 'def caption'),
        /till.py:4 uses label, which postage.py no longer/,
      ],
      'a new parameter': [
        edited('text: str', 'text: str, width: int'),
        /till.py:4 calls label with arguments/,
      ],
      'a name that is no longer exported': [
        { 'lib.js': users['lib.js'].replace('a, b', 'a') },
        /app.js:2 uses b/,
      ],
      'a file that is gone': [{ 'lib.js': null }, /app.js:1 imports lib.js/],
      'a type that has changed': [
        { 'types.ts': 'export function twice(n: string): string {\n  return n + n;\n}\n' },
        /main.ts no longer builds/,
      ],
      'a syntax error that no test loads': [{ 'till.py': 'def ticket(:\n' }, /till.py no longer builds/],
    } as const;
    for (const [fault, [edits, message]] of Object.entries(faults))
      it(`fails ${fault}`, async () => {
        const { verdict, reason } = await check({ ...shop, ...users }, edits);
        assert.equal(verdict, 'compile-error', reason);
        assert.match(reason, message);
      });

    it('does not fail one that has moved and is still offered, or that nothing uses', async () => {
      const [rest, label] = postage.split(/(?=def label)/);
      const { verdict, reason } = await check(
        { ...shop, ...users },
        {
          'postage.py': `from text import label\n${rest}`,
          'text.py': label,
          'test_label.py': testOf('label', 'label(" a")', '"a"'),
          'lib.js': users['lib.js'].replace('a, b', 'b'),
        },
      );
      assert.equal(verdict, 'passed', reason);
    });
  });

  describe('and a method that is removed', () => {
    const gone = '    def gone(self):\n        return 2\n';
    const box = `class Box:\n    def size(self):\n        return 1\n\n${gone}`;
    const project = {
      'box.py': box,
      'user.py': 'from box import Box\n\ndef use():\n    return Box().gone()\n',
      'test_box.py': testOf('size', 'Box().size()', '1', 'box'),
    };
    const without = box.replace(gone, '').replace('return 1', 'return 2 - 1');

    it('does not pass while another file calls it, and shows that call', async () => {
      const result = await check(project, { 'box.py': without });
      assert.equal(result.verdict, 'unchecked');
      assert.match(result.reason, /Box in box.py no longer has gone, which user.py:4 may still use/);
      assert.match(shown(result).join(), /use\(\): 2 to .*AttributeError/);
    });

    it('does not pass where it went with a base class, and the caller is only handed an instance', async () => {
      const shapes = (heritage) =>
        `class Base {\n  gone() { return 2; }\n}\nclass Box ${heritage} {}\nmodule.exports = { Box };\n`;
      const files = {
        ...shop,
        'box.js': shapes('extends Base'),
        'user.js': 'exports.use = (it) => it.gone();\n',
      };
      assert.match(
        (await check(files, { 'box.js': shapes('') })).reason,
        /no longer has gone, which user.js:1/,
      );
    });

    for (const [where, edits] of Object.entries({
      'it is now inherited': { 'box.py': `class Base:\n${gone}\n${without.replace('Box', 'Box(Base)')}` },
      'it is now set on the instance': {
        'box.py': `${without}    def __init__(self):\n        self.gone = lambda: 2\n`,
      },
      'only a class with its own calls one': {
        'box.py': without,
        'user.py': `class Other:\n${gone}\n    def use(self):\n        return self.gone()\n`,
      },
    }))
      it(`passes where ${where}`, async () => {
        const { verdict, reason } = await check(project, edits);
        assert.equal(verdict, 'passed', reason);
      });
  });

  it('stops at a broken test near the change where the suite is large, unless that only lacks its company', async () => {
    const others = Array.from({ length: 24 }, (_, at) => [`test_a${at}.py`, testOf('far', '1', '1', 'math')]);
    const large = { ...shop, ...Object.fromEntries(others) };
    const { tests, notes } = await check(large, edited('90', '95'));
    assert.match(tests.broken.join(), /test_light/);
    assert.match(notes[0], /Only the tests nearest/);

    const leaning = {
      'test_a9.py': `import os\nos.environ["READY"] = "1"\n${testOf('far', '1', '1', 'math')}`,
      'test_postage.py': `import os\n${testOf('light', '(postage(20), os.environ["READY"])', '(90, "1")')}`,
    };
    assert.equal(
      (await check({ ...large, ...leaning }, { 'postage.py': `${postage}# Note.\n` })).verdict,
      'passed',
    );
  });

  it('takes another base, and only some paths', async () => {
    const cwd = changed({ ...shop, 'other.py': 'A = 1\n' }, edited('90', '95'));
    git(cwd, 'commit', '--all', '--message', 'Dearer');
    writeFileSync(path.join(cwd, 'other.py'), 'A = 2\n');
    const run = async (...args) => (await assay(['check', ...args, '--json'], { cwd })).json();
    assert.equal((await run('--base', 'HEAD~1')).tests.broken.length, 1);
    const some = await run('other.py', '--base', 'HEAD~1');
    assert.deepEqual([some.tests.broken, shown(some)], [[], ['A: 1 to 2']]);
    assert.match((await run('postage.py')).reason, /Nothing has changed in postage.py since HEAD/);
    assert.match((await run('--base', 'nowhere')).reason, /no commit, branch or tag named nowhere/);
    assert.match((await run('nowhere.py')).reason, /no file or folder nowhere.py/);
    assert.match((await assay(['check'], { cwd: scratchFolder(shop) })).stderr, /not in a git repository/);
  });

  for (const [what, condition, call] of [
    [
      'a number far beyond those that it draws',
      'math.floor(math.log10(abs(value) + 1)) < 23',
      /^kind\([\d.e+]+, /,
    ],
    ["a letter's code", 'text and ord(text[-1]) * 3 < 9000', /\u0bb8"\)/],
  ] as const)
    it(`finds the edge of a changed comparison at ${what}`, async () => {
      const code = `import math\n\ndef kind(value: float, text: str) -> int:\n    if ${condition}:\n        return 1\n    return 2\n`;
      const result = await check({ 'kind.py': code }, { 'kind.py': code.replace(' < ', ' <= ') });
      assert.match(result.differences[0]?.input ?? '', call);
    });

  it("shows each difference that a model's driver finds, beside one that the tests show", async () => {
    const code = (greeting, sign) =>
      `import io\n\ndef greet(source: io.TextIOWrapper) -> str:\n    name = source.read()\n    if len(name) ${sign} 40:\n        return "long"\n    return "${greeting} " + name\n`;
    const test = `import io\n${testOf('greet', 'greet(io.StringIO("Al"))[-2:]', '"Al"', 'greet')}`;
    const server = await startModelServer([
      'original-driver.py\n```python\ndef drive_greet(name: str) -> str:\n    return greet(io.StringIO(name))\n```',
    ]);
    const cwd = changed(
      { 'greet.py': code('Hi', '>'), 'test_greet.py': test },
      { 'greet.py': code('Hello', '>=') },
    );
    const result = (await assay(['check', '--json', ...server.args()], { cwd })).json();
    await server.close();
    assert.match(server.requests[0].prompt, /^- {4}if len\(name\) > 40:$/m);
    assert.match(shown(result).join('\n'), /^greet\(.*"Hi Al" to "Hello Al"/m);
    assert.match(shown(result).join('\n'), /^drive_greet\(".{40}"\): "Hi .*" to "long"/m);
  });

  it('compares a function that is put on an object by its recorded calls, and by a driver', async () => {
    const code = (sign) =>
      `const till = (module.exports = {});\ntill.isLarge = function (cents) {\n  return cents ${sign} 900;\n};\n`;
    const test = "require('node:test')('runs', () => { require('./till').isLarge(900); });\n";
    const cwd = changed({ 'till.js': code('>'), 'till.test.js': test }, { 'till.js': code('>=') });
    const alone = (await assay(['check', '--json'], { cwd })).json();
    assert.deepEqual(shown(alone), ['till.isLarge(900): false to true']);
    assert.match(alone.notes.join(), /till.js:3 is in a function that Assay cannot call/);
    const server = await startModelServer([
      'original-driver.js\n```js\n/** @param {number} cents */\nfunction driveIsLarge(cents) {\n  return till.isLarge(cents);\n}\n```',
    ]);
    const helped = (await assay(['check', '--json', ...server.args()], { cwd })).json();
    await server.close();
    assert.ok(shown(helped).includes('driveIsLarge(900): false to true'), shown(helped).join());
  });

  it('takes inputs from a model that is named, for a line that it cannot reach alone', async () => {
    const gate = (result) =>
      `import hashlib\n\ndef gate(word: str) -> int:\n    if hashlib.md5(word.encode()).hexdigest().startswith("c8dae1c50e"):\n        return ${result}\n    return 0\n`;
    const server = await startModelServer(() => '```json\n{"gate": [["sesame"]]}\n```');
    const cwd = changed({ 'gate.py': gate(1) }, { 'gate.py': gate(2) });
    const result = (await assay(['check', '--json', ...server.args()], { cwd })).json();
    await server.close();
    assert.deepEqual([shown(result), result.sentFiles], [['gate("sesame"): 1 to 2'], ['gate.py']]);
  });
});
