import assert from 'node:assert/strict';
import fc from 'fast-check';
import { readExpected } from '../../../src/judge/cases';
import { outputsMatch } from '../../../src/judge/compare';
import { mapOf, tupleOf, TypeScope } from '../../../src/languages/common/parsing/type-names';
import type { Comparison } from '../../../src/problem/comparison';
import { comparisonOf } from '../../../src/judge/comparison';
import { problemOf } from '../../../src/problem/problem';
import { formatValue, parseValue } from '../../../src/problem/values';

const exact: Comparison = { mode: 'exact' };
const close: Comparison = { mode: 'exact', tolerance: 1e-5 };
const anyOrder: Comparison = { mode: 'any-order' };

describe('outputsMatch', () => {
  const rows: [output: string, expected: string, comparison: Comparison, matches: boolean][] = [
    ['0.333333', '0.33333', close, true],
    ['0.3334', '0.33333', close, false],
    ['1000001', '1000000', close, false],
    ['9007199254740993', '9007199254740992', close, false],
    ['NaN', '0.5', close, false],
    ['1.5', 'Infinity', close, false],
    ['0.30000000000000004', '0.3', exact, true],
    ['0.30000000000000004', '0.3', { ...exact, tolerance: 0 }, false],
    ['0.0', '1.6e-19', exact, false],
    ['5.5e-17', '0', exact, true],
    ['1', 'true', exact, false],
    ['"1"', '1', exact, false],
    ['[]', 'null', exact, false],
    ['{"a":1,"b":2}', '{"b":2,"a":1}', exact, true],
    ['[1,1,2]', '[1,2,2]', anyOrder, false],
    ['[[1,2],[3]]', '[[3],[2,1]]', anyOrder, false],
    ['[[1,2],[3]]', '[[3],[2,1]]', { mode: 'any-order-nested' }, true],
    ['[[0.5000001,1],[0.5,2]]', '[[0.5,1],[0.5000001,2]]', { ...anyOrder, tolerance: 1e-5 }, true],
  ];
  for (const [output, expected, comparison, matches] of rows) {
    it(`${output} ${matches ? 'is' : 'is not'} ${expected} (${comparison.mode})`, () => {
      assert.equal(outputsMatch(parseValue(output), parseValue(expected), comparison), matches);
    });
  }

  it('matches any shuffle of a list, and no list with one element more', () => {
    const lists = fc.array(fc.oneof(fc.integer(), fc.bigInt(), fc.string(), fc.array(fc.option(fc.nat(3)))));
    const pairs = lists.chain((list) =>
      fc.tuple(fc.constant(list), fc.shuffledSubarray(list, { minLength: list.length })),
    );
    fc.assert(
      fc.property(pairs, ([a, b]) => outputsMatch(a, b, anyOrder) && !outputsMatch([...a, 0], b, anyOrder)),
      { seed: 1 },
    );
  });

  it("keeps the order of a class's calls", () => {
    assert.ok(outputsMatch([null, [1, 2]], [null, [2, 1]], { ...anyOrder, shape: 'class' }));
    assert.ok(!outputsMatch([1, 2], [2, 1], { ...anyOrder, shape: 'class' }));
  });

  it('does not take a string of digits for a number', () => {
    assert.ok(!outputsMatch('007', '7', { ...close, shape: 'stdin' }));
  });

  it("holds a plain task's printed text to its spacing and its way of writing numbers", () => {
    const matches = (output: string, expected: string, more = {}) =>
      outputsMatch(output, expected, { ...exact, shape: 'stdin', isVerbatim: true, ...more });
    assert.ok(matches('tea  2.50 \r\n\n', 'tea  2.50'));
    assert.ok(matches('sum=0.30000000000000004', 'sum=0.3'));
    assert.ok(matches('tea 2.5', 'tea 2.50', { tolerance: 1e-9 }));
    for (const output of ['tea 2.50', 'tea  2.5', 'tea\n2.50'])
      assert.ok(!matches(output, 'tea  2.50'), output);
  });

  it('compares a result table with a drawn one', () => {
    const drawn = '+----+------+\n| id | Name |\n+----+------+\n| 2  | null |\n| 1  | Ann  |\n+----+------+';
    const { value } = readExpected({ shape: 'sql', schema: [] }, drawn)!;
    const values = [
      [1, 'Ann'],
      [2, null],
    ];
    assert.ok(outputsMatch({ headers: ['ID', 'name'], values }, value, { ...anyOrder, shape: 'sql' }));
    assert.ok(!outputsMatch({ headers: ['ID', 'name'], values }, value, { ...exact, shape: 'sql' }));
    assert.ok(!outputsMatch({ headers: ['ID', 'title'], values }, value, { ...anyOrder, shape: 'sql' }));
  });
});

describe('comparisonOf', () => {
  const rows: [task: string, expected: string, mode: Comparison['mode']][] = [
    ['Return the prices. You can return them in any order.', '[1]', 'any-order'],
    ['Apply the moves in any order. Return the final row.', '[1]', 'exact'],
    ['Return all the subsets of the pile, in any order.', '[[1]]', 'any-order-nested'],
    ['Find all the words that fit.', '["a"]', 'any-order'],
    ['Return all the words that fit, sorted by length.', '["a"]', 'exact'],
    ['If several routes are shortest, return any of them.', '[1]', 'several-answers'],
    ['If there are multiple answers, return the smallest.', '[1]', 'exact'],
    ['Return the index of any summit.', '1', 'several-answers'],
    ['Return the largest sum of any route.', '1', 'exact'],
    ['你可以按 任意顺序 返回答案。', '[1]', 'any-order'],
    ['如果有多个答案，返回任意一个即可。', '"a"', 'several-answers'],
  ];
  for (const [task, expected, mode] of rows) {
    it(`${task} → ${mode}`, () =>
      assert.deepEqual(
        comparisonOf(problemOf({ task, style: 'leetcode', examples: [{ input: '', expected }] })),
        { mode },
      ));
  }

  it('is exact for a plain task, whatever its words suggest', () => {
    for (const [task] of rows)
      assert.deepEqual(
        comparisonOf(problemOf({ task, examples: [{ input: '', expected: '[0.5]' }] })),
        exact,
      );
  });

  it('takes the tolerance that the statement gives', () => {
    const problem = problemOf({
      task: 'Answers within 10^-3 are accepted.',
      style: 'leetcode',
      examples: [{ input: '', expected: '0.50' }],
    });
    assert.equal(comparisonOf(problem).tolerance, 1e-3);
  });
});

describe('outputs of two languages', () => {
  const across = { mode: 'exact', acrossLanguages: true } as const;
  const types = new TypeScope(
    {
      simple: [
        [{ kind: 'datetime' }, 'datetime'],
        [{ kind: 'bytes' }, 'bytes'],
      ],
      generic: [
        [mapOf, 'dict'],
        [tupleOf, 'tuple'],
      ],
    },
    undefined,
    new Map(
      Object.entries({
        Span: { fields: [{ name: 'low_end' }, { name: 'high_end' }] },
        Swapped: { fields: [{ name: 'HighEnd' }, { name: 'LowEnd' }] },
        Size: {
          members: [
            { name: 'SMALL', value: 1 },
            { name: 'LARGE', value: 2 },
          ],
        },
        Fit: {
          members: [
            { name: 'Large', value: 1 },
            { name: 'FitSmall', value: 2 },
          ],
        },
      }),
    ),
  );
  const match = (a, typeOfA, b, typeOfB) =>
    outputsMatch(a, b, {
      ...across,
      tolerance: 1e-9,
      types: { output: types.read(typeOfA), expected: types.read(typeOfB) },
    });
  const printsAgree = (a, b) => outputsMatch(a, b, { ...across, shape: 'stdin', tolerance: 1e-5 });
  const rows = [
    [true, [1, 2], 'set<int>', [2, 1], 'List<Integer>'],
    [false, [1, 2], 'list[int]', [2, 1], 'List<Integer>'],
    [false, [1, 1, 2], 'list[int]', [1, 2, 2], 'set<int>'],
    [true, 0.1 + 0.2, 'float', 0.3, 'double'],
    [false, 0.30001, 'float', 0.3, 'double'],
    [false, 2n ** 60n, 'int', 2n ** 60n + 1n, 'long'],
    [false, 10 ** 12, 'int', 10 ** 12 + 1, 'double'],
    [true, [1, 2], 'set[int]', { 2: true, 1: true }, 'dict[int, bool]'],
    [false, [1, 2], 'set[int]', { 3: true, 1: true }, 'dict[int, bool]'],
    [true, true, 'bool', 1, 'int'],
    [true, 'a', 'str', 97, 'int'],
    [false, '1', 'str', 1, 'int'],
    [true, 'ab', 'str', ['a', 'b'], 'char[]'],
    [false, 'ab', 'str', ['a', 'b'], 'String[]'],
    [true, null, 'Optional[int]', [0, false], '(int, bool)'],
    [true, 4, 'Optional[int]', [4, true], '(int, bool)'],
    [false, null, 'Optional[int]', 0, 'int'],
    [false, null, 'Optional[list]', [], 'int[]'],
    [true, [1, 2], 'tuple[int, int]', { high: 2, low: 1 }, ''],
    [true, { low_end: 1, high_end: 2 }, 'Span', { HighEnd: 2, LowEnd: 1 }, 'Swapped'],
    [false, { low_end: 1, high_end: 2 }, 'Span', { HighEnd: 1, LowEnd: 2 }, 'Swapped'],
    [true, { low_end: 1, high_end: 2 }, 'Span', [1, 2], 'tuple[int, int]'],
    [false, { low_end: 1, high_end: 2 }, 'Span', [2, 1], 'tuple[int, int]'],
    [true, { low_end: 1, high_end: null }, 'Span', { lowEnd: 1 }, ''],
    [false, { low_end: 1 }, 'dict', { lowEnd: 1 }, 'dict'],
    [true, 'SMALL', 'Size', 'FitSmall', 'Fit'],
    [false, 'SMALL', 'Size', 'Large', 'Fit'],
    [true, 'LARGE', 'Size', 2, 'int'],
    [true, { SMALL: 3 }, 'dict[Size, int]', { small: 3 }, ''],
    [true, '2024-02-29T01:00:00+01:00', 'datetime', '2024-02-29', 'str'],
    [false, '2024-02-29T00:00:00.000001', 'datetime', '2024-02-29', 'datetime'],
    [false, '2024-02-29T00:00:00Z', 'str', '2024-02-29', 'str'],
    [true, [195, 169], 'bytes', 'é', 'str'],
    [true, [255], 'bytes', [-1], 'int[]'],
    [false, { a: 1 }, 'dict', { a: 1, b: 1 }, ''],
  ];
  for (const [agrees, a, typeOfA, b, typeOfB] of rows) {
    it(`${formatValue(a)} as ${typeOfA} is ${agrees ? '' : 'not '}${formatValue(b)} as ${typeOfB || 'anything'}`, () => {
      assert.equal(match(a, typeOfA, b, typeOfB), agrees);
      assert.equal(match(b, typeOfB, a, typeOfA), agrees);
    });
  }

  it('may differ, when printed, in line ends and the precision of fractions only', () => {
    assert.ok(printsAgree('mean: 0.333333 \n2\n', 'mean: 0.3333333333\r\n2.0'));
    for (const other of ['1\n2', ' 1 2', '1 02', '1 2.1']) assert.ok(!printsAgree('1 2', other), other);
  });
});
