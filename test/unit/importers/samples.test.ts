import assert from 'node:assert/strict';
import fc from 'fast-check';
import { importTask, withWrittenExamples } from '../../../src/importers/everyday';
import { findSamples } from '../../../src/importers/everyday/samples';
import { isPlain } from '../../../src/languages/conventions';

const fenced = (text: string) => `\n\`\`\`\n${text}\`\`\`\n`;
function read(task: string) {
  const { problem, notices } = withWrittenExamples(importTask(task).problem);
  return {
    cases: problem.examples.map((it) => JSON.parse(JSON.stringify({ ...it, sentence: undefined }))),
    notices,
    problem,
  };
}

describe("the samples in a script's task", () => {
  const [rows, report] = ['Ada,2\nBo,3\n', 'Bo  3\n'];
  const rowsIn = { input: '', files: { 'hours.csv': rows } };
  const forms: Record<string, [task: string, example: object]> = {
    'a named file and what is printed': [
      `A script. hours.csv looks like this:${fenced(rows)}Expected output:${fenced(report)}`,
      { ...rowsIn, expected: report },
    ],
    'indented files': [
      'A script. Given hours.csv:\n\n    Ada,2\n    Bo,3\n\ntop.txt should hold:\n\n    Bo  3\n',
      { ...rowsIn, expectedFiles: { 'top.txt': report } },
    ],
    'rows that nothing sets apart': [
      `My hours:\n${rows}\nI want a script that prints:\n${report}`,
      { input: rows, files: {}, expected: report },
    ],
    'a session': [
      `A tool.\n\n$ cat hours.csv\n${rows}$ python3 top.py -n 1 hours.csv\n${report}`,
      { ...rowsIn, args: ['-n', '1', 'hours.csv'], expected: report },
    ],
    'a pipe': [
      `A tool.${fenced('$ echo hi | ./shout\nHI\n')}`,
      { input: 'hi\n', args: [], files: {}, expected: 'HI\n' },
    ],
  };
  for (const [form, [task, example]] of Object.entries(forms))
    it(`are read from ${form}, with any line ends`, () => {
      for (const text of [task, `\ufeff${task.replaceAll('\n', '\r\n')}`])
        assert.deepEqual(read(text).cases, [example]);
    });

  it('are shown where they cannot be used', () => {
    for (const task of [
      `A script that prints this:${fenced(report)}`,
      'A tool.\n$ ./top hours.csv\nBo 3',
      'A tool.\n$ ./top 3 | sort\nBo 3',
    ]) {
      const { cases, notices } = read(task);
      assert.deepEqual([cases, notices.length], [[], 1], task);
    }
  });

  it('are not made of prose, lists or code', () => {
    for (const task of [
      'A script that does this:\n- reads a.txt\n- sorts it',
      'A script. Requirements:\nno packages',
      'Speed up this script:\n```python\nprint(1)\n```',
    ])
      assert.deepEqual(findSamples(task), { examples: [], notices: [] }, task);
  });

  it('keep any fenced text as it is', () => {
    const texts = fc
      .array(fc.stringMatching(/^[a-z0-9][a-z0-9 ,;:"|=>-]{0,20}$/), { minLength: 1 })
      .map((lines) => `${lines.join('\n')}\n`);
    fc.assert(
      fc.property(texts, texts, (given, wanted) => {
        const [example] = findSamples(
          `A script. Given a.csv:${fenced(given)}it should print:${fenced(wanted)}`,
        ).examples;
        assert.deepEqual([example.files, example.expected], [{ 'a.csv': given }, wanted]);
      }),
      { seed: 1 },
    );
  });
});

describe("a text's layout", () => {
  it("tells an everyday script from a contest's", () => {
    const example = 'Input:\nb a\nOutput:\na b';
    assert.ok(isPlain(read(`Sort the words from stdin.\n${example}`).problem));
    assert.ok(
      !isPlain(
        read(
          `Sort the words from stdin.\nInput\nOne line.\nOutput\nOne line.\nSample Input\nb a\nSample Output\na b`,
        ).problem,
      ),
    );
  });

  it("tells a site's statement that bounds nothing, unless it names its function", () => {
    const statement = '\nExample 1:\nInput: s = "ab"\nOutput: "ba"\nExplanation: It is turned round.';
    assert.ok(!isPlain(read(`Reverse s.${statement}`).problem));
    assert.ok(isPlain(read(`Write flip(s).${statement}`).problem));
  });
});
