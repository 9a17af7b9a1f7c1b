import path, { posix } from 'node:path';
import { captured, foldersAbove, stemOf, type MirroredPlace, type Modules } from '../common/projects/modules';
import { nearestFirst, type Lookup } from '../common/projects/neighbours';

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

/** The code is built as a crate's root, to which the modules around it are added as the compiler misses them. */
export const lookup: Lookup = {
  unknown:
    /unresolved imports? `crate::(\w+)|`, `crate::(\w+)|(?:could not|cannot) find `(\w+)` in (?:the crate root|`crate`)|file not found for module `(\w+)`/g,
  fileFor(name, own, project) {
    const folders = [posix.join(posix.dirname(own), stemOf(own)), ...foldersAbove(own)];
    const sources = nearestFirst(
      own,
      project.files().filter((it) => it.endsWith('.rs')),
    );
    // A port from another language has no `mod` lines yet that lead to its files.
    return (
      folders.flatMap((folder) => filesOfModule(folder, name)).find((it) => sources.includes(it)) ??
      sources.find((it) => stemOf(it) === name) ??
      folders
        .map((folder) => posix.join(folder, name, '/'))
        .find((folder) => sources.some((it) => it.startsWith(folder)))
    );
  },
};

/**
 * Gives the code's `mod` lines the paths of these files, and declares the rest. Every line keeps its number.
 *
 * @param found Files, and folders with a slash at their end.
 */
export function withModules(code: string, found: string[], project: MirroredPlace | undefined): string {
  if (!project) return code;
  const attributeOf = (file: string): string =>
    `#[path = ${JSON.stringify(path.join(project.folder, file))}] `;
  const sources = project.snapshot.files().filter((it) => it.endsWith('.rs') && it !== project.path);
  const moduleAt = (place: string): string => {
    if (!place.endsWith('/')) return `${attributeOf(place)}pub mod ${nameOf(place)};`;
    if (sources.includes(`${place}mod.rs`)) return moduleAt(`${place}mod.rs`);
    const inside = sources.flatMap(
      (it) => (it.startsWith(place) && /^\w+(\/|\.rs$)/.exec(it.slice(place.length))?.[0]) || [],
    );
    return `pub mod ${nameOf(place)} { ${[...new Set(inside)].map((it) => moduleAt(place + it)).join(' ')} }`;
  };
  const declared = captured(code, declarations);
  return [
    code
      .replace(declarations, (line, name: string) => {
        const file = found.find((it) => nameOf(it) === name);
        return file ? attributeOf(file) + line : line;
      })
      .replace(/^((?:pub )?use )super::/gm, '$1crate::'),
    ...found.filter((it) => !declared.includes(nameOf(it))).map(moduleAt),
  ].join('\n');
}

function nameOf(module: string): string {
  return posix.parse(module.replace(/\/mod\.rs$/, '')).name;
}

function filesOfModule(folder: string, name: string): string[] {
  return [posix.join(folder, `${name}.rs`), posix.join(folder, name, 'mod.rs')];
}

/** The first names after `crate::` or `super::`, those in braces too. */
function neighboursUsedIn(text: string): string[] {
  return captured(text, /\b(?:crate|super)::(\w+|\{[^;]*)/g).flatMap((it) => it.match(/\b[a-z_]\w*/g) ?? []);
}
