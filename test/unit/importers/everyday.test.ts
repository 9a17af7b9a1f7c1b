import assert from 'node:assert/strict';
import fc from 'fast-check';
import { withTemplates } from '../../../src/assistant/templates';
import { importProblem } from '../../../src/importers';
import { withWrittenExamples } from '../../../src/importers/everyday';
import { findExamples } from '../../../src/importers/everyday/written-examples';
import { isPlain } from '../../../src/languages/conventions';
import { languageNamed } from '../../../src/languages/registry';
import { askedName } from '../../../src/problem/function-name';
import { problemOf } from '../../../src/problem/problem';
import { formatValue, type Value } from '../../../src/problem/values';

const pairs = (text: string, names?: string[]) =>
  findExamples(text, { names }).examples.map(({ input, expected }) => `${input} | ${expected}`);

describe('a helper that a task defines', () => {
  for (const task of [
    'Let us define cost(x) as its digit sum.',
    'Define cost(x) to be its digit sum.',
    'We can define cost(x), its digit sum.',
  ]) {
    it(`is not the function to write: ${task}`, () => {
      const examples = [{ input: 'prices = [12]', expected: '3' }];
      const { problem, notices } = withWrittenExamples(
        problemOf({ task: `${task} So cost(12) gives 3.`, examples }),
      );
      assert.deepEqual([askedName(problem), problem.examples, notices.length], [undefined, examples, 1]);
    });
  }

  it("leaves a statement in LeetCode's style", () => {
    const stated = {
      examples: [{ input: 'prices = [12]', expected: '3' }],
      constraints: '1 <= prices[i] <= 99',
    };
    const tasks = ['Define a function cost(x). Sum the costs.', 'Define a function cost(prices).'];
    assert.deepEqual(
      tasks.map((task) => isPlain(problemOf({ ...stated, task }))),
      [false, true],
    );
  });

  it('differs from one that it asks for', () => {
    assert.equal(askedName({ task: 'Define a function cost(x) that sums digits.' }), 'cost');
  });
});

describe('examples in a table', () => {
  it('are read by the names of its columns', () => {
    assert.deepEqual(pairs('| Input | Output |\n|---|:-:|\n| `a \\| b` | 2 |\n| f(1) | raises KeyError |'), [
      '"a | b" | 2',
      'f(1) | raises KeyError',
    ]);
    assert.deepEqual(pairs('text | width | Expected\n--- | --- | ---\n"a" | 2 | "a "'), [
      'text = "a", width = 2 | "a "',
    ]);
    assert.deepEqual(pairs('| code | meaning |\n|---|---|\n| 1 | 2 |'), []);
  });

  it('are not made from descriptions', () => {
    const { examples, notices } = findExamples('| Input | Result |\n|---|---|\n| negative | 0 |');
    assert.deepEqual([examples, notices.map(({ line }) => line)], [[], [3]]);
  });
});

describe('examples as people write them', () => {
  const forms: Record<string, string[]> = {
    'pad("a", width=3) | "  a"': [
      'pad("a", width=3) -> "  a"',
      '- `pad("a", width=3)` → `"  a"`',
      '1. pad("a", width=3) => "  a"  # on the left',
      'For example, pad("a", width=3) gives "  a".',
      'Calling pad("a", width=3) should return "  a", since it pads on the left.',
      'pad("a", width=3) == "  a"',
      'pad("a", width=3); // "  a"',
      'console.log(pad("a", width=3)); // => "  a"',
      '>>> pad("a", width=3)\n"  a"',
      '>>> pad("a", width=3)\n>>> "  a"',
      '> pad("a", width=3)\n"  a"\n\nMore prose.',
      'assert pad("a", width=3) == "  a", "pads"',
      'assert(pad("a", width=3) === "  a");',
      'expect(pad("a", width=3)).toEqual("  a");',
      'await expect(pad("a", width=3)).resolves.toBe("  a")',
      'self.assertEqual(pad("a", width=3), "  a")',
      'assert.deepStrictEqual(pad("a", width=3), "  a");',
      'assertEquals("  a", pad("a", width=3));',
      'assert_eq!(pad("a", width=3), "  a");',
    ],
    'port("x") | raises ValueError': [
      'port("x") raises ValueError',
      'port("x") should throw a ValueError.',
      'port("x") -> ValueError',
      'port("x") -> raises ValueError',
      '>>> port("x")\nTraceback (most recent call last):\n  ...\nValueError',
      'with pytest.raises(ValueError):\n    port("x")',
      'expect(() => port("x")).toThrow(ValueError);',
      'assertThrows(ValueError.class, () -> port("x"));',
    ],
    'port("x") | raises': ['assert!(port("x").is_err());'],
    'half(1) | pytest.approx(0.5)': ['assert half(1) == pytest.approx(0.5)'],
    'count(2) | 1\n2': ['>>> count(2)\n1\n2'],
    'count(1) | 1': ['>>> count(1)\n1\nIt starts at one.', '>>> count(1)\n1\n@param n'],
    '["Stack","push","pop"]\n[[],[1],[]] | [null,null,1]': [
      '>>> s = Stack()\n>>> s.push(1)  # on top\n>>> s.pop()\n1',
      '> const s = new Stack();\nundefined\n> s.push(1);\nundefined\n> s.pop()\n1',
    ],
    'port("x") | raises ValueError: no port': [
      'port("x") raises ValueError("no port")',
      '>>> port("x")\nTraceback (most recent call last):\nValueError: no port',
    ],
    'odd(2) | false': ['assert not odd(2)', 'assertFalse(odd(2));', 'odd(2) is false'],
    'upto(2) | [0, 1]': ['>>> list(upto(2))\n[0,\n 1]', 'expect([...upto(2)]).toEqual([0, 1])'],
    'half(5) | 2.5': ['So half(5) returns 2.5.'],
    'slug("A b") | a-b': ['slug("A b") -> a-b', '>>> print(slug("A b"))\na-b'],
    '"a -> b", 2 | "b"': ['"a -> b", 2 -> "b"', '"a -> b", 2 gives "b"'],
    'Blue Whale | blue-whale': ['Examples:\nBlue Whale -> blue-whale', 'e.g. Blue Whale => blue-whale'],
  };
  for (const [wanted, texts] of Object.entries(forms)) {
    it(`reads ${wanted}`, () => {
      for (const text of texts) assert.deepEqual(pairs(text), [wanted], text);
    });
  }

  it('reads several in a sentence, and one over several lines', () => {
    assert.deepEqual(pairs('Here f(1) gives 2 and f(2) gives 4.'), ['f(1) | 2', 'f(2) | 4']);
    assert.deepEqual(pairs('expect(f([\n1])).toEqual([\n2,\n]);'), ['f([\n1]) | [\n2,\n]']);
  });

  it('shows each line that looks like an example and is not read', () => {
    for (const text of [
      'Note that int("7") gives 7.',
      'check(pad("a"), "a  ")',
      'pad("a") ~ "a  "',
      'Spec.assertSame(pad("a"), "a")',
    ]) {
      const { examples, notices } = findExamples(text, { names: ['pad'] });
      assert.deepEqual([examples.length, notices.length], [0, 1], text);
    }
  });

  it('keeps the sentence of an example that may only tell what the code does today', () => {
    const sentences = (text: string) => findExamples(text).examples.map(({ sentence }) => sentence);
    assert.deepEqual(sentences('It is off. pad("a") returns "a", which is too short. Fix it.'), [
      'pad("a") returns "a", which is too short.',
    ]);
    assert.deepEqual(sentences('pad("a") throws a TypeError when I give no width. It should not.'), [
      'pad("a") throws a TypeError when I give no width.',
    ]);
    for (const text of [
      'pad("a") throws a TypeError.',
      'pad("a") -> "a "  # one space',
      'pad("a") should return "a "',
      'assert pad("a") == "a "',
    ])
      assert.deepEqual(sentences(text), [undefined], text);
  });

  it('takes no description, rule or signature for an example', () => {
    const prose = [
      'pad(text, width) returns the padded text.',
      'def pad(text: str, width: int = 3) -> str:',
      'now() -> str',
      '> To pad (as printers say) is to fill.',
      'It should run in O(1) time.',
      'The data flows from parser -> printer.',
      'fib(n) = fib(n - 1) + fib(n - 2)',
    ];
    for (const text of prose) {
      const { examples, notices } = findExamples(text, { names: ['pad', 'now', 'fib'] });
      assert.deepEqual([examples, notices], [[], []], text);
    }
  });

  it('says why it cannot use one, and never takes a part for the whole', () => {
    const unusable = [
      'assert len(f("ab")) == 2',
      'assert 1 + f(2) == 4',
      'assert f(2) != 4',
      'assert f(2) == 2 * 3',
      'expect(f(2)).not.toBe(3)',
      '>>> f(xs)\n3',
      '>>> f(2) == 3\nFalse',
      '>>> f(2)[0]\n3',
      '>>> s = Stack()\n>>> s.size\n0',
      '>>> s = Stack()\n>>> s.push(item=1)\n>>> s.pop()\n1',
      '>>> s = Stack()\n>>> s.push(1)',
      'f(0) returns the empty list',
      'f([1, 2) -> 3',
    ];
    for (const text of unusable) {
      const { examples, notices } = findExamples(`A task.\n${text}`);
      assert.deepEqual([examples, notices.map(({ line }) => line)], [[], [2]], text);
    }
  });

  it('gives back any call and result, whatever their texts hold', () => {
    const json = fc.jsonValue().map((value) => formatValue(value as Value));
    fc.assert(
      fc.property(json, json, fc.constantFrom(' -> ', ' should return ', ' == '), (given, result, joint) => {
        assert.deepEqual(pairs(`f(${given})${joint}${result}`), [`f(${given}) | ${result}`]);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  it('moves them out of an imported task', () => {
    const { problem, notices } = importProblem(
      'Write initials(name).\r\n\r\nExamples:\r\n```python\r\n>>> initials("Ada King")\r\n\'AK\'\r\n```\r\nSkip hyphens.',
    );
    assert.deepEqual(problem.examples, [{ input: 'initials("Ada King")', expected: "'AK'" }]);
    assert.deepEqual([problem.task, notices], ['Write initials(name).\n\nSkip hyphens.', []]);
  });

  it("keeps a class's doctest plain and in the task, and takes it once", () => {
    const task = 'Write a stack.\n>>> s = Stack()\n>>> s.size()\n0';
    const { problem } = importProblem(task);
    assert.deepEqual([isPlain(problem), problem.task, problem.examples.length], [true, task, 1]);
    const again = withWrittenExamples(problem);
    assert.deepEqual([again.problem, again.notices], [problem, []]);
    assert.equal(isPlain(withWrittenExamples(problemOf({ task })).problem), true);
  });

  it("adds a task's examples to those in the fields, once", () => {
    const stated = problemOf({
      task: 'Write twice(n). twice(1) gives 2, and twice(3) gives 6.\n0 -> 9',
      examples: [{ input: 'twice(1) -> 2' }, { input: 'twice("a")', expected: 'throws a TypeError' }],
    });
    const { problem } = withWrittenExamples(stated);
    assert.deepEqual(problem.examples, [
      { input: 'twice(1)', expected: '2' },
      { input: 'twice("a")', expected: 'raises TypeError' },
      { input: 'twice(3)', expected: '6', sentence: 'twice(1) gives 2, and twice(3) gives 6.' },
    ]);
    assert.deepEqual(withWrittenExamples(problem).problem, problem);
    const fromSite = { ...stated, source: { site: 'leetcode.com' } };
    assert.equal(withWrittenExamples(fromSite).problem, fromSite);
  });
});

describe('a plain problem', () => {
  it("is not one whose numbered examples name their inputs, in LeetCode's way", () => {
    const example = '**Example 1:**\n\n**Input:** nums = [1,2]\n**Output:** 3';
    assert.equal(isPlain(importProblem(`Add up nums.\n\n${example}`).problem), false);
    assert.equal(isPlain(importProblem(`Write total(nums).\n\n${example}`).problem), true);
  });

  it('asks for the function that its task names', () => {
    const named = [
      'Write to_km(miles).',
      'Implement a Python function `to_km(miles: float)` for us.',
      'I need a function called to_km.',
      'Write a function to_km that uses round(x).',
      'Create a `to_km` function.',
      'to_km(miles) should convert.',
    ];
    for (const task of named) assert.equal(askedName({ task }), 'to_km', task);
    const unnamed = [
      'Write a function that uses round(x).',
      'Write a function called by the parser.',
      'Write a function (any name).',
    ];
    for (const task of unnamed) assert.equal(askedName({ task }), undefined, task);
  });

  const sums = problemOf({
    title: 'Sum Of Parts',
    task: 'Return the sum of the k largest parts.',
    examples: [{ input: 'parts = [1,2], k = 1, cap = 5', expected: '2' }],
    constraints: '1 <= k <= parts.length <= 10^5\n1 <= parts[i] <= 10^9\n0 <= cap <= 10^12',
  });

  it("is told from one in LeetCode's style", () => {
    assert.equal(isPlain(sums), false);
    assert.equal(isPlain({ ...sums, task: 'Write top_sum(parts, k, cap).' }), true);
    const unbounded = { ...sums, constraints: '' };
    assert.equal(isPlain(unbounded), true);
    assert.equal(isPlain({ ...unbounded, templates: { golang: 'func f(k int) int {\n\n}' } }), false);
    assert.equal(isPlain({ ...unbounded, templates: { golang: 'package p\nfunc f(k int) int {\n}' } }), true);
  });

  it('gets no template, where another gets integers as wide as its constraints need', async () => {
    const derived = async (changes: object) =>
      (await withTemplates({ ...sums, ...changes }, languageNamed('java'))).templates.java;
    assert.equal(await derived({ constraints: '' }), undefined);
    assert.match(await derived({}), /long sumOfParts\(int\[\] parts, int k, long cap\)/);
    assert.match(
      await derived({ constraints: '1 <= k <= parts.length <= 5\n1 <= parts[i]' }),
      /long \w+\(long\[\] parts, long k, long cap\)/,
    );
    assert.match(await derived({ task: 'Return the sum modulo 10^9 + 7.' }), /int sumOfParts/);
  });
});
