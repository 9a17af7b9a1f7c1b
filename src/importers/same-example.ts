import { isDeepStrictEqual } from 'node:util';
import { parseValue, type Value } from '../problem/values';

/** Whether the arguments that a statement shows stand for the ones that the site lists, though written otherwise. */
export function isSameExample(shown: string[], listed: string[] | undefined): boolean {
  if (shown.length !== listed?.length) return false;
  return (
    plain(shown) === plain(listed) ||
    shown.every((value, at) => value === listed[at] || lacksACell(value, listed[at] ?? ''))
  );
}

/** A statement may reorder the arguments or pad a tree with nulls, and HTML shows a run of spaces as one. */
function plain(values: string[]): string {
  return values
    .toSorted()
    .join('\n')
    .replace(/ +/g, ' ')
    .replace(/(?<!,null)(,null)+\]$/gm, ']');
}

/** A typo can leave one row of a grid short, on which right code would crash. */
function lacksACell(shown: string, listed: string): boolean {
  const [typed, exact] = [parseValue(shown), parseValue(listed)];
  if (!isGrid(typed) || !isGrid(exact) || typed.length !== exact.length || exact.length < 3) return false;
  const width = exact[0]?.length ?? 0;
  const [odd, ...others] = typed.filter((row, at) => !isDeepStrictEqual(row, exact[at]));
  return exact.every((row) => row.length === width) && odd?.length === width - 1 && others.length === 0;
}

function isGrid(value: Value): value is Value[][] {
  return Array.isArray(value) && value.every(Array.isArray);
}
