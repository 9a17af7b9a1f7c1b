import { posix } from 'node:path';
import type { Node } from '@vscode/tree-sitter-wasm';
import type { Place, Snapshot } from '../../../problem/snapshot';
import type { Attribute, UseReader } from './uses';

/** How a language's projects are laid out, and how their files find one another. */
export interface Modules {
  /** Files that mark the root of a project. */
  manifests: string[];
  /** Matches a manifest that gathers the projects below it into one. */
  workspace?: RegExp;
  /** The folders of other projects that a manifest depends on, by their paths from it. */
  linkedFolders?(manifest: string): string[];
  /** Files that say which packages a build uses. Code needs them even where git ignores them. */
  lockFiles?: string[];
  /** A file that makes its folder a package, which is imported from the folder above. */
  packageFile?: string;
  /** Where a project's packages are installed. */
  packageFolder?: { name: string; isNeverCommitted?: boolean };
  /** A file that makes its folder an environment, with an interpreter and packages of its own. */
  environmentMarker?: string;
  /** Where its build tools put their products, beside a manifest. */
  buildFolders?: string[];
  /** Where compiled code is kept, beside any source. */
  cacheFolder?: string;
  /** The project's files that a file seems to import, to show to a model. `home` is the program's own file. */
  imports(file: ProjectFile, project: Snapshot, home: string): string[];
  usesIn?: UseReader;
  attributesIn?: (root: Node) => Attribute[];
  /** Matches code that may offer names which it does not spell out. */
  passesOn?: RegExp;
  /** Matches an error which says that a package is not installed. Its first group that matches names the package. */
  missing?: RegExp;
  /** What is left of a file that defines nothing, where that is not empty. */
  emptied?(code: string): string;
  /** The part of a source file that is its own tests, in a language that has them there. */
  testsWithin?: (code: string) => string;
  /** The editor's command that gives the interpreter which the user chose there. */
  interpreterCommand?: string;
}

/** Its path is from the project's root, with forward slashes. */
export interface ProjectFile {
  path: string;
  text: string;
}

/** A program's place in the mirror of its project, which is all of the project that the sandbox shows. */
export interface MirroredPlace extends Place {
  /** The project's root in the mirror. */
  folder: string;
  /** The absolute path of the program's own file there. */
  file: string;
  /** The mirror, and the installed packages. */
  readable: string[];
}

/** A file's folder, and each above it up to the root. */
export function foldersAbove(file: string): string[] {
  const folder = posix.dirname(file);
  return folder === '.' || folder === file ? ['.'] : [folder, ...foldersAbove(folder)];
}

/** The files with one of these names in a file's folder or above it, nearest first. */
export function filesAbove(file: string, names: string[], project: Pick<Snapshot, 'has'>): string[] {
  return foldersAbove(file)
    .flatMap((folder) => names.map((name) => posix.join(folder, name)))
    .filter((candidate) => project.has(candidate));
}

/** For each match, the first of its groups that took part. */
export function captured(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].flatMap((match) => match.slice(1).find(Boolean) ?? []);
}

export function stemOf(file: string): string {
  return posix.parse(file).name;
}
