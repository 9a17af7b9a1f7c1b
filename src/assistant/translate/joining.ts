import { isImportLine, withImportsUngrouped } from '../../languages/common/scanning/snippets';

/** Joins translated parts, with every import once and at the top. Also gives the line on which each part ends. */
export function joined(pieces: string[]): { code: string; lastLines: number[] } {
  const [first = [], ...later] = pieces.map((piece) => withImportsUngrouped(piece).split('\n'));
  const added = new Set(later.flat().filter((line) => isImportLine(line) && !first.includes(line)));
  const texts = [
    first.toSpliced(first.findLastIndex(isImportLine) + 1, 0, ...added),
    ...later.map((lines) => lines.filter((line) => !isImportLine(line))),
  ].map((lines) => `${lines.join('\n').replace(/^\n+/, '').trimEnd()}\n`);
  let line = 0;
  return { code: texts.join('\n'), lastLines: texts.map((text) => (line += text.split('\n').length)) };
}
