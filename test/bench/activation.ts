// Prints how long Assay's own code takes to load and activate in a real VS Code, and VS Code's figure for all of activation.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { median } from '../../scripts/bench/race';
import { formatProblem } from '../../src/store/problem-file';
import { streak } from '../support/streak';
import { openEditor } from '../editor/support/editor';

const rounds = 5;
const targetMs = 15;
const baseline = 'Emmet';

/** Times the installed copy. VS Code builds its API at the first `require`, which is not our time. */
function addStopwatch(profile: string, log: string) {
  const extensions = path.join(profile, 'extensions');
  const file = path.join(
    extensions,
    readdirSync(extensions).find((it) => it.startsWith('assay.'))!,
    'dist/extension.js',
  );
  const timed = `require('vscode');
    const began = performance.now();
    ${readFileSync(file, 'utf8')}
    const [loadMs, own] = [performance.now() - began, module.exports];
    module.exports = { ...own, activate(context) {
      const began = performance.now();
      own.activate(context);
      const ms = loadMs + performance.now() - began;
      require('node:fs').writeFileSync(${JSON.stringify(log)}, String(ms));
    } };`;
  writeFileSync(file, timed);
}

async function main() {
  const editor = await openEditor(
    { skip: () => process.exit(1) },
    { files: { 'p.assay.json': formatProblem(streak()) } },
  );
  const timeOf = async (name) => {
    const time = editor.page
      .locator('.runtime-extensions-editor .extension', { hasText: name })
      .locator('.activation-time', { hasText: /\dms/ });
    return Number(/(\d+)ms/.exec(await time.innerText())![1]);
  };
  const times: number[][] = [];
  const log = path.join(editor.profile, 'activation.txt');
  try {
    addStopwatch(editor.profile, log);
    await editor.reload();
    // The list draws only the rows that fit, and the quickest extensions come last.
    await editor.page.setViewportSize({ width: 1280, height: 1600 });
    for (let round = 0; round < rounds; round++) {
      await editor.openFile('p.assay.json');
      await editor.command('Developer: Show Running Extensions');
      times.push([await timeOf('Assay'), await timeOf(baseline), Number(readFileSync(log, 'utf8'))]);
      await editor.reload();
    }
  } finally {
    await editor.close();
  }
  const [whole, theirs, ours] = [0, 1, 2].map((at) => median(times.map((round) => round[at])));
  const verdict = ours < targetMs ? 'met' : 'MISSED';
  console.log(
    `activation: ${whole} ms, ${(whole / theirs).toFixed(2)}× ${baseline}'s, of which ${ours.toFixed(1)} ms is Assay's code (target ${targetMs} ms: ${verdict})`,
  );
  process.exitCode = Number(ours >= targetMs);
}

void main();
