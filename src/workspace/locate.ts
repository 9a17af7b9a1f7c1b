import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../errors';
import { knownModules } from '../languages/registry';
import { leadsOut } from '../paths';
import type { Project } from '../problem/project';
import { possibleRoots, relativeTo, repositoryOf, statsOf } from './paths';

/** What the user has said. Paths are absolute, or from the working folder. */
export interface ProjectChoice {
  /** The code's own file, where it is known. */
  file?: string;
  /** The file that the problem was read from. */
  problemFile?: string;
  /** The editor's folder. Without it, the root is the repository or the package that holds the code. */
  root?: string;
  /** Where to look for the project when no file shows it. */
  from?: string;
  context?: string[];
  /** Files, folders, and patterns as .gitignore has them. */
  exclude?: string[];
  tests?: string[];
  testCommand?: string;
  interpreter?: string;
}

/** Works out which project the user means, and names their choices from its root. */
export function locateProject(choice: ProjectChoice): Project {
  const [file, problemFile] = [choice.file, choice.problemFile].map((it) => it && path.resolve(it));
  const tests = (choice.tests ?? []).map((it) => existing(it, 'file'));
  const context = (choice.context ?? []).map((it) => existing(it, 'file or folder'));
  const first = file ?? tests[0];
  const start = first
    ? path.dirname(first)
    : (choice.from ?? path.dirname(problemFile ?? path.resolve('any')));
  const commandFolder = choice.testCommand && !choice.root ? [process.cwd()] : [];
  const held = [...(file ? [file] : []), ...tests, ...context, ...commandFolder];
  const root = held.reduce(widened, choice.root ?? rootOf(start, tests.length > 0 && !file));
  const named = (entry: string): string => relativeTo(root, path.resolve(entry));
  const isBeside = problemFile && !choice.root && !leadsOut(named(problemFile));
  const { exclude = [] } = choice;
  const patterns = exclude.filter((it) => !existsSync(it));
  return {
    root,
    folder: file ? named(start) : isBeside ? named(path.dirname(problemFile)) : '.',
    fileName: file && path.basename(file),
    added: context.map(named),
    problemFile: problemFile && problemFile !== file ? named(problemFile) : undefined,
    removed: exclude.filter((it) => existsSync(it)).map(named),
    // As in a .gitignore, a pattern with a folder in it starts from where it is given.
    ...(patterns.length > 0 && {
      removedPatterns: patterns.map((it) => (/^(?!\*\*\/).*[\\/]./.test(it) ? `/${named(it)}` : it)),
    }),
    tests: tests.map(named),
    testCommand: choice.testCommand?.trim() || undefined,
    interpreter: choice.interpreter,
  };
}

/** Whether a folder is a repository or a package, or lies in one. */
export function isInProject(folder: string): boolean {
  return (repositoryOf(folder) ?? packageAround(folder)) !== undefined;
}

function rootOf(start: string, startsAtTests: boolean): string {
  const isTestFolder = startsAtTests && /^_*(tests?|spec)_*$/.test(path.basename(start));
  return (
    repositoryOf(start) ?? packageAround(start) ?? abovePackages(isTestFolder ? path.dirname(start) : start)
  );
}

/** The outermost workspace around a folder, or else the nearest folder with a manifest. */
function packageAround(start: string): string | undefined {
  const found = possibleRoots(start).flatMap((folder) =>
    knownModules().flatMap(({ manifests, workspace }) =>
      manifests
        .map((name) => path.join(folder, name))
        .filter((file) => existsSync(file))
        .map((file) => ({ folder, isWorkspace: workspace?.test(readFileSync(file, 'utf8')) })),
    ),
  );
  return (found.findLast(({ isWorkspace }) => isWorkspace) ?? found[0])?.folder;
}

function abovePackages(folder: string): string {
  const parent = path.dirname(folder);
  const isPackage = knownModules().some(
    ({ packageFile }) => packageFile && existsSync(path.join(folder, packageFile)),
  );
  return isPackage && parent !== folder ? abovePackages(parent) : folder;
}

/** The nearest folder that holds both. */
function widened(root: string, entry: string): string {
  if (!leadsOut(relativeTo(root, entry))) return root;
  if (root === path.dirname(root))
    throw new UserError(`${entry} is on another drive than the project. Move it there.`);
  return widened(path.dirname(root), entry);
}

function existing(entry: string, kind: 'file' | 'file or folder'): string {
  const stats = statsOf(entry);
  if (!stats) throw new UserError(`There is no ${kind} ${entry}.`);
  if (kind === 'file' && !stats.isFile())
    throw new UserError(`${entry} is a folder. Name each test file in it.`);
  return path.resolve(entry);
}
