import { posix } from 'node:path';
import type { Place } from '../../problem/snapshot';
import { captured, foldersAbove, type Modules } from '../common/projects/modules';
import { nearestFirst } from '../common/projects/neighbours';
import { cStyle, withOnlySyntax } from '../common/scanning/comments';

const mostOfferedCharacters = 50_000_000;
const importLines = /^[ \t]*import\s+(?:static\s+)?([\w.]+?)(?:\.\*)?\s*;/gm;
const declarations = /\b(?:class|interface|enum|record)\s+([A-Z]\w*)/g;

export const modules: Modules = {
  manifests: ['pom.xml', 'build.gradle', 'build.gradle.kts', 'settings.gradle', 'settings.gradle.kts'],
  workspace: /<modules>|^include\b/m,
  buildFolders: ['target', 'build', '.gradle', '.kotlin'],
  imports({ path: file, text }, project) {
    if (!file.endsWith('.java')) return [];
    const code = withOnlySyntax(text, cStyle);
    const imported = captured(code, importLines);
    const declared = captured(code, declarations);
    const used = [...new Set(code.match(/\b[A-Z]\w*/g))].filter((name) => !declared.includes(name));
    const roots = [...foldersAbove(file), 'src/main/java', 'src'];
    const packages = [...imported, ...captured(code, /\b((?:[a-z]\w*\.)+)[A-Z]/g)]
      .filter((name) => !/^javax?\./.test(name))
      .map((name) => name.replace(/\.([A-Z].*)?$/, '').replaceAll('.', '/'));
    const folders = [...new Set(packages)].flatMap((name) => roots.map((root) => posix.join(root, name)));
    return used.flatMap(
      (name) =>
        [posix.dirname(file), ...folders]
          .map((it) => posix.join(it, `${name}.java`))
          .find((it) => project.has(it)) ?? [],
    );
  },
};

/** The project's other Java files, nearest first, for the compiler to choose among. */
export function sourcePathOf({ snapshot, path }: Place): Record<string, string> {
  const files = nearestFirst(
    path,
    snapshot.files().filter((it) => /(?<!-info)\.java$/.test(it)),
  );
  let room = mostOfferedCharacters;
  const offered: Record<string, string> = {};
  for (const file of files) if (room > 0) room -= (offered[`./${file}`] = snapshot.read(file) ?? '').length;
  return offered;
}
