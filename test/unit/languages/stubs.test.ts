import assert from 'node:assert/strict';
import { importCommentedCode } from '../../../src/importers/everyday/commented-code';
import { fillStub } from '../../../src/workspace/edits/stubs';
import { findStubs } from '../../../src/languages/common/scanning/stubs';

const lines = (...texts: string[]) => `${texts.join('\n')}\n`;

describe('stubs', () => {
  const bodies: [language: string, stubs: string[], written: string[]][] = [
    [
      'python3',
      [
        'def f(n: int = 1) -> int:\n    """Doc."""\n',
        'def f(n): ...',
        'def f(n):\n  raise NotImplementedError("f")',
        'def f(n):\n  # TODO\n  return 0',
      ],
      [
        'def f(n):\n    return 0',
        'def f(n):\n    for x in n:\n        pass',
        'def f(n):\n    return {}',
        'def f(n):\n    x = {}',
        'def f(n):\n    return "a"',
        'def f(n):\n    return {"a": "b"}',
      ],
    ],
    [
      'typescript',
      [
        'export function f({ a }: { a: number }): void {}',
        'const f = (n) => {\n  throw new Error("later");\n};',
      ],
      ['function f(n) {\n  if (n) {}\n}', 'const f = (n) => "a";', 'function f() { return {}; }'],
    ],
    [
      'java',
      ['class A { int f() { throw new UnsupportedOperationException(); } }'],
      ['class A { int f() { return 1; } }'],
    ],
    ['rust', ['fn f() -> i32 { todo!() }'], ['fn f() -> &str { "a" }', 'fn main() {}']],
    [
      'golang',
      ['package a\nfunc f() int {\n\tpanic("todo")\n}'],
      ['package a\nfunc f() []int {\n\treturn []int{}\n}'],
    ],
  ];
  for (const [language, stubs, written] of bodies) {
    it(`are told from written functions in ${language}`, async () => {
      for (const code of [...stubs, ...written])
        assert.equal((await findStubs({ language, code })).length, Number(stubs.includes(code)), code);
    });
  }

  it("give their comment as the problem, and not another function's", async () => {
    const code = lines(
      '/** Rounds. round(1.2) -> 1 */',
      'function round(n) { return Math.round(n); }',
      '/**',
      ' * Splits a bill evenly.',
      ' * @example',
      ' * share(10, 4) // => 2.5',
      ' * share(n, 0) // => 0',
      ' * share(1, 0) throws RangeError',
      ' */',
      'function share(total, people) {',
    );
    const { problem } = (await importCommentedCode({ language: 'javascript', code }))!;
    assert.deepEqual(problem.examples, [
      { input: 'share(10, 4)', expected: '2.5' },
      { input: 'share(1, 0)', expected: 'raises RangeError' },
    ]);
    assert.match(problem.task, /^Splits a bill evenly\./);
    assert.deepEqual([problem.functionName, problem.templates], ['share', { javascript: `${code}}\n` }]);
  });

  it('take only a body, imports and helpers from an answer', async () => {
    const code = lines(
      '"""Names."""',
      'import os',
      '',
      'def shout(text):',
      '  return text.upper()  # Mine.',
      '',
      'def initials(name):',
      '  """First letters."""',
      '  # TODO: implement',
      '  pass',
      '',
      'LAST = 1',
    );
    const answer = lines(
      'import os',
      'import re',
      'WORD = re.compile(r"\\w+")',
      'def shout(text):',
      '    return text',
      'def initials(name: str) -> str:',
      '    """Another docstring."""',
      '    if not name:',
      '        return ""',
      '    return shout("".join(w[0] for w in WORD.findall(name)))',
      'shown = initials("a")',
      'if __name__ == "__main__":',
      '    print(shown)',
    );
    const filled = code
      .replace('import os', 'import os\nimport re')
      .replace('def shout', 'WORD = re.compile(r"\\w+")\n\ndef shout')
      .replace(
        / {2}# TODO[^]*pass/,
        '  if not name:\n    return ""\n  return shout("".join(w[0] for w in WORD.findall(name)))',
      );
    assert.equal(await fillStub({ language: 'python3', code }, 'initials', answer), filled);
    assert.equal(await fillStub({ language: 'python3', code }, 'initials', filled), filled);
    assert.equal(await fillStub({ language: 'python3', code: filled }, 'initials', answer), filled);
  });

  const fillings: Record<string, [stub: string, answer: string, filled: string]> = {
    java: [
      lines(
        'package a;',
        '',
        'class Text {',
        '    /** Doc. */',
        '    static int f(String s) {',
        '    }',
        '}',
      ),
      lines(
        'import java.util.List;',
        'static int g() { return 1; }',
        'static int f(String s) {',
        '    return g();',
        '}',
      ),
      lines(
        'package a;',
        '',
        'import java.util.List;',
        '',
        'class Text {',
        '    static int g() { return 1; }',
        '',
        '    /** Doc. */',
        '    static int f(String s) {',
        '        return g();',
        '    }',
        '}',
      ),
    ],
    golang: [
      lines('package a', '', 'import "fmt"', '', 'func f(s string) string {', '\t// Trims it.', '}'),
      lines(
        'package main',
        'import (',
        '\t"fmt"',
        '\t"strings"',
        ')',
        'func f(s string) string {',
        '\treturn strings.TrimSpace(s)',
        '}',
        'func main() { fmt.Println(f("")) }',
      ),
      lines(
        'package a',
        '',
        'import "fmt"',
        'import "strings"',
        '',
        'func f(s string) string {',
        '\t// Trims it.',
        '\treturn strings.TrimSpace(s)',
        '}',
      ),
    ],
    typescript: [
      lines('function g(): number {}', '// Doc.', 'export const f = (n: number) => {};'),
      lines(
        "import { EOL } from 'node:os';",
        'function g() { return 1; }',
        'export const f = (n) => n + g();',
        'console.log(f(1));',
      ),
      lines(
        "import { EOL } from 'node:os';",
        '',
        'function g(): number {',
        '    return 1;',
        '}',
        '// Doc.',
        'export const f = (n: number) => n + g();',
      ),
    ],
    csharp: [
      lines(
        'class Text {',
        '    /// Doc.',
        '    static int f(string s) {',
        '        throw new System.Exception();',
        '    }',
        '}',
      ),
      lines(
        'using System.Linq;',
        'class Text {',
        '    static int f(string s) {',
        '        return s.Count();',
        '    }',
        '}',
      ),
      lines(
        'using System.Linq;',
        '',
        'class Text {',
        '    /// Doc.',
        '    static int f(string s) {',
        '        return s.Count();',
        '    }',
        '}',
      ),
    ],
    kotlin: [
      lines('/** Doc. */', 'fun f(n: Int): Int {', '    TODO()', '}'),
      lines('import kotlin.math.abs', 'fun f(n: Int): Int {', '    return abs(n)', '}'),
      lines('import kotlin.math.abs', '', '/** Doc. */', 'fun f(n: Int): Int {', '    return abs(n)', '}'),
    ],
    rust: [
      lines('/// Doc.', 'pub fn f(n: i32) -> i32 {', '    todo!()', '}'),
      lines('use std::cmp::max;', 'pub fn f(n: i32) -> i32 {', '    max(n, 0)', '}'),
      lines('use std::cmp::max;', '', '/// Doc.', 'pub fn f(n: i32) -> i32 {', '    max(n, 0)', '}'),
    ],
    cpp: [
      lines('#include <string>', '', 'int f(std::string s) {', '}'),
      lines(
        '#include <string>',
        '#include <cctype>',
        'int f(std::string s) {',
        '  return 1;',
        '}',
        'int main() { return f(""); }',
      ),
      lines('#include <string>', '#include <cctype>', '', 'int f(std::string s) {', '  return 1;', '}'),
    ],
  };
  for (const [language, [code, answer, filled]] of Object.entries(fillings)) {
    it(`are filled in ${language}`, async () => {
      assert.equal(await fillStub({ language, code }, 'f', answer), filled);
      // The editor fills the open document from the file that was judged.
      assert.equal(await fillStub({ language, code }, 'f', filled), filled);
    });
  }
});
