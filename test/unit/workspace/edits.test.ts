import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { languageOfFile } from '../../../src/languages/registry';
import { editsIn } from '../../../src/prompts/edits';
import { Disclosure } from '../../../src/workspace/disclosure';
import { applyEdits } from '../../../src/workspace/edits/apply';
import { patchOf } from '../../../src/workspace/patch';
import { git, snapshotAt } from '../../support/project';
import { scratchFolder } from '../../support/scratch';

const fenced = (tag: string, code: string) => `\`\`\`${tag}\n${code.replace(/\n$/, '')}\n\`\`\`\n`;

/** The texts of the files that a reply changes. The first file is the one that the user named. */
async function edited(files: Record<string, string>, reply: string) {
  const [first] = Object.keys(files);
  const disclosure = new Disclosure(await snapshotAt(scratchFolder(files)));
  const change = await applyEdits([], editsIn(reply, languageOfFile(first)!), {
    disclosure,
    likely: [first],
  });
  return Object.fromEntries(change.map((file) => [file.path, file.after]));
}

const table = `import csv


class Csv:
    def render(self):
        return ","


class Tsv:
    @cached
    def render(self):
        return " "


def width(row):
    return len(row)
`;

describe('the edits in a reply', () => {
  const wider = table.replace('len(row)', 'len(row) + 1');
  const hunk = ' def width(row):\n-    return len(row)\n+    return len(row) + 1\n';
  const width = 'def width(row):\n    return len(row) + 1\n';
  const forms = {
    'a diff with wrong counts': fenced(
      'diff',
      `--- a/lib/table.py\n+++ b/lib/table.py\n@@ -3,9 +3,1 @@\n${hunk}`,
    ),
    'a diff with a bare mark and no fence': `--- lib/table.py\n+++ lib/table.py\n@@\n${hunk}`,
    "OpenAI's patch": fenced('', `*** Begin Patch\n*** Update File: lib/table.py\n@@\n${hunk}*** End Patch`),
    'search and replace':
      'table.py\n<<<<<<< SEARCH\n    return len(row)\n=======\n    return len(row) + 1\n>>>>>>> REPLACE',
    'search and replace with the wrong indentation': fenced(
      'python',
      '<<<<<<< SEARCH\nreturn len(row)\n=======\nreturn len(row) + 1\n>>>>>>> REPLACE',
    ),
    'a labelled block': `**lib/table.py**\n${fenced('python', width)}`,
    'a block that says the rest is unchanged': fenced(
      'python',
      `# ... the rest is unchanged ...\n\n${width}`,
    ),
    'the whole file, and then one function of it again': `${fenced('python', wider)}That is:\n${fenced('python', width)}`,
  };
  for (const [form, reply] of Object.entries(forms)) {
    it(`are read from ${form}`, async () =>
      assert.deepEqual(await edited({ 'lib/table.py': table }, reply), { 'lib/table.py': wider }));

    it(`keep the byte order mark, the line ends and the tabs of a file, from ${form}`, async () => {
      const saved = (text: string) => `\ufeff${text.replaceAll('\n', '\r\n').replaceAll('    ', '\t')}`;
      assert.deepEqual(await edited({ 'lib/table.py': saved(table) }, reply), {
        'lib/table.py': saved(wider),
      });
    });
  }

  it('replace a method by its qualified name, and keep its decorator', async () => {
    const reply = fenced('python', 'class Tsv:\n    def render(self):\n        return "\\t"');
    assert.deepEqual(await edited({ 'table.py': table }, reply), {
      'table.py': table.replace('" "', '"\\t"'),
    });
  });

  it('add the definitions and the imports that are new', async () => {
    const reply = fenced(
      'python',
      `import math\n\n${width}\ndef half(row):\n    return math.ceil(width(row) / 2)`,
    );
    assert.deepEqual(await edited({ 'table.py': table }, reply), {
      'table.py': `${wider.replace('csv', 'csv\nimport math')}\n\ndef half(row):\n    return math.ceil(width(row) / 2)\n`,
    });
  });

  it('are not cut by a fence in a docstring', async () => {
    const code =
      'def width(row):\n    """As in:\n\n    ```\n    width([])\n    ```\n    """\n    return len(row) + 1\n';
    const { 'table.py': after } = await edited({ 'table.py': table }, fenced('python', code));
    assert.ok(after!.endsWith(code));
  });

  it('go each to the path that it names', async () => {
    const reply = `\`table.py\`:\n${fenced('python', width)}\n\`tests/test_table.py\`:\n${fenced('python', 'X = 1')}`;
    assert.deepEqual(await edited({ 'table.py': table }, reply), {
      'table.py': wider,
      'tests/test_table.py': 'X = 1\n',
    });
  });

  it('go to a file whose name has no extension, after an edit of another', async () => {
    const adding = (file, line) =>
      `${file}\n<<<<<<< SEARCH\n${line}\n=======\n${line}\nnew\n>>>>>>> REPLACE\n\n`;
    assert.deepEqual(
      await edited(
        { 'notes.md': 'a\n', CHANGELOG: 'b\n' },
        adding('notes.md', 'a') + adding('CHANGELOG', 'b'),
      ),
      { 'notes.md': 'a\nnew\n', CHANGELOG: 'b\nnew\n' },
    );
  });

  const refusals: Record<string, [string, RegExp]> = {
    'text that the file does not hold': [
      'table.py\n<<<<<<< SEARCH\n    return len(cells)\n=======\n    return 0\n>>>>>>> REPLACE',
      /nearest text starts at line \d+:[^]*return len\(row\)/,
    ],
    'a method that two classes have': [fenced('python', 'def render(self):\n    return ""'), /Csv or to Tsv/],
    'a function with a part left out': [
      fenced('python', 'def width(row):\n    # ... as before ...\n    return 1'),
      /leaves out a part of width/,
    ],
    'a file outside the project': [
      '../other.py\n<<<<<<< SEARCH\n=======\nX = 1\n>>>>>>> REPLACE',
      /may not write/,
    ],
    'a private file': [fenced('diff', '--- /dev/null\n+++ b/.env\n@@\n+A=1'), /may not write \.env/],
  };
  for (const [what, [reply, message]] of Object.entries(refusals))
    it(`are refused for ${what}`, () =>
      assert.rejects(edited({ 'table.py': table, '.env': 'A=2' }, reply), message));
});

describe('a change as a patch', () => {
  const line = fc.constantFrom('a', 'b', '  c', '', '-- d', '++ e', '@@', 'é');
  const text = fc.array(line, { minLength: 1, maxLength: 12 }).map((lines) => `x\n${lines.join('\n')}\n`);

  it('is taken by git apply', () => {
    const saved = fc
      .tuple(text, fc.boolean(), fc.boolean())
      .map(([it, isCrlf, isCut]) => (isCut ? it.slice(0, -1) : it).replaceAll('\n', isCrlf ? '\r\n' : '\n'));
    const side = fc.option(saved, { nil: undefined });
    fc.assert(
      fc.property(side, side, (before, after) => {
        fc.pre(before !== after);
        const root = scratchFolder(before === undefined ? {} : { 'a b/f.txt': before });
        writeFileSync(path.join(root, 'patch'), patchOf([{ path: 'a b/f.txt', before, after }]));
        git(root, 'apply', 'patch');
        const file = path.join(root, 'a b/f.txt');
        assert.equal(existsSync(file) ? readFileSync(file, 'utf8') : undefined, after);
      }),
      { seed: 24, numRuns: 40 },
    );
  });

  it('gives the same change when it is read as a reply', () =>
    fc.assert(
      fc.asyncProperty(text, text, async (before, after) => {
        fc.pre(before !== after);
        const reply = fenced('diff', patchOf([{ path: 'f.py', before, after }]));
        assert.deepEqual(await edited({ 'f.py': before }, reply), { 'f.py': after });
      }),
      { seed: 24, numRuns: 150 },
    ));
});
