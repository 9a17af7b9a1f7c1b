import type { Semantics } from '../semantics';
import { instrument } from './probes';

export const semantics: Semantics = {
  integers: 'fixed',
  textUnit: 'utf-16',
  isScript: true,
  traits: {
    'wide-integers': /\b(u?long|U?Int64|BigInteger|\d+L)\b/,
    'single-precision': /\b(float|Single|MathF)\b/,
    multiplies: /\*|\.Pow\(|<</,
    'mixes-bits': />>>|\^/,
    sorts: /\.(Sort|Order\w*)\(|\bSorted(Set|Dictionary|List)\b/,
    'hash-table': /(HashSet|Dictionary)\b/,
    'chance-or-clock': /\b(Random|Stopwatch)\b|\.(Now|UtcNow|Today|NewGuid|TickCount)\b/,
    prints: /\.Write(Line)?\(/,
    'names-null': /\b(null|default)\b|\w\?|OrDefault\b/,
    'names-infinity': /(Positive|Negative)Infinity\b/,
    'reads-arguments': /\bMain\s*\([^)]*?\b(_+)\s*\)[^]*\b\1\b|\bargs\b/,
  },
  fieldKinds: ['field_declaration'],
  bindings: { parameter: 'name', variable_declarator: 'name', foreach_statement: 'left' },
  raise: /\bthrow\b|\.ThrowIf\w+\(/,
  instrument,
};
