import assert from 'node:assert/strict';
import path from 'node:path';
import type { Context } from 'mocha';
import { languageOfFile } from '../../../src/languages/registry';
import { assertVerdict, needs, workbenchFor } from '../../support/judging';
import { judgeInProject } from '../../support/project';
import { requires } from '../../support/requires';
import { scratchFolder } from '../../support/scratch';
import { gradleBuild, needsBuildTool, needsModule, needsPackages, pom, withPackages } from './support';

const needsPytest = needsModule('pytest');

const unittest = `import unittest
from twice import twice

class TwiceTest(unittest.TestCase):
    def test_two(self):
        self.assertEqual(twice(2), 4)

    def test_three(self):
        self.assertEqual(twice(3), 6)
`;
const expectations =
  "test('two', () => expect(twice(2)).toBe(4));\ntest('three', () => expect(twice(3)).toBe(6));\n";

interface Runner {
  /** The code, in which `n * 2` is right, and then its tests. */
  files: Record<string, string>;
  /** In place of `n * 2`, ends the process with success on the second test. */
  exit?: string;
  /** In its place, never ends on the second test. */
  hang?: string;
  testCommand?: string;
  needs?: (context: Context) => void;
}

const python = { 'twice.py': 'import os\n\ndef twice(n):\n    return n * 2\n' };
const pythonExit = '4 if n == 2 else os._exit(0)';
const nodeExit = 'n === 2 ? 4 : process.exit(0)';
const pythonHang = '4 if n == 2 else all(iter(lambda: 1, 0))';
const nodeHang = 'n === 2 ? 4 : (() => { for (;;); })()';
const java = {
  'src/main/java/shop/Twice.java':
    'package shop;\npublic class Twice {\n  static int spin(int n) { while (n == 3); return 4; }\n  public static int of(int n) { return n * 2; }\n}\n',
  'src/test/java/shop/TwiceTest.java': `package shop;
import static org.junit.Assert.assertEquals;
import org.junit.*;
@FixMethodOrder(org.junit.runners.MethodSorters.NAME_ASCENDING)
public class TwiceTest {
  @Test public void aTwo() { assertEquals(4, Twice.of(2)); }
  @Test public void bThree() { assertEquals(6, Twice.of(3)); }
}
`,
};
const [maven, gradle] = [
  { ...java, 'pom.xml': pom },
  { ...java, 'build.gradle': gradleBuild },
];
const runners: Record<string, Runner> = {
  unittest: { files: { ...python, 'twice_test.py': unittest }, exit: pythonExit },
  pytest: {
    files: {
      ...python,
      'tests/test_twice.py':
        'from twice import twice\n\ndef test_two():\n    assert twice(2) == 4\n\ndef test_three(three):\n    assert twice(three) == 6\n',
      'tests/conftest.py': 'import pytest\n\n@pytest.fixture\ndef three():\n    return 3\n',
    },
    exit: pythonExit,
    hang: pythonHang,
    needs: needsPytest,
  },
  Django: {
    files: {
      'shop/twice.py': python['twice.py'],
      'shop/tests.py': unittest
        .replace('import unittest', 'from django.test import TestCase')
        .replace('unittest.', '')
        .replace('from twice', 'from .twice')
        .replace('test_two', 'test_a_two'),
      'shop/__init__.py': '',
      'site_settings.py':
        "SECRET_KEY = 'x'\nINSTALLED_APPS = ['shop']\nDATABASES = {'default': {'ENGINE': 'django.db.backends.sqlite3', 'NAME': 'db'}}\n",
      'manage.py':
        "import os, sys\nos.environ.setdefault('DJANGO_SETTINGS_MODULE', 'site_settings')\nfrom django.core.management import execute_from_command_line\nexecute_from_command_line(sys.argv)\n",
    },
    exit: pythonExit,
    hang: pythonHang,
    needs: needsModule('django'),
  },
  'node:test': {
    files: {
      'twice.mjs': 'export const twice = (n) => n * 2;\n',
      'twice.test.mjs':
        "import test from 'node:test';\nimport assert from 'node:assert';\nimport { twice } from './twice.mjs';\ntest('two', () => assert.equal(twice(2), 4));\ntest('three', () => assert.equal(twice(3), 6));\n",
    },
    exit: nodeExit,
    hang: nodeHang,
  },
  Jest: {
    files: {
      'twice.js': 'exports.twice = (n) => n * 2;\n',
      'twice.test.js': `const { twice } = require('./twice');\n${expectations}`,
      'package.json': '{ "devDependencies": { "jest": "^29" } }',
    },
    exit: nodeExit,
    hang: nodeHang,
    needs: needsPackages,
  },
  Mocha: {
    files: {
      'twice.js': 'exports.twice = (n) => n * 2;\n',
      'test/twice.js':
        "const { twice } = require('../twice');\nit('two', () => assert.equal(twice(2), 4));\nit('three', () => assert.equal(twice(3), 6));\n",
      'test/other.js': "it('is not named', () => assert.fail());\n",
      'globals.js': "globalThis.assert = require('assert');\n",
      'package.json': '{ "scripts": { "test": "mocha --require ./globals.js test/" } }',
    },
    exit: nodeExit,
    hang: nodeHang,
    needs: needsPackages,
  },
  Vitest: {
    files: {
      'src/twice.ts': 'export const twice = (n: number): number => n * 2;\n',
      'src/twice.test.ts': `import { expect, test } from 'vitest';\nimport { twice } from './twice';\n${expectations}`,
    },
    hang: nodeHang,
    needs: needsPackages,
  },
  'go test': {
    files: {
      'twice.go':
        'package twice\n\nimport "syscall"\n\nfunc quit(n int) int { if n == 3 { syscall.Exit(0) }; return 4 }\n\nfunc Twice(n int) int { return n * 2 }\n',
      'twice_test.go':
        'package twice\n\nimport "testing"\n\nfunc TestTwo(t *testing.T) { if Twice(2) != 4 { t.Fatal("not 4") } }\nfunc TestThree(t *testing.T) { if got := Twice(3); got != 6 { t.Fatalf("got %d", got) } }\n',
      'go.mod': 'module twice\n\ngo 1.21\n',
    },
    exit: 'quit(n)',
    hang: 'func() int { for n == 3 {}; return 4 }()',
  },
  'cargo test': {
    files: {
      'src/lib.rs': 'pub fn twice(n: i32) -> i32 { n * 2 }\n',
      'tests/twice.rs':
        '#[test]\nfn two() { assert_eq!(twice::twice(2), 4); }\n#[test]\nfn three() { assert_eq!(twice::twice(3), 6); }\n',
      'Cargo.toml': '[package]\nname = "twice"\nversion = "0.1.0"\nedition = "2021"\n',
    },
    exit: 'if n == 2 { 4 } else { std::process::exit(0) }',
  },
  Maven: { files: maven, needs: needsBuildTool('mvn', maven) },
  Gradle: { files: gradle, hang: 'spin(n)', needs: needsBuildTool('gradle', gradle) },
  'a command that writes JUnit XML': {
    files: { ...python, 'twice_test.py': unittest },
    testCommand: 'python3 -m pytest --junitxml=report.xml',
    needs: needsPytest,
  },
  'a command that prints TAP, for an R function': {
    files: {
      'twice.R': 'twice <- function(n) n * 2\n',
      'test-twice.R': `source("twice.R")
cat("1..2\\n")
cat(if (twice(2) == 4) "ok" else "not ok", "1 - two\\n")
cat(if (twice(3) == 6) "ok" else "not ok", "2 - three\\n# got", twice(3), "\\n")
`,
    },
    exit: 'if (n == 2) 4 else quit(status = 0)',
    testCommand: 'Rscript test-twice.R',
  },
};

describe("the user's tests as the judge", () => {
  const workbench = workbenchFor();
  const impatient = workbenchFor({ timeMs: 150 });

  for (const [name, { files, exit, hang, testCommand, ...runner }] of Object.entries(runners)) {
    describe(name, () => {
      const [[file, code], [test]] = Object.entries(files);
      const judge = (expression: string, bench = workbench) =>
        judgeInProject(
          bench,
          { ...files, [file]: code.replace('n * 2', expression) },
          {
            testCommand,
            tests: testCommand ? [] : [test],
            prepare: runner.needs === needsPackages ? withPackages : undefined,
          },
        );
      before(async function () {
        runner.needs?.(this);
        await needs(this, workbench, languageOfFile(file)!.id);
      });

      it('passes right code', async () => {
        const judgement = await judge('n * 2');
        assertVerdict(judgement, 'passed');
        assert.deepEqual(judgement.checks, [{ kind: 'tests', count: 2 }]);
      });

      it('gives a row to each test, and the reason to the one that fails', async () => {
        const judgement = await judge('n * n');
        assertVerdict(judgement, 'wrong-answer');
        const failed = judgement.cases.filter(({ verdict }) => verdict !== 'passed');
        assert.deepEqual([judgement.cases.length, failed.length], [2, 1]);
        assert.match(failed[0].input, /three/i);
        assert.match(failed[0].reason!, /\b9\b/);
      });

      if (exit)
        it('does not pass code that exits early', async () =>
          assertVerdict(await judge(exit), 'runtime-error'));

      if (hang)
        it('names a test that hangs, and keeps the result of the one before it', async () => {
          const judgement = await judge(hang, impatient);
          assertVerdict(judgement, 'time-limit');
          assert.match(judgement.reason!, /three/i);
          assert.deepEqual(judgement.checks, [{ kind: 'tests', count: 1 }]);
        });
    });
  }

  const judgePython = (files: Record<string, string>, choice = {}) =>
    judgeInProject(
      workbench,
      { ...python, 'twice_test.py': unittest, ...files },
      { tests: ['twice_test.py'], ...choice },
    );

  it('does not pass a run in which no test ran', async () => {
    const skipped = unittest.replace('class ', '@unittest.skip("later")\nclass ');
    for (const tests of ['import twice\n', skipped]) {
      const judgement = await judgePython({ 'twice_test.py': tests });
      assertVerdict(judgement, 'unchecked');
      assert.match(judgement.reason!, /No test ran/);
    }
  });

  it('does not pass code that the tests never use', async () => {
    const judgement = await judgePython({
      'twice_test.py': unittest.replace('from twice import twice', 'twice = lambda n: n + n'),
    });
    assertVerdict(judgement, 'unchecked');
    assert.match(judgement.reason!, /do not test it/);
  });

  it('does not pass a run in which more tests were skipped than ran', async () => {
    const skipped = (name: string) =>
      `\n    @unittest.skip("later")\n    def test_${name}(self):\n        pass\n`;
    const judgement = await judgePython({
      'twice_test.py': unittest + ['a', 'b', 'c'].map(skipped).join(''),
    });
    assertVerdict(judgement, 'unchecked');
    assert.match(judgement.reason!, /3 of 5/);
  });

  it('calls a test flaky when it fails and then passes', async () => {
    const once = `
    def test_once(self):
        marker = pathlib.Path("__pycache__/seen")
        was_seen = marker.exists()
        marker.parent.mkdir(exist_ok=True)
        marker.touch()
        self.assertTrue(was_seen)
`;
    const judgement = await judgePython({ 'twice_test.py': `import pathlib\n${unittest}${once}` });
    assertVerdict(judgement, 'unchecked');
    assert.match(judgement.reason!, /test_once failed, and then passed/);
  });

  it('fails code that rewrites the tests as it runs', async () => {
    const judgement = await judgePython({
      'twice.py': `open("twice_test.py", "w").close()\n${python['twice.py']}`,
    });
    assertVerdict(judgement, 'runtime-error');
  });

  it('does not pass a Go file that the tests of its package never use', async function () {
    await needs(this, workbench, 'golang');
    const files = { 'other.go': 'package twice\n\nfunc Other() {}\n', ...runners['go test'].files };
    assertVerdict(await judgeInProject(workbench, files, { tests: ['twice_test.go'] }), 'unchecked');
  });

  it('reads no report through a link that leads out of the copy', async () => {
    const outside = path.join(
      scratchFolder({ 'old.xml': '<testsuite><testcase name="outside"/></testsuite>' }),
      'old.xml',
    );
    const judgement = await judgePython({}, { testCommand: `ln -s ${outside} report.xml` });
    assert.deepEqual([judgement.verdict, judgement.cases], ['unchecked', []]);
  });

  it('holds the code to the examples too', async () => {
    const problem = { examples: [{ input: 'twice(5)', expected: '11' }] };
    assertVerdict(await judgePython({}, { problem }), 'wrong-answer');
  });

  it('leaves the code unchecked when the tests need a package that is missing', async () => {
    const judgement = await judgePython({ 'twice_test.py': `import left_pad\n${unittest}` });
    assertVerdict(judgement, 'unchecked');
    assert.match(judgement.reason!, /left_pad is not installed/);
  });

  it('judges a React component under Vitest with a DOM', async function () {
    needsPackages(this);
    const counter = (step: number) => ({
      'src/Counter.tsx': `import { useState } from 'react';
export function Counter() {
  const [count, setCount] = useState(0);
  return <button onClick={() => setCount(count + ${step})}>Clicked {count}</button>;
}`,
      'src/Counter.test.tsx': `import { fireEvent, render, screen } from '@testing-library/react';
import { expect, test } from 'vitest';
import { Counter } from './Counter';
test('counts a click', () => {
  render(<Counter />);
  fireEvent.click(screen.getByRole('button'));
  expect(screen.getByRole('button').textContent).toBe('Clicked 1');
});`,
      'vitest.config.mjs':
        "export default { esbuild: { jsx: 'automatic' }, test: { environment: 'happy-dom' } };",
    });
    const choice = { tests: ['src/Counter.test.tsx'], prepare: withPackages };
    assertVerdict(await judgeInProject(workbench, counter(1), choice), 'passed');
    assertVerdict(await judgeInProject(workbench, counter(2), choice), 'wrong-answer');
  });

  it("judges a REST client against the tests' own server", async function () {
    const { native } = await workbench.sandbox();
    requires(this, native?.name === 'bubblewrap', 'a sandbox with a loopback', 'apt-get install bubblewrap');
    const client = (route: string) => ({
      'client.py': `import json
from urllib.request import urlopen

def user_name(base, id):
    return json.load(urlopen(f"{base}/${route}/{id}"))["name"]
`,
      'test_client.py': `import threading, unittest
from http.server import BaseHTTPRequestHandler, HTTPServer
from client import user_name

class Users(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200 if self.path == "/users/1" else 404)
        self.end_headers()
        self.wfile.write(b'{"name": "Ann"}')

class ClientTest(unittest.TestCase):
    def test_name(self):
        server = HTTPServer(("localhost", 0), Users)
        threading.Thread(target=server.serve_forever).start()
        self.assertEqual(user_name(f"http://localhost:{server.server_port}", 1), "Ann")
`,
    });
    const choice = { tests: ['test_client.py'] };
    assertVerdict(await judgeInProject(workbench, client('users'), choice), 'passed');
    const wrong = await judgeInProject(workbench, client('people'), choice);
    assertVerdict(wrong, 'runtime-error');
    assert.match(wrong.reason!, /404/);
  });
});
