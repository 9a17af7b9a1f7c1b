import { posix } from 'node:path';
import { cStyle, withOnlySyntax } from '../scanning/comments';
import { captured, type Modules } from './modules';

const declarations = /\b(?:class|interface|enum|record|struct|object)\s+([A-Z]\w*)/g;

/** For a language whose imports name no files: a file needs those that are named after the types that it uses. */
export function modulesByTypeName(extension: string, manifests: string[]): Modules {
  return {
    manifests,
    imports({ path: file, text }, project) {
      if (!file.endsWith(extension)) return [];
      const code = withOnlySyntax(text, cStyle);
      const declared = captured(code, declarations);
      const used = [...new Set(code.match(/\b[A-Z]\w*/g))].filter((name) => !declared.includes(name));
      const folder = posix.dirname(file);
      const near = [...project.filesIn(folder), ...project.filesUnder(posix.dirname(folder))];
      return used.flatMap((name) => near.find((it) => posix.basename(it) === name + extension) ?? []);
    },
  };
}
