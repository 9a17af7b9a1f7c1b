import { posix } from 'node:path';
import { captured, type Modules } from '../common/projects/modules';

const quotedNames = /["']([\w./-]+)["']|(?<![\w./-])([\w./-]+\.\w+)/g;

/** With no grammar to go by, a file imports those files of its own language whose names it spells out. */
export function modulesWith(extensions: string[]): Modules {
  const isSource = (file: string): boolean => extensions.includes(posix.extname(file).slice(1).toLowerCase());
  return {
    manifests: [],
    imports: ({ path: file, text }, project) =>
      [...new Set(captured(text, quotedNames))]
        .flatMap((name) => (isSource(name) ? [name] : extensions.map((extension) => `${name}.${extension}`)))
        .flatMap(
          (name) => [posix.join(file, '..', name), posix.join('.', name)].find((it) => project.has(it)) ?? [],
        ),
  };
}
