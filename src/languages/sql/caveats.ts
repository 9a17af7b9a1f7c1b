import { tokenize } from './dialect/tokens';
import type { Tables } from './tables';

const exactDigits = 15;

/** Why MySQL may give another answer than SQLite for these values, if it may. */
export function caveatOf(code: string, { rows }: Tables): string | undefined {
  const literals = tokenize(code).filter(({ kind }) => kind === 'string' || kind === 'number');
  const cells = Object.values(rows).flat(2).map(String);
  const values = [...new Set([...cells, ...literals.map(({ text }) => text)])];
  if (values.some((value) => /\d:\d\d\.0*[1-9]/.test(value)))
    return 'Assay drops the fractions of a second that MySQL may keep.';
  if (values.some(isLongDecimal)) return `Assay keeps only ${exactDigits} digits of a decimal.`;
  if (collatesDifferently(values))
    return 'MySQL ignores accents and the case of every letter, where Assay ignores only the case of ASCII letters.';
  return undefined;
}

function isLongDecimal(value: string): boolean {
  const [, whole, fraction] = /^-?(\d+)\.(\d+)$/.exec(value) ?? [];
  return whole !== undefined && /[1-9]/.test(`${BigInt(whole + fraction)}`.slice(exactDigits));
}

/** Whether two of the texts are equal or in order under MySQL's default collation, and not under SQLite's NOCASE. */
function collatesDifferently(texts: string[]): boolean {
  if (texts.every((text) => /^\p{ASCII}*$/u.test(text))) return false;
  const { compare } = new Intl.Collator('en', { sensitivity: 'base' });
  const noCase = (text: string): Buffer => Buffer.from(text.replace(/[A-Z]/g, (it) => it.toLowerCase()));
  return texts.sort(compare).some((text, at) => {
    const next = texts[at + 1];
    return next !== undefined && Math.sign(compare(text, next)) !== noCase(text).compare(noCase(next));
  });
}
