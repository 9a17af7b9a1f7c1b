import type { Semantics } from '../common/parsing/semantics';
import { instrument } from './probes';
import { variablesIn } from './variables';

export const semantics: Semantics = {
  integers: 'fixed',
  textUnit: 'code-point',
  traits: {
    'wide-integers': /[iu](64|128|size)\b/,
    'single-precision': /f32\b/,
    multiplies: /\*|\.pow[if]?\(|<</,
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
  instrument,
  variablesIn,
  borrowsInstances: true,
  returnsWhatItChanges: true,
};
