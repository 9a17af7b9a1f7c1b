import path, { posix } from 'node:path';
import type { Snapshot } from '../../problem/snapshot';
import { captured, foldersAbove, type MirroredPlace, type Modules } from '../common/projects/modules';

const includes = /^[ \t]*#[ \t]*include[ \t]*(?:"([^"\n]+)"|<([^>\n]+)>)/gm;
/** An include opens these alone, so that it is no way to read any file at all. */
const includable = /\.(h|hh|hpp|hxx|inc|inl|ipp|tpp|tcc|c|cc|cpp|cxx)$/;
const header = /\.h(h|pp|xx)?$/;
const sourceExtensions = ['cpp', 'cc', 'cxx'];

export const modules: Modules = {
  manifests: ['CMakeLists.txt', 'meson.build'],
  imports({ path: file, text }, project, home) {
    const folders = [posix.dirname(file), ...includeFolders(home)];
    return captured(text, includes)
      .filter((name) => includable.test(name))
      .flatMap(
        (name) => folders.map((folder) => posix.join(folder, name)).find((it) => project.has(it)) ?? [],
      );
  },
};

/** Where the compiler finds the project's headers. */
export function includeFlags(project: MirroredPlace | undefined): string[] {
  const folders = project ? includeFolders(project.path).map((it) => path.join(project.folder, it)) : [];
  return folders.flatMap((it) => ['-iquote', it, '-idirafter', it]);
}

/** The files that define what these headers declare. `rules` is what the compiler prints for `-M`. */
export function unitsFor(rules: string, { folder, snapshot, path: own }: MirroredPlace): string[] {
  const read = (rules.match(/(?:\\ |\S)+/g) ?? []).map((it) =>
    path.relative(folder, it.replaceAll('\\ ', ' ')).replaceAll(path.sep, '/'),
  );
  const units = read.filter((it) => snapshot.has(it)).flatMap((it) => definitionsFor(it, snapshot));
  return [...new Set(units)].filter((it) => it !== own).map((it) => path.join(folder, it));
}

/** What a header declares is defined in the file of its name, unless that is a program itself. */
function definitionsFor(file: string, project: Snapshot): string[] {
  const stems = header.test(file) ? [file, file.replace(/(^|\/)include\/(.*\/)?/, '$1src/')] : [];
  return stems
    .flatMap((stem) => sourceExtensions.map((extension) => stem.replace(header, `.${extension}`)))
    .filter((it) => project.has(it) && !/\bint\s+main\s*\(/.test(project.read(it) ?? ''))
    .slice(0, 1);
}

function includeFolders(home: string): string[] {
  return foldersAbove(home).flatMap((folder) => ['.', 'include', 'src'].map((it) => posix.join(folder, it)));
}
