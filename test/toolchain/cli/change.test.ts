import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { assay } from '../../support/cli';
import { startModelServer, type ModelServer, type Script } from '../../support/model-server';
import { git, repository } from '../../support/project';
import { scratchFolder } from '../../support/scratch';

const prices = `VAT = 20


def gross(cents):
    return cents + VAT


def label(cents):
    return f"{cents / 100:.2f}"
`;
const testOf = (name: string, call: string, expected: string) => `import unittest
from shop.prices import *

class Test(unittest.TestCase):
    def test_${name}(self):
        self.assertEqual(${call}, ${expected})
`;
const files = {
  'shop/prices.py': prices,
  'shop/__init__.py': '',
  'tests/test_gross.py': testOf('gross', 'gross(200)', '240'),
  'tests/test_label.py': testOf('label', 'label(150)', '"1.50"'),
  'tests/test_old.py': testOf('old', 'VAT', '19'),
};
const block = (code: string) => `\`\`\`python\n${code}\n\`\`\``;
const replacing = (file: string, old: string, fresh: string) =>
  `${file}\n<<<<<<< SEARCH\n${old}\n=======\n${fresh}\n>>>>>>> REPLACE\n`;
const right = 'cents * (100 + VAT) // 100';
const fix = block(`def gross(cents):\n    return ${right}`);
const fixed = prices.replace('cents + VAT', right);
const named = ['--tests', 'tests/test_gross.py'];

describe('a change to a project', () => {
  let server: ModelServer;
  afterEach(() => server.close());

  async function solve(script: Script, args = [...named, '--json'], more = {}) {
    server = await startModelServer(script);
    const cwd = repository({ ...files, ...more });
    const options = { cwd, env: { ASSAY_DATA_DIR: scratchFolder() } };
    const again = (...further: string[]) =>
      assay(
        ['solve', '--task', 'The gross price is too low.', ...server.args(), ...args, ...further],
        options,
      );
    const result = await again();
    return { ...result, again, cwd, textOf: (file: string) => readFileSync(path.join(cwd, file), 'utf8') };
  }

  it('takes one request when it is easy, and says which tests are fixed and which failed before', async () => {
    const { json, textOf } = await solve([fix]);
    const { verdict, code, changes, tests } = json();
    assert.match(server.requests[0].prompt, /def gross[^]*220 != 240|220 != 240[^]*def gross/);
    assert.doesNotMatch(server.requests[0].prompt, /64-bit/);
    assert.deepEqual([verdict, code, changes.map((it) => it.path)], ['passed', fixed, ['shop/prices.py']]);
    assert.match(
      JSON.stringify(tests),
      /"fixed":\["[^"]*test_gross"\],"broken":\[\],"failingBefore":\["[^"]*test_old"\]/,
    );
    assert.equal(textOf('shop/prices.py'), prices);
  });

  it('names the ignored file without which no test loads', async () => {
    const generated = {
      '.gitignore': '_built.py',
      'shop/_built.py': '',
      'shop/__init__.py': 'import shop._built',
    };
    const { verdict, reason } = (await solve([fix], ['--json'], generated)).json();
    assert.equal(verdict, 'unchecked');
    assert.match(reason, /needs shop\/_built\.py[^]*--context/);
  });

  it('goes back to the model when it breaks a test that was not named', async () => {
    const [label, other] = ['    return f"{cents / 100:.2f}"', '    return str(cents / 100)'];
    const breaking =
      replacing('shop/prices.py', '    return cents + VAT', `    return ${right}`) +
      replacing('shop/prices.py', label, other);
    const { json } = await solve([breaking, replacing('shop/prices.py', other, label)]);
    assert.match(server.requests[1].prompt, /test_label[^]*'1\.5' != '1\.50'/);
    assert.deepEqual([json().verdict, json().code], ['passed', fixed]);
  });

  it('is made with tools, whose runs see the edits so far', async () => {
    const edit = { path: 'shop/prices.py', search: 'cents + VAT', replace: right };
    const toolCalls = [
      { name: 'edit', arguments: edit },
      { name: 'run', arguments: { command: 'python -c "from shop.prices import *; print(gross(1000))"' } },
    ];
    const { json } = await solve([{ toolCalls }, 'The tax is now a share of the price.']);
    assert.match(server.requests[1].prompt, /^1200\n/);
    assert.deepEqual([json().verdict, json().code], ['passed', fixed]);
  });

  for (const [what, reply] of Object.entries({
    'a test': replacing('tests/test_gross.py', '        self.assertEqual(gross(200), 240)', '        pass'),
    "a runner's settings": `conftest.py:\n${block('import unittest\nunittest.TestCase.assertEqual = print')}`,
  }))
    it(`may not weaken ${what}`, async () => {
      const { json } = await solve([reply], [...named, '--json', '--attempts', '1']);
      assert.match(json().reason, /must not change the tests/);
    });

  it('is left to the user when it rewrites a test that demands the old behaviour', async () => {
    const pinned = { 'tests/test_small.py': testOf('small', 'gross(10)', '30') };
    const rewrite = (expected: number) =>
      replacing('shop/prices.py', '    return cents + VAT', `    return ${right}`) +
      replacing(
        'tests/test_small.py',
        '        self.assertEqual(gross(10), 30)',
        `        self.assertEqual(gross(10), ${expected})`,
      );
    const { json, textOf, again } = await solve([rewrite(12)], [...named, '--json', '--apply'], pinned);
    assert.deepEqual([json().verdict, textOf('shop/prices.py')], ['unchecked', prices]);
    const [{ text, choices }] = json().questions;
    assert.match(text, /breaks \S+test_small, and rewrites tests\/test_small\.py/);
    assert.equal((await again('--answer', choices[0])).json().verdict, 'passed');
    assert.equal(textOf('shop/prices.py'), fixed);
    await server.close();
    const wrong = await solve([rewrite(13)], [...named, '--json', '--attempts', '1'], pinned);
    assert.equal(wrong.json().verdict, 'wrong-answer');
  });

  it('is unchecked when no test fails without it, and passes with a test of its own that does', async () => {
    const noTest = { 'tests/test_gross.py': '' };
    assert.equal(
      (await solve([fix], ['--json', '--context', 'shop/prices.py'], noTest)).json().verdict,
      'unchecked',
    );
    await server.close();
    const reply = `shop/prices.py:\n${fix}\n\ntests/test_share.py:\n${block(files['tests/test_gross.py'])}`;
    const { verdict, evidence } = (
      await solve([reply], ['--json', '--context', 'shop/prices.py'], noTest)
    ).json();
    assert.equal(verdict, 'passed');
    assert.match(evidence, /the model/);
  });

  it('is printed as a patch that git takes', async () => {
    const { stdout, cwd, textOf } = await solve([fix], [...named, '--diff']);
    writeFileSync(path.join(cwd, 'patch'), stdout);
    git(cwd, 'apply', 'patch');
    assert.equal(textOf('shop/prices.py'), fixed);
  });

  it('is applied only when it has passed', async () => {
    assert.equal((await solve([fix], [...named, '--apply'])).textOf('shop/prices.py'), fixed);
    await server.close();
    const failed = await solve([fix.replace('100 +', '1 +')], [...named, '--apply', '--attempts', '1']);
    assert.deepEqual([failed.status, failed.textOf('shop/prices.py')], [1, prices]);
  });

  it('is refused before any request where there is no runner, or the file is not UTF-8', async () => {
    const more = { 'check.lua': 'print(1)', 'old.py': Buffer.from('X = "é"\n', 'latin1') };
    assert.match((await solve([], ['--tests', 'check.lua'], more)).stderr, /no test runner for check\.lua/);
    assert.equal(server.requests.length, 0);
    await server.close();
    assert.match(
      (await solve([], [...named, '--task', 'Mend old.py.'], more)).stderr,
      /old\.py is not UTF-8/,
    );
  });
});
