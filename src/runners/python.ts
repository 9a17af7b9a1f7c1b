import { existsSync, readFileSync } from 'node:fs';
import path, { posix } from 'node:path';
import { UserError } from '../errors';
import { filesAbove } from '../languages/common/projects/modules';
import { python } from '../languages/python';
import { importPath } from '../languages/python/modules';
import { assetPath } from '../paths';
import type { Snapshot } from '../problem/snapshot';
import { journalIn } from './journal';
import { environmentIn } from './python-environment';
import type { Session, Suite, TestReport, TestRunner } from './runner';

const shared = {
  languages: [python.id],
  tests: /(^|\/)(test_[^/]*|[^/]*_test|tests)\.py$/,
  tools: environmentIn,
};
/** Each file that may hold pytest's settings, with what shows that it does. */
const pytestSettings: Record<string, RegExp> = {
  'pytest.toml': /^/,
  '.pytest.toml': /^/,
  'pytest.ini': /^/,
  '.pytest.ini': /^/,
  'pyproject.toml': /^\[tool\.pytest\b|^pytest\./m,
  'tox.ini': /^\[pytest\]/m,
  'setup.cfg': /^\[tool:pytest\]/m,
};
/** What unittest would pass over: pytest's own name, a test outside a class, or a class with no base. */
const pytestStyle = /\bpytest\b|^(async )?def test|^class Test\w*(\(\))?:/m;

export const django: TestRunner = {
  ...shared,
  name: 'Django',
  tests: /(^|\/)test[^/]*\.py$/,
  settings: /(^|\/)manage\.py$/,
  folderFor(test, snapshot) {
    const script = djangoScriptAbove(test, snapshot);
    const isForPytest = pytestSettingsOf(test, snapshot) ?? pytestStyle.test(snapshot.read(test) ?? '');
    return script && !isForPytest ? posix.dirname(script) : undefined;
  },
  setupFor: (file, snapshot) =>
    djangoScriptAbove(file, snapshot) && readFileSync(assetPath('runners', 'django_setup.py'), 'utf8'),
  run: (suite, session) => run('Django', suite.isWhole ? [] : suite.files, suite, session),
};

export const pytest: TestRunner = {
  ...shared,
  name: 'pytest',
  settings: /(^|\/)(conftest\.py|\.?pytest\.(ini|toml))$/,
  folderFor(test, snapshot) {
    const settings = pytestSettingsOf(test, snapshot);
    if (settings) return posix.dirname(settings);
    const isItsOwn =
      filesAbove(test, ['conftest.py'], snapshot).length > 0 || pytestStyle.test(snapshot.read(test) ?? '');
    return isItsOwn ? packageOf(test, snapshot) : undefined;
  },
  run: (suite, session) => run('pytest', suite.isWhole ? [] : suite.files, suite, session),
};

export const unittest: TestRunner = {
  ...shared,
  name: 'unittest',
  folderFor: packageOf,
  run: (suite, session) => run('unittest', suite.files, suite, session),
};

function pytestSettingsOf(test: string, snapshot: Snapshot): string | undefined {
  return filesAbove(test, Object.keys(pytestSettings), snapshot).find((file) =>
    pytestSettings[posix.basename(file)]?.test(snapshot.read(file) ?? ''),
  );
}

function packageOf(test: string, snapshot: Snapshot): string {
  return posix.dirname(filesAbove(test, ['pyproject.toml', 'setup.py', 'manage.py'], snapshot)[0] ?? '.');
}

async function run(
  runner: string,
  tests: string[],
  { folder, files }: Suite,
  session: Session,
): Promise<TestReport> {
  const { snapshot, mirror, judgedFile } = session;
  const tools = await environmentIn(files[0] ?? '.', session);
  if (runner === 'pytest' && !tools.libraries.some((it) => existsSync(path.join(it, 'pytest'))))
    throw new UserError(
      'The tests need pytest, which is not installed for this project. Run pip install pytest.',
    );
  const roots = [
    ...new Set([...(judgedFile ? [judgedFile] : []), ...files].flatMap((it) => importPath(it, snapshot))),
  ]
    .filter((it) => !snapshot.has(posix.join(it, '__init__.py')) || it === '.')
    .map((it) => path.join(mirror.root, it))
    .filter((it) => existsSync(it));
  const script = assetPath('runners', 'python_tests.py');
  const journal = session.scratchFile('journal');
  const order = {
    runner,
    journal,
    root: mirror.root,
    tests: tests.map((test) => posix.relative(folder, test)),
    // A copy that was installed earlier must not hide the sources.
    firstPaths: roots.filter((it) => path.basename(it) === 'src'),
    lastPaths: roots,
  };
  await session.execute({
    ...tools,
    argv: [tools.python, script, JSON.stringify(order)],
    readable: [...tools.readable, script],
    folder,
    journal,
  });
  return journalIn(journal, session);
}

function djangoScriptAbove(file: string, snapshot: Snapshot): string | undefined {
  return filesAbove(file, ['manage.py'], snapshot).find((it) => /django/i.test(snapshot.read(it) ?? ''));
}
