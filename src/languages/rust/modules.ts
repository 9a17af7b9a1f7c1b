import path, { posix } from 'node:path';
import { captured, foldersAbove, stemOf, type MirroredPlace, type Modules } from '../modules';
import type { Lookup } from '../neighbours';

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
  fileFor: (name, own, project) =>
    [posix.join(posix.dirname(own), stemOf(own)), ...foldersAbove(own)]
      .flatMap((folder) => filesOfModule(folder, name))
      .find((file) => file !== own && project.has(file)),
};

/** Gives the code's `mod` lines the paths of these files, and declares the rest. Every line keeps its number. */
export function withModules(code: string, files: string[], project: MirroredPlace | undefined): string {
  if (!project) return code;
  const paths = new Map(
    files.map((file) => [
      stemOf(file) === 'mod' ? posix.basename(posix.dirname(file)) : stemOf(file),
      `#[path = ${JSON.stringify(path.join(project.folder, file))}] `,
    ]),
  );
  const declared = captured(code, declarations);
  return [
    code
      .replace(declarations, (line, name: string) => (paths.get(name) ?? '') + line)
      .replace(/^((?:pub )?use )super::/gm, '$1crate::'),
    ...[...paths].flatMap(([name, attribute]) =>
      declared.includes(name) ? [] : `${attribute}pub mod ${name};`,
    ),
  ].join('\n');
}

function filesOfModule(folder: string, name: string): string[] {
  return [posix.join(folder, `${name}.rs`), posix.join(folder, name, 'mod.rs')];
}

/** The first names after `crate::` or `super::`, those in braces too. */
function neighboursUsedIn(text: string): string[] {
  return captured(text, /\b(?:crate|super)::(\w+|\{[^;]*)/g).flatMap((it) => it.match(/\b[a-z_]\w*/g) ?? []);
}
