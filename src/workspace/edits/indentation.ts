import type { Span } from '../../languages/common/scanning/spans';

/** One level of a text's indentation: a tab, or the usual number of spaces. Absent if no line is indented. */
export function indentUnitOf(text: string): string | undefined {
  const steps = new Map<string, number>();
  let above = '';
  // The stars of a block comment are lined up, and not indented.
  for (const [, margin = ''] of text.matchAll(/^([ \t]*)[^\s*]/gm)) {
    const step = margin.startsWith(above) ? margin.slice(above.length).replace(/^\t.*/, '\t') : '';
    if (step) steps.set(step, (steps.get(step) ?? 0) + 1);
    above = margin;
  }
  return [...steps].sort(([a, first], [b, second]) => second - first || a.length - b.length)[0]?.[0];
}

export interface Shift {
  /** The margin that the text has, and its unit. */
  from: { margin: string; unit?: string };
  to: { margin: string; unit?: string };
}

/** A line at its new margin, with each deeper level in the new unit. */
export function shifted(line: string, { from, to }: Shift): string {
  if (!line.trim()) return '';
  const own = marginOf(line);
  const deeper = own.startsWith(from.margin) ? own.slice(from.margin.length) : '';
  const [unit, wanted] = [from.unit, to.unit];
  return (
    to.margin + (unit && wanted ? deeper.replaceAll(unit, () => wanted) : deeper) + line.slice(own.length)
  );
}

/** A stretch of code with its later lines shifted. Those inside a string literal stay as they are. */
export function shiftedSpan(
  { code, literals }: { code: string; literals: Span[] },
  { start, end }: Span,
  shift: Shift,
): string {
  let offset = start;
  const lines = code.slice(start, end).split('\n');
  return lines
    .map((line, at) => {
      const isKept = at === 0 || literals.some((it) => it.start < offset && offset < it.end);
      offset += line.length + 1;
      return isKept ? line : shifted(line, shift);
    })
    .join('\n');
}

export function marginOf(line: string): string {
  return /^[ \t]*/.exec(line)?.[0] ?? '';
}

/** That of the line which holds an offset. */
export function marginAt(code: string, offset: number): string {
  return marginOf(code.slice(code.lastIndexOf('\n', offset - 1) + 1, offset + 1));
}
