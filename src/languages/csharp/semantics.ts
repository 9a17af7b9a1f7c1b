import type { Semantics } from '../common/parsing/semantics';
import { staticFieldsIn as variablesIn } from '../common/parsing/variables';
import { instrument } from './probes';

export const semantics: Semantics = {
  integers: 'fixed',
  textUnit: 'utf-16',
  isScript: true,
  traits: {
    'wide-integers': /\b(u?long|U?Int64|BigInteger|\d+L)\b/,
    'single-precision': /\b(float|Single|MathF)\b/,
    multiplies: /\*|\.Pow\(|<</,
    'reads-arguments': /\bMain\s*\([^)]*?\b(_+)\s*\)[^]*\b\1\b|\bargs\b/,
  },
  fieldKinds: ['field_declaration'],
  bindings: { parameter: 'name', variable_declarator: 'name', foreach_statement: 'left' },
  raise: /\bthrow\b|\.ThrowIf\w+\(/,
  instrument,
  accidents:
    /^(IndexOutOfRange|ArgumentOutOfRange|ArgumentNull|Arithmetic|InvalidCast|KeyNotFound|InvalidOperation)Exception$/,
  variablesIn,
  leadingKinds: { package: '', import: 'using_directive' },
};
