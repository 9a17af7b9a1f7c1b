import { copyFileSync, mkdtempSync } from 'node:fs';
import path, { posix } from 'node:path';
import { UserError } from '../errors';
import { javascript } from '../languages/javascript';
import { specifiersIn } from '../languages/javascript/modules';
import { filesAbove, foldersAbove } from '../languages/common/projects/modules';
import { typescript } from '../languages/typescript';
import type { Snapshot } from '../problem/snapshot';
import { journalIn } from './journal';
import { installedFile, nodeTools, reporterPath, requireInstalled } from './node-tools';
import { invocationOf, manifestIn, withoutOptions, type Invocation } from './package-scripts';
import {
  isFailing,
  reportOnEach,
  type Execution,
  type Session,
  type Suite,
  type TestReport,
  type TestRunner,
} from './runner';
import { readTap } from './tap';

type Program = 'vitest' | 'jest' | 'mocha' | 'node';

/** What shows that a folder is set up for each program, and the module by which a test names it. */
const signs: Record<Program, { settings?: RegExp; module: string }> = {
  vitest: { settings: /(^|\/)vitest\.(config|workspace)\.\w+$/, module: 'vitest' },
  jest: { settings: /(^|\/)jest\.config\.\w+$/, module: '@jest/globals' },
  mocha: { settings: /(^|\/)\.mocharc\.\w+$/, module: 'mocha' },
  node: { module: 'node:test' },
};
const programs = Object.keys(signs) as Program[];

export const vitest = runnerFor('vitest', 'Vitest', (suite, session, { args }) => {
  const script = requireInstalled('vitest', ['vitest.mjs'], suite.folder, session);
  const own = withoutOptions(
    args,
    ['run', 'watch', '--watch', '--run', '--ui', '--coverage', '--typecheck'],
    ['--reporter'],
  );
  // Vitest 3 loads no file from outside the project.
  const reporters = mkdtempSync(path.join(script, '..', '..', '.assay-'));
  for (const name of ['vitest.child.mjs', 'vitest-hook.child.mjs'])
    copyFileSync(reporterPath(name), path.join(reporters, name));
  const ours = [
    `--reporter=${path.join(reporters, 'vitest.child.mjs')}`,
    '--reporter=dot',
    '--coverage.enabled=false',
  ];
  return [script, 'run', ...own, ...ours, ...selected(suite, session)];
});

export const jest = runnerFor('jest', 'Jest', (suite, session, { args }) => {
  const { folder } = suite;
  const { snapshot, mirror } = session;
  const hasSettings =
    filesAbove(posix.join(folder, 'any'), ['package.json'], snapshot).length > 0 ||
    hasOwnSettings('jest', folder, snapshot);
  return [
    ...(manifestIn(folder, snapshot).type === 'module' ? ['--experimental-vm-modules'] : []),
    requireInstalled('jest', ['bin/jest.js'], folder, session),
    ...withoutOptions(args, ['--watch', '--watchAll', '--coverage', '--collectCoverage'], ['--reporters']),
    ...(hasSettings ? [] : ['--config={}']),
    ...[
      `--reporters=${reporterPath('jest.child.cjs')}`,
      `--cacheDirectory=${path.join(mirror.builds, 'jest')}`,
    ],
    // A snapshot that a test has yet to store would otherwise pass, whatever the code gives.
    ...['--ci', '--coverage=false', '--watchman=false', '--forceExit', '--passWithNoTests'],
    ...(suite.isWhole ? [] : ['--runTestsByPath', ...selected(suite, session)]),
  ];
});

export const mocha = runnerFor('mocha', 'Mocha', (suite, session, { args }) => {
  const files = suite.isWhole ? [] : suite.files.map((file) => posix.relative(suite.folder, file));
  // Mocha adds the files that it is given to those of its settings, so the rest have to be left out.
  const names = [...files, ...files.map((it) => `./${it}`), ...selected(suite, session)].map((it) =>
    it.replace(/[[\]*?(){},!]/g, '?'),
  );
  return [
    requireInstalled('mocha', ['bin/mocha.js', 'bin/mocha'], suite.folder, session),
    ...withoutOptions(args, ['--watch', '-w'], ['--reporter', '-R']),
    ...['--reporter', reporterPath('mocha.child.cjs'), '--exit'],
    ...(suite.isWhole ? [] : [...files, '--ignore', `!{${names.join()}}`]),
  ];
});

export const nodeTest: TestRunner = {
  ...rowOf('node', 'node:test'),
  run: (suite, session) => reportOnEach(suite.files, (test) => runWithNode(test, suite, session)),
};

function rowOf(program: Program, name: string): Omit<TestRunner, 'run'> {
  return {
    name,
    languages: [javascript.id, typescript.id],
    tests:
      /([._-](test|spec)|(^|\/)(test|tests|__tests__|spec)\/(?!.*fixtures?\/).*(?<!\.d)|(^|\/)test)\.[cm]?[jt]sx?$/,
    settings: signs[program].settings,
    tools: nodeTools,
    folderFor(test, snapshot) {
      if (programOf(test, snapshot) !== program) return undefined;
      const setUp = foldersAbove(test).filter((folder) => isSetUpFor(program, folder, snapshot));
      // A runner's list of projects is read only in the folder that has it.
      const gathering = setUp.findLast((folder) =>
        /\bprojects"?\s*:|vitest\.workspace/.test(settingsIn(program, folder, snapshot)),
      );
      return gathering ?? setUp[0] ?? posix.dirname(filesAbove(test, ['package.json'], snapshot)[0] ?? '.');
    },
  };
}

/** A runner that is started once for a suite, and writes the journal through a reporter of ours. */
function runnerFor(
  program: Program,
  name: string,
  argumentsOf: (suite: Suite, session: Session, invocation: Invocation) => string[],
): TestRunner {
  return {
    ...rowOf(program, name),
    async run(suite, session) {
      const invocation = invocationIn(program, suite, session);
      const { report } = await start(argumentsOf(suite, session, invocation), invocation, suite, session);
      // A script may name folders of tests, and those run too.
      const isWanted = (file?: string): boolean => suite.isWhole || !file || suite.files.includes(file);
      return { ...report, results: report.results.filter((it) => isWanted(it.file)) };
    },
  };
}

/** The file is run by itself, since `node --test` calls a file that exits early a pass. */
async function runWithNode(test: string, suite: Suite, session: Session): Promise<TestReport> {
  const invocation = invocationIn('node', suite, session);
  const own = withoutOptions(
    invocation.args,
    ['--test', '--watch', '--experimental-test-coverage'],
    ['--test-reporter', '--test-reporter-destination'],
  );
  const flags = own.filter(
    (word, at) =>
      word.startsWith('-') || /^(--(import|require|loader|env-file|conditions)|-r)$/.test(own[at - 1] ?? ''),
  );
  if (/\.[cm]?tsx?$|\.jsx$/.test(test) && flags.length + invocation.nodeFlags.length === 0) {
    const { version } = await nodeTools(test, session);
    if (installedFile('tsx', 'package.json', suite.folder, session)) flags.push('--import=tsx');
    else if (version.localeCompare('22.18', 'en', { numeric: true }) < 0)
      throw new UserError(
        `Node ${version} cannot run ${test}. Install tsx in the project, or Node 22.18 or later.`,
      );
  }
  const tap = session.scratchFile('tap');
  const ours = [
    `--require=${reporterPath('node.child.cjs')}`,
    '--test-reporter=tap',
    `--test-reporter-destination=${tap}`,
  ];
  const {
    report: journal,
    code,
    log,
    isStopped,
  } = await start([...flags, ...ours, path.join(session.mirror.root, test)], invocation, suite, session);
  const read = await readTap((await session.read(tap)) ?? '');
  const { results, isComplete } = read.isComplete || journal.results.length === 0 ? read : journal;
  if (code !== 0 && !isStopped && !results.some(isFailing))
    results.push({ name: test, outcome: 'crashed', message: log });
  // A file with no test writes no report, and nor does one that exits early.
  const hasNoTest = !/\b(test|it)\s*[.(]/.test(session.snapshot.read(test) ?? '');
  return {
    results: results.map((result) => ({ ...result, file: test })),
    isComplete: isComplete || hasNoTest,
  };
}

async function start(
  args: string[],
  { env, nodeFlags }: Invocation,
  { folder }: Suite,
  session: Session,
): Promise<Execution & { report: TestReport }> {
  const tools = await nodeTools(posix.join(folder, 'any'), session);
  const journal = session.scratchFile('journal');
  const execution = await session.execute({
    ...tools,
    argv: [tools.node, ...nodeFlags, ...args],
    env: { ...tools.env, ...env, ASSAY_JOURNAL: journal },
    folder,
    journal,
  });
  return { ...execution, report: await journalIn(journal, session) };
}

function invocationIn(program: Program, { folder }: Suite, { snapshot }: Session): Invocation {
  return invocationOf(program, manifestIn(folder, snapshot)) ?? { env: {}, nodeFlags: [], args: [] };
}

function selected({ files, isWhole }: Suite, { mirror }: Session): string[] {
  return isWhole ? [] : files.map((file) => path.join(mirror.root, file));
}

/** By what the test imports, or else by what its nearest package is set up for, or else by what that depends on. */
function programOf(test: string, snapshot: Snapshot): Program | undefined {
  const imported = specifiersIn(snapshot.read(test) ?? '');
  const folders = foldersAbove(test);
  const dependsOn = (program: Program, folder: string): boolean => {
    const { dependencies, devDependencies } = manifestIn(folder, snapshot);
    return program in dependencies || program in devDependencies;
  };
  return (
    programs.find((program) => imported.includes(signs[program].module)) ??
    [
      ...folders.flatMap((folder) => programs.filter((it) => isSetUpFor(it, folder, snapshot))),
      ...folders.flatMap((folder) => programs.filter((it) => dependsOn(it, folder))),
    ][0]
  );
}

function isSetUpFor(program: Program, folder: string, snapshot: Snapshot): boolean {
  if (hasOwnSettings(program, folder, snapshot)) return true;
  const manifest = snapshot.has(posix.join(folder, 'package.json')) && manifestIn(folder, snapshot);
  return manifest && (program in manifest || invocationOf(program, manifest) !== undefined);
}

function hasOwnSettings(program: Program, folder: string, snapshot: Snapshot): boolean {
  return snapshot.filesIn(folder).some((file) => signs[program].settings?.test(file));
}

/** The names and texts of the files in a folder that may set a program up. */
function settingsIn(program: Program, folder: string, snapshot: Snapshot): string {
  const files = snapshot
    .filesIn(folder)
    .filter((it) => signs[program].settings?.test(it) || /(^|\/)(package\.json|vite\.config\.\w+)$/.test(it));
  return files.map((file) => `${file}\n${snapshot.read(file)}`).join('\n');
}
