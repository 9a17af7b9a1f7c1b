import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Verdict } from '../../../src/execution/verdict';
import type { Judgement } from '../../../src/judge/judgement';
import type { Workbench } from '../../../src/judge/workbench';
import { moduleSignatureOf } from '../../../src/execution/signature-of';
import { definitionsOf } from '../../../src/languages/common/parsing/program';
import { languageNamed } from '../../../src/languages/registry';
import type { Problem } from '../../../src/problem/problem';
import type { Signature, ValueType } from '../../../src/problem/signature';
import type { Value } from '../../../src/problem/values';
import { assertVerdict, fn, needs, problemWith, type Example } from '../../support/judging';

interface Row {
  /** Names the section of each language's fixture that holds the solution. */
  name: string;
  /** Inferred from the solution when absent. */
  signature?: Signature;
  style?: Problem['style'];
  examples: Example[];
  /** Languages for which LeetCode has no such problem either. */
  except?: string[];
  timeMs?: number;
  check?(judgement: Judgement, language: string): void;
}

const [integer, list, tree, graph, nodeValue] = (
  ['integer', 'list-node', 'tree-node', 'graph-node', 'node-value'] as const
).map((kind): ValueType => ({ kind })) as [ValueType, ValueType, ValueType, ValueType, ValueType];
const integers: ValueType = { kind: 'array', of: integer };
const params = (...types: ValueType[]) => types.map((type, index) => ({ name: `p${index}`, type }));
const pick = fn('pick', ['integer[]', 'integer'], 'integer');
const chain = JSON.stringify([1, ...Array.from({ length: 99_999 }, () => [1, null]).flat()].slice(0, -1));
const mirroredChain = JSON.stringify([1, ...Array.from({ length: 99_999 }, () => [null, 1]).flat()]);

const table: Row[] = [
  {
    name: 'scalars',
    signature: fn(
      'describe',
      ['integer', 'long', 'double', 'boolean', 'character', 'string'],
      'list<string>',
    ),
    examples: [
      [
        '-2147483648\n-9007199254740991\n1.5\ntrue\n"\\""\n"a\\\\b\\n\\t\\u0001 é😀"',
        '["-2147483647","-9007199254740991","3","yes","\\"a\\\\b\\n\\t\\u0001 é😀"]',
      ],
      ['0\n0\n2\nfalse\n" "\n""', '["1","0","4","no"," "]'],
    ],
    check(judgement) {
      assertVerdict(judgement, 'passed');
      for (const { printed, timeMs } of judgement.cases) {
        assert.deepEqual(printed?.trim().split('\n').sort(), ['noise', '{"results":[]}']);
        assert.equal(typeof timeMs, 'number');
      }
    },
  },
  {
    name: 'long',
    signature: fn('successor', ['long'], 'long'),
    examples: [
      ['9223372036854775806', '9223372036854775807'],
      ['-9223372036854775808', '-9223372036854775807'],
      ['9007199254740992', '9007199254740992'],
    ],
    except: ['javascript', 'typescript'],
    check: verdicts('passed', 'passed', 'wrong-answer'),
  },
  {
    name: 'double',
    signature: fn('thirds', ['double[]'], 'double[]'),
    examples: [
      ['[1,-4.5,3e30,3e-9]', '[0.33333,-1.50000,1e30,0.00000]'],
      ['[]', '[]'],
      ['[1]', '[0.33300]'],
    ],
    check: verdicts('passed', 'passed', 'wrong-answer'),
  },
  {
    name: 'in place',
    signature: fn('flip', ['character[][]'], 'void'),
    examples: [['[["a","b"],[]]', '[[],["a","b"]]']],
  },
  {
    name: 'first k',
    signature: fn('keepPositive', ['integer[]'], 'integer', { output: { paramindex: 0, size: 'ret' } }),
    examples: [
      ['[-1,2,0,3]', '2, nums = [2,3,_,_]'],
      ['[-1]', '[]'],
    ],
  },
  {
    name: 'lists',
    signature: fn('heads', ['ListNode[]'], 'ListNode'),
    examples: [
      ['[[1,2],[],[3]]', '[3,1]'],
      ['[]', '[]'],
    ],
  },
  {
    name: 'trees',
    signature: fn('mirror', ['TreeNode'], 'TreeNode'),
    examples: [
      ['[1,2,3,null,4]', '[1,3,2,null,null,4]'],
      ['[]', '[]'],
      [chain, mirroredChain],
    ],
    timeMs: 30_000,
  },
  {
    name: 'node by value',
    signature: { shape: 'function', name: 'leftOf', params: params(tree, nodeValue), returns: nodeValue },
    examples: [
      ['[1,2,3,4,5,6]\n3', '6'],
      ['[1,2]\n2', 'null'],
    ],
  },
  {
    name: 'graph',
    signature: { shape: 'function', name: 'copy', params: params(graph), returns: graph },
    examples: ['[[2,3],[1,3],[1,2]]', '[[]]', '[]'].map((text) => [text, text]),
    except: ['rust'],
  },
  {
    name: 'cycle',
    signature: {
      shape: 'function',
      name: 'third',
      params: params(list, integer),
      returns: list,
      wiring: 'cycle',
    },
    examples: [
      ['[7,8]\n0', 'tail connects to node index 0'],
      ['[7,8]\n1', 'tail connects to node index 1'],
      ['[7,8]\n-1', 'no cycle'],
    ],
    except: ['rust'],
  },
  {
    name: 'class',
    examples: [
      ['["Tally","snapshot","addAll","snapshot"]\n[[1],[],[[2,3]],[]]', '[null,[1],null,[1,2,3]]'],
      ['["Tally","snapshot"]\n[[5],[]]', '[null,[5]]'],
    ],
    signature: {
      shape: 'class',
      name: 'Tally',
      params: params(integer),
      methods: [
        { name: 'addAll', params: params(integers), returns: { kind: 'void' } },
        { name: 'snapshot', params: [], returns: integers },
      ],
    },
  },
  { name: 'round trip', style: 'leetcode', examples: [['text = "a b"', '"a b"']] },
  {
    name: 'libraries',
    signature: fn('smallest', ['integer[]'], 'integer'),
    examples: [['nums = [4,2,9]', '2']],
  },
  {
    name: 'defaults',
    examples: [
      ['text = "a", width = 3, fill = "-"', '"--a"'],
      ['text = "a"', '".a"'],
      ['width = 4, text = "a"', '"...a"'],
      ['text = "a", fill = "-"', '"-a"'],
    ],
    except: ['golang', 'rust'],
    check(judgement, language) {
      // Java and C++ can leave out only the last arguments.
      verdicts(
        'passed',
        'passed',
        'passed',
        ['java', 'cpp'].includes(language) ? 'unchecked' : 'passed',
      )(judgement);
    },
  },
  {
    name: 'deep',
    signature: fn('depth', ['integer'], 'integer'),
    examples: [
      ['100000', '100000'],
      ['-1', '0'],
    ],
    timeMs: 30_000,
    check: verdicts('passed', 'runtime-error'),
  },
  {
    name: 'failures',
    signature: pick,
    examples: [
      ['[5]\n1', '0'],
      ['[5]\n0', '5'],
      ['[5]\n-1', '0'],
      ['[5]\n0', '6'],
    ],
    timeMs: 400,
    check(judgement, language) {
      verdicts('runtime-error', 'passed', 'time-limit', 'wrong-answer')(judgement);
      // Optimised C# keeps only the method in which an index was out of range.
      const lines = language === 'csharp' ? [3, 4] : [4];
      assert.ok(lines.includes(judgement.diagnostics?.[0]?.line ?? 0), `${language}: ${judgement.reason}`);
      assert.doesNotMatch(judgement.reason ?? '', /assay|harness/i);
    },
  },
  {
    name: 'syntax error',
    signature: pick,
    examples: [['[5]\n0', '5']],
    check(judgement, language) {
      assertVerdict(
        judgement,
        ['python3', 'javascript'].includes(language) ? 'runtime-error' : 'compile-error',
      );
      assert.equal(judgement.diagnostics?.[0]?.line, 3, judgement.reason);
      assert.deepEqual(judgement.checks, []);
    },
  },
  {
    name: 'stdin',
    signature: { shape: 'stdin' },
    examples: [
      ['8 3\r\n', '11\r\n2.6666666667\r\n'],
      ['1 2', '3\n0.5'],
      ['1 2', '4\n0.5'],
    ],
    check: verdicts('passed', 'passed', 'wrong-answer'),
  },
];

const moduleCalls: [input: Value[], output: Value][] = [
  [['count_words', ['b', 'a', 'b']], { a: 1, b: 2 }],
  [['total', { 1: 10, 2: 20, 3: 40 }, [1, 3]], 50],
  [
    ['swap', [1, 'a']],
    ['a', 1],
  ],
  [['first', [7]], 7],
  [['first', []], null],
  [['negate', Infinity], -Infinity],
  [['negate', NaN], NaN],
];

const task =
  '{"short_name":"a","level":"LOW","place":[1,2],"steps":[{"shortName":"b","level":"LOW","place":{"y":4,"x":3},"steps":[]}]}';
const escalated = (place: string) =>
  `{"ShortName":"a!","level":"VERY_HIGH","place":${place},"steps":[{"short_name":"b!","level":"VERY_HIGH","place":[4,3],"steps":[]}]}`;

/** Each is a member of the `values` section, its input, an expected output, and the verdict that this earns. */
const valueCases: [member: string, input: string, expected: string, verdict: Verdict][] = [
  ['escalate', task, escalated('{"x":2,"y":1}'), 'passed'],
  ['escalate', task, escalated('[2,1]'), 'passed'],
  ['escalate', task, escalated('[1,2]'), 'wrong-answer'],
  ['escalate', task, escalated('{"x":2}'), 'wrong-answer'],
  ['escalate', task, escalated('{"x":2,"y":1,"z":0}'), 'wrong-answer'],
  ['toggle', '"LOW"', '"VERY_HIGH"', 'passed'],
  ['toggle', '"VERY_HIGH"', '"VERY_HIGH"', 'wrong-answer'],
  ['next_day', '"2024-02-28"', '"2024-02-29"', 'passed'],
  ['next_day', '"2023-02-28"', '"2023-02-28"', 'wrong-answer'],
  ['invert', '[0,158,255]', '[255,97,0]', 'passed'],
  ['invert', '"\\x9e"', '"a"', 'passed'],
  ['invert', '[158]', '"b"', 'wrong-answer'],
  ['check_port', '80', '80', 'passed'],
  ['check_port', '70000', 'raises', 'passed'],
  ['check_port', '70000', 'raises BadPort: out of range', 'passed'],
  ['check_port', '70000', 'raises ValueError', 'passed'],
  ['check_port', '70000', 'raises BadPort: too low', 'wrong-answer'],
  ['check_port', '70000', 'raises BadHost', 'wrong-answer'],
  ['check_port', '70000', '70000', 'runtime-error'],
  ['check_port', '80', 'raises', 'wrong-answer'],
  ['check_port', '-1', 'raises', 'runtime-error'],
  ['count_up', '3', '[0,1,2]', 'passed'],
  ['later', '1', '2', 'passed'],
];
/** What a language's standard library has no type for. */
const lacking: Record<string, string[]> = { rust: ['next_day'], golang: ['later'], cpp: ['count_up'] };

function verdicts(...expected: Verdict[]) {
  return (judgement: Judgement) =>
    assert.deepEqual(
      judgement.cases.map(({ verdict }) => verdict),
      expected,
      JSON.stringify(judgement),
    );
}

function sectionsOf(extension: string): Record<string, string> {
  const text = readFileSync(path.join(__dirname, 'fixtures', `conformance.${extension}.txt`), 'utf8');
  const sections = text.split(/^(?:#|\/\/) == /m).slice(1);
  return Object.fromEntries(
    sections.map((section) => [section.split(/\r?\n/)[0], section.replace(/.*\r?\n/, '')]),
  );
}

/** Adds to the enclosing suite the cases that every harnessed language must pass. */
export function conformance(language: string, workbench: Workbench) {
  // JavaScript is TypeScript too, so its fixture has only what differs.
  const sections = {
    ...(language === 'typescript' && sectionsOf('js')),
    ...sectionsOf(languageNamed(language).extensions[0]!),
  };
  const programOf = (name: string) => ({ language, code: sections[name]! });
  before(function () {
    return needs(this, workbench, language);
  });

  for (const { name, signature, style, examples, timeMs, check } of table.filter(
    (row) => !row.except?.includes(language),
  )) {
    it(name, async () => {
      const judgement = await workbench.judge(
        problemWith(examples, { signature, style, limits: { timeMs } }),
        programOf(name),
      );
      if (check) check(judgement, language);
      else assertVerdict(judgement, 'passed');
    });
  }

  it('module', async () => {
    const original = await definitionsOf({ language: 'python3', code: sectionsOf('py').module! });
    const own = moduleSignatureOf(await definitionsOf(programOf('module')));
    assert.equal(own.members.filter(({ shape }) => shape === 'function').length, 6);
    const { runner, failure } = await workbench.build(programOf('module'), moduleSignatureOf(original));
    assert.ok(runner, failure?.reason);
    const [undrivable, ...outcomes] = await runner.run([
      ['apply', 1],
      ...moduleCalls.map(([input]) => input),
    ]);
    assert.equal(undrivable?.ok === false && undrivable.verdict, 'unchecked');
    assert.deepEqual(
      outcomes.map((outcome) => (outcome.ok ? outcome.output : outcome.reason)),
      moduleCalls.map(([, output]) => output),
    );
  });

  it('values', async () => {
    const cases = valueCases.filter(([member]) => !lacking[language]?.includes(member));
    const signature = moduleSignatureOf(await definitionsOf(programOf('values')));
    const examples = cases.map(([member, input, expected]): Example => [`"${member}"\n${input}`, expected]);
    const judgement = await workbench.judge(problemWith(examples, { signature }), programOf('values'));
    verdicts(...cases.map(([, , , verdict]) => verdict))(judgement);
  });

  it('compiles without running', async () => {
    assert.deepEqual((await workbench.compile(programOf('module'))).checks, [{ kind: 'compiles' }]);
    assertVerdict(await workbench.compile(programOf('syntax error')), 'compile-error');
  });
}
