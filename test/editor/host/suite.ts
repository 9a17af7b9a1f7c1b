import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { reply, returning, right, wrong } from '../../support/streak';
import { eventually } from '../support/eventually';
import { markedFile } from './workspace';

const { commands, languages, lm, window, workspace } = vscode;
const assay = vscode.extensions.getExtension('assay.assay')!;
const uriOf = (file) => vscode.Uri.joinPath(workspace.workspaceFolders![0].uri, file);
const run = (command, file?) => commands.executeCommand(`assay.${command}`, file && uriOf(file));
const marks = (file) => languages.getDiagnostics(uriOf(file)).filter(({ source }) => source === 'Assay');

/** The editor's own model, scripted. A reply is a list of parts to stream. */
const chat = {
  replies: [] as (vscode.LanguageModelResponsePart[] | Error)[],
  requests: [] as (readonly vscode.LanguageModelChatRequestMessage[])[],
};
const text = (code) => [new vscode.LanguageModelTextPart(reply(code))];

before(async () => {
  await assay.activate();
  const { register } = await vscode.extensions.getExtension('assay-tests.scripted-model')!.activate();
  register({
    provideLanguageModelChatInformation: () => [
      {
        id: 'one',
        name: 'One',
        family: 'one',
        version: '1',
        maxInputTokens: 50_000,
        maxOutputTokens: 4000,
        capabilities: { toolCalling: true },
      },
    ],
    async provideLanguageModelChatResponse(_model, messages, _options, progress) {
      // What the stress test needs is asked for beside the solution, and is not scripted.
      const asksForSolution = messages[0].content[0].value.startsWith('Write Python3 code');
      if (asksForSolution) chat.requests.push(messages);
      const parts = (asksForSolution && chat.replies.shift()) || [
        new vscode.LanguageModelTextPart('I cannot say.'),
      ];
      if (parts instanceof Error) throw parts;
      parts.forEach((part) => progress.report(part));
    },
    provideTokenCount: async () => 1,
  });
});

it('loads nothing but its registrations to activate', () => {
  const dist = vscode.Uri.joinPath(assay.extensionUri, 'dist').fsPath + path.sep;
  const loaded = Object.keys(require.cache).filter((file) => file.startsWith(dist));
  assert.deepEqual(
    loaded.map((file) => path.basename(file)),
    ['extension.js'],
  );
  assert.doesNotMatch(readFileSync(loaded[0], 'utf8'), /zod|openai|tree-sitter|pyodide/i);
});

it('lets no workspace choose a model, an address or a toolchain', () => {
  const settings = workspace.getConfiguration('assay');
  assert.deepEqual(
    ['model', 'baseUrl', 'toolchains', 'allowUnisolated', 'leetcode.site'].map((name) =>
      JSON.stringify(settings.get(name)),
    ),
    ['"vscode:scripted/one"', '""', '{}', 'false', '"leetcode.com"'],
  );
});

it('shows CodeLens on a solution, and on no other file', async () => {
  const lenses = async (file) => {
    await workspace.openTextDocument(uriOf(file));
    const found = await commands.executeCommand<vscode.CodeLens[]>(
      'vscode.executeCodeLensProvider',
      uriOf(file),
    );
    return found.map(({ command }) => command!.command);
  };
  const all = ['assay.runCases', 'assay.check', 'assay.submit', 'assay.translate'];
  const local = all.filter((command) => command !== 'assay.submit');
  assert.deepEqual(await lenses('streak/solution.py'), local);
  assert.deepEqual(await lenses('other/marked.py'), all);
  assert.deepEqual(await lenses('other/a.py'), local);
  assert.deepEqual(await lenses('other/plain.py'), []);
});

it('marks compile and runtime errors on their lines, between code markers too', async () => {
  const expected = {
    'streak/broken.js': [2, /token/i],
    'streak/crashes.py': [2, /IndexError/],
    'other/marked.py': [13, /IndexError/],
  } as const;
  for (const [file, [line, message]] of Object.entries(expected)) {
    await run('runCases', file);
    assert.deepEqual(
      marks(file).map(({ range }) => range.start.line),
      [line],
      file,
    );
    assert.match(marks(file)[0].message, message);
  }
});

it('runs the cases again on save, when asked to', async () => {
  await workspace.getConfiguration('assay').update('runOnSave', true, true);
  const editor = await window.showTextDocument(uriOf('streak/crashes.py'));
  await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), '# moved down\n'));
  assert.deepEqual(marks('streak/crashes.py'), []);
  await editor.document.save();
  await eventually(() => assert.equal(marks('streak/crashes.py')[0].range.start.line, 3));
  await workspace.getConfiguration('assay').update('runOnSave', undefined, true);
});

it('validates and completes problem files', async () => {
  const file = uriOf('other/typo/typo.assay.json');
  await window.showTextDocument(file);
  await eventually(() => assert.match(languages.getDiagnostics(file)[0].message, /Expected "string"/));
  const { items } = await commands.executeCommand<vscode.CompletionList>(
    'vscode.executeCompletionItemProvider',
    file,
    new vscode.Position(0, 1),
  );
  assert.ok(items.some(({ label }) => label === 'constraints'));
});

it("solves with the editor's own model, tool calls included", async () => {
  const solution = right.python3.replace('best = run', 'run = best');
  chat.replies.push(
    [new vscode.LanguageModelToolCallPart('call-1', 'run_code', { code: wrong.python3 })],
    text(solution),
  );
  await run('openProblem', 'streak/streak.assay.json');
  await run('solve');
  const [result] = chat.requests[1].at(-1)!.content as vscode.LanguageModelToolResultPart[];
  assert.match((result.content[0] as vscode.LanguageModelTextPart).value, /^Wrong answer/);
  assert.equal(readFileSync(uriOf('streak/solution3.py').fsPath, 'utf8'), solution);
});

it("runs a call that the editor's model writes as text", async () => {
  const call = JSON.stringify({ name: 'run_code', arguments: { code: wrong.python3 } });
  chat.replies.splice(0, Infinity, [new vscode.LanguageModelTextPart(call)], text(right.python3));
  chat.requests.length = 0;
  await run('solve');
  const [result] = chat.requests[1].at(-1)!.content as vscode.LanguageModelTextPart[];
  assert.match(result.value, /^The tool answered:\nWrong answer/);
});

it('writes back only between the markers, with undo', async () => {
  const { document } = await window.showTextDocument(uriOf('other/marked.py'));
  await run('importProblem');
  chat.replies.splice(0, Infinity, text(right.python3));
  await run('solve');
  assert.equal(document.getText(), markedFile.replace(returning('temps[9]'), right.python3));
  assert.equal(readFileSync(document.fileName, 'utf8'), markedFile);
  await window.showTextDocument(document);
  await commands.executeCommand('undo');
  await eventually(() => assert.equal(document.getText(), markedFile));
});

describe('tools for the chat agent', () => {
  const invoke = async (name, input) => {
    const { content } = await lm.invokeTool(name, { input, toolInvocationToken: undefined });
    return JSON.parse((content[0] as vscode.LanguageModelTextPart).value);
  };
  before(() => run('openProblem', 'streak/streak.assay.json'));

  it("judges code on the form's problem, or on a statement", async () => {
    assert.equal(
      (await invoke('assay_judge', { language: 'python', code: wrong.python3 })).verdict,
      'wrong-answer',
    );
    const problem = 'Return the longest rise.\n\nExample 1:\nInput: temps = [1,2]\nOutput: 2';
    assert.equal(
      (await invoke('assay_judge', { language: 'js', code: wrong.javascript, problem })).evidence,
      'passed 1 example',
    );
  });

  it('judges a file as its editor has it, and reads none that is private or outside the workspace', async () => {
    const problem = 'Write one().\n\none() -> 1';
    await workspace.fs.writeFile(uriOf('other/one.py'), Buffer.from('def one():\n    return 1\n'));
    await workspace.fs.writeFile(uriOf('.env'), Buffer.from('KEY=1\n'));
    const editor = await window.showTextDocument(uriOf('other/one.py'));
    await editor.edit((edit) => edit.insert(new vscode.Position(1, 12), '0'));
    assert.equal((await invoke('assay_judge', { file: 'other/one.py', problem })).cases[0].output, '10');
    await commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
    await assert.rejects(
      invoke('assay_judge', { file: '.env', language: 'py', problem }),
      /a key or a secret/,
    );
    await assert.rejects(invoke('assay_judge', { file: '../one.py', problem }), /outside the folders/);
  });

  it('stress tests code against a reference', async () => {
    const reference = { language: 'javascript', code: right.javascript };
    const code = right.python3.replace('best = run = 1', 'best = run = min(1, len(temps) - 1)');
    const { verdict, cases } = await invoke('assay_stress', { language: 'python3', code, reference });
    assert.deepEqual([verdict, cases.at(-1).origin], ['wrong-answer', 'reference']);
  });
});
