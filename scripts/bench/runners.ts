import { execFileSync, execSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { env, median, timed } from './race';
import { testProjects, type TestProject } from './test-projects';

const root = path.join(__dirname, '..', '..');
const rounds = 5;
/** Assay may take this many times the runner's own time, and this much more. */
const allowed = { ratio: 1.25, extraMs: 300 };

/** Races a cold `assay judge --tests` against the runner itself, each time after an edit of the code. */
function raceRunner({ name, files, command, hasPackages, dataFiles = 0 }: TestProject): void {
  const cwd = mkdtempSync(path.join(tmpdir(), 'assay-bench-'));
  const write = (file: string, text: string): void => {
    mkdirSync(path.dirname(path.join(cwd, file)), { recursive: true });
    writeFileSync(path.join(cwd, file), text);
  };
  try {
    for (const [file, text] of Object.entries(files)) write(file, text);
    for (let at = 0; at < dataFiles; at++) write(`data/${at % 1000}/${at}.txt`, `${at}\n`);
    write('.gitignore', 'node_modules\ntarget\nbuild\n.gradle\n');
    write('task.txt', 'Double a number.');
    if (hasPackages)
      symlinkSync(path.join(root, 'test/packages/node_modules'), path.join(cwd, 'node_modules'));
    execSync('git init && git add .', { cwd, stdio: 'pipe' });

    const [[file = '', code = ''] = [], [test = ''] = []] = Object.entries(files);
    const judge = [path.join(root, 'dist/cli.js'), 'judge', 'task.txt', file, '--tests', test];
    const times = Array.from({ length: rounds + 1 }, (_, round) => {
      write(file, code.replace('n * 2', `n * 2 + ${round} - ${round}`));
      return {
        // The first run may have to download packages, with the user's own settings.
        usual: timed(() => execSync(command, { cwd, env: round > 0 ? env : process.env, stdio: 'pipe' })),
        ours: timed(() => execFileSync(process.execPath, judge, { cwd, env, stdio: 'pipe' })),
      };
    }).slice(1);
    const [usual, ours] = [median(times.map((it) => it.usual)), median(times.map((it) => it.ours))];
    const share = median(times.map((it) => it.ours / (it.usual * allowed.ratio + allowed.extraMs)));
    console.log(
      `  ${name}: itself ${usual.toFixed(0)} ms, Assay ${ours.toFixed(0)} ms, ${share.toFixed(2)} of the allowance (${share <= 1 ? 'met' : 'MISSED'})`,
    );
    if (share > 1) process.exitCode = 1;
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

const wanted = new RegExp(process.argv[2] ?? '');
console.log(
  `Test runners, where Assay may take ${allowed.ratio} times their own time and ${allowed.extraMs} ms`,
);
for (const project of testProjects.filter(({ name }) => wanted.test(name))) raceRunner(project);
