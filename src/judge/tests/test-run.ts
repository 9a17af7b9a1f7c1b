import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { UserError } from '../../errors';
import type { Verdict } from '../../execution/verdict';
import { languageOfFile } from '../../languages/registry';
import type { Host } from '../../languages/common/building/runtime';
import { nativeIsolation } from '../../languages/common/building/tools';
import type { Snapshot } from '../../problem/snapshot';
import { runTestCommand } from '../../runners/command';
import { joinTools } from '../../runners/programs';
import { isFailing, type Session, type TestReport, type TestResult, type Tools } from '../../runners/runner';
import { runnersFor, runsAsTest, suitesOf, wholeSuitesOf } from '../../runners/table';
import { makeScratch, removeScratch } from '../../sandbox/scratch';
import type { Sandbox } from '../../sandbox/types';
import { shortened } from '../../wording';
import { openMirror, readBack } from '../../workspace/mirror';
import { execute } from './execute';

/** What running tests takes. The workbench lends it. */
export interface TestBench {
  sandbox: Sandbox;
  hostFor: (language: string) => Promise<Host>;
  /** How long one test may take. */
  testMs: number;
  signal: AbortSignal;
}

/** Which tests to run: those of some files, those of the user's command, or all that the project has. */
export type Selection =
  { files: string[]; command?: string } | { files?: undefined; command?: undefined; languages?: string[] };

/** What came of running some tests. It is plain data. */
export interface TestRun extends TestReport {
  /** The limit for which a runner was stopped. */
  stop?: { verdict: Exclude<Verdict, 'passed'>; reason: string };
  /** The output of a runner that ended with an error which no test accounts for, or else of the last one. */
  log: string;
  hasStrayError: boolean;
  /** Why a runner could not be started. */
  unavailable: string[];
  /** The tests that failed, and then passed when they were run again. They count as skipped. */
  flaky: string[];
  timeMs: number;
}

/** Sets a mirror of its own up for a run, and reads what the run has left there. */
export interface Watcher {
  purpose: string;
  before(session: Session): Promise<void>;
  after(session: Session): Promise<void>;
}

const keptCharacters = 6000;

/** Runs tests on a snapshot, and those that fail once more. */
export async function runTests(
  bench: TestBench,
  snapshot: Snapshot,
  selection: Selection,
  judgedFile?: string,
): Promise<TestRun> {
  const first = await runOnce(bench, snapshot, selection, judgedFile);
  const failing = first.results.filter(({ outcome }) => outcome === 'failed' || outcome === 'crashed');
  if (failing.length === 0 || first.stop) return first;
  const flipsIn = async (again: Selection): Promise<TestResult[]> => {
    const { results } = await runOnce(bench, snapshot, again, judgedFile);
    const passed = new Set(results.filter(({ outcome }) => outcome === 'passed').map(keyOf));
    for (const result of results.filter(isFailing)) passed.delete(keyOf(result));
    return failing.filter((it) => passed.has(keyOf(it)));
  };
  const narrow = narrowedTo(failing.slice(0, mostRunAgain), selection, snapshot);
  let flipped = await flipsIn(narrow);
  // A test that passes by itself may still fail every time that others run before it.
  if (flipped.length > 0 && narrow !== selection) flipped = await flipsIn(selection);
  return {
    ...first,
    results: first.results.map((it) => (flipped.includes(it) ? { ...it, outcome: 'skipped' } : it)),
    flaky: flipped.map(({ name }) => name),
  };
}

/** One failure that stands is enough for the verdict. */
const mostRunAgain = 3;

export async function runOnce(
  bench: TestBench,
  snapshot: Snapshot,
  selection: Selection,
  judgedFile?: string,
  watcher?: Watcher,
): Promise<TestRun> {
  const run: TestRun = {
    results: [],
    isComplete: true,
    log: '',
    hasStrayError: false,
    unavailable: [],
    flaky: [],
    timeMs: 0,
  };
  const parts = partsOf(selection, snapshot);
  if (parts.length === 0) return run;
  await inSession(
    bench,
    { snapshot, judgedFile, purpose: watcher?.purpose },
    async (session, tidy, executions) => {
      await watcher?.before(session);
      for (const part of parts) {
        executions.length = 0;
        const began = performance.now();
        const report = await part(session).catch((error: unknown) => {
          if (!(error instanceof UserError)) throw error;
          run.unavailable.push(tidy(error.message));
        });
        if (!report) continue;
        run.timeMs += performance.now() - began;
        const { stop } = executions.find((it) => it.stop) ?? {};
        const unhappy = executions.find(({ code }) => code !== 0);
        if (stop) run.stop ??= { verdict: stop.verdict, reason: stop.message };
        if (!run.hasStrayError) run.log = tidy((unhappy ?? executions.at(-1))?.log);
        run.isComplete &&= report.isComplete;
        run.hasStrayError ||=
          (unhappy !== undefined || !report.isComplete) && !report.results.some(isFailing);
        for (const { message, printed, ...result } of report.results) {
          // What a passing test prints is seldom wanted, and a suite may have thousands.
          const isShown = printed?.trim() && (selection.files ?? isFailing(result));
          run.results.push({
            ...result,
            ...(isFailing(result) && { message: tidy(message) }),
            ...(isShown && { printed: tidy(printed) }),
          });
        }
      }
      await watcher?.after(session);
      for (const test of selection.files?.filter((it) => !watcher || it !== judgedFile) ?? []) {
        const now = await readBack(path.join(session.mirror.root, test), [session.mirror.top]);
        if (!now?.equals(snapshot.bytes(test) ?? now))
          run.results.push({
            name: test,
            outcome: 'unfinished',
            message: `The code changed ${test}, which is one of the tests.`,
          });
      }
    },
  );
  return run;
}

/** Does some work in the mirror of a snapshot. `executions` fills as the work runs its commands. */
export async function inSession<T>(
  bench: TestBench,
  { snapshot, judgedFile, purpose }: { snapshot: Snapshot; judgedFile?: string; purpose?: string },
  work: (
    session: Session,
    tidy: (text?: string) => string,
    executions: Awaited<ReturnType<typeof execute>>[],
  ) => Promise<T>,
): Promise<T> {
  nativeIsolation(bench.sandbox, 'test');
  const mirror = await openMirror(snapshot, purpose);
  const executions: Awaited<ReturnType<typeof execute>>[] = [];
  let [scratch, files] = ['', 0];
  try {
    scratch = makeScratch();
    const session: Session = {
      ...{ snapshot, mirror, judgedFile, hostFor: bench.hostFor },
      scratchFile: (name) => path.join(scratch, `${++files}.${name}`),
      read: async (file) => (await readBack(file, [scratch, mirror.top]))?.toString(),
      async execute(command) {
        const execution = await execute(command, { ...bench, mirror, scratch });
        executions.push(execution);
        return execution;
      },
    };
    return await work(session, (text = '') => tidied(text, mirror.root), executions);
  } finally {
    await Promise.all([mirror.release(), scratch && removeScratch(scratch)]);
  }
}

/** Tells a test from all others of a run, but for any that has its very name in its own file. */
export function keyOf({ file, name }: TestResult): string {
  return `${file ?? ''}\0${name}`;
}

/** Only the files of these tests, where the runner has told them. */
export function narrowedTo(tests: TestResult[], selection: Selection, snapshot: Snapshot): Selection {
  const files = [...new Set(tests.map(({ file }) => file ?? ''))];
  const isNarrower =
    !selection.command &&
    files.length < (selection.files?.length ?? Infinity) &&
    files.every((file) => runsAsTest(file, snapshot));
  return isNarrower ? { files } : selection;
}

function partsOf(selection: Selection, snapshot: Snapshot): ((session: Session) => Promise<TestReport>)[] {
  const { command, files } = selection;
  if (command)
    return [async (session) => runTestCommand(command, session, await toolsForCommand(files, session))];
  const suites = files ? suitesOf(files, snapshot) : wholeSuitesOf(snapshot, selection.languages);
  return suites.map((suite) => (session) => suite.runner.run(suite, session));
}

/** The tools of each runner that the project's own files lead to. One that is missing may not be needed. */
export async function toolsForCommand(tests: string[], session: Session): Promise<Tools> {
  const { judgedFile, snapshot, mirror, hostFor } = session;
  const given = [...(judgedFile ? [judgedFile] : []), ...tests];
  const byLanguage = new Map(
    (given.length > 0 ? given : snapshot.files()).toReversed().map((file) => [languageOfFile(file), file]),
  );
  const all: Tools[] = [];
  for (const [language, file] of byLanguage) {
    if (!language?.runtime) continue;
    const getters = new Set(runnersFor(language.id).map(({ tools }) => tools));
    const ofToolchain = async (): Promise<Tools> => ({
      programs: [],
      readable: [],
      ...(await (await hostFor(language.id)).toolchainOf(language.id)).tools?.(mirror.builds),
    });
    for (const get of getters.size > 0 ? getters : [ofToolchain])
      all.push(
        ...(await get(file, session).then(
          (tools) => [tools],
          () => [],
        )),
      );
  }
  return joinTools(...all);
}

/** Takes out colours, the mirror's folder, and the frames of runners and libraries. */
function tidied(text: string, folder: string): string {
  const plain = stripVTControlCharacters(shortened(text, 50 * keptCharacters))
    .replaceAll(`file://${folder}/`, '')
    .replaceAll(`${folder}/`, '')
    .split('\n')
    .filter(
      (line) =>
        !/^\s*(at |\()/.test(line) ||
        !/node:|node_modules\/|\sat (org\.junit|org\.apache\.maven|java\.base|jdk\.internal)/.test(line),
    );
  return shortened(plain.join('\n').trim(), keptCharacters);
}
