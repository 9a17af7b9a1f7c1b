import type { Semantics } from '../semantics';
import { instrument } from './probes';

export const semantics: Semantics = {
  integers: 'fixed',
  textUnit: 'utf-16',
  traits: {
    'wide-integers': /\b([lL]ong|BigInteger|\d+L)\b/,
    'single-precision': /\b[fF]loat\b/,
    multiplies: /\*|\.pow\(|<</,
    'mixes-bits': />>>|\^/,
    sorts: /\.sort(ed)?\(|\bTree(Set|Map)\b/,
    'hash-table': /\bHash(Set|Map)\b|\b(toSet|groupingBy)\(/,
    'chance-or-clock': /Random\b|\.(random|randomUUID|shuffle|now|nanoTime|currentTimeMillis)\(/,
    prints: /\.print(f|ln)?\(/,
    'names-null': /\b(null|Optional\w*)\b|\.get\(/,
    'names-infinity': /_INFINITY\b/,
    'reads-arguments': /\bmain\s*\([^)]*?\b(_+\d*)\s*(\[\])?\s*\)[^]*\b\1\b/,
  },
  fieldKinds: ['field_declaration'],
  bindings: { formal_parameter: 'name', variable_declarator: 'name', enhanced_for_statement: 'name' },
  raise: /\bthrow\b|\.(orElseThrow|requireNonNull)\(/,
  instrument,
};
