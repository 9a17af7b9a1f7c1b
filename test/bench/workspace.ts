import { problemOf } from '../../src/problem/problem';
import { formatProblem } from '../../src/store/problem-file';
import { reply, right, streak } from '../support/streak';

const times = <T>(count: number, item: (at: number) => T) =>
  Array.from({ length: count }, (_, at) => item(at));

const python = (at: number, limit = 10) =>
  `def fee${at}(days: int) -> int:\n    return ${at + 1} if days > ${limit} else 0\n`;
const javascript = (at: number) =>
  `export function fee${at}(days) {\n  return days > 10 ? ${at + 1} : 0;\n}\n`;
const test = (at: number) =>
  `    def test_fee${at}(self):\n        self.assertEqual(fee${at}(20), ${at + 1})\n`;

/** The usual size is 3 examples, a statement of 250 characters, and a file of 5 functions with 5 tests. */
export function workspaceOf(scale: number) {
  const count = 5 * scale;
  const { task, ...rest } = streak();
  const problem = problemOf({
    ...rest,
    task: times(scale, () => task).join('\n\n'),
    examples: times(3 * scale, (at) => ({
      input: `temps = [${times(at + 1, (day) => day)}]`,
      expected: String(at + 1),
    })),
  });
  const translation = times(count, javascript).join('\n');
  const fees = (firstLimit: number) => times(count, (at) => python(at, at ? 10 : firstLimit)).join('\n\n');
  return {
    committed: {
      'streak.assay.json': formatProblem(problem),
      'streak.txt': [
        problem.task,
        ...problem.examples.map((it, at) => `Example ${at + 1}:\nInput: ${it.input}\nOutput: ${it.expected}`),
      ].join('\n\n'),
      'streak.py': right.python3,
      'reference.js': right.javascript,
      'original.py': fees(10),
      'ported.js': translation,
      'fees.py': fees(10),
      'test_fees.py': `import unittest\nfrom fees import *\n\nclass Fees(unittest.TestCase):\n${times(count, test).join('\n')}`,
    },
    changedFees: fees(12),
    /** The model answers at once, so that only Assay's own time counts. */
    answer: ({ prompt }) => reply(prompt.includes('longestRise') ? right.python3 : translation),
  };
}
