import { itemOf, number, operation, type Expression, type Term } from './formula';
import type { Names } from './names';
import { parseExpression } from './parse';

/** `edges[i] = [u_i, v_i]`, which names the columns and says how many there are. */
export const tuple = /\b(\w+(?:\[\w\])*)\s*==?\s*[[(]\s*([a-z]\w*(?:\s*,\s*[a-z]\w*)+)\s*[\])]/gi;

/** `2 * n + 1`. */
const linear = /^(?:(\d+)\s*(?:\*\s*)?)?([a-z]\w*)(?:\s*\*\s*(\d+))?(?:\s*([+-]\s*\d+))?$/i;

/** Names the columns that a text lists, and gives the lengths of those rows as formulas in writing. */
export function defineColumns(text: string, names: Names): string[] {
  return [...text.matchAll(tuple)].flatMap(([, row = '', columns = '']) => {
    const term = parseExpression(row, names);
    if (term?.kind !== 'term' || !names.isList(term)) return [];
    const parts = columns.split(',').map((it) => it.trim());
    parts.forEach((name, column) => names.define(name, { ...term, at: [...term.at, number(column)] }));
    return `${row}.length == ${parts.length}`;
  });
}

/** Takes the meaning of each new name from the equations in a text, such as `edges.length == n - 1`. */
export function defineByEquations(text: string, names: Names): void {
  for (const equation of text.split(/<=?|>=?|!=|,|\band\b/)) {
    const sides = equation.split(/==?/).map((side) => side.trim());
    const known = sides.map((side) => parseExpression(side, names)).find((side) => side?.kind === 'term');
    if (!known) continue;
    for (const side of sides) {
      const [, before, name, after, offset] = linear.exec(side) ?? [];
      if (!name || /^[ij]$/.test(name)) continue;
      let meaning: Expression = /[ijk]$/.test(name) && name.length > 1 ? known : firstOf(known);
      if (offset) meaning = operation(meaning, '-', number(Number(offset.replace(/\s/g, ''))));
      const factor = before ?? after;
      if (factor)
        meaning = { kind: 'function', name: 'floor', of: operation(meaning, '/', number(Number(factor))) };
      names.define(name, meaning);
    }
  }
}

/** The last resort for an `n` that is bounded but never defined: the size of the one list. */
export function defineSizes(names: Names): void {
  const lists =
    names.structures.length > 0 ? names.structures : names.terms.filter((term) => names.hasLength(term));
  const [list, another] = lists;
  if (list && !another && !names.isList(itemOf(list))) names.define('n', { ...list, measure: 'length' });
}

/** `n == grid[i].length` makes `n` the length of the first row, and every other row as long. */
function firstOf(term: Term): Term {
  return { ...term, at: term.at.map((index) => (index.kind === 'index' ? number(0) : index)) };
}
