import path, { posix } from 'node:path';
import { captured, foldersAbove, importedBy, stemOf, type MirroredPlace, type Modules } from '../modules';

const declarations = /^[ \t]*(?:#\[.*\]\s*)?(?:pub(?:\([^)]*\))?\s+)?mod\s+(\w+)\s*;/gm;
const byPath = /#\[path\s*=\s*"([^"]+\.rs)"\]|\binclude!\(\s*"([^"]+\.rs)"/g;

export const modules: Modules = {
  manifests: ['Cargo.toml'],
  workspace: /^\[workspace\]/m,
  linkedFolders: (manifest) => captured(manifest, /\bpath\s*=\s*["']([^"']+)["']/g),
  lockFiles: ['Cargo.lock'],
  packageFolder: { name: 'vendor' },
  testsWithin: (code) => /^#\[cfg\(test\)\]\s*mod \w+ \{[^]*?^\}/m.exec(code)?.[0] ?? '',
  imports({ path: file, text }, project, home) {
    if (!file.endsWith('.rs')) return [];
    const beside = posix.dirname(file);
    const find = (folders: string[]) => (name: string) =>
      folders.flatMap((folder) => filesOfModule(folder, name)).find((it) => project.has(it)) ?? [];
    return [
      ...captured(text, declarations).flatMap(find([posix.join(beside, stemOf(file)), beside])),
      ...neighboursUsedIn(text).flatMap(find(foldersAbove(home))),
      ...captured(text, byPath).map((name) => posix.join(beside, name)),
    ];
  },
};

/**
 * Makes a crate's root of a file that was one of its modules: gives its `mod` lines the paths of their files, and
 * declares the modules that it reaches through `crate::` or `super::`. Every line keeps its number.
 */
export function withProjectModules(code: string, project: MirroredPlace | undefined): string {
  if (!project) return code;
  const { folder, snapshot } = project;
  const files = importedBy(project, code, modules);
  const home = project.path;
  const attribute = (name: string, folders: string[]): string => {
    const found = folders.flatMap((it) => filesOfModule(it, name)).find((it) => files.includes(it));
    // A file named by `path` looks for its own modules beside itself, so a link to its folder is not enough.
    return found ? `#[path = ${JSON.stringify(path.join(folder, found))}] ` : '';
  };
  const declared = captured(code, /\bmod\s+(\w+)/g);
  const texts = files.filter((it) => it.endsWith('.rs')).map((it) => snapshot.read(it) ?? '');
  const reached = [...new Set([code, ...texts].flatMap(neighboursUsedIn))]
    .filter((name) => !declared.includes(name) && attribute(name, foldersAbove(home)))
    .map((name) => `${attribute(name, foldersAbove(home))}pub mod ${name};`);
  const own = [posix.join(posix.dirname(home), stemOf(home)), posix.dirname(home)];
  const placed = code
    .replace(
      declarations,
      (line, name: string) => (line.includes('#[path') ? '' : attribute(name, own)) + line,
    )
    .replace(/^((?:pub )?use )super::/gm, '$1crate::');
  return [placed, ...reached].join('\n');
}

function filesOfModule(folder: string, name: string): string[] {
  return [posix.join(folder, `${name}.rs`), posix.join(folder, name, 'mod.rs')];
}

/** The first names after `crate::` or `super::`, those in braces too. */
function neighboursUsedIn(text: string): string[] {
  return captured(text, /\b(?:crate|super)::(\w+|\{[^;]*)/g).flatMap((it) => it.match(/\b[a-z_]\w*/g) ?? []);
}
