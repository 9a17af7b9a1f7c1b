import { semantics as java } from '../java/semantics';
import type { Semantics } from '../common/parsing/semantics';
import { instrument } from './probes';
import { variablesIn } from './variables';

export const semantics: Semantics = {
  integers: 'fixed',
  textUnit: 'utf-16',
  traits: {
    'wide-integers': /\b((to|U)?Long(Array)?|BigInteger|\d+L)\b/,
    'single-precision': /\b(to)?Float(Array)?\b/,
    multiplies: /\*|\.pow\(|\bshl\b/,
    'hash-table': /\b([hH]|toH)ash(Set|Map)(Of)?\b/,
    'reads-arguments': /\bmain\s*\(\s*(?:vararg\s+)?(_+)\s*:[^]*\b\1\b/,
  },
  bindings: { parameter: '', variable_declaration: '' },
  raise: /\bthrow\b|\b(require(NotNull)?|check(NotNull)?|error|Result\.failure)\(/,
  instrument,
  accidents: java.accidents,
  variablesIn,
  leadingKinds: { package: 'package_header', import: 'import' },
};
