import { UserError } from '../errors';
import { languageOfFile } from '../languages/registry';
import { counted } from '../wording';
import type { Disclosure } from '../workspace/disclosure';
import type { Excerpt } from '../workspace/search';
import { fenced } from './render';

/** About 12,000 tokens. */
export const shownCharacters = 48_000;

/** Each of these files that the model may read and that fits, whole and under its path. */
export function describeFiles(files: string[], disclosure: Disclosure, room = shownCharacters): string {
  return files
    .flatMap((path) => {
      const length = disclosure.allows(path)
        ? (disclosure.snapshot.bytes(path)?.length ?? Infinity)
        : Infinity;
      const text = length <= room && describeExcerpts(path, [], disclosure);
      if (text) room -= length;
      return text || [];
    })
    .join('\n\n');
}

/** Some stretches of a file, or with none, all of it. A file that is not UTF-8 text gives only a line that says so. */
export function describeExcerpts(
  path: string,
  excerpts: Omit<Excerpt, 'path'>[],
  disclosure: Disclosure,
  snapshot = disclosure.snapshot,
): string {
  let text: string;
  try {
    text = disclosure.read(path, snapshot) ?? '';
  } catch (error) {
    if (error instanceof UserError) return error.message;
    throw error;
  }
  const tag = languageOfFile(path)?.fence;
  if (excerpts.length === 0) return `${path}:\n${fenced(text, tag)}`;
  const lines = text.replace(/\n$/, '').split('\n');
  const joined: Omit<Excerpt, 'path'>[] = [];
  for (const { first, last } of excerpts.toSorted((a, b) => a.first - b.first)) {
    const above = joined.at(-1);
    if (above && first <= above.last + 3) above.last = Math.max(above.last, last);
    else joined.push({ first, last });
  }
  return joined
    .map(
      ({ first, last }) =>
        `${path}, lines ${first} to ${Math.min(last, lines.length)} of ${lines.length}:\n${fenced(lines.slice(first - 1, last).join('\n'), tag)}`,
    )
    .join('\n\n');
}

/** Files by folder, a line for each. Where that is too long, the deepest folders give only their counts. */
export function describeOutline(files: string[], room: number): string {
  const parts = files.map((file) => file.split('/'));
  for (let depth = parts.reduce((most, { length }) => Math.max(most, length), 1); ; depth--) {
    const folders = new Map<string, { names: string[]; deeper: number }>();
    for (const names of parts) {
      const folder = `${names.slice(0, Math.min(depth, names.length - 1)).join('/') || '.'}/`;
      const entry = folders.get(folder) ?? { names: [], deeper: 0 };
      folders.set(folder, entry);
      if (names.length <= depth) entry.names.push(names.at(-1) ?? '');
      else entry.deeper++;
    }
    const text = [...folders]
      .sort(([a], [b]) => a.localeCompare(b))
      .map(
        ([folder, { names, deeper }]) =>
          `${folder} ${deeper > 0 ? `(${counted(deeper, 'file')})` : names.join(' ')}`,
      )
      .join('\n');
    if (text.length <= room || depth <= 1) return text.length <= room ? text : `${text.slice(0, room)} …`;
  }
}
