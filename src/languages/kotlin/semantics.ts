import type { Semantics } from '../semantics';
import { instrument } from './probes';

export const semantics: Semantics = {
  integers: 'fixed',
  textUnit: 'utf-16',
  traits: {
    'wide-integers': /\b((to|U)?Long(Array)?|BigInteger|\d+L)\b/,
    'single-precision': /\b(to)?Float(Array)?\b/,
    multiplies: /\*|\.pow\(|\bshl\b/,
    'mixes-bits': /\b(ushr|xor)\b/,
    sorts: /\.(sort|toSorted)\w*\b|\b(Tree(Set|Map)|sorted(Set|Map)Of)\b/,
    'hash-table': /\b([hH]|toH)ash(Set|Map)(Of)?\b/,
    'chance-or-clock': /Random\b|\.(random|randomUUID|shuffled?|now|nanoTime|currentTimeMillis)\(/,
    prints: /\bprint(f|ln)?\(/,
    'names-null': /\bnull\b|\?|OrNull\b/,
    'names-infinity': /_INFINITY\b/,
    'reads-arguments': /\bmain\s*\(\s*(?:vararg\s+)?(_+)\s*:[^]*\b\1\b/,
  },
  bindings: { parameter: '', variable_declaration: '' },
  raise: /\bthrow\b|\b(require(NotNull)?|check(NotNull)?|error|Result\.failure)\(/,
  instrument,
};
