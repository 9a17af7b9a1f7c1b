import { structuredPatch } from 'diff';
import type { Change, FileChange } from '../problem/change';

/** A change as a patch that `git apply` takes. */
export function patchOf(change: Change): string {
  return change.map(diffOf).join('');
}

export function diffOf(file: FileChange): string {
  const { path, before, after } = file;
  const [old = '', fresh = ''] = ['a', 'b'].map((side) =>
    path.includes('"') ? JSON.stringify(`${side}/${path}`) : `${side}/${path}`,
  );
  const mode =
    before === undefined ? ['new file mode 100644'] : after === undefined ? ['deleted file mode 100644'] : [];
  const hunks = hunksOf(file);
  const names = [
    `--- ${before === undefined ? '/dev/null' : old}`,
    `+++ ${after === undefined ? '/dev/null' : fresh}`,
  ];
  return `${[`diff --git ${old} ${fresh}`, ...mode, ...(hunks ? [...names, hunks] : [])].join('\n')}\n`;
}

/** The changed lines with some around them, and no header. */
export function hunksOf({ before = '', after = '' }: FileChange): string {
  const range = (start: number, count: number): string => `${count === 0 ? start - 1 : start},${count}`;
  return structuredPatch('', '', before, after, undefined, undefined, { context: 3 })
    .hunks.flatMap((hunk) => [
      `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
      ...hunk.lines,
    ])
    .join('\n');
}
