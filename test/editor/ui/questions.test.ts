import assert from 'node:assert/strict';
import { copyFileSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { startModelServer, type ModelServer } from '../../support/model-server';
import { openEditor, type Editor } from '../support/editor';
import { eventually } from '../support/eventually';

const python = (code: string) => `\`\`\`python\n${code}\n\`\`\`\n`;
const first = python('def winner(scores):\n    return scores.index(max(scores))');
const last = python(
  'def winner(scores):\n    return max(range(len(scores)), key=lambda at: (scores[at], at))',
);
const total = python('import sys\nopen("sum.txt", "w").write(str(sum(map(int, open(sys.argv[1])))))');
/** By the start of a conversation's last message. */
const replies = {
  'Write an input generator': python(
    'import random\ndef generate(seed, size):\n    r = random.Random(seed)\n    return f"winner({[r.randint(1, 9) for _ in range(size + 1)]})"',
  ),
  'Write a reference': last,
  'Two solutions': `QUESTION: Who wins when the best score is tied?\n${python('def check(args, output, expected):\n    return output in range(len(args[0])) and args[0][output] == args[0][expected]')}`,
  'Inputs from the generator': python('def generate(seed, size):\n    return None'),
  'Wrong answer': last,
};
const bare = {
  title: 'Twice',
  task: '',
  examples: [{ input: '2\n', expected: '4\n' }],
  signature: { shape: 'stdin' },
};

describe('questions and scripts in the editor', function () {
  this.timeout(300_000);
  let server: ModelServer;
  let editor: Editor;

  before(async function () {
    server = await startModelServer(({ messages: [{ text }], prompt }) => {
      if (text.includes('sum.txt'))
        return text.startsWith('Write Python3') ? total : replies['Inputs from the generator'];
      return Object.entries(replies).find(([start]) => prompt.startsWith(start))?.[1] ?? first;
    });
    editor = await openEditor(this, {
      env: server.env,
      settings: { 'assay.model': 'openai:scripted', 'assay.baseUrl': server.baseUrl },
      files: {
        'twice/twice.assay.json': JSON.stringify(bare),
        'twice/twice.py': 'print(2 * int(input()))\n',
      },
    });
  });
  after(() => Promise.all([editor?.close(), server.close()]));

  it('answers a question after a reload, saves the example and repairs the code', async () => {
    await editor.command('Assay: New Problem');
    await editor.field('task').fill('Find the winner');
    await editor.button('Solve').click();
    await editor.verdict(/1 question for you/);
    await editor.reload();
    await editor.verdict(/1 question for you/);
    await editor.view.getByLabel('from a second solution').check();
    await editor.review('question');
    await editor.button('Answer and continue').click();
    await editor.verdict(/Passed\s+Passed 1 example\s+Agreed with a reference/);
    await editor.editorShows('key=lambda');
    const { examples } = JSON.parse(editor.read('problems/find-the-winner/find-the-winner.assay.json'));
    assert.match(examples[0].input, /^winner\(\[(\d), ?\1\]\)$/);
    assert.deepEqual([examples.length, examples[0].expected, examples[0].origin], [1, '1', 'user']);
  });

  it("takes a script's arguments and files in the form", async () => {
    await editor.command('Assay: New Problem');
    await editor.formShows('Untitled problem');
    await editor.field('task').fill('Add up a file of numbers, into sum.txt.');
    await editor.button('Add example').click();
    await editor.button('Give example 1 arguments and files').click();
    await editor.field('example-1-args').fill('"my numbers.txt"');
    for (const [kind, name, text] of [
      ['file', 'my numbers.txt', '1\n2'],
      ['expected-file', 'sum.txt', '3'],
    ]) {
      await editor.view.locator(`#add-example-1-${kind}`).click();
      await editor.field(`example-1-${kind}-1-name`).pressSequentially(name);
      await editor.field(`example-1-${kind}-1-text`).fill(text);
    }
    await editor.view.getByText('leaves 1 line in sum.txt').waitFor();
    await editor.review('script-form');
    await editor.button('Solve').click();
    await editor.verdict(/Passed\s+Passed 1 example/);
    await editor.view.getByText('Example 1').last().click();
    await editor.view.getByText('Left in sum.txt').waitFor();
    await editor.review('script-result');
  });

  it('asks for the statement before Check has a reference written', async () => {
    const requests = server.requests.length;
    await editor.openFile('twice.py');
    await editor.command('Assay: Check My Code');
    await editor.verdict(/1 question for you/);
    assert.equal(server.requests.length, requests);
    await editor.field('question-0-own').fill('Print twice the number.');
    await editor.review('question-statement');
    await editor.button('Answer and continue').click();
    await eventually(async () =>
      assert.match(editor.read('twice/twice.assay.json'), /Print twice the number/),
    );
  });

  it('clears the runs of the age that is chosen, and no others', async () => {
    const folder = path.join(editor.profile, 'assay/history');
    const recent = readdirSync(folder).filter((name) => name.endsWith('.json'));
    const aged = (days: number) =>
      `${new Date(Date.now() - days * 864e5).toISOString().replace(/\D/g, '')}-aa.json`;
    const [older, old] = [aged(40), aged(10)];
    for (const name of [older, old]) copyFileSync(path.join(folder, recent[0]), path.join(folder, name));
    await editor.command('Assay: Clear Old Runs');
    await editor.confirm('Which runs should be deleted?', 'Older than a month (1 run)');
    const isKept = (name: string) => readdirSync(folder).includes(name);
    await eventually(() => assert.ok(!isKept(older)));
    assert.ok([old, ...recent].every(isKept));
  });
});
