import type { Edit } from '../workspace/edits/apply';

interface Hunk {
  old: string[];
  fresh: string[];
  line?: number;
  below?: string;
  /** The marks of the sides whose last line has no end. */
  unended: Set<string>;
}

/** Reads a unified diff, or OpenAI's form of one, by its lines alone. Models get the counts wrong, or leave them out. */
export function editsOfDiff(diff: string, labelled?: string): Edit[] {
  const lines = diff.split('\n');
  const edits: Edit[] = [];
  let file: { path?: string; isNew?: boolean; isDeleted?: boolean } = { path: labelled };
  let hunk: Hunk | undefined;
  /** How far the earlier hunks have moved this file's lines. */
  let drift = 0;

  function close(): void {
    if (hunk && !file.isDeleted) {
      const { old, fresh, line, below, unended } = hunk;
      while (old.at(-1) === '' && fresh.at(-1) === '') for (const side of [old, fresh]) side.pop();
      // An empty last line stands for the end of the line before it.
      if (unended.has('-') !== unended.has('+') && old.length > 0) (unended.has('-') ? fresh : old).push('');
      const [search = '', replacement = ''] = [old, fresh].map((side) =>
        side.map((it) => `${it}\n`).join(''),
      );
      const place = { below, line: line === undefined || file.isNew ? undefined : line + drift };
      if (search !== replacement)
        edits.push({ kind: 'replace', path: file.path, search, replacement, areLines: true, ...place });
      drift += fresh.length - old.length;
    }
    hunk = undefined;
  }

  function turnTo(next: typeof file): void {
    close();
    [file, drift] = [next, 0];
    if (file.isDeleted) edits.push({ kind: 'delete', path: file.path });
  }

  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? '';
    const [, verb = '', name = ''] =
      /^(\*\*\* (?:(?:Update|Add|Delete) File|Move to):|rename (?:from|to)) (.+)/.exec(line) ?? [];
    // Inside a hunk, two such lines may be an edit of a comment in SQL.
    const mayBeHeader = !hunk || lines[at + 2]?.startsWith('@@') || lines[at + 1]?.endsWith('/dev/null');
    if (line.startsWith('--- ') && lines[at + 1]?.startsWith('+++ ') && mayBeHeader) {
      const [from = '', to = ''] = [line, lines[++at] ?? ''].map((it) =>
        it
          .slice(4)
          .replace(/\t.*/, '')
          .trim()
          .replace(/^"(.*)"$/, '$1'),
      );
      const [isNew, isDeleted] = [from, to].map((it) => it === '/dev/null');
      const hasPrefixes = (isNew || from.startsWith('a/')) && (isDeleted || to.startsWith('b/'));
      turnTo({ path: (isDeleted ? from : to).slice(hasPrefixes ? 2 : 0), isNew, isDeleted });
    } else if (/ to:?$/.test(verb)) {
      edits.push({ kind: 'move', path: file.path, to: name });
      file = { path: name };
    } else if (verb)
      turnTo({ path: name.trim(), isNew: verb.includes('Add'), isDeleted: verb.includes('Delete') });
    else if (line.startsWith('@@')) {
      close();
      const start = /^@@ -(\d+)/.exec(line)?.[1];
      const place = start
        ? { line: Number(start) }
        : { below: line.replace(/@@|\.\.\./g, '').trim() || undefined };
      hunk = { old: [], fresh: [], unended: new Set(), ...place };
    } else if (/^(diff |index |\*\*\* |(new|deleted) file mode|similarity )/.test(line)) close();
    else if (line.startsWith('\\')) hunk?.unended.add(lines[at - 1]?.[0] ?? '');
    else if (/^([-+ ]|$)/.test(line) || hunk) {
      hunk ??= { old: [], fresh: [], unended: new Set() };
      // A model may leave out the space before a line that stays.
      const text = /^[-+ ]/.test(line) ? line.slice(1) : line;
      if (line[0] !== '+') hunk.old.push(text);
      if (line[0] !== '-') hunk.fresh.push(text);
    }
  }
  close();
  return edits;
}
