// Times each job from a cold command and in the editor, on an input of the usual size and on one ten times as large.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { median } from '../../scripts/bench/race';
import { openEditor, type Editor } from '../editor/support/editor';
import { assay } from '../support/cli';
import { startModelServer } from '../support/model-server';
import { git } from '../support/project';
import { workspaceOf } from './workspace';

const rounds = 3;
const scales = [1, 10];

interface Job {
  command: string;
  /** Starts it on this file in the editor, and waits until the last question has been answered. */
  inEditor?: [file: string, start: (editor: Editor) => Promise<void>];
  shows: RegExp;
}

const model = '--model openai:scripted';
const jobs: Record<string, Job> = {
  import: { command: 'import streak.txt', shows: /"examples"/ },
  prompt: { command: 'prompt streak.assay.json --language python', shows: /longestRise/ },
  judge: {
    command: 'judge streak.assay.json streak.py',
    inEditor: ['streak.py', (editor) => editor.command('Assay: Run Cases')],
    shows: /Passed/,
  },
  stress: {
    command: 'stress streak.assay.json streak.py --reference reference.js',
    inEditor: [
      'streak.py',
      (editor) =>
        editor
          .command('Assay: Check My Code Against a Reference File')
          .then(() => editor.chooseFile('reference.js')),
    ],
    shows: /Passed/,
  },
  solve: {
    command: `solve streak.assay.json --language python ${model}`,
    inEditor: ['streak.assay.json', (editor) => editor.command('Assay: Solve')],
    shows: /Passed/,
  },
  verify: {
    command: 'verify original.py ported.js',
    inEditor: [
      'ported.js',
      (editor) =>
        editor.command('Assay: Compare with Its Original…').then(() => editor.chooseFile('original.py')),
    ],
    shows: /Passed/,
  },
  translate: {
    command: `translate original.py --to javascript ${model}`,
    inEditor: [
      'original.py',
      (editor) => editor.command('Assay: Translate File').then(() => editor.pick('JavaScript')),
    ],
    shows: /Passed/,
  },
  check: {
    command: 'check fees.py',
    inEditor: ['fees.py', (editor) => editor.command('Assay: Check My Changes')],
    shows: /fee0\(1[12]\)/,
  },
};

async function timed(work: () => Promise<unknown>) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** The job before it was of another kind, so a new result has a new title. */
async function inEditor(editor: Editor, [file, start]: Job['inEditor'] & object, shows: RegExp) {
  const result = editor.view.locator('.job:has(#verdict)');
  const title = async () => (await result.locator(':is(h1, h2, h3)').allTextContents())[0];
  const before = await title();
  await editor.openFile(file);
  await start(editor);
  const allow = editor.page.getByRole('dialog').getByRole('button', { name: 'Allow', exact: true });
  const ms = await timed(async () => {
    for (const limit = Date.now() + 120_000; [before, undefined].includes(await title()); await sleep(20)) {
      if (await allow.isVisible()) await allow.click();
      assert.ok(Date.now() < limit, `No result came for ${file}.`);
    }
  });
  assert.match((await result.textContent())!, shows);
  return ms;
}

/** By job and place, the median of its times. */
async function timesAt(scale: number) {
  const { committed, changedFees, answer } = workspaceOf(scale);
  const server = await startModelServer(answer);
  const editor = await openEditor(
    { skip: () => process.exit(1) },
    {
      env: server.env,
      files: committed,
      settings: { 'assay.model': 'openai:scripted', 'assay.baseUrl': server.baseUrl },
    },
  );
  const cwd = editor.workspace;
  const times: Record<string, number[]> = {};
  try {
    for (const args of [['init'], ['add', '.'], ['commit', '--message', 'Start']]) git(cwd, ...args);
    writeFileSync(path.join(cwd, 'fees.py'), changedFees);
    await editor.openView();
    for (let round = 0; round < rounds; round++)
      for (const [name, job] of Object.entries(jobs)) {
        const args = job.command.replace(model, `${model} --base-url ${server.baseUrl}`).split(' ');
        const command = async () => {
          const { stdout, stderr } = await assay(args, { cwd, env: server.env });
          assert.match(stdout + stderr, job.shows);
        };
        (times[`${name}, from a cold command`] ??= []).push(await timed(command));
        if (job.inEditor)
          (times[`${name}, in the editor`] ??= []).push(await inEditor(editor, job.inEditor, job.shows));
        git(cwd, 'clean', '--force');
      }
  } finally {
    await Promise.all([editor.close(), server.close()]);
  }
  return new Map(Object.entries(times).map(([name, all]) => [name, median(all)]));
}

async function main() {
  console.log('Each job, at the usual size and at ten times that');
  const [usual, large] = [await timesAt(scales[0]), await timesAt(scales[1])];
  for (const [name, ms] of usual) {
    const growth = large.get(name)! / ms;
    const verdict = growth <= scales[1] ? 'met' : 'MISSED';
    console.log(
      `  ${name}: ${ms.toFixed(0)} → ${large.get(name)!.toFixed(0)} ms, ${growth.toFixed(1)}× (at most ${scales[1]}×: ${verdict})`,
    );
    if (growth > scales[1]) process.exitCode = 1;
  }
}

void main();
