import { execSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { env, race, timed } from './race';

const cli = path.join(__dirname, '..', '..', 'dist', 'cli.js');
const modules = 40;
/** The tests wait, so that the suite takes ten seconds on any machine. */
const secondsEach = 0.25;

const codeOf = (extra: number): string => `def double(n: int) -> int:\n    return n * 2 + ${extra}\n`;
const testOf = (name: string): string => `import time
import unittest
from ${name} import double

class Test(unittest.TestCase):
    def test_double(self) -> None:
        time.sleep(${secondsEach})
        self.assertEqual(double(2), 4)
`;

/** Races a cold `assay check` against the whole suite, each time after another module has been broken. */
async function raceCheck(cwd: string): Promise<void> {
  const write = (file: string, text: string): void => writeFileSync(path.join(cwd, file), text);
  const names = Array.from({ length: modules }, (_, at) => `part${at + 10}`);
  for (const name of names) {
    write(`${name}.py`, codeOf(0));
    write(`test_${name}.py`, testOf(name));
  }
  execSync(
    'git init && git add . && git -c user.name=Bench -c user.email=bench@example.com commit -m Start',
    {
      cwd,
      stdio: 'pipe',
    },
  );
  const failing = (command: string, ...args: string[]): number =>
    timed(() => {
      const { status, stdout, stderr } = spawnSync(command, args, { cwd, env, encoding: 'utf8' });
      if (status !== 1 || !(stdout + stderr).includes('test_double')) throw new Error(stdout + stderr);
    });
  let round = 0;
  await race('A broken test, in a suite of ten seconds', {
    rounds: 3,
    target: 2,
    usual(isRehearsal) {
      execSync('git checkout .', { cwd, stdio: 'pipe' });
      write(`${names[(13 * ++round) % modules]}.py`, codeOf(round));
      return isRehearsal ? 0 : failing('python3', '-B', '-m', 'unittest');
    },
    ours: () => Promise.resolve(failing(process.execPath, cli, 'check')),
  });
}

console.log('Checking a change');
const folder = mkdtempSync(path.join(tmpdir(), 'assay-bench-'));
void raceCheck(folder).finally(() => rmSync(folder, { recursive: true }));
