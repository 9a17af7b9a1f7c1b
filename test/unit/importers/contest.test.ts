import assert from 'node:assert/strict';
import { importProblem } from '../../../src/importers';
import { comparisonOf } from '../../../src/judge/comparison';

const read = (text: string) => importProblem(text).problem;
const samples = (text: string) =>
  read(text).examples.map(({ input, expected }) => [input.trim(), expected?.trim()]);
const statement = (story: string, streams = 'input\nstandard input\noutput\nstandard output') =>
  `B. Pens\ntime limit per test\n1 second\nmemory limit per test\n64 megabytes\n${streams}\n\n${story}\n\nInput\nOne integer n.\n\nOutput\nPrint the answer.\n\nExample\nInput\n4\nOutput\n8\n`;

describe('a contest statement', () => {
  it('ends a sample where its markup does', () => {
    const page = `<h3>Problem Statement</h3><p>Share the pens.</p><h3>Sample Input 1</h3><pre>4\n</pre>
      <h3>Sample Output 1</h3><pre>2 2\n</pre><p>2 + 2 = 4.</p><ul><li>1 3</li></ul>`;
    assert.deepEqual(samples(page), [['4', '2 2']]);
    assert.match(read(page).examples[0].explanation!, /2 \+ 2 = 4/);
  });

  it("gives the samples of Kattis's table, as a page and as a browser copies it", () => {
    const page = `<p>Share the pens.</p><h2>Input</h2><p>Two lines.</p><h2>Output</h2><p>One line.</p>
      <table><tr><th>Sample Input 1</th><th>Sample Output 1</th></tr><tr><td><pre>4\n5\n</pre></td><td><pre>9\n</pre></td></tr></table>`;
    const copy =
      'Share the pens.\n\nInput\nTwo lines.\n\nOutput\nOne line.\n\nSample Input 1\tSample Output 1\n4\n5\n\n9\n';
    for (const text of [page, copy]) assert.deepEqual(samples(text), [['4\n5', '9']]);
  });

  it('names its files', () => {
    const { signature, examples } = read(statement('Double n.', 'input\npens.in\noutput\npens.out'));
    assert.deepEqual(
      [signature, examples.length],
      [{ shape: 'stdin', inputFile: 'pens.in', outputFile: 'pens.out' }, 1],
    );
  });

  it('is known to be interactive, but not by the mere word', () => {
    assert.equal(read(statement('This is an interactive problem.')).signature?.shape, 'unsupported');
    assert.equal(read(statement('An interactive whiteboard has n pens.')).signature?.shape, 'stdin');
  });

  it('is known to take any answer, in several languages', () => {
    const modeOf = (story: string) => comparisonOf(read(statement(story))).mode;
    for (const story of [
      '答えが複数ある場合、どれを出力しても正解です。',
      'Если ответов несколько, выведите любой.',
      'If there are several ways, print any of them.',
    ])
      assert.equal(modeOf(story), 'several-answers', story);
    assert.equal(modeOf('答えを出力してください。'), 'exact');
  });
});
