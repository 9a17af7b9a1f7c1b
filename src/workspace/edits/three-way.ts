import { diff3Merge } from 'node-diff3';
import type { Change } from '../../problem/change';
import { exactText, linesOf, plainText } from './exact-text';

/** The text with both the user's edits and the proposed ones, or undefined where they touch the same lines. */
export function mergeEdits(base: string, edited: string, proposed: string): string | undefined {
  const merged = mergedOnce(base, edited, proposed);
  if (merged !== undefined) return merged;
  // Edits that can be taken out of the text again are in it already, however close the user has typed to them.
  const without = mergedOnce(proposed, edited, base);
  return without === undefined || without === edited
    ? undefined
    : (mergedOnce(base, without, proposed) ?? edited);
}

function mergedOnce(base: string, edited: string, proposed: string): string | undefined {
  if (edited === base || edited === proposed) return proposed;
  if (plainText(edited) === plainText(base)) return exactText(plainText(proposed), edited);
  // An editor may add the last line's end, or change them all.
  const [mine = [], original = [], theirs = []] = [edited, base, proposed].map((text) =>
    linesOf(plainText(text).replace(/(?<=[^\n])$/, '\n')),
  );
  const lines = diff3Merge(mine, original, theirs).flatMap(({ ok = [], conflict }) =>
    conflict ? neighbouring(conflict) : ok,
  );
  return lines.includes(undefined) ? undefined : exactText(lines.join(''), edited);
}

/** The library takes edits of neighbouring lines for a conflict, though neither touches the other's. */
function neighbouring({ a, o, b }: Record<'a' | 'o' | 'b', string[]>): (string | undefined)[] {
  // A line that both sides have added is added once.
  const [first = '', last = ''] = [a[0], a.at(-1)];
  if (first === b[0] && !o.includes(first))
    return [first, ...neighbouring({ a: a.slice(1), o, b: b.slice(1) })];
  if (last === b.at(-1) && !o.includes(last))
    return [...neighbouring({ a: a.slice(0, -1), o, b: b.slice(0, -1) }), last];
  if (b.join('') === o.join('')) return a;
  const around = (own: string[], other: string[]): string[] | undefined => {
    const at = own.findIndex((_, start) => o.every((line, offset) => own[start + offset] === line));
    return o.length > 0 && at >= 0 ? own.toSpliced(at, o.length, ...other) : undefined;
  };
  // One side has only added lines above or below the other's edit.
  const joined = around(a, b) ?? around(b, a);
  if (joined && !(around(a, b) && around(b, a))) return joined;
  if (a.length !== o.length || b.length !== o.length) return [undefined];
  return o.map((line, at) =>
    a[at] === line ? b[at] : b[at] === line || b[at] === a[at] ? a[at] : undefined,
  );
}

/**
 * A change as it applies to the files as they are now. A file that holds it already drops out. One that is listed
 * among the conflicts would lose what the user has done to it.
 */
export function rebased(
  change: Change,
  textNow: (path: string) => string | undefined,
): { change: Change; conflicts: string[] } {
  const conflicts: string[] = [];
  const files = change.map(({ path, before, after }) => {
    const now = textNow(path);
    const canMerge = before !== undefined && now !== undefined && after !== undefined;
    const merged = canMerge ? mergeEdits(before, now, after) : undefined;
    if (canMerge ? merged === undefined : now !== before && now !== after) conflicts.push(path);
    return { path, before: now, after: merged ?? after };
  });
  return { change: files.filter(({ before, after }) => before !== after), conflicts };
}
