import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import glob from 'fast-glob';
import type { Context } from 'mocha';
import { languageOfFile } from '../../../src/languages/registry';
import { assertVerdict, needs, workbenchFor } from '../../support/judging';
import { judgeInProject, type Choice } from '../../support/project';
import { requires } from '../../support/requires';
import { openWith, remedies, systemBackends, withVariables } from '../sandbox/backends';
import { needsModule, needsPackages, withPackages } from './support';

interface Project extends Pick<Choice, 'prepare' | 'testCommand'> {
  /** The code, in which `n * 2` is right, and then its tests. */
  files: Record<string, string>;
  needs?: (context: Context) => void;
  /** Whether it has to work under each of the sandbox's backends. */
  triesBackends?: boolean;
}

const twice = 'def twice(n):\n    return n * 2\n';
const test = 'from twice import twice\n\ndef test_three():\n    assert twice(3) == 6\n';
const live = 'import pytest\n\n@pytest.mark.live\ndef test_live():\n    assert False\n';
const pytest = (files: object, prepare?: Project['prepare']): Project => ({
  files: { 'twice.py': twice, 'test_twice.py': test, ...files },
  needs: needsModule('pytest'),
  prepare,
});
const node = (files: Project['files'], prepare = withPackages): Project => ({
  files,
  prepare,
  needs: needsPackages,
});
const expectation = "test('three', () => expect(twice(3)).toBe(6));\n";
const goTest = (imports = '', call = 'Twice') =>
  `package app\n\nimport "testing"\n${imports}\nfunc TestThree(t *testing.T) { if ${call}(3) != 6 { t.Fatal("not 6") } }\n`;
const goLibrary = {
  'lib/twice.go': 'package lib\n\nfunc Twice(n int) int { return n * 2 }\n',
  'app/app_test.go': goTest('import "example.com/lib"\n', 'lib.Twice'),
  'lib/go.mod': 'module example.com/lib\n\ngo 1.21\n',
};
const crate = '[package]\nname = "twice"\nversion = "0.1.0"\nedition = "2021"\n';

const projects: Record<string, Project> = {
  "pytest's addopts": pytest({
    'test_twice.py': test + live,
    'pytest.ini': '[pytest]\naddopts = -m "not live"\nmarkers = live\n',
  }),
  'pytest.toml': pytest({
    'test_twice.py': test + live,
    'pytest.toml': '[pytest]\naddopts = ["-m", "not live"]\nmarkers = ["live"]\n',
  }),
  "a conftest's plugins": pytest({
    'test_twice.py': test.replace('()', '(three)').replace('twice(3)', 'twice(three)'),
    'conftest.py': 'pytest_plugins = ["helpers.numbers"]\n',
    'helpers/numbers.py': 'import pytest\n\n@pytest.fixture\ndef three():\n    return 3\n',
  }),
  'a test of coloured output': pytest({
    'test_twice.py': `import os\n${test}    assert "NO_COLOR" not in os.environ\n`,
  }),
  'a pool of processes': {
    ...pytest({
      'test_twice.py': `import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from twice import twice

def test_three():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(twice, 3).result() == 6
`,
    }),
    triesBackends: true,
  },
  'an editable install': {
    files: { 'members/sums/code/twice.py': twice, 'tests/test_twice.py': test, 'pytest.ini': '' },
    needs: needsModule('pytest'),
    prepare(root) {
      execFileSync('python3', ['-m', 'venv', '--without-pip', '--system-site-packages', `${root}/.venv`]);
      const [packages] = glob.sync('.venv/lib/*/site-packages', {
        cwd: root,
        onlyDirectories: true,
        absolute: true,
      });
      writeFileSync(path.join(packages, '__editable__.sums.pth'), path.join(root, 'members/sums/code'));
    },
  },
  "Jest's projects, and a file that only its settings name": node({
    'packages/sums/twice.js': 'exports.twice = (n) => n * 2;\n',
    'packages/sums/twice.test.js': expectation,
    'packages/sums/package.json': '{}',
    'test/matchers.js': "globalThis.twice = require('../packages/sums/twice').twice;\n",
    'jest.config.js':
      "module.exports = { projects: [{ testMatch: ['**/packages/**/*.test.js'], setupFilesAfterEnv: ['<rootDir>/test/matchers.js'] }] };",
    'package.json': '{}',
  }),
  'a test that reads the command line': node({
    'twice.js': 'exports.twice = (n) => n * 2 + process.argv.slice(2).length;\n',
    'twice.test.js': `const { twice } = require('./twice');\n${expectation}`,
    'package.json': '{ "scripts": { "test": "jest" } }',
  }),
  "Vitest's projects": {
    ...node({
      'packages/sums/twice.js': 'export const twice = (n) => n * 2;\n',
      'packages/sums/twice.test.js': `import { twice } from './twice.js';\n${expectation}`,
      'packages/sums/package.json': '{}',
      'vitest.config.mjs':
        "export default { test: { projects: [{ test: { root: 'packages/sums', globals: true } }] } };",
    }),
    triesBackends: true,
  },
  "a workspace's own package": node(
    {
      'packages/lib/index.js': 'exports.twice = (n) => n * 2;\n',
      'packages/app/app.test.js': `const { twice } = require('@acme/lib');\n${expectation}`,
      'packages/lib/package.json': '{ "name": "@acme/lib" }',
      'package.json': '{ "workspaces": ["packages/*"], "scripts": { "test": "jest" } }',
    },
    (root) => {
      withPackages(root);
      mkdirSync(`${root}/packages/app/node_modules/@acme`, { recursive: true });
      symlinkSync('../../../lib', `${root}/packages/app/node_modules/@acme/lib`);
    },
  ),
  'a command that names an installed program': {
    ...node({
      'twice.js': 'exports.twice = (n) => n * 2;\n',
      'test.js': "it('three', () => require('assert').equal(require('./twice').twice(3), 6));\n",
    }),
    testCommand: 'mocha --reporter tap test.js',
  },
  'a file that Go embeds': {
    files: {
      'twice.go':
        'package app\n\nimport _ "embed"\n\n//go:embed zero.txt\nvar zero string\n\nfunc Twice(n int) int { return n * 2 + len(zero) - 1 }\n',
      'twice_test.go': goTest(),
      'zero.txt': '0',
      'go.mod': 'module app\n\ngo 1.21\n',
    },
  },
  "Go's replace": {
    files: {
      ...goLibrary,
      'app/go.mod':
        'module app\n\ngo 1.21\n\nrequire example.com/lib v0.0.0\n\nreplace example.com/lib => ../lib\n',
    },
  },
  'go.work': {
    files: {
      ...goLibrary,
      'app/go.mod': 'module app\n\ngo 1.21\n',
      'go.work': 'go 1.21\n\nuse ./app\nuse ./lib\n',
    },
  },
  "Cargo's settings, and vendored crates": {
    files: {
      'src/lib.rs': 'pub fn twice(n: i32) -> i32 { n * 2 + zero::ZERO }\n',
      'tests/twice.rs': '#[test]\nfn three() { assert_eq!(twice::twice(3).to_string(), env!("SIX")); }\n',
      'Cargo.toml': `${crate}[dependencies]\nzero = "0.1"\n`,
      '.cargo/config.toml':
        '[env]\nSIX = "6"\n[source.crates-io]\nreplace-with = "own"\n[source.own]\ndirectory = "vendor"\n',
      'vendor/zero/Cargo.toml': crate.replace('twice', 'zero'),
      'vendor/zero/.cargo-checksum.json': '{"files": {}}',
      'vendor/zero/src/lib.rs': 'pub const ZERO: i32 = 0;\n',
    },
  },
};

describe("a project's own settings for its tests", () => {
  const workbench = workbenchFor();

  for (const [title, { files, prepare, testCommand, ...project }] of Object.entries(projects)) {
    const [[file, code], [tests]] = Object.entries(files);
    const judge = (expression: string, bench = workbench) =>
      judgeInProject(
        bench,
        { ...files, [file]: code.replace('n * 2', expression) },
        { prepare, testCommand, tests: testCommand ? [] : [tests] },
      );

    it(`pass right code and fail wrong code, with ${title}`, async function () {
      project.needs?.(this);
      await needs(this, workbench, languageOfFile(file)!.id);
      assertVerdict(await judge('n * 2'), 'passed');
      assertVerdict(await judge('n * n'), 'wrong-answer');
    });

    for (const backend of project.triesBackends ? systemBackends : []) {
      const confined = workbenchFor();
      it(`pass right code under ${backend}, with ${title}`, async function () {
        const choice = { ASSAY_SANDBOX: backend };
        project.needs?.(this);
        requires(this, await openWith(choice).catch(() => undefined), backend, remedies[backend]);
        assertVerdict(await withVariables(choice, () => judge('n * 2', confined)), 'passed');
      });
    }
  }

  it("finds the tests of one of a crate's programs", async function () {
    await needs(this, workbench, 'rust');
    const files = {
      'src/bin/tool.rs':
        'fn main() {}\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn three() { assert_eq!(3 * 2, 6); }\n}\n',
      'Cargo.toml': crate,
    };
    const { checks } = await judgeInProject(workbench, files, { tests: ['src/bin/tool.rs'] });
    assert.deepEqual(checks, [{ kind: 'tests', count: 1 }]);
  });

  it('does not take the lines of go test for TAP, and says what a command has to print', async function () {
    await needs(this, workbench, 'golang');
    const { files } = projects['a file that Go embeds'];
    const judgement = await judgeInProject(workbench, files, { testCommand: 'go test ./...' });
    assertVerdict(judgement, 'unchecked');
    assert.match(judgement.reason!, /Have it print TAP or JUnit XML/);
  });
});
