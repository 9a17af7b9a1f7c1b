import type { Semantics } from '../common/parsing/semantics';
import { instrument } from './probes';
import { variablesIn } from './variables';

export const semantics: Semantics = {
  integers: 'fixed',
  textUnit: 'code-point',
  charactersAreIntegers: true,
  traits: {
    'wide-integers': /\bu?int(64)?\b/,
    'single-precision': /\bfloat32\b/,
    multiplies: /\*|\.Pow\(|<</,
    'reads-arguments': /\bos\.Args\b|\bflag\.Parse\(/,
  },
  fieldKinds: ['field_declaration'],
  bindings: {
    parameter_declaration: 'name',
    var_spec: 'name',
    short_var_declaration: 'left',
    range_clause: 'left',
  },
  instrument,
  variablesIn,
  leadingKinds: { package: 'package_clause', import: 'import_declaration' },
  recordsCalls: true,
  returnsWhatItChanges: true,
};
