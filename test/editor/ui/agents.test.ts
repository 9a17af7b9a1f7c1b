import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { builtInPrompts } from '../../../src/assistant/reusable/built-in';
import { formatAgentFile } from '../../../src/store/prompt-agent-files';
import { buggyProject, callsThatFindBugs, startAgent, withBuggyChange } from '../../support/mcp';
import { scratchFolder } from '../../support/scratch';
import { openEditor, type Editor } from '../support/editor';
import { eventually } from '../support/eventually';

const exported = formatAgentFile({ ...builtInPrompts().solve, name: 'Data work' }, 'skill');

describe("Assay for the editor's own agent", function () {
  this.timeout(240_000);
  let editor: Editor;
  before(async function () {
    editor = await openEditor(this, {
      env: { HOME: scratchFolder() },
      files: { ...buggyProject, 'rates.py': 'TAX = 0.2\n', '.agents/skills/data-work/SKILL.md': exported },
      settings: { 'chat.disableAIFeatures': false },
    });
  });
  after(() => editor?.close());

  function installed(file) {
    const extensions = path.join(editor.profile, 'extensions');
    return path.join(
      extensions,
      readdirSync(extensions).find((name) => name.startsWith('assay.assay'))!,
      file,
    );
  }

  async function startServer() {
    // The list asks for servers only as it opens, and a new window learns which extensions have some when it is first idle.
    await eventually(async () => {
      await editor.command('MCP: List Servers');
      await editor.page
        .locator('.quick-input-list .monaco-list-row', { hasText: 'Assay' })
        .waitFor({ timeout: 5000 });
    });
    await editor.pick('Assay');
    await editor.pick('Start Server');
  }

  it('is an MCP server that VS Code lists, starts and finds the tools of', async () => {
    await startServer();
    const found = `Discovered ${Object.keys(callsThatFindBugs).length} tools`;
    await editor.page.locator('.part.panel .view-lines', { hasText: found }).waitFor();
  });

  it('stops that server when the form excludes a file, and starts it again without the file', async () => {
    await editor.openView();
    await editor.field('task').fill('Add the tax from rates.py to a price.');
    await editor.button('Remove rates.py').click();
    await editor.view.getByText('Left out: excluded').waitFor();
    const servers = () =>
      execFileSync('ps', ['-eo', 'args'], { encoding: 'utf8' })
        .split('\n')
        .filter((line) => line.includes(`${installed('dist/cli.js')} mcp`));
    await eventually(() => assert.deepEqual(servers(), []));
    await startServer();
    await eventually(() => assert.match(servers().join('\n'), /--exclude=\S*rates\.py/));
  });

  it('has its own skill, and an exported one, among those that VS Code loads', async () => {
    await editor.command('Chat: Configure Skills...');
    for (const text of [/assay-checks.*Checks code/, /data-work.*Asks for code/])
      await editor.page.locator('.quick-input-list .monaco-list-row', { hasText: text }).waitFor();
  });

  it('answers each tool from the installed extension, whose skill names them all', async () => {
    const { call, close } = await startAgent({
      cwd: withBuggyChange(editor.workspace),
      command: [process.execPath, installed('dist/cli.js')],
    });
    const skill = readFileSync(installed('skills/assay-checks/SKILL.md'), 'utf8');
    try {
      for (const [name, input] of Object.entries(callsThatFindBugs)) {
        assert.equal((await call(name, input)).verdict, 'wrong-answer');
        assert.ok(skill.includes(`\`${name}\``), name);
      }
    } finally {
      await close();
    }
  });
});
