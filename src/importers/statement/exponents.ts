import type { Correction } from '../imported';
import type { Line } from './sections';

const before = '(?<![\\w.^"\']|\\d,)';
const after = '(?![\\w^"\']|[.,]\\d{3}(?!\\d)|\\.\\d)';
const power = '(?<base>10)(?<exponent>[3-9]|1[0-8])';
const comparison = '[<>≤≥≦]';

/** Numbers that nobody would write as they stand, wherever they are. */
const anywhere = [
  `${before}(?<base>10)(?<exponent>9)(?= ?\\+ ?[79]\\b)`,
  `${before}(?<base>2)(?<exponent>15|16|3[0-2]|53|6[34])(?= ?[-−–] ?1\\b)`,
  `(?<=[[(][-−–])(?<base>2)(?<exponent>31|63)(?=,)`,
  `(?<=(?:within|error|exceed|than|most|误差)[^.]{0,40}?[^\\w.])(?<base>10)(?<exponent>[-−][4-9])${after}`,
  `(?<=(?:${comparison}=?|\\b[1-9] ?[*×⋅·]) ?[-−–]?)${power}${after}(?! ?=)`,
  `${before}${power}(?= ?${comparison})`,
  `(?<=\\bO\\()(?<base>[nN])(?<exponent>[23])(?=\\))`,
];

/** Among the constraints, such a number is a bound. */
const asBounds = [
  `${before}${power}${after}`,
  `${before}(?<base>2)(?<exponent>3[12]|63)${after}`,
  `(?<=\\b[1-9] ?x ?)${power}${after}`,
];

const patterns = {
  task: anywhere.map((source) => new RegExp(source, 'g')),
  constraints: [...anywhere, ...asBounds].map((source) => new RegExp(source, 'g')),
};

/** Whether the text still has its exponents, so that a `105` in it is what the author wrote. */
export function keptExponents(text: string): boolean {
  return /\b(?:10|2)(?:\^[-({]?\d|\*\*\d|[⁰¹²³⁴-⁹])/.test(text);
}

/** Puts back the exponents that copying from a browser flattens, and lists each. */
export function restoreExponents(
  lines: Line[],
  field: Correction['field'],
): { lines: Line[]; corrections: Correction[] } {
  const corrections: Correction[] = [];
  const restored = joinScripts(lines, (line, from, to) => corrections.push({ field, line, from, to })).map(
    ({ number, text }) => {
      for (const pattern of patterns[field]) {
        text = text.replace(pattern, (from, base: string, exponent: string) => {
          const to = `${base}^${exponent.replace('−', '-')}`;
          corrections.push({ field, line: number, from, to });
          return to;
        });
      }
      return { number, text };
    },
  );
  return { lines: restored, corrections };
}

/**
 * A formula drawn by KaTeX, as on AtCoder, is copied with each exponent on a line of its own between two
 * spaces, and each subscript likewise but with an empty line after it.
 */
function joinScripts(lines: Line[], report: (line: number, from: string, to: string) => void): Line[] {
  const joined: Line[] = [];
  let next = 0;
  for (const [at, line] of lines.entries()) {
    if (at < next) continue;
    const last = joined.at(-1);
    const [following = '', beyond = ''] = lines.slice(at + 1, at + 3).map(({ text }) => text);
    const isExponent = following.startsWith(' ');
    const base = last && /((?<!\d)\d+|[A-Za-z]) $/.exec(last.text.slice(-20))?.[1];
    if (
      !base ||
      !/^[\w+−,-]{1,7}$/.test(line.text) ||
      !(isExponent || (!following.trim() && beyond.startsWith(' ')))
    ) {
      joined.push({ ...line });
      continue;
    }
    const written = line.text.replace('−', '-');
    const script = isExponent ? `^${written}` : `_${/^\w+$/.test(written) ? written : `{${written}}`}`;
    last.text = last.text.trimEnd() + script + (isExponent ? following : beyond).slice(1);
    if (isExponent) report(last.number, `${base} ${line.text}`, base + script);
    next = at + (isExponent ? 2 : 3);
  }
  return joined;
}
