import assert from 'node:assert/strict';
import { assertVerdict, needs, problemWith, workbenchFor, type Example } from '../../support/judging';

/** Each leans on something that LeetCode imports, and then has the line that an ordinary file needs. */
const leaning: Record<string, [code: string, missing: string]> = {
  python3: ['def half(n):\n    return floor(n / 2)', 'from math import floor'],
  javascript: ['function half(n) { return _.floor(n / 2); }', "const _ = require('lodash');"],
  typescript: [
    'export function half(n: number): number { return _.floor(n / 2); }',
    "import _ from 'lodash';",
  ],
  java: [
    'class Maths { static int half(int n) { return List.of(n / 2).get(0); } }',
    'import java.util.List;',
  ],
  cpp: ['int half(int n) { return std::vector<int>{n / 2}[0]; }', '#include <vector>'],
  golang: ['func half(n int) int { return int(math.Floor(float64(n) / 2)) }', 'package maths\nimport "math"'],
  rust: ['pub fn half(n: i32) -> i32 { VecDeque::from([n / 2])[0] }', 'use std::collections::VecDeque;'],
  csharp: [
    'static class Maths { public static int Half(int n) => (int)new BigInteger(n / 2); }',
    'using System.Numerics;',
  ],
  kotlin: ['fun half(n: Int): Int = abs(n / 2)', 'import kotlin.math.abs'],
};

describe('plain code', () => {
  const workbench = workbenchFor();
  const problem = problemWith([['half(7)', '3']], { task: 'Write half(n).', style: 'plain' });

  for (const [language, [code, missing]] of Object.entries(leaning)) {
    it(`needs its own imports in ${language}`, async function () {
      await needs(this, workbench, language);
      const without = await workbench.judge(problem, { language, code });
      assert.match(without.verdict, /^(compile|runtime)-error$/, JSON.stringify(without));
      assertVerdict(await workbench.judge(problem, { language, code: `${missing}\n${code}` }), 'passed');
    });
  }

  it('is not failed in C++ for a name that only our own headers have taken', async function () {
    await needs(this, workbench, 'cpp');
    const code = 'int y1 = 2;\nint half(int n) { return n / y1; }';
    const judgement = await workbench.judge(problem, { language: 'cpp', code });
    assertVerdict(judgement, 'unchecked');
    assert.match(judgement.reason!, /Rename it[^]*y1/);
  });

  it('takes a tuple whose parts have names in C# for a record', async function () {
    await needs(this, workbench, 'csharp');
    const code =
      'static (int Low, int High) Sort((int A, int B) pair) => pair.A < pair.B ? pair : (pair.B, pair.A);';
    const examples: Example[] = [
      ['Sort({"b":1,"a":2})', '{"high":2,"low":1}'],
      ['Sort([2,1])', '[1,2]'],
      ['Sort([2,1])', '{"high":1,"low":2}'],
    ];
    const { cases } = await workbench.judge(problemWith(examples, { style: 'plain' }), {
      language: 'csharp',
      code,
    });
    assert.deepEqual(
      cases.map(({ verdict }) => verdict),
      ['passed', 'passed', 'wrong-answer'],
    );
  });

  describe('in TypeScript', () => {
    const language = 'typescript';
    const half = 'export const half = (n: number): number => n >> 1;';
    const mistyped = 'export function half(n: number): string {\n  return n >> 1;\n}';

    it('fails for a type error, at its line', async () => {
      const judgement = await workbench.judge(problem, { language, code: mistyped });
      assertVerdict(judgement, 'compile-error');
      assert.equal(judgement.diagnostics?.[0]?.line, 2);
      assert.match(judgement.reason!, /TS2322/);
    });

    it('is not checked when asked not to be, nor for a site other than LeetCode', async () => {
      assertVerdict(
        await workbench.judge(problem, { language, code: mistyped, skipsTypeCheck: true }),
        'passed',
      );
      const onSite = problemWith([['n = 7', '3']], { source: { site: 'hackerrank.com' } });
      assertVerdict(await workbench.judge(onSite, { language, code: mistyped }), 'passed');
    });

    it("is checked for LeetCode, whose libraries only that site's problems may lean on", async () => {
      const onSite = problemWith([['n = 7', '3']], { source: { site: 'leetcode.com' } });
      const unused = 'const kinds = (): number[] => [...new Set(_.range(new Deque<number>().size()))];';
      const leaning = { language, code: `${unused}\n${half}` };
      assertVerdict(await workbench.judge(onSite, leaning), 'passed');
      assertVerdict(await workbench.judge(problem, leaning), 'compile-error');
      for (const code of [`${unused}\n${mistyped}`, `const make = () => new Dequeue();\n${half}`])
        assertVerdict(await workbench.judge(onSite, { language, code }), 'compile-error');
    });

    for (const [what, code] of Object.entries({
      'is right only without strict': 'function loose(a) { let b: string = null; return a + b; }',
      'is right only with strict':
        'type R = { ok: true } | { ok: false; why: string };\nconst why = (r: R) => (r.ok ? "" : r.why);',
      "uses Node's and the browser's names":
        "import { join } from 'node:path';\nconst name = () => [join('a'), Buffer.from('a'), process.env.A, document.title];",
      'prints in a rare way': 'const show = (n: number) => [console.log(n), console.table([n])];',
      'infers types from a package':
        "import _ from 'lodash';\nconst names = (): string[] => [...new Set(_.keys({}))];",
    })) {
      it(`passes code that ${what}`, async () => {
        assertVerdict(await workbench.judge(problem, { language, code: `${code}\n${half}` }), 'passed');
      });
    }

    it('checks the types around JSX', async () => {
      const component = (type: string) => ({
        language,
        code: `export function Badge({ n }: { n: ${type} }): JSX.Element { return <b>{n.toFixed(1)}</b>; }`,
      });
      const withoutExamples = problemWith([], { task: 'A badge.', style: 'plain' });
      assert.deepEqual((await workbench.judge(withoutExamples, component('number'))).checks, [
        { kind: 'compiles' },
      ]);
      assertVerdict(await workbench.judge(withoutExamples, component('string')), 'compile-error');
    });
  });
});
