import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parse } from 'yaml';
import { builtInPrompts } from '../../../src/assistant/reusable/built-in';
import { cautionsOf } from '../../../src/assistant/reusable/cautions';
import { fill, textOf } from '../../../src/assistant/reusable/fill';
import { missingVariables } from '../../../src/assistant/reusable/variables';
import { problemOf } from '../../../src/problem/problem';
import {
  formatAgentFile,
  objectionTo,
  parseAgentFile,
  skillNameOf,
} from '../../../src/store/prompt-agent-files';
import { parsePromptTemplate } from '../../../src/store/prompt-templates';
import { streak } from '../../support/streak';

const own = (header, wording = '') =>
  parsePromptTemplate(`---\nversion: 2\n${header}\n---\n${wording}`, 'mine.md');
const skill = (text) => parseAgentFile(text, 'skills/theirs/SKILL.md', 'skill');
const promptFile = (text) => parseAgentFile(text, 'theirs.prompt.md', 'prompt-file');
const bare = problemOf({ task: 'Write inc(n).', style: 'plain' });
const program = { language: 'python3', code: 'def one():\n    return 1\n' };
const use = (prompt, values = {}, problem = bare) =>
  fill({
    prompt,
    values: { ...(!prompt.fixed.language && { language: 'py' }), ...values },
    problem,
    program,
  });
const text = async (...args: Parameters<typeof use>) => textOf(await use(...args));
const house = own(
  'name: House style\nfixed:\n  language: python\n  strategy: feedback\n  requirements: Be {{manner}} with {{who}}.\nvariables:\n  manner: {default: careful, description: How to go about it}',
);

describe('an exported skill', () => {
  it('keeps to the published rules, whatever the prompt is called', () => {
    const pieces = [
      ...'aZ9 -_:#"\n\\é名😀\u0085\u2028',
      '---',
      'con',
      'null',
      'x'.repeat(63),
      'y '.repeat(600),
    ];
    const any = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 6 });
    const property = fc.property(any, any, (name, description) => {
      const written = formatAgentFile({ ...house, name, description }, 'skill');
      // The standard's own validator ends the header at any three hyphens.
      const [before, header] = written.split('---');
      const fields = parse(header);
      assert.deepEqual(
        [before, Object.keys(fields), fields.name],
        ['', ['name', 'description'], skillNameOf(name)],
      );
      assert.match(fields.name, /^(?=.{1,64}$)[a-z\d]+(-[a-z\d]+)*$/);
      assert.ok(
        fields.description.length <= 1024 && fields.description.trim() && fields.description.isWellFormed(),
      );
      assert.equal(objectionTo(written, { ...house, name }), undefined);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('has a name that keeps two prompts apart where it has to leave something out', () => {
    assert.equal(skillNameOf('Données: 2nd try!'), 'donnees-2nd-try');
    const names = ['数据', '日期', '数据 v2', '日期 v2', `${'a'.repeat(70)}1`, `${'a'.repeat(70)}2`];
    assert.equal(new Set(names.map(skillNameOf)).size, names.length);
  });

  it('says when to use it, and how to fill its variables', () => {
    assert.match(
      formatAgentFile(house, 'skill'),
      /^---\nname: house-style\ndescription: "Use it to write Python3 code[^]*\n---\n\nEach input variable[^]*\$\{input:manner:How to go about it; default: careful\} with \$\{input:who\}\.\n$/,
    );
    assert.match(formatAgentFile(builtInPrompts().translate, 'skill'), /```\n\$\{input:code:/);
  });

  it('is known to be edited, but not for its line ends', () => {
    const written = formatAgentFile(house, 'skill');
    assert.equal(objectionTo(written.replaceAll('\n', '\r\n').trimEnd(), house), undefined);
    for (const [old, edit] of [
      ['Be ', 'Always be '],
      ['Use it', 'Never use it'],
      ['"python"', '"go"'],
    ])
      assert.match(objectionTo(written.replace(old, edit), house)!, /edited/);
    assert.match(objectionTo(written, { ...house, name: 'House-style' })!, /from the prompt "House style"/);
    assert.match(objectionTo('---\nname: house-style\n---\nMine.', house)!, /not marked/);
  });
});

for (const format of ['skill', 'prompt-file'] as const) {
  describe(`an export as a ${format}, read back`, () => {
    const again = (prompt) => parseAgentFile(formatAgentFile(prompt, format), 'a/SKILL.md', format);

    it('gives the text that its prompt gives, with no heading over a part that the problem lacks', async () => {
      const { solve, multiway, interview, translate, optimize } = builtInPrompts();
      const worded = own('', 'In {{language}}, for {{who}}:\n\n{{question}}\n\nThanks.');
      for (const prompt of [house, worded, solve, multiway, interview, optimize])
        for (const problem of [bare, streak()])
          assert.equal(
            await text(again(prompt), { who: 'Ada' }, problem),
            await text(prompt, { who: 'Ada' }, problem),
          );
      assert.match(
        await text(again(translate), { language: 'go' }),
        /^Translate this Python3 code into Go[^]*```python\ndef one/,
      );
    });

    it('is the same after an editor or a web page has changed its spaces', () => {
      const changed = formatAgentFile(house, format)
        .replaceAll('\n', ' \r\n')
        .replace(/ (?=Test|stands)/g, '\u00a0');
      assert.deepEqual(parseAgentFile(changed, 'a/SKILL.md', format), again(house));
    });

    it('keeps its language and its strategy, and can be asked for another language', async () => {
      assert.deepEqual(again(house).fixed, { language: 'python', strategy: 'feedback' });
      assert.doesNotMatch(await text(again(house), { language: 'go', who: 'Ada' }), /Python/);
    });

    it('keeps any default', () => {
      const value = fc.string({
        unit: fc.constantFrom(...'a :;|"\\\n{}$\u2028', '; default: '),
        maxLength: 8,
      });
      const property = fc.property(value, (text) => {
        fc.pre(!/^(\{\{[^{}]+\}\}|\$\{\w+\})$/.test(text));
        const variables = { manner: { default: text, description: 'How' }, who: {} };
        assert.deepEqual(again({ ...house, variables }).variables, variables);
      });
      fc.assert(property, { seed: 1, numRuns: 300 });
    });

    it('has the edits that were made to it', async () => {
      const edited = `${formatAgentFile(house, format).replace('default: careful', 'default: quick')}Add a test.\n`;
      assert.match(
        await text(parseAgentFile(edited, 'a/SKILL.md', format), { who: 'Ada' }),
        /Be quick with Ada\.\nAdd a test\.$/,
      );
    });
  });
}

describe("an agent's own file", () => {
  it('is read as the first release exported it', async () => {
    const released = promptFile(
      '---\ndescription: "Data work"\n---\n\nWrite Python3 code for the following question:\n\n${input:task:What the code must do}\n\n' +
        'Use a code interpreter to check the following examples:\n\nExample Test Cases:\n\n${input:examples:Inputs with their outputs}\n\n' +
        'Constraints:\n${input:constraints:Bounds on the input}\n\nCode starts with:\n```python\n${input:template:Code to start with}\n```\n\nRequirements:\nUse pandas.\n',
    );
    const filled = await use(released);
    assert.match(textOf(filled), /question:\n\nWrite inc\(n\)\.[^]*Use pandas\./);
    assert.doesNotMatch(textOf(filled), /Constraints|starts with|\$\{/);
    assert.deepEqual(cautionsOf(released, filled), []);
  });

  it('has its inputs as variables, in each spelling that people use', async () => {
    const prompt = promptFile(
      '${input:style:how it reads} ${input:Project Name} ${input:db|SQLite} ${input:file} ${input:style}',
    );
    assert.deepEqual(prompt.variables, {
      style: { description: 'how it reads' },
      'Project-Name': {},
      db: { default: 'SQLite' },
      'input-file': {},
    });
    assert.deepEqual(missingVariables(prompt, { style: 'terse' }), ['Project-Name', 'input-file']);
    assert.match(
      await text(prompt, { style: 'terse', 'Project-Name': 'P', 'input-file': 'T' }),
      /^terse P SQLite T terse\n\n.*Python3[^]*inc\(n\)/,
    );
  });

  it('gets the whole problem, and the language, where it asks for a task', async () => {
    for (const prompt of [promptFile('Do this: ${input:task}'), skill('Do this: $ARGUMENTS')])
      assert.match(await text(prompt, {}, streak()), /^Do this: .*warmer[^]*temps = [^]*in Python3\.$/);
  });

  it("takes the editor's text in a prompt file, but leaves a skill's scripts alone", async () => {
    const body = 'Mend ${selection} in ${fileBasename}.\n```sh\ncat "${file}"\n```';
    const values = { selection: 'a+b', fileName: 'x.py', file: 'all' };
    assert.match(await text(promptFile(body), values), /^Mend a\+b in x\.py\.\n```sh\ncat "all"/);
    assert.ok((await text(skill(body), values)).startsWith(body));
  });

  it('keeps double braces in its code, and tells of those that could be a gap', async () => {
    const body =
      'Name it {{ NAME }} in ${workspaceFolder}, for ${{ github.sha }}.\n\n```html\n<p>{{ title }} {{#if x}}</p>\n```';
    const filled = await use(promptFile(body));
    assert.ok(textOf(filled).startsWith(body));
    assert.match(
      cautionsOf(promptFile(body), filled).join(),
      /\{\{ NAME \}\}, \$\{workspaceFolder\} have no values/,
    );
    assert.match(await text(promptFile(body), { NAME: 'Ada' }), /^Name it Ada in/);
  });

  it('comes out as it was written, whatever signs it holds', async () => {
    const pieces = [...'{}$#/^!=<>%&. \n`', '{{', '}}', '{{=<% %>=}}', '%>', 'x1', '${input:v}'];
    const property = fc.asyncProperty(
      fc.string({ unit: fc.constantFrom(...pieces), maxLength: 14 }),
      async (signs) => {
        const body = `A${signs}Z`;
        assert.equal(
          await text(skill(body), { v: 'V' }, problemOf({})),
          body.replaceAll('${input:v}', 'V').replace(/ +$/gm, ''),
        );
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it('reports a key that is nearly a known one, a broken header and the files that it links to', () => {
    const cautions = (header, body = 'Go.') => skill(`---\n${header}\n---\n${body}`).cautions?.join();
    assert.equal(cautions('name: a\nversion: 3.1\nauthor: me\nallowed-tools: Read'), undefined);
    assert.match(cautions('descripton: x')!, /"descripton".*mean "description"/);
    assert.match(cautions('description: a: b')!, /not valid YAML/);
    assert.match(
      cautions('name: a', 'See [this](refs/api.md) and [that](https://example.com/a.md).')!,
      /links to: refs\/api\.md\.$/,
    );
  });
});
