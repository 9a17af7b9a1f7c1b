import type { Semantics } from '../common/parsing/semantics';
import { staticFieldsIn as variablesIn } from '../common/parsing/variables';
import { instrument } from './probes';

export const semantics: Semantics = {
  integers: 'fixed',
  textUnit: 'utf-16',
  traits: {
    'wide-integers': /\b([lL]ong|BigInteger|\d+L)\b/,
    'single-precision': /\b[fF]loat\b/,
    multiplies: /\*|\.pow\(|<</,
    'hash-table': /\bHash(Set|Map)\b|\b(toSet|groupingBy)\(/,
    'reads-arguments': /\bmain\s*\([^)]*?\b(_+\d*)\s*(?:\[\]\s*)?\)[^]*\b\1\b/,
  },
  fieldKinds: ['field_declaration'],
  bindings: { formal_parameter: 'name', variable_declarator: 'name', enhanced_for_statement: 'name' },
  raise: /\b(throw|assert)\b|\.(orElseThrow|requireNonNull)\(/,
  instrument,
  accidents:
    /^(NullPointer|IndexOutOfBounds|Arithmetic|ClassCast|NegativeArraySize|NoSuchElement|EmptyStack|ConcurrentModification|UnsupportedOperation)Exception$/,
  variablesIn,
  leadingKinds: { package: 'package_declaration', import: 'import_declaration' },
};
