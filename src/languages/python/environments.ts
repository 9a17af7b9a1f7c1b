import glob from 'fast-glob';
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { UserError } from '../../errors';
import { assetPath, leadsOut } from '../../paths';
import type { Project } from '../../problem/project';
import { foldersAbove } from '../common/projects/modules';
import type { Host } from '../common/building/runtime';
import { ask, findTool, type Tool } from '../common/building/tools';

const tool: Tool = {
  title: 'Python 3.9 or later',
  candidates: ['python3', 'python'],
  remedy: 'Install it from python.org.',
};
const factsSchema = z.object({
  version: z.string(),
  executable: z.string(),
  prefix: z.string(),
  libraries: z.array(z.string()),
});

/** An installed Python, with the folders of its packages. */
export type PythonFacts = z.infer<typeof factsSchema>;

const newerNames = [14, 13, 12, 11, 10].map((minor) => `python3.${minor}`);
const usualNames = ['.venv', 'venv', 'env', '.env'];

/** The Python that the user's settings name, or else the one on the PATH, or a newer one beside it if that is outdated. */
export async function installedPython(host: Host): Promise<PythonFacts> {
  const first = await findTool(host, tool, describe);
  if (host.executable || !isOutdated(first)) return first;
  return findTool(host, { ...tool, candidates: newerNames }, describe).catch(() => first);
}

/** Solutions use `pairwise`, `bit_count` and `match`, which the Python 3.9 that comes with a Mac lacks. */
export function isOutdated({ version }: PythonFacts): boolean {
  return version.startsWith('3.9.');
}

async function describe(file: string): Promise<PythonFacts> {
  return factsSchema.parse(
    JSON.parse(await ask(file, '-E', assetPath('languages', 'python', 'describe.py'))),
  );
}

/** The Python with which the user runs a file of their project. */
export async function pythonFor(host: Host, project: Project, file: string): Promise<PythonFacts> {
  const own = environmentFacts(project, file);
  if (own) return own;
  const chosen = chosenIn(project);
  const isOneOfSystem = chosen && /^\/usr\/bin\/python3\.\d+$/.test(chosen) && existsSync(chosen);
  return isOneOfSystem ? describe(chosen) : installedPython(host);
}

/** The Python of the file's environment, if it has one. */
export function environmentFacts(project: Project, file: string): PythonFacts | undefined {
  const [folder, chosen] = [environmentOf(project, file), chosenIn(project)];
  return folder ? factsIn(folder, chosen && prefixOf(chosen) === folder ? chosen : undefined) : undefined;
}

/** The folders of a project that are installed to be edited in place, by their paths from its root. */
export function editableFolders({ libraries }: Pick<PythonFacts, 'libraries'>, root: string): string[] {
  return libraries
    .flatMap((library) => matchesIn(library, ['*.pth']))
    .flatMap((file) => readFileSync(file, 'utf8').split(/\r?\n/))
    .filter((line) => path.isAbsolute(line) && existsSync(line))
    .map((line) => path.relative(realpathSync(root), realpathSync(line)))
    .filter((folder) => !leadsOut(folder));
}

/** The folder of the environment that the editor has chosen, or else of the virtual one nearest to a file. */
export function environmentOf(project: Project, file: string): string | undefined {
  const [{ root }, interpreter] = [project, chosenIn(project)];
  const chosen = interpreter && prefixOf(interpreter);
  // The system's own Python is the one on the PATH.
  if (chosen && path.isAbsolute(chosen) && librariesIn(chosen).length > 0 && chosen !== '/usr') return chosen;
  return foldersAbove(file)
    .flatMap((folder) => usualNames.map((name) => path.join(root, folder, name)))
    .find((folder) => existsSync(path.join(folder, 'pyvenv.cfg')));
}

/** The editor puts a path in quotes if it holds a space. */
function chosenIn({ interpreter }: Project): string | undefined {
  return interpreter?.replace(/^"(.*)"$/, '$1');
}

/** Reads an environment's files. Asking its Python would run the project's own code outside the sandbox. */
function factsIn(folder: string, chosen?: string): PythonFacts {
  const settingsFile = path.join(folder, 'pyvenv.cfg');
  const settings = existsSync(settingsFile) ? readFileSync(settingsFile, 'utf8') : '';
  const setting = (name: string): string | undefined =>
    new RegExp(`^${name}\\s*=(.*)`, 'm').exec(settings)?.[1]?.trim();
  const home = setting('home') ?? folder;
  const executable = [
    ...(chosen ? [chosen] : []),
    ...['python3', 'python'].map((name) => path.join(folder, 'bin', name)),
    ...[setting('executable') ?? [], path.join(home, 'python3'), path.join(home, 'python.exe')].flat(),
  ]
    .filter((file) => existsSync(file))
    .map((file) => realpathSync(file))
    .find((file) => hasStandardLibrary(prefixOf(file)));
  if (!executable)
    throw new UserError(
      `The environment ${folder} has lost the Python that it was made with. Make it again.`,
    );
  const version = setting('version(?:_info)?') ?? 'Python 3';
  if (/^3\.[0-8]\./.test(version))
    throw new UserError(`The environment ${folder} has Python ${version}, and Assay needs 3.9 or later.`);
  const prefix = prefixOf(executable);
  const inherits = setting('include-system-site-packages')?.toLowerCase() === 'true';
  // A folder such as Homebrew's holds the packages of several versions.
  const own = /^python3\.\d+t?$/.exec(path.basename(executable))?.[0];
  return {
    version,
    executable,
    prefix,
    libraries: [...librariesIn(folder, own), ...(inherits ? librariesIn(prefix, own) : [])],
  };
}

function prefixOf(executable: string): string {
  return path.dirname(executable).replace(/[\\/](bin|Scripts)$/, '');
}

function hasStandardLibrary(prefix: string): boolean {
  return matchesIn(prefix, ['lib{,64}/{python,pypy}3*/os.py', 'Lib/os.py']).length > 0;
}

/** A link that leads elsewhere would show the sandbox whatever it points at. */
function librariesIn(prefix: string, version = '{python,pypy}3*'): string[] {
  const found = matchesIn(prefix, [`lib{,64}/${version}/{site,dist}-packages`, 'Lib/site-packages']);
  return [...new Set(found.map((folder) => realpathSync(folder)))].filter((it) => it.endsWith('-packages'));
}

function matchesIn(cwd: string, patterns: string[]): string[] {
  return glob.sync(patterns, { cwd, absolute: true, onlyFiles: false, suppressErrors: true });
}
