import path, { posix } from 'node:path';
import { captured, foldersAbove, importedBy, stemOf, type MirroredPlace, type Modules } from '../modules';

const includes = /^[ \t]*#[ \t]*include[ \t]*(?:"([^"\n]+)"|<([^>\n]+)>)/gm;
/** An include opens these alone, so that it is no way to read any file at all. */
const includable = /\.(h|hh|hpp|hxx|inc|inl|ipp|tpp|tcc|c|cc|cpp|cxx)$/;
const header = /\.h(h|pp|xx)?$/;
const sourceExtensions = ['cpp', 'cc', 'cxx'];

export const modules: Modules = {
  manifests: ['CMakeLists.txt', 'meson.build'],
  imports({ path: file, text }, project, home) {
    const folders = [posix.dirname(file), ...includeFolders(home)];
    const included = captured(text, includes)
      .filter((name) => includable.test(name))
      .flatMap(
        (name) => folders.map((folder) => posix.join(folder, name)).find((it) => project.has(it)) ?? [],
      );
    // What a header declares is defined in the file of its name, which is linked in unless it is a program itself.
    const stems = header.test(file) ? [file, file.replace(/(^|\/)include\/(.*\/)?/, '$1src/')] : [];
    const definitions = stems
      .flatMap((stem) => sourceExtensions.map((extension) => stem.replace(header, `.${extension}`)))
      .filter((it) => project.has(it) && !/\bint\s+main\s*\(/.test(project.read(it) ?? ''));
    return [...included, ...definitions.slice(0, 1)];
  },
};

/** Where the compiler finds the project's headers, and the files that define what those declare. */
export function projectArguments(
  project: MirroredPlace | undefined,
  code: string,
): { flags: string[]; units: string[] } {
  if (!project) return { flags: [], units: [] };
  const { folder } = project;
  const files = importedBy(project, code, modules);
  const folders = includeFolders(project.path);
  const included = captured(code, includes).map((name) => posix.basename(name));
  const isUnit = (name: string): boolean =>
    sourceExtensions.includes(posix.extname(name).slice(1)) &&
    !included.includes(posix.basename(name)) &&
    files.some((other) => header.test(other) && stemOf(other) === stemOf(name));
  return {
    flags: folders.flatMap((it) => ['-iquote', path.join(folder, it), '-idirafter', path.join(folder, it)]),
    units: files.filter(isUnit).map((name) => path.join(folder, name)),
  };
}

function includeFolders(home: string): string[] {
  return foldersAbove(home).flatMap((folder) => ['.', 'include', 'src'].map((it) => posix.join(folder, it)));
}
