import type { Semantics } from '../semantics';
import { instrument } from './probes';

export const semantics: Semantics = {
  integers: 'fixed',
  textUnit: 'code-point',
  charactersAreIntegers: true,
  traits: {
    'wide-integers': /\bu?int(64)?\b/,
    'single-precision': /\bfloat32\b/,
    multiplies: /\*|\.Pow\(|<</,
    'mixes-bits': /\^/,
    sorts: /\bsort\.|\bslices\.Sort/,
    'hash-table': /\bmap\[/,
    'chance-or-clock': /\brand\.|\btime\.(Now|Since)\(/,
    prints: /\bfmt\.Print|\bprintln\(/,
    'names-null': /\b(nil|false)\b/,
    'names-infinity': /\.Inf\(/,
    'reads-arguments': /\bos\.Args\b|\bflag\.Parse\(/,
  },
  fieldKinds: ['field_declaration'],
  bindings: {
    parameter_declaration: 'name',
    var_spec: 'name',
    short_var_declaration: 'left',
    range_clause: 'left',
  },
  returnsErrors: true,
  raise: /\bpanic\(/,
  instrument,
};
