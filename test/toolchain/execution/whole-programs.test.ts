import assert from 'node:assert/strict';
import once from 'lodash/once';
import { PassThrough } from 'node:stream';
import { Workbench } from '../../../src/judge/workbench';
import { openSandbox } from '../../../src/sandbox/open';
import { assertVerdict, needs, problemWith, workbenchFor } from '../../support/judging';

const stdin = { shape: 'stdin' } as const;
const named = { ...stdin, inputFile: 'pens.in', outputFile: 'pens.out' };

/** Each doubles a number in the way of some site's templates, and is wrong anywhere else. */
const habits: Record<string, { judge: string; files: string; outputPath?: string }> = {
  python3: {
    judge: `import atexit, os, threading
n = int(os.read(0, os.fstat(0).st_size)) if "ONLINE_JUDGE" in os.environ else 0
out = []
atexit.register(lambda: print(*out))
threading.Timer(0.02, lambda: out.append(2 * n)).start()`,
    files: `out = open("pens.out", "w")\nprint("debugging")\nout.write(str(2 * int(open("pens.in").read())))`,
    outputPath: `import os\nprint("debugging")\nopen(os.environ["OUTPUT_PATH"], "w").write(str(2 * int(input())))`,
  },
  cpp: {
    judge: `#include <bits/stdc++.h>
#include <sys/mman.h>
#include <sys/stat.h>
#ifndef ONLINE_JUDGE
#include "tools/trace.h"
#endif
using namespace std;
int runs = 0;
int size() { struct stat facts; fstat(0, &facts); return facts.st_size; }
int n = stoi(string((char*)mmap(0, size(), PROT_READ, MAP_PRIVATE, 0, 0), size()));
int main() { cout << 2 * n + runs++; }`,
    files: `#include <bits/stdc++.h>
using namespace std;
int main() { int n; ifstream("pens.in") >> n; cout << "debugging"; ofstream("pens.out") << 2 * n; }`,
  },
  c: {
    judge: `#include <stdio.h>
int main(void) {
#ifdef ONLINE_JUDGE
  int n; if (fseek(stdin, 0, SEEK_SET) == 0 && scanf("%d", &n)) printf("%d", 2 * n);
#endif
}`,
    files: `#include <stdio.h>
int main(void) { int n; freopen("pens.in", "r", stdin); freopen("pens.out", "w", stdout); scanf("%d", &n); printf("%d", 2 * n); }`,
  },
  java: {
    judge: `public class Main { public static void main(String[] args) {
  if (System.getProperty("ONLINE_JUDGE") != null) System.out.println(2 * new java.util.Scanner(System.in).nextInt());
} }`,
    files: `import java.io.*;
public class Main { public static void main(String[] args) throws IOException {
  try (PrintWriter out = new PrintWriter("pens.out")) { out.println(2 * new java.util.Scanner(new File("pens.in")).nextInt()); }
} }`,
    outputPath: `import java.io.*;
public class Solution { public static void main(String[] args) throws IOException {
  System.out.println("debugging");
  try (Writer out = new FileWriter(System.getenv("OUTPUT_PATH"))) { out.write("" + 2 * new java.util.Scanner(System.in).nextInt()); }
} }`,
  },
  javascript: {
    judge: `if (process.env.ONLINE_JUDGE) console.log(2 * require('fs').readFileSync('/dev/stdin', 'utf8'));`,
    files: `const fs = require('fs');\nfs.writeFileSync('./pens.out', String(2 * fs.readFileSync('pens.in', 'utf8')));`,
    outputPath: `let text = '';
process.stdin.on('data', (chunk) => (text += chunk)).on('end', () => {
  const out = require('fs').createWriteStream(process.env.OUTPUT_PATH);
  console.log('debugging');
  out.write(2 * text + '\\n');
  out.end();
});`,
  },
};

describe('a whole program', () => {
  const workbench = workbenchFor();
  const judge = (language: string, code: string, signature = stdin) => {
    const examples = [21, 4].map((n): [string, string] => [`${n}\n`, `${2 * n}\n`]);
    return workbench.judge(problemWith(examples, { signature }), { language, code });
  };

  for (const [language, { judge: onJudge, files, outputPath }] of Object.entries(habits)) {
    it(`in ${language} finds what a contest site gives it`, async function () {
      await needs(this, workbench, language);
      assertVerdict(await judge(language, onJudge), 'passed');
      assertVerdict(await judge(language, files, named), 'passed');
      if (outputPath) assertVerdict(await judge(language, outputPath), 'passed');
    });
  }

  it('may print its answer although the problem names files, and never inherits an earlier answer', async () => {
    assertVerdict(await judge('python3', 'print(2 * int(input()))', named), 'passed');
    const once = 'if input() == "21": open("pens.out", "w").write("42")';
    const { cases } = await judge('python3', once, named);
    assert.deepEqual(
      cases.map(({ output }) => output),
      ['42', ''],
    );
  });

  it('goes on after a crash, and keeps each input apart', async function () {
    await needs(this, workbench, 'cpp');
    const programs = {
      python3: 'import os\nn = int(input())\nif n == 1: os.abort()\nif n == 2: exit(3)\nprint("x" * n)',
      cpp: '#include <bits/stdc++.h>\nusing namespace std;\nint main() { int n; cin >> n; if (n == 1) abort(); if (n == 2) return 3; cout << string(n, 120) << endl; }',
    };
    for (const [language, code] of Object.entries(programs)) {
      const { runner } = await workbench.build({ language, code }, stdin);
      const results = await runner!.run(['300000\n', '1\n', '2\n', `3\n${'unread '.repeat(50_000)}`, '4\n']);
      assert.deepEqual(
        results.map((result) => (result.ok ? String(result.output).length : result.verdict)),
        [300_001, 'runtime-error', 'runtime-error', 4, 5],
      );
    }
  });

  it('in C++ may use any name that its own headers leave free', async function () {
    await needs(this, workbench, 'cpp');
    const main = 'int main() { int n; cin >> n; map[0] = open[1] + pipe + y1 + n; cout << 2 * map[0]; }';
    const code = `#include <iostream>\nusing namespace std;\nbool open[9];\nint map[9], pipe, y1;\n${main}`;
    assertVerdict(await judge('cpp', code), 'passed');
    assertVerdict(await judge('cpp', code.replace('int map[9]', 'long y1; int map[9]')), 'compile-error');
  });

  it('in C++ may read a word into a pointer, as C++17 allows', async function () {
    await needs(this, workbench, 'cpp');
    const code =
      '#include <bits/stdc++.h>\nchar s[9];\nint main() { std::cin >> s + 1; std::cout << 2 * atoi(s + 1); }';
    assertVerdict(await judge('cpp', code), 'passed');
    assertVerdict(await judge('cpp', code.replace('atoi', 'atoy')), 'compile-error');
  });

  describe('in Python, run again in the same process,', () => {
    const outcomes = async (code: string, inputs = ['1\n', '2\n', '3\n']) => {
      const { runner } = await workbench.build({ language: 'python3', code }, stdin);
      return (await runner!.run(inputs)).map((result) => (result.ok ? result.output : result.verdict));
    };
    const leaks = {
      'a variable': 'try: runs += 1\nexcept NameError: runs = 1',
      'a default argument': 'def count(seen=[]): seen.append(0); return len(seen)\nruns = count()',
      'an attribute of a module': 'import math\nmath.pi += 1\nruns = int(math.pi) - 3',
      'a list in a module': 'import sys\nsys.path.append("mark")\nruns = sys.path.count("mark")',
      'a list that a star imported': 'from sys import *\nargv.append("mark")\nruns = argv.count("mark")',
      'an import in a function':
        'def count():\n  import os\n  os.environ["N"] = os.environ.get("N", "") + "x"\n  return len(os.environ["N"])\nruns = count()',
      'the built-ins': 'runs = __builtins__["n"] = __builtins__.get("n", 0) + 1',
      'the recursion limit':
        'import sys\ndef depth(n): return n and depth(n - 1) + 1\nruns = depth(500) - 499\nsys.setrecursionlimit(100)',
    };
    for (const [place, code] of Object.entries(leaks))
      it(`finds nothing left in ${place}`, async () => {
        assert.deepEqual(await outcomes(`${code}\nprint(runs, input())`), ['1 1\n', '1 2\n', '1 3\n']);
      });

    it('goes on after an error, an exit and unread input', async () => {
      const code = `import sys
n = int(sys.stdin.buffer.readline())
print("é" * n)
if n == 1: print(1 / 0)
if n == 2: exit(3)
if n == 3: sys.stdout.close(); sys.exit()
print(end=".")`;
      assert.deepEqual(await outcomes(code, ['1\n', '2\n', '3\n9\n', '200000\n', '0\n']), [
        'runtime-error',
        'runtime-error',
        'ééé\n',
        `${'é'.repeat(200_000)}\n.`,
        '\n.',
      ]);
    });

    it('is held to the limit on output', async () => {
      const code = 'n = int(input())\nwhile n == 1: print("x" * 10**5)\nprint(n)';
      assert.deepEqual(await outcomes(code), ['output-limit', '2\n', '3\n']);
    });
  });

  it('is not told that it is on a judge where there is no problem', async () => {
    const code = 'import os\nprint("ONLINE_JUDGE" in os.environ)';
    const { runner } = await workbench.build({ language: 'python3', code }, stdin);
    assert.deepEqual((await runner!.run(['']))[0]!.output, 'False\n');
  });

  it('keeps what it printed before a busy machine had read its greeting', async () => {
    const real = await openSandbox();
    const busy = new Workbench({
      sandbox: {
        ...real,
        async startEngine(request) {
          const child = await real.startEngine(request);
          const channel = new PassThrough();
          const pass = once(() => child.channel.pipe(channel));
          // The toolchain's own proof prints nothing until it has been greeted.
          setTimeout(pass, 3000);
          child.stdout.once('data', () => setImmediate(pass));
          return { ...child, channel };
        },
      },
    });
    try {
      const program = { language: 'javascript', code: 'console.log(2); process.stdin.resume();' };
      const { runner } = await busy.build(program, stdin, { observing: { seed: 0 } });
      assert.equal((await runner!.run(['']))[0]!.output, '2\n');
    } finally {
      await busy.close();
    }
  });
});
