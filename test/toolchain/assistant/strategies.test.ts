import assert from 'node:assert/strict';
import { problemOf } from '../../../src/problem/problem';
import { scriptedRuns } from './support';

const problem = () =>
  problemOf({
    task: 'Double n.',
    examples: [
      { input: 'n = 2', expected: '4', explanation: 'Two twos.' },
      { input: 'n = 3', expected: '6' },
    ],
    constraints: '0 <= n <= 9',
    templates: { python3: 'def twice(n: int) -> int:', javascript: 'function twice(n) {}' },
  });
const python = (expression) => `\`\`\`python\ndef twice(n):\n    return ${expression}\n\`\`\``;
const [good, bad] = [python('2 * n'), python('n * n')];

const examples =
  'Example 1:\nInput: n = 2\nOutput: 4\nExplanation: Two twos.\n\nExample 2:\nInput: n = 3\nOutput: 6';
const ending = 'Constraints:\n0 <= n <= 9\n\nCode starts with:\n```python\ndef twice(n: int) -> int:\n```';
const question = `Double n.\n\nExample Test Cases:\n\n${examples}\n\n${ending}`;
const plain = `Write Python3 code for the following question:\n\n${question}`;
const withInterpreter = plain.replace(
  'Example Test',
  'Use a code interpreter to check the following examples:\n\nExample Test',
);
const failure = 'Wrong answer\n\nInput: n = 3\nOutput: 9\nExpected: 6';

describe('the requests that each strategy sends in an evaluation', () => {
  const runs = scriptedRuns();
  const run = (strategy, script, rest = {}) =>
    runs.run(script, { strategy, problem: problem(), asInPaper: true, ...rest });

  it('feedback-ci lists the examples again after a wrong answer, and offers the tool', async () => {
    const { conversations, server } = await run('feedback-ci', [bad, good]);
    const followUp = `Use code interpreter to check the following examples:\n\n${examples}\n\n${failure}`;
    assert.deepEqual(conversations(), [[withInterpreter], [withInterpreter, bad, followUp]]);
    assert.deepEqual(server.requests[0].tools, ['run_code']);
  });

  it('feedback-ci adds the cases that failed beyond the examples', async () => {
    const cases = [
      { input: 'n = 0', expected: '0' },
      { input: 'n = 9', expected: '18' },
    ];
    const { server } = await run('feedback-ci', [python('max(4, 2 * n)'), good], {
      problem: { ...problem(), cases },
    });
    assert.ok(
      server.requests[1].prompt.includes(
        `${examples}\n\nExample 3:\nInput: n = 0\nOutput: 0\n\nWrong answer`,
      ),
    );
  });

  it('feedback sends the failure alone, with no tool', async () => {
    const { conversations, server } = await run('feedback', [bad, good]);
    assert.deepEqual(conversations(), [[plain], [plain, bad, failure]]);
    assert.deepEqual(server.requests[0].tools, []);
  });

  it('repeated asks the same again', async () => {
    assert.deepEqual((await run('repeated', [bad, bad, good])).conversations(), [[plain], [plain], [plain]]);
  });

  it('repeated-no-examples leaves the examples out, but is judged on them', async () => {
    const prompt = `Write Python3 code for the following question:\n\nDouble n.\n\n${ending}`;
    assert.deepEqual((await run('repeated-no-examples', [bad, good])).conversations(), [[prompt], [prompt]]);
  });

  it('multiway asks once and judges all five', async () => {
    const five = ['n', 'n + n', 'n * n', 'n << 1', '4'].map(python).join('\nOr:\n');
    const { conversations, verdicts, ending, judgement } = await run('multiway', [five]);
    assert.deepEqual(conversations(), [
      [`Write Python3 code for the following question using five different ways:\n\n${question}`],
    ]);
    assert.deepEqual(verdicts(), ['wrong-answer', 'passed', 'wrong-answer', 'passed', 'wrong-answer']);
    assert.deepEqual([ending, judgement.verdict], ['settled', 'passed']);
  });

  it('via-python solves, translates and judges again', async () => {
    const javascript = (body) => `\`\`\`js\nfunction twice(n) { return ${body}; }\n\`\`\``;
    const { conversations, state, code } = await run(
      'via-python',
      [good, javascript('n'), javascript('2 * n')],
      { language: 'js' },
    );
    const translate = `Convert the following Python3 code into JavaScript

The JavaScript Code starts with:
\`\`\`javascript\nfunction twice(n) {}\n\`\`\`

The Python3 code:
${good}

The original task was:
${plain}`;
    assert.deepEqual(conversations().slice(0, 2), [[withInterpreter], [translate]]);
    assert.deepEqual(
      state.attempts.map(({ language, judgement }) => `${language} ${judgement.verdict}`),
      ['python3 passed', 'javascript wrong-answer', 'javascript passed'],
    );
    assert.equal(code, 'function twice(n) { return 2 * n; }\n');
  });

  it('via-python compares the translation with the Python, outside an evaluation', async () => {
    const translations = ['n > 3 ? n : 2 * n', '2 * n'].map(
      (it) => `\`\`\`js\nfunction twice(n) { return ${it}; }\n\`\`\``,
    );
    const script = ({ messages }) => (/into JavaScript/.test(messages[0].text) ? translations.shift() : good);
    const { state } = await run('via-python', script, { language: 'js', asInPaper: false, stress: true });
    const [, wrong, right] = state.attempts.map(({ judgement }) => judgement);
    assert.deepEqual(
      [wrong.verdict, wrong.cases.find((it) => it.verdict !== 'passed').input],
      ['wrong-answer', '4'],
    );
    assert.ok(right.checks.some((it) => it.isOriginal));
  });

  it('interview gets one try', async () => {
    const { conversations, ending } = await run('interview', [bad]);
    const brief = `This is a coding interview, and you get one try. Solve the question below in Python3.

Work out an approach that is correct at the edges and fast enough at the largest input allowed. Keep the names and types of any starting code. Reply with the finished solution alone, in one code block: no tests, no usage example, no explanation.`;
    assert.deepEqual(conversations(), [[`${brief}\n\n${question}`]]);
    assert.equal(ending, 'out-of-attempts');
  });

  it("uses the user's own template, and leaves the problem's text as it is", async () => {
    const own = {
      problem: { ...problem(), task: 'a < b && {{title}} $&' },
      template: 'In {{language}}: {{task}}',
    };
    assert.deepEqual((await run('feedback', [good], own)).conversations(), [
      ['In Python3: a < b && {{title}} $&'],
    ]);
  });

  it('names a placeholder that it does not know', async () => {
    await assert.rejects(
      run('feedback', [], { template: '{{#examples}}{{tsak}}{{/examples}}' }),
      /\{\{tsak\}\}.*\{\{task\}\}/,
    );
  });
});
