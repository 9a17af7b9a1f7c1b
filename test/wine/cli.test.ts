import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Problem } from '../../src/problem/problem';
import { formatProblem } from '../../src/store/problem-file';
import { assertVerdict, fn, problemWith } from '../support/judging';
import { startModelServer } from '../support/model-server';
import { scratchFolder, within } from '../support/scratch';
import { reply, right, streak, wrong } from '../support/streak';
import { startAssay, startWine } from './wine';

const counting = problemWith([['100000', '100000']], { signature: fn('count', ['integer'], 'integer') });
const whole = (fields = {}) => problemWith([['2 3\n', '5\n']], { signature: { shape: 'stdin', ...fields } });
const cpp = (body: string) => `class Solution { public: int count(int n) { ${body} } };`;
const cppMain = (body: string) =>
  `#include <bits/stdc++.h>\nusing namespace std;\nint main() { ${body} int a, b; cin >> a >> b; cout << a + b << endl; }`;
const query = problemWith(
  [
    [
      '{"headers":{"Pens":["ink"]},"rows":{"Pens":[["é"],["é"]]}}',
      '{"headers":["ink","n"],"values":[["é",2]]}',
    ],
  ],
  {
    signature: { shape: 'sql', schema: [] },
  },
);

/** Each is judged in one batch, since Node is slow to start under Wine. */
const jobs: [name: string, Problem, language: string, code: string, verdict: string, reason?: RegExp][] = [
  [
    'deep recursion in Python',
    counting,
    'python3',
    'class Solution:\r\n  def count(self, n):\r\n    return n and 1 + self.count(n - 1)',
    'passed',
  ],
  ['a whole program in Python', whole(), 'python3', 'print(sum(map(int, input().split())))', 'passed'],
  [
    'deep recursion in JavaScript',
    counting,
    'javascript',
    'var count = (n) => n && 1 + count(n - 1);',
    'passed',
  ],
  [
    'a whole program in JavaScript',
    whole(),
    'javascript',
    "const [a, b] = require('fs').readFileSync('/dev/stdin', 'utf8').split(' '); console.log(+a + +b);",
    'passed',
  ],
  [
    'a wrong answer in TypeScript',
    counting,
    'typescript',
    'function count(n: number): number { return n - 1; }',
    'wrong-answer',
  ],
  ['SQL', query, 'mysql', 'SELECT ink, COUNT(*) AS n FROM Pens GROUP BY ink', 'passed'],
  [
    "an endless loop, which Wine's taskkill cannot end",
    { ...counting, limits: { timeMs: 300 } },
    'javascript',
    'function count(n) { for (;;); }',
    'time-limit',
  ],
  [
    'deep recursion in C++',
    counting,
    'cpp',
    cpp('volatile char frame[200]; frame[0] = 1; return n ? count(n - 1) + frame[0] : 0;'),
    'passed',
  ],
  [
    "LeetCode's 64-bit long in C++",
    counting,
    'cpp',
    cpp('long square = max(0L, 1L * n * n); return square / n;'),
    'passed',
  ],
  [
    'a crash in C++',
    counting,
    'cpp',
    cpp('return *(volatile int*)(n - 100000LL);'),
    'runtime-error',
    /access violation/,
  ],
  ['a compile error in C++', counting, 'cpp', cpp('return m;'), 'compile-error', /^solution\.cpp:1/],
  ['a whole program in C++', whole(), 'cpp', cppMain(''), 'passed'],
  [
    'named files in C++',
    whole({ inputFile: 'sum.in', outputFile: 'sum.out' }),
    'cpp',
    cppMain('freopen("sum.in", "r", stdin); freopen("sum.out", "w", stdout);'),
    'passed',
  ],
];

describe("the command line on Windows' Node, under Wine", function () {
  this.timeout(600_000);
  let stop: (() => Promise<void>) | undefined;
  before(async function () {
    stop = await startWine(this);
  });
  after(() => stop?.());

  function folderWith(files: Record<string, string>) {
    const name = 'My Löcal Work';
    return path.join(scratchFolder(within(name, files)), name);
  }

  describe('judges', () => {
    let results;
    let temporary: string;
    before(async () => {
      const lines = jobs.map(([id, , language, code], at) =>
        JSON.stringify({ id, problem: `a set\\${at}.assay.json`, language, code }),
      );
      const problems = jobs.map(([, problem], at) => [`a set/${at}.assay.json`, formatProblem(problem)]);
      const cwd = folderWith({ ...Object.fromEntries(problems), 'jobs.jsonl': lines.join('\r\n') });
      const assay = startAssay(['judge', '--batch', 'jobs.jsonl', '--allow-unisolated'], { cwd });
      const { stdout, stderr } = await assay.ended;
      assert.ok(stdout, stderr);
      results = stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));
      temporary = assay.temporary;
    });

    for (const [name, , language, , verdict, reason] of jobs) {
      it(name, () => {
        const result = results.find(({ id }) => id === name);
        assertVerdict(result, verdict as never);
        assert.equal(result.isolation, language === 'cpp' ? 'none' : 'embedded');
        if (reason) assert.match(result.reason, reason);
      });
    }

    it('and leaves no temporary folder', () => assert.deepEqual(readdirSync(temporary), []));
  });

  it('gives a test command its quotes as they were typed', async () => {
    const cwd = folderWith({ 'task.txt': 'Write half(n).', 'half.js': 'exports.half = (n) => n;' });
    const command = ['--test-command', 'echo not ok 1 - "two words"'];
    const { stdout } = await startAssay(
      ['judge', 'task.txt', 'half.js', ...command, '--allow-unisolated', '--json'],
      { cwd },
    ).ended;
    assert.equal(JSON.parse(stdout).cases[0]?.input, '"two words"', stdout);
  });

  it('solves, repairs, saves the code and stores the run', async () => {
    const server = await startModelServer([wrong.python3, right.python3].map(reply));
    const cwd = folderWith({ 'a problem.assay.json': formatProblem(streak()), 'my code.py': 'mine' });
    const args = [
      'solve',
      'a problem.assay.json',
      '--language',
      'python',
      '--no-stress',
      '--out',
      'my code.py',
      '--json',
    ];
    const { json } = await startAssay([...args, ...server.args()], { cwd }).ended.finally(() =>
      server.close(),
    );
    assertVerdict(json(), 'passed');
    const read = (file: string) => readFileSync(path.join(cwd, file), 'utf8');
    assert.deepEqual([read('my code.py'), read('my code2.py')], ['mine', json().code]);
    const stored = readdirSync(path.join(cwd, 'App Data'), { recursive: true, encoding: 'utf8' }).filter(
      (name) => path.extname(name),
    );
    assert.equal(stored.length, 1, stored.join());
    assert.equal(JSON.parse(read(path.join('App Data', stored[0]))).state.attempts.length, 2);
  });

  it('ends a running program at Ctrl+C', async () => {
    const server = await startModelServer([
      {
        text: '```cpp\n#include <cstdio>\nint main() { fclose(fopen("started", "w")); for (volatile int n;;) n = 0; }\n```',
      },
    ]);
    const cwd = folderWith({
      'p.assay.json': formatProblem({ ...whole(), task: 'Add.', limits: { timeMs: 600_000 } }),
    });
    const args = [
      'solve',
      'p.assay.json',
      '--language',
      'cpp',
      '--no-stress',
      '--allow-unisolated',
      ...server.args(),
    ];
    const { child, temporary, ended } = startAssay(args, { cwd });
    const hasStarted = () =>
      readdirSync(temporary, { recursive: true, encoding: 'utf8' }).some((name) => name.endsWith('started'));
    while (child.exitCode === null && !hasStarted()) await sleep(250);
    child.kill('SIGINT');
    const { status, stderr } = await ended.finally(() => server.close());
    assert.match(stderr, /Cancelled/);
    assert.deepEqual([status, readdirSync(temporary)], [2, []]);
  });
});
