import type { Semantics } from '../common/parsing/semantics';
import { instrument } from './probes';
import { variablesIn } from './variables';

export const semantics: Semantics = {
  integers: 'fixed',
  textUnit: 'byte',
  traits: {
    'wide-integers': /\b(long|u?int64_t|size_t|\d*(ll|LL))\b/,
    'single-precision': /\bfloat\b/,
    multiplies: /\*|\bpow\(|<</,
    'hash-table': /\bunordered_/,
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
  accidents: /^(out_of_range|length_error|bad_\w+)$/,
  variablesIn,
  borrowsInstances: true,
};
