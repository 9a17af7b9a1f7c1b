import assert from 'node:assert/strict';
import fc from 'fast-check';
import { builtInPrompts } from '../../../src/assistant/reusable/built-in';
import { cautionsOf } from '../../../src/assistant/reusable/cautions';
import { choiceOf, fill, textOf } from '../../../src/assistant/reusable/fill';
import { exportedText } from '../../../src/assistant/reusable/sketch';
import { missingVariables, refuseMissing } from '../../../src/assistant/reusable/variables';
import { firstPrompt } from '../../../src/assistant/strategies';
import { languageNamed } from '../../../src/languages/registry';
import { problemOf } from '../../../src/problem/problem';
import { withoutPrompts } from '../../../src/prompts/pasted-reply';
import { translationPrompt } from '../../../src/prompts/requests';
import { requirementsOf } from '../../../src/prompts/requirements';
import { withAllVariables } from '../../../src/prompts/reusable';
import { formatPromptTemplate, parsePromptTemplate } from '../../../src/store/prompt-templates';
import { streak } from '../../support/streak';

const read = (header, wording = '') =>
  parsePromptTemplate(`---\nversion: 2\n${header}\n---\n${wording}`, 'mine.md');
const text = async (prompt, values = {}, rest = {}) => textOf(await fill({ prompt, values, ...rest }));
const cautions = async (prompt, values = {}, rest = {}) =>
  cautionsOf(prompt, await fill({ prompt, values: { language: 'py', task: 'Add.', ...values }, ...rest }));
const exportOf = (prompt) => exportedText(prompt, 'prompt-file');
const dates = read(
  'fixed:\n  language: py\n  requirements:\n    - Use only {{library}}.\nvariables:\n  library: datetime\n  reader:',
  'Write {{language}} code for {{reader}}.\n\n{{question}}',
);

describe('a reusable prompt', () => {
  it('keeps what is fixed, and takes the rest with defaults', async () => {
    const values = {
      task: 'Write year(date).',
      examples: 'year("2024-01-02") -> 2024',
      reader: 'a beginner',
    };
    assert.match(
      await text(dates, values),
      /^Write Python3 code for a beginner[^]*-> 2024[^]*Requirements:\nUse only datetime\.$/,
    );
    assert.match(await text(dates, { ...values, library: 'arrow' }), /Use only arrow\.$/);
    assert.deepEqual(missingVariables(dates, {}), ['reader']);
  });

  it('reads typed examples, in each usual form, so that they can be judged', async () => {
    for (const examples of ['year("2024-01-02") -> 2024', 'Input: date = "2024-01-02"\nOutput: 2024']) {
      const { problem } = await fill({ prompt: dates, values: { task: 'Write year(date).', examples } });
      assert.deepEqual(
        problem.examples.map(({ expected }) => expected),
        ['2024'],
        examples,
      );
    }
  });

  it('keeps values as text, whatever braces they hold', async () => {
    const values = { task: 'Sum {{1,2},{3}} and {{library}}.', reader: '{{task}} <b> $&' };
    assert.match(
      await text(dates, values),
      /for \{\{task\}\} <b> \$&\.\n\nSum \{\{1,2\},\{3\}\} and \{\{library\}\}\./,
    );
  });

  it('keeps what its strategy means, filled in and exported', async () => {
    const via = builtInPrompts()['via-python'];
    assert.match(
      exportOf(via),
      /Write Python3 code[^]*convert it into \$\{input:language[^]*\$\{input:template/,
    );
    assert.match(
      await text(via, { language: 'rust' }, { problem: streak() }),
      /^Write Python3[^]*into Rust[^]*fn longest_rise/,
    );
    assert.doesNotMatch(await text(via, { language: 'py' }, { problem: streak() }), /convert/);
    assert.doesNotMatch(exportOf(read('fixed: {strategy: repeated-no-examples}')), /input:examples/);
    assert.match(exportOf(read('fixed: {strategy: multiway}')), /five different ways/);
  });

  it('translates with or without a problem, and optimises', async () => {
    const { translate, optimize, 'translate-solution': solution } = builtInPrompts();
    const program = { language: 'python3', code: 'def one():\n    return 1\n' };
    assert.match(
      await text(translate, { language: 'go' }, { program }),
      /^Translate this Python3 code into Go[^]*Keep every comment[^]*def one/,
    );
    const filled = await fill({ prompt: solution, values: { language: 'go' }, program, problem: streak() });
    assert.equal(textOf(filled), translationPrompt(filled.problem, program, languageNamed('go')));
    assert.match(
      await text(optimize, { requirements: 'No NumPy.' }, { program }),
      /^Improve[^]*def one[^]*No NumPy\.$/,
    );
    for (const prompt of [translate, solution, optimize])
      assert.match(exportOf(prompt), /```\n\$\{selection\}\n```/);
  });

  it('is not used on another problem when it fixes its own', async () => {
    const own = read('fixed: {language: py, task: Add two numbers.}');
    assert.throws(() => choiceOf(own), /fixes its own task/);
    await assert.rejects(text(own, {}, { problem: streak() }), /fixes its own task/);
  });

  it("takes a problem's requirements, and leaves its bounds", () => {
    const problem = problemOf({
      task: 'Write total(rows). Use pandas, with no loops. Never change rows.',
      examples: [{ input: 'rows = [1], n = 2', expected: '1' }],
      constraints: '1 <= rows.length <= 10^5\nrows is sorted.\nIt must run in O(n) time.',
    });
    assert.equal(requirementsOf(problem), 'Use pandas, with no loops.\nIt must run in O(n) time.');
  });
});

describe('a wording with no place for the task', () => {
  const terse = read('fixed: {requirements: No loops.}', 'Be terse.');

  it('is followed by the problem and its language, and then by the requirements', async () => {
    const asked =
      /^Be terse\.\n\n.*in Rust\.\n\n.*warmer[^]*temps = \[3,5,8,2,4\][^]*Requirements:\nNo loops\.$/;
    assert.match(await text(terse, { language: 'rust' }, { problem: streak() }), asked);
    assert.match(firstPrompt(streak(), languageNamed('rust'), choiceOf(terse)), asked);
  });

  it('is followed by it too when its place is in a section that is not shown', async () => {
    const hidden = read('', 'Hurry.{{#stdin}} {{task}}{{/stdin}}');
    assert.match(await text(hidden, { language: 'py', task: 'Add.' }), /^Hurry\.[^]*Add\./);
  });

  it('is followed by the code, when its job is on code', async () => {
    const program = { language: 'python3', code: 'def one():\n    return 1\n' };
    const ported = await text(read('job: translate', 'Port it plainly.'), { language: 'go' }, { program });
    assert.match(ported, /^Port it plainly\.[^]*in Go\.\n\n```python\ndef one/);
  });

  it('goes alone when there is no task, and says so', async () => {
    assert.equal(await text(terse, { language: 'py' }), 'Be terse.\n\nRequirements:\nNo loops.');
    assert.match((await cautions(terse, { task: '' })).join(), /goes alone/);
    assert.deepEqual(await cautions(terse), []);
  });
});

describe('a placeholder', () => {
  it('needs no header, in the wording or in the requirements, and in either syntax', async () => {
    const prompt = read(
      'fixed: {requirements: "Be {{style}} and ${input:tone}."}',
      'For {{who}} {${input:when}}: {{task}}',
    );
    assert.deepEqual(missingVariables(prompt, {}).sort(), ['style', 'tone', 'when', 'who']);
    assert.equal(
      await text(prompt, {
        language: 'py',
        task: 'Add.',
        style: 'brief',
        tone: 'kind',
        who: 'Ada',
        when: 'now',
      }),
      'For Ada {now}: Add.\n\nRequirements:\nBe brief and kind.',
    );
  });

  it("of Assay's is filled in a fixed part, with the language that is chosen later", async () => {
    const idiomatic = read('fixed: {requirements: "Write idiomatic {{language}} for {{title}}."}');
    for (const name of ['Go', 'Rust'])
      assert.ok(
        firstPrompt(streak(), languageNamed(name), choiceOf(idiomatic)).endsWith(
          `idiomatic ${name} for ${streak().title}.`,
        ),
      );
    assert.match(
      await text(read('fixed: {task: "Greet {{language}}."}'), { language: 'py' }),
      /Greet Python3\./,
    );
  });

  it('is filled in the second prompt of going by way of Python too', () => {
    const { variables } = choiceOf(read('fixed: {requirements: "Be {{how}} in {{language}}."}'), {
      how: 'brief',
    });
    const original = { language: 'python3', code: 'pass' };
    assert.match(
      translationPrompt(streak(), original, languageNamed('go'), variables),
      /\nBe brief in Go\.$/,
    );
  });

  it('is not looked for in the value of another', async () => {
    const prompt = read('fixed: {requirements: "Keep {{note}}."}');
    assert.match(
      await text(prompt, { language: 'py', task: 'Add.', note: '{{language}}' }),
      /Keep \{\{language\}\}\.$/,
    );
  });

  it('that is mistyped is asked for, with the name that was meant', () => {
    assert.throws(
      () => refuseMissing(read('', '{{tsak}}'), {}, ''),
      /value for \{\{tsak\}\}.*meant \{\{task\}\}/,
    );
  });

  it("in a problem's own text stays until it gets a value, and the user is told", async () => {
    const prompt = read('fixed: {template: "int a[1][1] = {{ n }};", task: "Fill {{title}}."}');
    assert.match(await text(prompt, { language: 'c++' }), /Fill \{\{title\}\}[^]*= \{\{ n \}\};/);
    assert.match(await text(prompt, { language: 'c++', n: '{{7}}' }), /= \{\{7\}\};/);
    assert.match((await cautions(prompt)).join(), /\{\{ n \}\}, \{\{title\}\} have no values/);
    assert.match(
      (await cautions(dates, { reader: 'x', requirements: 'Be {{odd}}.' })).join(),
      /\{\{odd\}\} has no value/,
    );
  });

  it('that comes out empty is told of, unless a section hides its gap', async () => {
    assert.deepEqual(await cautions(dates, { reader: 'Ada' }), []);
    assert.match((await cautions(dates, { reader: 'Ada', library: ' ' })).join(), /\{\{library\}\} is empty/);
    assert.match(
      (await cautions(read('', '{{task}} Bounds: {{constraints}}'))).join(),
      /\{\{constraints\}\} is empty/,
    );
    assert.deepEqual(await cautions(read('', '{{task}}{{#who}} For {{who}}.{{/who}}')), []);
    assert.match(
      (await cautions(read('', '{{task}}{{#who}}!{{/who}} For {{who}}.'))).join(),
      /\{\{who\}\} is empty/,
    );
  });
});

describe("a prompt's file", () => {
  it('reads back whatever was saved', () => {
    const any = fc
      .string({ unit: fc.constantFrom(...'a1 :#-"\'\n{}[]é', '---', 'version: 9', 'no'), maxLength: 12 })
      .filter((it) => !/^\s+$/.test(it));
    const property = fc.property(any, any, any, (name, requirements, value) => {
      const prompt = {
        ...{
          name: `n${name}`,
          description: value,
          job: 'solve' as const,
          wording: `---\n${name.replaceAll('{', '')}x\n`,
        },
        ...{ fixed: { requirements }, variables: { mine: { default: value }, asked: {} } },
      };
      assert.deepEqual(parsePromptTemplate(formatPromptTemplate(prompt), 'p.md'), withAllVariables(prompt));
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it('opens version 1 whatever its header holds', () => {
    const prompt = parsePromptTemplate('---\nversion: 1\nauthor: me: [\n---\n{{question}}', 'old.md');
    assert.deepEqual(
      [prompt.name, prompt.wording, choiceOf(prompt).strategy.id],
      ['old', '{{question}}', 'feedback-ci'],
    );
  });

  it('names what is wrong in a header', () => {
    assert.throws(() => read('fixed:\n  langauge: py'), /langauge/);
    assert.throws(() => read('name: a: b'), /not valid YAML.*line 3/);
    assert.throws(() => read('variables: {task: x}'), /"task", which is a name of Assay's/);
  });

  it('reports a mistyped key with no version too, and keeps the others', () => {
    assert.throws(() => read('fixd: {language: py}'), /key "fixd".*mean "fixed"/);
    const { name, fixed, cautions } = parsePromptTemplate(
      '---\nverison: 2\nname: Mine\njob: slove\nfixed: {language: go}\n---\n{{question}}',
      'p.md',
    );
    assert.deepEqual([name, fixed], ['Mine', { language: 'go' }]);
    assert.match(cautions!.join('\n'), /"verison".*mean "version"\?\n.*job: Invalid option/);
  });
});

describe('a pasted reply', () => {
  const prompt = 'Write code:\n\nAdd one.\n\n```python\ndef inc(n):\n```';
  const reply = '```python\ndef inc(n):\n    return n + 1\n```';

  it('is refused when it is the prompt, as copied or as a chat shows it', () => {
    for (const pasted of [
      prompt,
      `${prompt.replaceAll('\n', '\r\n')}\n`,
      'Write code:\nAdd  one.\ndef inc(n):',
    ])
      assert.throws(() => withoutPrompts(pasted, [prompt, 'Wrong answer']), /That is the prompt/);
  });

  it('loses the prompt that was copied along with it, and nothing else', () => {
    assert.equal(withoutPrompts(`You said:\n${prompt}\n${reply}`, [prompt]), reply);
    assert.equal(withoutPrompts(`Write code:\n${reply}`, [prompt]), `Write code:\n${reply}`);
  });
});
