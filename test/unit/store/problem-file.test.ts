import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import * as z from 'zod';
import { importProblem } from '../../../src/importers';
import { problemOf } from '../../../src/problem/problem';
import {
  formatProblem,
  problemFileName,
  problemFileSchema,
  readProblem,
  saveProblem,
} from '../../../src/store/problem-file';
import { addCase } from '../../support/cases';
import { scratchFolder } from '../../support/scratch';

const base = problemOf({ title: 'Half', task: 'Halve n.', examples: [{ input: 'n = 4', expected: '2' }] });

describe('a problem file', () => {
  let file: string;
  beforeEach(
    () => (file = path.join(scratchFolder({ 'half.assay.json': formatProblem(base) }), 'half.assay.json')),
  );

  it('gives back any problem that was written', () => {
    const text = fc.string({ unit: 'binary' });
    fc.assert(
      fc.property(
        text,
        fc.array(fc.record({ input: text, expected: text }, { noNullPrototype: true })),
        (task, cases) => {
          const problem = problemOf({ task, cases });
          assert.deepEqual(importProblem(formatProblem(problem)).problem, problem);
        },
      ),
      { seed: 1 },
    );
  });

  it('has a safe name and a JSON schema', () => {
    assert.deepEqual(
      ['../A: b?', 'NUL', ''].map((title) => problemFileName(problemOf({ title }))),
      ['a-b.assay.json', 'nul-problem.assay.json', 'problem.assay.json'],
    );
    assert.deepEqual(z.toJSONSchema(problemFileSchema, { io: 'input' }).required, ['task']);
  });

  it('is read as Windows and people save it, and keeps their comments', async () => {
    const text = '\ufeff// Mine\r\n{\u00a0"task": "Halve n.", "cases": [\r\n// Odd\r\n{"input": "3"},\r\n],}';
    writeFileSync(file, Buffer.from(text, 'utf16le'));
    await addCase(file, { input: '5' });
    assert.deepEqual((await readProblem(file)).cases, [{ input: '3' }, { input: '5' }]);
    assert.match(readFileSync(file, 'utf8'), /Mine[^]*Odd/);
  });

  for (const [text, message] of [
    ['{"task": "a",\n"cases": [{', /damaged at line 2/],
    ['', /damaged/],
    ['{"version": 2, "task": 1}', /newer Assay/],
    ['{"task": "a", "cases": [{"input": "1", "output": "1"}]}', /cases\[0\].*"output"/],
    ['{"task": "a", "cases": [], "cases": []}', /"cases" is given twice/],
  ] as const) {
    it(`is reported and left as it is: ${message.source}`, async () => {
      writeFileSync(file, text);
      for (const use of [
        () => readProblem(file),
        () => saveProblem(file, base, base),
        () => addCase(file, { input: '1' }),
      ])
        await assert.rejects(use, message);
      assert.equal(readFileSync(file, 'utf8'), text);
    });
  }

  it('takes a case once, however it is written', async () => {
    assert.deepEqual((await addCase(file, { input: '4', expected: ' 2' })).cases, []);
    assert.equal((await addCase(file, { input: '4', expected: '3' })).cases.length, 1);
  });

  it('merges what two windows changed', async () => {
    await saveProblem(
      file,
      { ...base, title: 'Halve', examples: [], cases: [{ input: '1' }], templates: { rust: 'a' } },
      base,
    );
    const saved = await saveProblem(
      file,
      { ...base, task: 'New.', cases: [{ input: '2' }], templates: { java: 'b' } },
      base,
    );
    const merged = problemOf({
      title: 'Halve',
      task: 'New.',
      cases: [{ input: '2' }, { input: '1' }],
      templates: { rust: 'a', java: 'b' },
    });
    assert.deepEqual([saved, await readProblem(file)], [{ file, problem: merged }, merged]);
  });

  it('keeps both where they changed the same field, or a new problem has its name', async () => {
    await saveProblem(file, { ...base, task: 'First.' }, base);
    const { conflictCopy } = await saveProblem(file, { ...base, task: 'Second.' }, base);
    const other = await saveProblem(file, { ...base, task: 'Third.' });
    const tasks = await Promise.all(
      [conflictCopy!, file, other.file].map(async (name) => (await readProblem(name)).task),
    );
    assert.deepEqual(tasks, ['First.', 'Second.', 'Third.']);
  });
});
