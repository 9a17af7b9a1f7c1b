import type { Semantics } from '../semantics';
import { instrument } from './probes';

export const semantics: Semantics = {
  integers: 'fixed',
  textUnit: 'byte',
  traits: {
    'wide-integers': /\b(long|u?int64_t|size_t|\d*(ll|LL))\b/,
    'single-precision': /\bfloat\b/,
    multiplies: /\*|\bpow\(|<</,
    'mixes-bits': /\^/,
    sorts: /\b(stable_)?sort\(/,
    'hash-table': /\bunordered_/,
    'chance-or-clock': /\b(s?rand|shuffle|time|now)\(|\b(mt19937|random_device)/,
    prints: /\b(f?printf|cout|puts)\b/,
    'names-null': /\b(nullopt|nullptr|optional)\b/,
    'names-infinity': /\b(INFINITY|HUGE_VAL)\b|::infinity\(/,
    'reads-arguments': /\bmain\s*\(\s*int\b/,
  },
  fieldKinds: ['field_declaration'],
  bindings: {
    parameter_declaration: 'declarator',
    optional_parameter_declaration: 'declarator',
    declaration: 'declarator',
    init_declarator: 'declarator',
    pointer_declarator: 'declarator',
    for_range_loop: 'declarator',
    reference_declarator: '',
  },
  raise: /\bthrow\b/,
  instrument,
};
