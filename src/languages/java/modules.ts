import { posix } from 'node:path';
import { captured, foldersAbove, importedBy, stemOf, type Modules } from '../modules';
import type { BuildSource } from '../runtime';

const packageLine = /^[ \t]*package\s+([\w.]+)\s*;/m;
const importLines = /^[ \t]*import\s+(?:static\s+)?([\w.]+?)(?:\.\*)?\s*;/gm;
const declarations = /\b(?:class|interface|enum|record)\s+([A-Z]\w*)/g;

export const modules: Modules = {
  manifests: ['pom.xml', 'build.gradle', 'build.gradle.kts', 'settings.gradle', 'settings.gradle.kts'],
  workspace: /<modules>|^include\b/m,
  buildFolders: ['target', 'build', '.gradle', '.kotlin'],
  imports({ path: file, text }, project) {
    if (!file.endsWith('.java')) return [];
    const code = text.replace(/"(?:\\.|[^"\\\n])*"|\/\/.*|\/\*[^]*?\*\//g, '');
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

/**
 * The project's classes to compile with a solution, and what the solution must import to see its neighbours.
 * The solution loses its package, so they lose theirs too, unless a class elsewhere needs them in it.
 */
export function projectSources({ project, code, nodeClasses }: BuildSource): {
  files: Record<string, string>;
  imports: string;
} {
  const taken = [...captured(code, declarations), ...nodeClasses.map(({ name }) => name)];
  const sources = (project ? importedBy(project, code, modules) : [])
    .filter((file) => file.endsWith('.java') && !taken.includes(stemOf(file)))
    .map((file) => ({ file, text: project?.snapshot.read(file) ?? '' }));
  const packageOf = (text: string): string | undefined => packageLine.exec(text)?.[1];
  const own = packageOf(code);
  const isNeeded = [code, ...sources.map(({ text }) => text)].some(
    (text) => own && new RegExp(`\\b${own}\\.[A-Z*]`).test(text),
  );
  const files = sources.map(({ file, text }) => {
    const isUnpackaged = !isNeeded && packageOf(text) === own;
    return [`project/${encodeURI(file)}`, isUnpackaged ? text.replace(packageLine, '') : text] as const;
  });
  const hasNeighbours = isNeeded && sources.some(({ text }) => packageOf(text) === own);
  return { files: Object.fromEntries(files), imports: hasNeighbours ? `import ${own}.*; ` : '' };
}
