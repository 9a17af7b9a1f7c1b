import assert from 'node:assert/strict';
import fc from 'fast-check';
import { isTag } from 'domhandler';
import { findAll } from 'domutils';
import { parseDocument } from 'htmlparser2';
import { judgementFrom } from '../../../src/differential/translation/findings';
import { renderStatement } from '../../../src/editor/problems/statement';
import { mergeEdits } from '../../../src/workspace/edits/three-way';
import { placedIn } from '../../../src/editor/solution/placing';
import { selectedNow } from '../../../src/editor/translation/selection';
import { drawInput, drawResult } from '../../../src/editor/view/drawings';
import { renderHtml, renderMarkdown } from '../../../src/editor/view/markup';
import { wordVerdict } from '../../../src/editor/view/verdicts';
import { importQuestion } from '../../../src/importers/question';
import { judgementOf } from '../../../src/judge/grading';
import { problemOf } from '../../../src/problem/problem';
import { titleOf } from '../../../src/store/problem-folder';
import { question } from '../../support/leetcode-server';
import { streak } from '../../support/streak';

describe('the words for a verdict', () => {
  const problem = { ...streak(), cases: [{ input: '[1]', expected: '1', origin: 'site' as const }] };
  const worded = (verdicts, found = []) => {
    const cases = verdicts.map((verdict, at) => ({
      ...[...problem.examples, ...problem.cases][at],
      verdict,
    }));
    const { headline, tally, evidence } = wordVerdict(judgementOf([...cases, ...found], true), problem);
    return [headline, tally, ...evidence.map(({ text }) => text)].filter(Boolean);
  };

  it('name the failing case as the form does, and count those that passed', () => {
    assert.deepEqual(worded(['passed', 'wrong-answer', 'wrong-answer']), [
      'Wrong answer on example 2',
      '1 of 3 passed.',
    ]);
    assert.deepEqual(worded(['passed', 'passed', 'passed', 'time-limit']), [
      'Time limit exceeded on saved case 1',
      '3 of 4 passed.',
    ]);
    assert.deepEqual(worded(['passed'], [{ input: '[0]', origin: 'reference', verdict: 'runtime-error' }]), [
      'Runtime error on a generated input',
      'Passed 1 example',
    ]);
  });

  it('say what was not checked', () => {
    assert.deepEqual(worded(['passed']), ['Passed', 'Passed 1 example', 'No other output was checked']);
    assert.deepEqual(worded(['unchecked']), ['Not checked', 'The code compiles', 'No output was confirmed']);
  });

  it('say that inputs agreed where a translation is thin', () => {
    const thin = { name: 'f', status: 'thin', inputs: 212, coverage: { lines: 5, unreached: [3] } } as const;
    const { headline, evidence } = wordVerdict(judgementFrom([thin], true));
    assert.deepEqual(
      [headline, ...evidence.map(({ text }) => text)],
      ['Not checked', 'Agreed with the original on 212 inputs, which is thin evidence'],
    );
  });
});

describe("an error in the user's file", () => {
  const text = '# @lc app=leetcode id=1 lang=python3\r\n\r\n# @lc code=start\r\nx\r\n# @lc code=end\r\n';
  const placed = (reason, name, options?) =>
    placedIn({ verdict: 'runtime-error', checks: [], cases: [], reason }, name, text, options).reason;

  it('names that file, and counts lines from its top', () => {
    assert.equal(
      placed('IndexError\n  at f (solution.py:2)\n  at g (lib/solution.py:9)', '1.a.py'),
      'IndexError\n  at f (1.a.py:5)\n  at g (lib/solution.py:9)',
    );
    assert.equal(
      placed('Solution.java:1:7: error: at Solution.add(Solution.java:2)', '$&.java'),
      '$&.java:4:7: error: at Solution.add($&.java:5)',
    );
    assert.equal(placed('Line 3: Char 5: error', 'a.cpp', { isFromSite: true }), 'Line 6: Char 5: error');
    assert.equal(placed('Line 3: bad row in solution.csv', 'a.py'), 'Line 3: bad row in solution.csv');
  });
});

describe('applying a proposal to a file that has been edited since', () => {
  it('keeps both sides where they change different lines, and gives up where they change the same', () => {
    const edits = fc.uniqueArray(fc.nat(11), { minLength: 2, maxLength: 6 });
    const base = Array.from({ length: 12 }, (_, at) => `line ${at}\n`);
    const change = (who, lines) => base.map((line, at) => (lines.includes(at) ? `${who} ${at}\n` : line));
    fc.assert(
      fc.property(edits, ([mine, ...theirs]) => {
        const [edited, proposed] = [change('mine', [mine]), change('theirs', theirs)];
        assert.equal(
          mergeEdits(base.join(''), edited.join(''), proposed.join('')),
          proposed.with(mine, edited[mine]).join(''),
        );
        assert.equal(
          mergeEdits(base.join(''), change('mine', [theirs[0]]).join(''), proposed.join('')),
          undefined,
        );
      }),
      { seed: 18 },
    );
    assert.equal(mergeEdits('a\nb\n', '# Mine.\na\nb', 'A\nb\n'), '# Mine.\nA\nb\n');
    assert.equal(mergeEdits('a\nb\n', 'a\nmine\nb\n', 'a\ntheirs\nb\n'), undefined);
  });

  it('changes nothing the second time, however close the user has typed', () => {
    const lines = fc.array(fc.constantFrom('keep', 'keep', 'change', 'add'), { minLength: 4, maxLength: 4 });
    const edit = (by, steps) =>
      steps
        .map((step, at) => ({ keep: `${at}\n`, change: `${by} ${at}\n`, add: `${at}\n${by} ${at}\n` })[step])
        .join('');
    fc.assert(
      fc.property(lines, fc.nat(3), fc.constantFrom('change', 'add'), (theirs, at, step) => {
        const kept = Array(4).fill('keep');
        const [base, proposed] = [edit('', kept), edit('theirs', theirs)];
        const once = mergeEdits(base, edit('mine', kept.with(at, step)), proposed);
        if (once !== undefined) assert.equal(mergeEdits(base, once, proposed), once);
      }),
      { seed: 28, numRuns: 500 },
    );
  });
});

describe('a selection in a file that has been edited since', () => {
  const text = 'a\nb\nc\nd\n';
  const now = (edited) => {
    const { start, end } = selectedNow({ text, start: 2, end: 6 }, edited);
    return edited.slice(start, end);
  };
  it('is the lines that stand in its place', () =>
    assert.deepEqual(['x\na\nb\nc\nd\ny\n', 'a\nB\nx\nC\nd\n', 'a\nx\nb\ny\nc\nz\nd\n', 'a\nd\n'].map(now), [
      'b\nc\n',
      'B\nx\nC\n',
      'b\ny\nc\n',
      '',
    ]));
});

describe('the name of a problem that has no title', () => {
  it('is a sentence, or ends where a phrase does', () => {
    const names = {
      'Write slugify(title, sep). It joins words.': 'Write slugify(title, sep)',
      'Return the sum of the even numbers in the list': 'Return the sum of the even numbers in the list',
      'Write a function that takes a list of numbers and returns the sum of the even ones':
        'Write a function that takes a list of numbers…',
      'Given the readings of a sensor (in volts, one a second, for a whole day), find the peak':
        'Given the readings of a sensor…',
    };
    for (const [task, name] of Object.entries(names)) assert.equal(titleOf(problemOf({ task })), name);
  });
});

describe('drawings of a failing case', () => {
  const signature = {
    shape: 'function',
    name: 'f',
    params: [
      { name: 'head', type: { kind: 'list-node' } },
      { name: 'grid', type: { kind: 'array', of: { kind: 'unknown' } } },
      { name: 'nums', type: { kind: 'array', of: { kind: 'integer' } } },
    ],
    returns: { kind: 'tree-node' },
  };

  it('show lists and grids among the arguments, and no plain array', () => {
    const drawings = drawInput('[1,2]\n[["a","b"],["c","d"]]\n[1,2]', signature);
    assert.deepEqual(
      drawings.map(({ name, kind }) => `${name} ${kind}`),
      ['head list', 'grid grid'],
    );
    assert.deepEqual(drawInput('1 2\n3 4', { shape: 'stdin' }), undefined);
  });

  it('place the nodes of a tree from left to right, and mark those that differ', () => {
    const [{ nodes }] = drawResult('[1,null,2,3,4]', '[1,null,2,3]', signature);
    assert.deepEqual(
      nodes.map(({ text, depth, parent, differs }) => [text, depth, nodes[parent]?.text, differs]),
      [
        ['1', 0, undefined, undefined],
        ['3', 2, '2', undefined],
        ['2', 1, '1', undefined],
        ['4', 2, '2', true],
      ],
    );
    assert.equal(drawResult(JSON.stringify(Array(200).fill(1)), undefined, signature), undefined);
  });
});

describe('formatted text', () => {
  it('sets formulas, and leaves prices, products and generics as they are', async () => {
    const html = await renderMarkdown(
      'Is $a_1 < \\frac{n}{2}$ **odd**? Pay $5 and $10 for a*b*c in List<int>, or `$x$`.',
    );
    assert.match(html, /<math[^]*<msub>[^]*<mfrac>[^]*<strong>odd<\/strong>/);
    assert.match(html, /Pay \$5 and \$10 for a\*b\*c in List&lt;int&gt;, or <code>\$x\$<\/code>/);
  });

  it('lets no script, handler or address but a web one through', async () => {
    const pieces = [
      '<script>a()</script>',
      '<img src=x onerror=a()>',
      '<a href="javascript:a()">',
      '<a href="command:a">',
      '[x](command:a)',
      '![x](file:///a)',
      '<p onclick="a()" style="color:red">',
      '<svg><use>',
      '<iframe>',
      '$\\href{javascript:a()}{x}$',
      '<math>',
      '"',
      '<',
      '`',
      '$',
      '\n\n',
      '&lt;b onclick=a()&gt;',
    ];
    await fc.assert(
      fc.asyncProperty(fc.array(fc.constantFrom(...pieces)), async (parts) => {
        const options = { showsImages: true, allowsHtml: true, setsPlainMath: true };
        for (const render of [renderHtml, renderMarkdown]) {
          for (const { name, attribs } of findAll(
            isTag,
            parseDocument(await render(parts.join(''), options)).children,
          )) {
            assert.doesNotMatch(name, /^(script|iframe|svg|use|img|a)$/);
            assert.doesNotMatch(Object.keys(attribs).join(), /\bon|href|src/);
          }
        }
      }),
      { seed: 18, numRuns: 60 },
    );
  });

  it("shows a site's statement with its images, without its hidden text, and with the user's own examples", async () => {
    const { problem } = importQuestion(question);
    problem.examples.push({ input: 'temps = [0], k = 1', expected: '0' });
    const original = `${question.content}<img src="https://assets.example/a.png" alt="A chart">`;
    const html = await renderStatement(problem, { original, showsImages: true });
    assert.match(
      html,
      /9001\. Warmest Stretch[^]*Easy[^]*href="https:\/\/leetcode.com\/problems\/warmest-stretch\/"/,
    );
    assert.match(
      html,
      /<code>temps<\/code>[^]*10<sup>5<\/sup>[^]*<img src="https:\/\/assets.example\/a.png"/,
    );
    assert.deepEqual(html.match(/<h2>.*?<\/h2>/g), ['<h2>Example 3, as in the form</h2>']);
    assert.doesNotMatch(html, /zorblat/);
    assert.doesNotMatch(await renderStatement(problem, { original, showsImages: false }), /<img/);
  });

  it('sets the bounds of a statement that was typed', async () => {
    const problem = problemOf({
      task: 'Sum a_i.',
      constraints: '1 <= n <= 10^5',
      source: { url: 'command:a' },
    });
    const html = await renderStatement(problem, { showsImages: true });
    assert.match(html, /a<sub>i<\/sub>[^]*<li>1 ≤ n ≤ 10<sup>5<\/sup><\/li>/);
    assert.doesNotMatch(html, /href/);
  });
});
