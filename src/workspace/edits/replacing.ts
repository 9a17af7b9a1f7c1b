import { diffArrays } from 'diff';
import { EditFault } from './fault';
import { indentUnitOf, marginOf, shifted } from './indentation';

export interface Replacement {
  search: string;
  replacement: string;
  /** Whether both are whole lines, as in a diff. An empty search then means no line at all. */
  areLines?: boolean;
  /** Where the search is said to start, counted from 1. It chooses among equal places. */
  line?: number;
  /** A line that is said to stand above it, which chooses too. */
  below?: string;
}

/** From strict to loose. Models often get white space wrong, and seldom anything else. */
const readings: ((line: string) => string)[] = [
  (line) => line,
  (line) => line.trimEnd(),
  (line) => line.trim(),
];

/** Throws an EditFault, with the nearest text, unless the search fits in exactly one place. */
export function replaced(text: string, edit: Replacement, file: string): string {
  const { search, replacement, areLines, line, below } = edit;
  const lines = text.split('\n');
  const split = (part: string): string[] =>
    part === '' ? [] : (areLines ? part.slice(0, -1) : part).split('\n');
  const [wanted, fresh] = [split(search), split(replacement)];
  if (wanted.length === 0) {
    if (line === undefined && text.trim())
      throw new EditFault(`${file} exists already, so an edit of it needs some text to search for.`);
    return text.trim() ? lines.toSpliced(line ?? 0, 0, ...fresh).join('\n') : replacement;
  }

  const placesBy = (read: (line: string) => string): number[] => {
    const [all, sought] = [lines.map(read), wanted.map(read)];
    return all.flatMap((_, at) => (sought.every((it, offset) => all[at + offset] === it) ? at : []));
  };
  const part = areLines ? search.slice(0, -1) : search;
  const places = readings.map(placesBy).find((found) => found.length > 0) ?? [];
  const within = places.length === 0 && line === undefined && part.trim() ? text.split(part) : [];
  if (within.length === 2) return within.join(areLines ? replacement.slice(0, -1) : replacement);
  const anchor = below ? lines.findIndex((it) => it.includes(below)) : -1;
  const [nearest] =
    line === undefined
      ? places.filter((at) => anchor >= 0 && at >= anchor)
      : places.toSorted((a, b) => Math.abs(a + 1 - line) - Math.abs(b + 1 - line));
  const at = places.length === 1 ? places[0] : nearest;
  if (at !== undefined)
    return lines
      .toSpliced(at, wanted.length, ...fitted(fresh, wanted, lines.slice(at, at + wanted.length), text))
      .join('\n');
  if (places.length > 1 || within.length > 2)
    throw new EditFault(
      `The text to replace stands in ${places.length || within.length - 1} places of ${file}. Give more of the lines around it.\n${part}`,
    );
  throw new EditFault(`${file} does not hold this text:\n${part}\n\n${nearestTo(wanted, lines)}`);
}

/** The new lines in the file's own indentation. One that is repeated from the search keeps the file's very text. */
function fitted(fresh: string[], wanted: string[], found: string[], text: string): string[] {
  const first = wanted.findIndex((line) => line.trim());
  const isExact = wanted.every((line, at) => !line.trim() || marginOf(line) === marginOf(found[at] ?? ''));
  const unit = indentUnitOf([...wanted, ...fresh].join('\n'));
  const [theirs, ours] = [marginOf(wanted[first] ?? ''), marginOf(found[first] ?? '')];
  const sameUnit = theirs.includes('\t') === ours.includes('\t');
  const shift = {
    from: { margin: theirs, unit },
    to: { margin: ours, unit: sameUnit && theirs !== ours ? unit : indentUnitOf(text) },
  };
  const outdent = (line: string): string =>
    ours.slice(
      0,
      Math.max(
        0,
        ours.length - (theirs.length - marginOf(line).length) / (sameUnit ? 1 : (unit?.length ?? 4)),
      ),
    ) + line.trimStart();
  let at = 0;
  return diffArrays(wanted, fresh).flatMap(({ added, removed, value }) => {
    if (added)
      return isExact
        ? value
        : value.map((line) =>
            line.startsWith(theirs) || !line.trim() ? shifted(line, shift) : outdent(line),
          );
    at += value.length;
    return removed ? [] : found.slice(at - value.length, at);
  });
}

/** The stretch of the file that shares the most words with the search. */
function nearestTo(wanted: string[], lines: string[]): string {
  const wordsOf = (line: string): string[] => line.match(/\w+/g) ?? [];
  const words = new Set(wanted.flatMap(wordsOf));
  const exact = new Set(wanted.map((line) => line.trim()).filter((line) => line.length > 3));
  const scores = lines.map(
    (line) =>
      (exact.has(line.trim()) ? 3 : 0) +
      wordsOf(line).reduce((sum, word) => sum + (words.has(word) ? 1 : -0.5), 0),
  );
  let [best, bestScore, score] = [0, -Infinity, 0];
  scores.forEach((own, at) => {
    score += own - (scores[at - wanted.length] ?? 0);
    if (score > bestScore) [best, bestScore] = [Math.max(0, at - wanted.length + 1), score];
  });
  const start = Math.max(0, best - 2);
  return `The nearest text starts at line ${start + 1}:\n${lines.slice(start, best + wanted.length + 2).join('\n')}`;
}
