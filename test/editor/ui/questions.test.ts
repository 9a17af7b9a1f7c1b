import assert from 'node:assert/strict';
import { startModelServer, type ModelServer } from '../../support/model-server';
import { openEditor, type Editor } from '../support/editor';
import { eventually } from '../support/eventually';

const block = (code: string) => `\`\`\`python\n${code}\n\`\`\`\n`;
const clip = (most: number) => block(`def clip(n):\n    return min(n, ${most})`);
const problem = { title: 'Clip', task: 'Write clip(n). Today clip(12) returns 12, which is wrong.' };

describe('questions in the editor', function () {
  this.timeout(300_000);
  let server: ModelServer;
  let editor: Editor;

  before(async function () {
    server = await startModelServer(({ prompt }) => clip(prompt.includes('Expected: 10') ? 10 : 9));
    editor = await openEditor(this, {
      env: server.env,
      settings: { 'assay.model': 'openai:scripted', 'assay.baseUrl': server.baseUrl },
      files: { 'clip.assay.json': JSON.stringify(problem) },
    });
  });
  after(() => Promise.all([editor?.close(), server.close()]));

  it('answers a question after a reload, saves the example and repairs the code', async () => {
    await editor.command('Assay: New Problem');
    await editor.field('task').fill(problem.task);
    await editor.button('Solve').click();
    await editor.verdict(/1 question for you/);
    await editor.reload();
    await editor.verdict(/1 question for you/);
    await editor.view.getByLabel('Something else').check();
    await editor.field('question-0-own').fill('10');
    await editor.review('question');
    await editor.button('Answer and continue').click();
    await editor.verdict(/Passed/);
    await eventually(async () => editor.editorShows('min(n, 10)'));
    await editor.showTab('Problem');
    assert.equal(await editor.field('example-1-output').inputValue(), '10');
  });
});
