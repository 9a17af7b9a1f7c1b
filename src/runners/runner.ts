import type { Host } from '../languages/common/building/runtime';
import type { Snapshot } from '../problem/snapshot';
import type { Command, Exit } from '../sandbox/types';
import type { Mirror } from '../workspace/mirror';

/** A test runner: how to spot it, start it, select tests and read its report. `table.ts` lists them. */
export interface TestRunner {
  name: string;
  /** The ids of the languages whose code it tests. */
  languages: string[];
  /** Matches the files that it takes for tests when it is given none. */
  tests: RegExp;
  /** Matches the files that only set it up. */
  settings?: RegExp;
  /** The folder in which the user would start it for this test, or nothing if another runner has that test. */
  folderFor(test: string, snapshot: Snapshot): string | undefined;
  /** Code that readies its framework, without which a file of the project may not load. */
  setupFor?(file: string, snapshot: Snapshot): string | undefined;
  /** Throws a UserError for what this machine lacks. */
  run(suite: Suite, session: Session): Promise<TestReport>;
  /** What it needs in order to start, which a command of the user's gets too. */
  tools: (file: string, session: Session) => Promise<Tools>;
}

/** The tests of one start of a runner. Files and folders are named from the project's root. */
export interface Suite {
  folder: string;
  files: string[];
  /** Whether the runner is to choose the tests itself, as it does when the user names none. */
  isWhole: boolean;
}

export interface Session {
  snapshot: Snapshot;
  mirror: Mirror;
  /** The file under judgement, if there is one. */
  judgedFile?: string;
  hostFor: (language: string) => Promise<Host>;
  /** A new name for a file that a command may write, outside the project. */
  scratchFile(name: string): string;
  /** Reads a file that a command may have written, by its absolute path. */
  read(file: string): Promise<string | undefined>;
  /** Runs a command in the sandbox, where it may change the mirror. */
  execute(command: TestCommand): Promise<Execution>;
}

export interface Tools extends Pick<Command, 'env' | 'readable'> {
  /** Folders that come first on the PATH. */
  programs: string[];
}

export interface TestCommand extends Tools, Pick<Command, 'argv'> {
  /** From the project's root. */
  folder: string;
  /** A file that grows as tests begin and end. */
  journal?: string;
  /** Matches the output once the build is over. A slow build is no fault of the code. */
  testsBegin?: RegExp;
}

export interface Execution extends Exit {
  stdout: string;
  stderr: string;
  /** Both together. */
  log: string;
  /** It was ended for going over a limit. */
  isStopped: boolean;
}

export interface TestResult {
  name: string;
  /** From the project's root, where the runner tells it. */
  file?: string;
  /** `failed` is an assertion that did not hold, `crashed` is any other error, and `unbuilt` is a compiler's. */
  outcome: 'passed' | 'failed' | 'crashed' | 'unbuilt' | 'skipped' | 'unfinished';
  message?: string;
  printed?: string;
  timeMs?: number;
}

export interface TestReport {
  results: TestResult[];
  /** Whether the runner got to its end. */
  isComplete: boolean;
}

export function joinReports(reports: TestReport[]): TestReport {
  return {
    results: reports.flatMap(({ results }) => results),
    isComplete: reports.every(({ isComplete }) => isComplete),
  };
}

/** Runs the parts of a run one after another, since they share a mirror. */
export async function reportOnEach<Part>(
  parts: Iterable<Part>,
  run: (part: Part) => Promise<TestReport>,
): Promise<TestReport> {
  const reports: TestReport[] = [];
  for (const part of parts) reports.push(await run(part));
  return joinReports(reports);
}

export function isFailing({ outcome }: Pick<TestResult, 'outcome'>): boolean {
  return outcome !== 'passed' && outcome !== 'skipped';
}

/** The objects that a text has one a line, without any line that was cut short or is something else. */
export function jsonLinesIn(text: string): unknown[] {
  return text.split('\n').flatMap((line): unknown[] => {
    try {
      return line.startsWith('{') ? [JSON.parse(line)] : [];
    } catch {
      return [];
    }
  });
}
