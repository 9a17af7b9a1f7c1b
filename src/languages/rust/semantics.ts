import type { Semantics } from '../semantics';
import { instrument } from './probes';

export const semantics: Semantics = {
  integers: 'fixed',
  textUnit: 'code-point',
  traits: {
    'wide-integers': /[iu](64|128|size)\b/,
    'single-precision': /f32\b/,
    multiplies: /\*|\.pow[if]?\(|<</,
    'mixes-bits': /\^|\.wrapping_/,
    sorts: /\.sort\w*\(|\bBTree(Set|Map)\b/,
    'hash-table': /\bHash(Set|Map)\b/,
    'chance-or-clock': /\brand::|::now\(/,
    prints: /\bprint(ln)?!/,
    'names-null': /\b(None|Option)\b|\.get\(/,
    'names-infinity': /INFINITY\b/,
    'reads-arguments': /\bargs\(\)/,
  },
  fieldKinds: ['field_declaration'],
  bindings: {
    parameter: 'pattern',
    let_declaration: 'pattern',
    for_expression: 'pattern',
    closure_parameters: '',
    tuple_pattern: '',
  },
  returnsErrors: true,
  raise: /\b(panic|assert|assert_eq|assert_ne)!/,
  instrument,
};
