import { posix } from 'node:path';
import type { Snapshot } from '../../problem/snapshot';
import { captured, foldersAbove, type Modules } from '../common/projects/modules';

const statements =
  /(?:^|[;:])[ \t]*(?:from[ \t]+([\w.]+)[ \t]*import\b[ \t]*(\([^)]*\)|[^\n;#]*)|import[ \t]+([^\n;#]*))/gm;
/** Tests name modules in text, to patch or load them. */
const namedInText = /\b(?:patch|import_module|importorskip|__import__)\(\s*['"]([\w.]+)['"]/g;

export const modules: Modules = {
  manifests: ['pyproject.toml', 'setup.py', 'setup.cfg', 'requirements.txt', 'manage.py'],
  workspace: /^\[tool\.uv\.workspace\]/m,
  environmentMarker: 'pyvenv.cfg',
  cacheFolder: '__pycache__',
  packageFile: '__init__.py',
  imports({ path: own, text }, project, home) {
    const roots = [...new Set([...importRoots(own), ...importRoots(home)])];
    // Importing a file first runs the packages around it.
    const around = foldersAbove(own).map((folder) => posix.join(folder, '__init__.py'));
    const imported = modulesNamedIn(text).flatMap((name) => {
      const dots = /^\.*/.exec(name)?.[0].length ?? 0;
      const parts = name.slice(dots).split('.').filter(Boolean);
      const bases = dots > 0 ? [posix.join(own, '../'.repeat(dots))] : roots;
      return bases.map((base) => filesOf(base, parts, project)).find((files) => files.length > 0) ?? [];
    });
    return [...imported, ...around.filter((file) => project.has(file))];
  },
  passesOn: /\bimport\s*\*|\b(__getattr__|globals|exec|setattr)\b/,
  missing: /\bModuleNotFoundError: No module named '([\w.]+)'/,
  interpreterCommand: 'python.interpreterPath',
};

/** The project's file that a module's whole name means in the file `own`. */
export function fileOfModule(name: string, own: string, project: Snapshot): string | undefined {
  const dots = /^\.*/.exec(name)?.[0].length ?? 0;
  const bases =
    dots > 0
      ? [posix.join(own, '../'.repeat(dots))]
      : importRoots(own).filter((it) => it === '.' || !project.has(`${it}/__init__.py`));
  return bases
    .map((base) => posix.join(base, ...name.slice(dots).split('.')))
    .flatMap((stem) => [posix.join(stem, '__init__.py'), `${stem}.py`])
    .find((file) => project.has(file));
}

/** Where a file's absolute imports are looked for: beside it, above it, and in the `src` of a package's usual layout. */
function importRoots(file: string): string[] {
  const folders = foldersAbove(file);
  return [...folders, ...folders.map((folder) => posix.join(folder, 'src'))];
}

/** Those folders of a project. A package's own folder comes last, so that its modules hide none of the same name. */
export function importPath(file: string, snapshot: Snapshot): string[] {
  const isPackage = (folder: string): number => Number(snapshot.has(posix.join(folder, '__init__.py')));
  return importRoots(file).toSorted((a, b) => isPackage(a) - isPackage(b));
}

/** The name by which the project imports a file. */
export function moduleNameOf(file: string, code: string, snapshot: Snapshot): string {
  const top = foldersAbove(file).find((folder) => !snapshot.has(posix.join(folder, '__init__.py'))) ?? '.';
  // A folder with no `__init__.py` is a package too, if the code imports relative to it.
  const base = top === posix.dirname(file) && /^[ \t]*from\s+\./m.test(code) ? '.' : top;
  return posix
    .relative(base, file)
    .replace(/(\/__init__)?\.py$/, '')
    .replaceAll('/', '.');
}

/** `from a import b` gives `a` and `a.b`, since `b` may be a module. */
function modulesNamedIn(text: string): string[] {
  const imported = [...text.replace(/\\\r?\n/g, ' ').matchAll(statements)].flatMap(
    ([, from, members, plain]) => {
      const names = captured((members ?? plain ?? '').replace(/#.*/g, ''), /(?:^|[,(])\s*([\w.]+)/g);
      return from ? [from, ...names.map((name) => `${from.replace(/\w$/, '$&.')}${name}`)] : names;
    },
  );
  return [...imported, ...captured(text, namedInText)];
}

function filesOf(base: string, parts: string[], project: Snapshot): string[] {
  return parts.flatMap((_, index) => {
    const stem = posix.join(base, ...parts.slice(0, index + 1));
    return [`${stem}/__init__.py`, `${stem}.py`].find((file) => project.has(file)) ?? [];
  });
}
