import { UserError } from '../errors';
import { languageOfFile } from '../languages/registry';
import { leadsOut } from '../paths';
import type { Snapshot } from '../problem/snapshot';
import { cargoTest } from './cargo';
import { goTest } from './go';
import { jest, mocha, nodeTest, vitest } from './javascript';
import { gradle, maven } from './jvm';
import { django, pytest, unittest } from './python';
import type { Suite, TestRunner } from './runner';

export interface RunnableSuite extends Suite {
  runner: TestRunner;
}

/** The first that claims a test runs it. */
const runners = [django, pytest, unittest, vitest, jest, mocha, nodeTest, goTest, cargoTest, maven, gradle];
const testName = /(^|[/._-])([Tt]ests?|[Ss]pecs?)[/._-]|[a-z]Tests?\./;
const testData = /(^|\/)(testdata|__snapshots__|__mocks__|__fixtures__)\//;

export function runnersFor(language: string | undefined): TestRunner[] {
  return runners.filter(({ languages }) => languages.includes(language ?? ''));
}

/** The starts of runners that it takes to run these test files. Throws a UserError for a file that none runs. */
export function suitesOf(files: string[], snapshot: Snapshot): RunnableSuite[] {
  const suites = grouped(files, snapshot, false);
  const stray = files.find((file) => !suites.some((suite) => suite.files.includes(file)));
  if (stray === undefined) return suites;
  const known = runnersFor(languageOfFile(stray)?.id).map(({ name }) => name);
  const cause =
    known.length > 0
      ? `Assay cannot tell what runs ${stray}. It knows ${known.join(', ')}.`
      : `Assay knows no test runner for ${stray}.`;
  throw new UserError(`${cause} Give the command that runs the tests.`);
}

/** All of a project's suites that test code in these languages, or in any. */
export function wholeSuitesOf(snapshot: Snapshot, languages?: string[]): RunnableSuite[] {
  const wanted = runners.filter(
    (runner) => !languages || runner.languages.some((it) => languages.includes(it)),
  );
  const patterns = [...new Set(wanted.map(({ tests }) => tests))];
  const files = snapshot
    .files()
    .filter(
      (file) =>
        patterns.some((it) => it.test(file)) &&
        !leadsOut(file) &&
        !testData.test(file) &&
        !snapshot.disk.ignored.has(file),
    );
  const suites = grouped(files, snapshot, true);
  // pytest runs unittest's tests too.
  const isCovered = ({ runner, folder }: RunnableSuite): boolean =>
    runner === unittest && suites.some((other) => other.runner === pytest && other.folder === folder);
  return suites.filter((suite) => !isCovered(suite));
}

/** Whether a file is a test, or a test's data or helper. */
export function isTestFile(file: string): boolean {
  return testName.test(file) || testData.test(file);
}

/** Whether a runner would find tests in this file. */
export function runsAsTest(file: string, snapshot: Snapshot): boolean {
  const language = languageOfFile(file);
  const holdsTests = Boolean(language?.modules?.testsWithin?.(snapshot.read(file) ?? ''));
  return (
    snapshot.has(file) &&
    runnersFor(language?.id).some(
      (it) => (holdsTests || it.tests.test(file)) && it.folderFor(file, snapshot) !== undefined,
    )
  );
}

export function isRunnerSetting(file: string): boolean {
  return runners.some(({ settings }) => settings?.test(file));
}

function grouped(files: string[], snapshot: Snapshot, isWhole: boolean): RunnableSuite[] {
  const suites: RunnableSuite[] = [];
  for (const file of files) {
    for (const runner of runnersFor(languageOfFile(file)?.id)) {
      const folder = isWhole && !runner.tests.test(file) ? undefined : runner.folderFor(file, snapshot);
      if (folder === undefined) continue;
      const suite = suites.find((it) => it.runner === runner && it.folder === folder);
      if (suite) suite.files.push(file);
      else suites.push({ runner, folder, files: [file], isWhole });
      break;
    }
  }
  return suites;
}
