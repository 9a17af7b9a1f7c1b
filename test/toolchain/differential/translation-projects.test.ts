import assert from 'node:assert/strict';
import { assay } from '../../support/cli';
import { startModelServer } from '../../support/model-server';
import { scratchFolder } from '../../support/scratch';
import { requireToolchain } from '../../support/toolchains';
import { block } from '../../support/translating';
import { verified } from '../../support/verifying';

const labelled = (name, code) => `${name}:\n\`\`\`\n${code}\n\`\`\`\n`;

async function withModel(replies, run) {
  const server = await startModelServer(replies);
  try {
    const result = await run(['--model', 'compatible:scripted', '--base-url', server.baseUrl]);
    return { ...result, prompts: server.requests.map(({ prompt }) => prompt) };
  } finally {
    await server.close();
  }
}

describe('a file that is compared in its project', () => {
  it('is built with the files that its toolchain chooses', async function () {
    for (const language of ['golang', 'kotlin']) await requireToolchain(this, language);
    const go = await verified({
      'size/size.go':
        '//go:build !plan9\n\npackage size\n\nimport "shop/unit"\n\nfunc Boxes(n int) int { return n/unit.Dozen + spare }',
      'size/size.py': 'def boxes(n: int) -> int:\n    return int(n / 12) + 2',
      'size/spare.go': '//go:build !plan9\n\npackage size\n\nvar spare int\n\nfunc init() { spare = 2 }',
      'size/spare_plan9.go': 'package size\n\nvar spare = lacking',
      'unit/unit.go': 'package unit\n\nconst Dozen = 12',
      'go.mod': 'module shop\n\ngo 1.16',
    });
    assert.equal(go.verdict, 'passed', go.stdout);
    const kotlin = await verified({
      'src/shop/Cart.java':
        'package shop;\nimport shop.tax.Vat;\npublic class Cart { public static int gross(int n) { return n % 99 + Vat.rate(); } }',
      'src/shop/Cart.kt':
        'package shop\nimport shop.tax.Vat\nobject Cart { fun gross(n: Int) = n % 99 + Vat.rate() }',
      'src/shop/tax/Vat.java':
        'package shop.tax;\npublic class Vat { public static int rate() { return Table.RATES[1]; } }',
      'src/shop/tax/Table.java': 'package shop.tax;\nclass Table { static final int[] RATES = {5, 20}; }',
      'src/shop/Broken.java': 'package shop;\nimport org.absent.Thing;\nclass Broken extends Thing {}',
      'pom.xml': '<project/>',
    });
    assert.equal(kotlin.verdict, 'passed', kotlin.stdout);
  });

  it('finds the Rust files of a port in their folders, before any `mod` line leads to them', async function () {
    await requireToolchain(this, 'rust');
    const { verdict, stdout } = await verified({
      'pkg/size/size.py': 'def boxes() -> int:\n    return 14',
      'pkg/size/size.rs':
        'use crate::pkg::unit::unit::DOZEN;\nuse crate::spare::SPARE;\npub fn boxes() -> i64 { DOZEN + SPARE }',
      'pkg/unit/unit.rs': 'pub const DOZEN: i64 = 12;',
      'pkg/spare/spare.rs': 'pub const SPARE: i64 = 2;',
      'pyproject.toml': '',
      'Cargo.toml': '',
    });
    assert.equal(verdict, 'passed', stdout);
  });

  it('gets the standard module, where its package has one of the same name', async () => {
    const { verdict, stdout } = await verified({
      'shop/safe.py': 'import html\ndef safe() -> str:\n    return html.escape("<")',
      'shop/safe.js': "export const safe = () => '&lt;';",
      'shop/html.py': '',
      'shop/__init__.py': '',
      'pyproject.toml': '',
    });
    assert.equal(verdict, 'passed', stdout);
  });

  it('finds the same data on both sides, also where the translation is saved outside the project', async () => {
    const cwd = scratchFolder({
      'shop/fee.py': 'def fee(n: int) -> int:\n    return n + int(open("data/fee.txt").read())',
      'shop/data/fee.txt': '7',
      'shop/pyproject.toml': '',
      'port/package.json': '{}',
    });
    const code =
      "import fs from 'node:fs';\nexport const fee = (n) => n + Number(fs.readFileSync('data/fee.txt'));";
    const { json } = await withModel([block(code)], (flags) =>
      assay(['translate', 'shop/fee.py', '--to', 'js', '--out', 'port', '--json', ...flags], { cwd }),
    );
    assert.equal(json().verdict, 'passed', json().reason);
  });

  describe('whose tests hold the only valid inputs', () => {
    const python =
      'import zlib\ndef weight(tag: str) -> int:\n    if zlib.adler32(tag.encode()) != 65012018:\n        raise ValueError(tag)\n    return len(tag)';
    const projects = {
      Python: {
        'tags.py': python,
        'tags.js': 'export function weight(tag) { throw new Error(tag); }',
        'test_tags.py':
          'import unittest\nfrom tags import weight\nclass T(unittest.TestCase):\n    def test(self):\n        self.assertTrue(weight("-".join(["KQ", "17"])))\n',
      },
      JavaScript: {
        'tags.js':
          "exports.weight = (tag) => { if (btoa(encodeURI(tag.toWellFormed())) !== 'S1EtMTc=') throw new Error('no'); return tag.length; };",
        'tags.py': 'def weight(tag: str) -> int:\n    raise ValueError(tag)',
        'tags.test.js':
          "require('node:test').test('t', () => require('./tags.js').weight(['KQ', 17].join('-')));",
      },
      Go: {
        'tags.go':
          'package tags\nimport ("errors"; "hash/adler32")\nfunc Weight(tag string) (int, error) { if adler32.Checksum([]byte(tag)) != 65012018 { return 0, errors.New("no") }; return len(tag), nil }',
        'tags.py': 'def weight(tag: str) -> int:\n    raise ValueError(tag)',
        'tags_test.go':
          'package tags\nimport ("fmt"; "testing")\nfunc TestWeight(t *testing.T) { Weight(fmt.Sprint("KQ-", 17)) }',
        'go.mod': 'module tags\n\ngo 1.21',
      },
    };
    for (const [language, files] of Object.entries(projects))
      it(`is given those that ${language}'s tests make as they run`, async function () {
        if (language === 'Go') await requireToolchain(this, 'golang');
        const { differences, stdout } = await verified(files);
        assert.match(differences[0]?.input ?? stdout, /^[wW]eight\("KQ-17"\)$/);
      });
  });

  describe('that can stand in the place of its original', () => {
    const original =
      'class Till:\n    def __init__(self, drawer):\n        self.drawer = drawer\n    def ring(self, sale):\n        total = sum(sale.prices)\n        self.drawer.append(total)\n        return f"paid {total}"\n';
    const test =
      'import types, unittest\nfrom till import Till\nclass T(unittest.TestCase):\n    def test_ring(self):\n        drawer = []\n        Till(drawer).ring(types.SimpleNamespace(prices=[2, 3]))\n        self.assertEqual(drawer, [5])\n';
    const refactored = (before, after, ...flags) =>
      verified(
        { 'till.py': original, 'new_till.py': original.replace(before, after), 'test_till.py': test },
        ...flags,
      );

    it('passes on what the tests ran, where Assay can build no input', async () => {
      const { verdict, checks, stdout } = await refactored('sum(sale.prices)', 'sum(list(sale.prices))');
      assert.equal(verdict, 'passed', stdout);
      assert.deepEqual(checks.at(-1), { kind: 'tests', count: 1 });
    });

    it('fails for a test that it breaks', async () => {
      const { differences } = await refactored('append(total)', 'append(-total)', '--tests', 'test_till.py');
      assert.match(differences.at(-1).input, /test_ring/);
    });

    it('fails for a result that changed, although no test looks at it', async () => {
      const { differences } = await refactored('paid', 'owed');
      assert.deepEqual(differences, [
        { name: 'Till', input: 'Till.ring(SimpleNamespace{})', before: '"paid 5"', after: '"owed 5"' },
      ]);
    });
  });

  describe('with a model to help', () => {
    const files = {
      'lines.py':
        'import io\ndef longest(stream: io.StringIO) -> str:\n    found = ""\n    for line in stream.read().split("\\n"):\n        if len(line.encode()) > len(found.encode()):\n            found = line\n    return found',
      'lines.go':
        'package lines\nimport ("io"; "strings")\nfunc WidestRow(stream io.Reader) (found string) {\n\ttext, _ := io.ReadAll(stream)\n\tfor _, line := range strings.Split(string(text), "\\n") {\n\t\tif len(line) > len(found) {\n\t\t\tfound = line\n\t\t}\n\t}\n\treturn\n}',
    };
    const drivers = (python, go) =>
      labelled('original-driver.py', `def drive_longest(text: str) -> str:\n    return ${python}`) +
      labelled(
        'translation-driver.go',
        `import "bytes"\nfunc DriveLongest(text string) string { _ = bytes.MinRead; return ${go} }`,
      );
    const honest = drivers('longest(io.StringIO(text))', 'WidestRow(bytes.NewBufferString(text))');
    before(function () {
      return requireToolchain(this, 'golang');
    });

    it('is called through drivers, where the harness cannot build its arguments', async () => {
      const right = await withModel([honest], (flags) => verified(files, ...flags));
      assert.deepEqual([right.verdict, right.functions[0].driver], ['passed', 'drive_longest'], right.stdout);
      const wrong = { ...files, 'lines.go': files['lines.go'].replace(') > len', ') >= len') };
      const { statuses, prompts } = await withModel([honest, 'The translation is at fault.'], (flags) =>
        verified(wrong, ...flags),
      );
      assert.deepEqual(statuses, { longest: 'differs' });
      assert.match(prompts[1], /went through code of yours/);
    });

    it('is not failed by a faulty driver that the model then mends, nor passed by one that ignores it', async () => {
      const faulty = drivers('longest(io.StringIO(text))', 'WidestRow(bytes.NewBufferString(text + "x"))');
      assert.equal(
        (await withModel([faulty, honest], (flags) => verified(files, ...flags))).verdict,
        'passed',
      );
      const { verdict, prompts } = await withModel([drivers('text', 'text'), 'No more.'], (flags) =>
        verified(files, ...flags),
      );
      assert.equal(verdict, 'unchecked');
      assert.match(prompts[1], /drive_longest runs no line of the original/);
    });

    it('passes through a driver, where it only registers a handler with a page', async () => {
      const page = {
        'page.js': 'onClick((count) => {\n  return count > 1 ? "many" : "few";\n});',
        'page.py': 'def _clicked(count):\n    return "many" if count > 1 else "few"',
      };
      const reply = [
        labelled('original-setup.js', 'globalThis.onClick = (it) => { globalThis.handler = it; };'),
        labelled('original-driver.js', 'function driveClick(count) { return handler(count); }'),
        labelled('translation-driver.py', 'def drive_click(count: int) -> str:\n    return _clicked(count)'),
      ].join('');
      const { verdict, statuses, stdout } = await withModel([reply], (flags) => verified(page, ...flags));
      assert.deepEqual([verdict, statuses], ['passed', { driveClick: 'agreed' }], stdout);
    });

    it('has its set-up run before it is started as a Python program too', async () => {
      const files = {
        'units.py':
          'import site_settings\nprint(site_settings.UNIT)\ndef twice(n: int) -> int:\n    return 2 * n',
        'units.js': 'console.log("cm");\nexport const twice = (n) => 2 * n;',
      };
      const setup =
        'import sys, types\nprint("ready")\nsys.modules["site_settings"] = types.SimpleNamespace(UNIT="cm")';
      const { statuses, stdout } = await withModel([labelled('original-setup.py', setup)], (flags) =>
        verified(files, ...flags),
      );
      assert.deepEqual(statuses, { twice: 'agreed', 'The program': 'agreed' }, stdout);
    });

    it('is paired by the names that the model gives, and tried on what its generator makes', async () => {
      const renamed = {
        'ids.py':
          'import uuid\ndef version_of(text: str) -> int:\n    return uuid.UUID(text).int >> 76 & 15\ndef other(n: int) -> int:\n    return n',
        'ids.js':
          'export const kind = (text) => { if (text.length !== 36) throw new Error(); return Number(text[14]) || 0; };\nexport const same = (n) => n;',
      };
      const reply = `\`\`\`json\n{"$names": {"version_of": "kind", "other": "same"}}\n\`\`\`\n\`\`\`python\nimport uuid\ndef generate_inputs(rng):\n    return {"version_of": [str(uuid.UUID(int=rng.getrandbits(128)))]}\n\`\`\``;
      const { statuses, stdout } = await withModel([reply], (flags) => verified(renamed, ...flags));
      assert.deepEqual(statuses, { version_of: 'differs', other: 'agreed' }, stdout);
    });
  });

  describe('whose neighbour has yet to be translated', () => {
    const files = {
      'bill.py': 'from money import rounded\ndef total(cents: int) -> int:\n    return rounded(cents) + 5',
      'money.py': 'def rounded(cents):\n    return cents // 10 * 10',
    };
    const translation = block(
      "import { rounded } from './money';\nexport const total = (cents: number) => rounded(cents) + 5;",
    );
    const translating = (replies) =>
      withModel(replies, (flags) =>
        assay(['translate', 'bill.py', '--to', 'ts', '--json', ...flags], { cwd: scratchFolder(files) }),
      );

    it('says which file comes first, and is not told to copy it', async () => {
      const { json, prompts } = await translating([translation, 'I cannot.']);
      assert.match(prompts[0], /copy nothing out of them[^]*- money\.py as money\.ts/);
      assert.deepEqual([json().verdict, json().translateFirst], ['unchecked', ['money.py']]);
      assert.match(json().reason, /^Translate money\.py first/);
    });

    it('is not failed for a stand-in that it cannot find', async () => {
      const { json } = await translating([
        translation,
        labelled('cash.ts', 'export const a = 1;'),
        'No more.',
      ]);
      assert.deepEqual([json().verdict, json().attempts.length], ['unchecked', 1]);
    });

    it('is run with a stand-in for it, which is not saved', async () => {
      const standIn = labelled(
        'money.ts',
        'export const rounded = (cents: number) => Math.floor(cents / 10) * 10;',
      );
      const { json } = await translating([translation, standIn]);
      assert.deepEqual([json().verdict, json().files], ['passed', undefined], json().reason);
      assert.match(json().notes[0], /translate that before you use it/);
    });
  });
});

describe('a difference that may not matter', () => {
  const half = (doc) => ({
    'half.py': `def half(count: int) -> int:\n    """${doc}"""\n    return count // 2`,
    'half.js': '// Half of them.\nconst half = (count) => Math.trunc(count / 2);',
  });

  it('is put to the user where the documentation rules its input out, and settled by the answer', async () => {
    const asked = await verified(half('Half of them. count must be non-negative.'));
    assert.deepEqual([asked.verdict, asked.questions[0].input], ['unchecked', 'half(-1)'], asked.stdout);
    assert.equal((await asked.again('--answer', 'Leave such inputs out')).verdict, 'passed');
    await asked.again();
    assert.equal((await asked.again('--answer', 'a')).verdict, 'wrong-answer');
  });

  it('fails where the documentation only shows a result', async () => {
    const { verdict, stdout } = await verified(half("Half of them.\n\n    >>> half(6)\n    '3.0 MB'\n    "));
    assert.equal(verdict, 'wrong-answer', stdout);
  });

  it('is put to the user where the model disputes it, and the translation is kept', async () => {
    const files = half('Half of them.');
    const cwd = scratchFolder(files);
    const dispute =
      '```json\n{"$disputed": {"half": {"why": "Nothing is counted below zero.", "when": "arguments[0] < 0"}}}\n```';
    const env = { ASSAY_DATA_DIR: scratchFolder() };
    const { asked, answered, prompts } = await withModel(
      [block(files['half.js']), dispute],
      async (flags) => {
        const run = (...more) =>
          assay(['translate', 'half.py', '--to', 'js', '--json', ...flags, ...more], { cwd, env });
        return { asked: (await run()).json(), answered: (await run('--answer', 'b')).json() };
      },
    );
    assert.match(asked.questions[0].text, /The model says: Nothing is counted below zero/);
    assert.deepEqual(
      [answered.verdict, answered.code.trim(), prompts.length],
      ['passed', files['half.js'], 2],
    );
  });

  it('is put to the user where only the order of a Java hash table differs', async function () {
    await requireToolchain(this, 'java');
    const { questions, stdout } = await verified({
      'Tags.java':
        'import java.util.*;\nclass Tags { static List<Integer> distinct(List<Integer> xs) { return new ArrayList<>(new HashSet<>(xs)); } }',
      'tags.py': 'def distinct(xs: list[int]) -> list[int]:\n    return list(dict.fromkeys(xs))',
    });
    assert.match(questions?.[0].text ?? stdout, /Only the order differs/);
  });
});
