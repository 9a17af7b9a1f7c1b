import assert from 'node:assert/strict';
import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { withTree } from '../../../src/languages/common/parsing/parser';
import { Probes, readerName } from '../../../src/languages/common/writing/probes';
import { languageNamed } from '../../../src/languages/registry';
import { skeletonOf } from '../../../src/languages/common/parsing/skeleton';

async function probed(code: string) {
  const probes = new Probes({ withOperands: true });
  const { syntax, semantics } = languageNamed('js');
  await withTree(syntax!.grammar, code, (root) => semantics!.instrument!(root, probes));
  return { code: probes.appliedTo(code), lines: probes.lines };
}

describe('probes', () => {
  it('record the statements that ran and the operands that were compared', async () => {
    const { code, lines } = await probed('function f(n) {\n  if (n + 5 >= 90)\n    return 1\n  return 2\n}');
    const { statements, comparisons } = JSON.parse(runInNewContext(`${code}\nf(7); ${readerName}()`));
    assert.deepEqual([statements.map((it) => lines[it]), comparisons], [[2, 4], [[0, 12, 90]]]);
  });

  it('never change what the code does', async () => {
    const { statement } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom('n', 'n++', '2', '"2"'),
        fc
          .tuple(tie('value'), fc.constantFrom('<', '===', '>=', '!=', '+', '&&'), tie('value'))
          .map((parts) => parts.join(' ')),
        tie('value').map((it) => `((m) => ${it})(1)`),
      ),
      statement: fc.oneof(
        { maxDepth: 3 },
        tie('value').map((it) => `seen.push(${it});`),
        tie('value').map((it) => `return ${it};`),
        fc
          .tuple(tie('value'), tie('statement'), tie('statement'))
          .map(([a, b, c]) => `if (${a}) ${b}else ${c}`),
        tie('statement').map((it) => `for (let i = 0; i < 2; i++)${it}`),
        fc
          .tuple(tie('value'), tie('statement'))
          .map(([a, b]) => `switch (${a}) { case 2: ${b} default: n--; }`),
      ),
    }));
    const outcome = (code) => runInNewContext(`${code}\nvar seen = []; JSON.stringify([f(1), seen])`);
    await fc.assert(
      fc.asyncProperty(fc.array(statement, { maxLength: 3 }), async (statements) => {
        const code = `'use strict';\nfunction f(n) {${statements.join('')}}`;
        assert.equal(outcome((await probed(code)).code), outcome(code));
      }),
      { seed: 1, numRuns: 60 },
    );
  });
});

describe("a program's skeleton", () => {
  for (const [language, code] of [
    ['python', 'def f(NAME):\n    other = "NAME"  # NAME\n    return [x for x in NAME]'],
    ['typescript', 'function f(NAME: number[] = []) { return NAME.length; /* NAME */ }'],
    ['java', 'class A { int f(int[] xs) { int NAME = 0; return NAME; } }'],
    ['cpp', 'int f(const std::vector<int>& NAME) { return NAME.size(); }'],
    ['go', 'package a\nfunc f() int { NAME, b := 1, "NAME"; return NAME }'],
    ['rust', 'fn f(NAME: i32) -> i32 { NAME + 1 }'],
  ]) {
    it(`holds no variable's name in ${language}`, async () => {
      const { syntax, semantics } = languageNamed(language);
      const skeleton = await withTree(syntax!.grammar, code, (root) => skeletonOf(root, code, semantics!));
      assert.deepEqual(
        [skeleton.includes('NAME'), skeleton.includes('f('), skeleton.length],
        [false, true, code.length],
      );
    });
  }
});
