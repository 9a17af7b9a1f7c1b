import assert from 'node:assert/strict';
import fc from 'fast-check';
import { languageNamed } from '../../../src/languages/registry';
import { extractSolutions, solutionJustClosed } from '../../../src/prompts/extract';
import { fenced } from '../../../src/prompts/render';

const outline = 'class Solution:\n    def double(self, n: int) -> int:\n';
const right = 'class Solution:\n    def double(self, n):\n        return 2 * n';
const draft = 'class Solution:\n    def double(self, n):\n        return n + 2';
const block = (code, tag = 'python') => `\`\`\`${tag}\n${code}\n\`\`\``;
const indented = (text) => text.replace(/^/gm, '   ');
const final = (reply, language = 'python3', wanted = outline, cutOff = false) =>
  extractSolutions(reply, { language: languageNamed(language), outline: wanted }, cutOff)
    .at(-1)
    ?.trimEnd();

describe('finding code in a reply', () => {
  const replies = {
    'prose around one block': `We multiply.\n\n${block(right)}\n\nThis takes O(1) time.`,
    'an untagged fence': block(right, ''),
    'another name for the language': block(right, 'Py'),
    'a wrong tag': block(right, 'javascript'),
    'a file name after the tag': block(right, 'python title="a.py"'),
    tildes: `~~~python\n${right}\n~~~`,
    'Windows line ends': block(right).replaceAll('\n', '\r\n'),
    'a fence opened at the end of a sentence': `Here it is: ${block(right)}`,
    'a fence glued to the last line': `\`\`\`python\n${right}\`\`\`\nDone.`,
    'a fence left open by a finished reply': `\`\`\`python\n${right}\n`,
    'a block inside a list': `1. The code:\n${indented(block(right))}\n2. Done.`,
    'a draft before the answer': `${block(draft)}\nThat is wrong. Instead:\n${block(right)}`,
    'an alternative after it': `${block(right)}\nAlternatively, you can add:\n${block(draft)}\nThis is the same.`,
    'another way under a heading': `${block(right)}\n### Another approach\nWe can add.\nThe code:\n${block(draft)}`,
    'a second way that is said to be faster': `${block(draft)}\nAlternatively, this is faster:\n${block(right)}`,
    'a correction after an alternative': `${block(draft)}\nOr:\n${block(`${draft} + 0`)}\nBoth fail. Use:\n${block(right)}`,
    'an alternative that stands alone': `You could also multiply:\n${block(right)}`,
    'a usage example after it': `${block(right)}\nUse it so:\n${block('s = Solution()\nprint(s.double(2))')}`,
    'its output after it': `${block(right)}\nOutput:\n${block('4', '')}\n${block('4', 'text')}`,
    'one line quoted after it': `${block(right)}\nThe key line:\n${block('return 2 * n')}`,
    'the template said back after it': `${block(right)}\nIt fits:\n${block(outline + '        pass')}`,
    'the same in another language': `${block(right)}\n${block('class Solution { int double(int n) { return 2 * n; } }', 'java')}`,
    'a draft inside thinking tags': `<think>\n${block(draft)}\n</think>\n${right}`,
    'thinking whose opening tag is missing': `Perhaps\n${block(draft)}\n</think>\n\n${right}`,
    'no fence': right,
    'no fence, with prose': `Sure, this class does it.\n\n${right}\n\nThis multiplies the number by two.`,
    'code tags': `[PYTHON]\n${right}\n[/PYTHON]`,
  };
  for (const [kind, reply] of Object.entries(replies)) {
    it(`reads ${kind}`, () => {
      assert.equal(final(reply), right);
      assert.equal(final(reply, 'python3', ''), right, 'without a template');
    });
  }

  const explanations = [
    'Explanation',
    'How it works',
    'Time complexity: O(1)',
    'Complexity: constant in time and space',
    '- `double` multiplies by two',
    '1. Multiply n by two',
    '• It never overflows',
    'This runs in O(1) time (no loop)',
    '`n` is left as it was',
    'double returns a new number.',
    'Let me know if you want tests 🙂',
    '✅ Passes both examples',
    '---',
    'Why does this work?',
    'Where the input is zero, we return zero.',
  ];
  it("ends code that has no fence where a chat's explanation begins", () => {
    for (const explanation of explanations)
      for (const gap of ['\n', '\n\n'])
        assert.equal(
          final(`Python\nCopy code\n${right}${gap}${explanation}\n    n = 2 gives 4`),
          right,
          explanation,
        );
  });

  it('does not take code that starts with a capital for an explanation', () => {
    const codes = {
      python3: 'import math\nMOD: int = 7\nPoint: TypeAlias = tuple\nSolution().run()',
      mysql: 'SELECT name\nFrom Employee\nWhere salary is not null\nOrder by name desc',
      cpp: '#include <vector>\nNode build(int n)\n{\n  return {n};\n}\nNode root = build(1);',
    };
    for (const [language, code] of Object.entries(codes)) assert.equal(final(code, language, ''), code);
  });

  it('joins imports and helpers that come in blocks of their own', () => {
    const user = 'class Solution:\n    def double(self, n):\n        return twice(n)';
    const helper = 'def twice(n):\n    return math.prod([2, n])';
    const reply = [block('import math'), block(helper), block(user)].join('\nThen:\n');
    assert.equal(final(reply), ['import math', helper, user].join('\n\n'));
  });

  it('passes over a Java main that only calls the solution', () => {
    const solution = 'class Solution {\n    public int twice(int n) {\n        return 2 * n;\n    }\n}';
    const main =
      'public class Main {\n    public static void main(String[] a) {\n        new Solution().twice(1);\n    }\n}';
    assert.equal(final(`${block(solution, 'java')}\n${block(main, 'java')}`, 'java', ''), solution);
  });

  const unfenced = {
    cpp: '#include <vector>\nint twice(int n) {\n  return 2 * n;\n}',
    javascript: 'var twice = function (n) {\n  return 2 * n;\n};',
    golang: 'func twice(n int) int {\n\treturn 2 * n\n}',
    rust: 'impl Solution {\n    pub fn twice(n: i32) -> i32 { 2 * n }\n}',
    mysql: 'SELECT 2 * n AS twice\nFROM Numbers;',
  };
  for (const [language, code] of Object.entries(unfenced)) {
    it(`reads ${language} with no fence`, () => {
      assert.equal(final(`Use this code:\n${code}\nIt doubles the number.`, language, ''), code);
    });
  }

  it('gives every solution of a multiway reply, in order', () => {
    const solutions = extractSolutions(`${block(draft)}\nor\n${block(right)}`, {
      several: true,
      language: languageNamed('py'),
      outline,
    });
    assert.deepEqual(solutions, [`${draft}\n`, `${right}\n`]);
  });

  it('takes an alternative to the attempt that the reply quotes back', () => {
    const reply = `You have:\n${block(draft)}\nAnother way is to multiply:\n${block(right)}`;
    const earlier = { language: 'python3', code: `${draft}\n`, change: [] };
    assert.equal(
      extractSolutions(reply, { language: languageNamed('python3'), earlier }).at(-1),
      `${right}\n`,
    );
  });

  it('tells the moment at which a reply has closed its solution', () => {
    const wanted = { language: languageNamed('python3'), outline };
    const reply = `It gives:\n${block('4')}\nStart from:\n${block(outline + '        pass')}\nSo:\n${block(right)}`;
    assert.equal(solutionJustClosed(reply, wanted), right);
    for (let length = 0; length < reply.length; length++)
      assert.equal(solutionJustClosed(reply.slice(0, length), wanted), undefined);
    assert.equal(solutionJustClosed(reply, { ...wanted, outline: '' }), undefined);
  });

  it('never offers code that was cut off, nor the draft before it', () => {
    assert.equal(
      final(`${block(draft)}\nBetter:\n\`\`\`python\nclass Solution:\n    def dou`, 'py', outline, true),
      undefined,
    );
    assert.equal(final(right, 'py', outline, true), undefined);
    assert.equal(final(`<think>\n${block(draft)}\nbut`, 'py', outline, true), undefined);
  });

  it('keeps complete code when only the explanation was cut off', () => {
    assert.equal(final(`${block(right)}\nThis works beca`, 'py', outline, true), right);
  });

  it('finds none in a reply that is all prose', () => {
    assert.equal(
      final('I would import the numbers, then use a class of my own.\nCould you say more?'),
      undefined,
    );
  });

  it('gives back any code that was fenced, whatever the prose', () => {
    const line = fc.stringMatching(/^[a-z0-9 ()<>=`'"#]{0,20}[a-z)]$/);
    const prose = fc.stringMatching(/^[A-Za-z ,.\n]{0,60}$/);
    const property = fc.property(prose, fc.array(line, { maxLength: 6 }), prose, (before, lines, after) => {
      const code = [right, ...lines.map((text) => `    ${text}`)].join('\n');
      assert.equal(final(`${before}\n${fenced(code, 'python')}\n${after}`), code);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
