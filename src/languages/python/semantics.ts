import type { Semantics } from '../common/parsing/semantics';
import { instrument } from './probes';
import { variablesIn } from './variables';

export const semantics: Semantics = {
  integers: 'exact',
  textUnit: 'code-point',
  isScript: true,
  traits: {
    multiplies: /\*|\bpow\(|<</,
    'gives-value': /\b(return|yield)\b[ \t]*[^\s;]|\blambda\b/,
    'reads-arguments': /\bargv\b|\.parse_args\(/,
  },
  bindings: {
    parameters: '',
    typed_parameter: '',
    lambda_parameters: '',
    default_parameter: 'name',
    typed_default_parameter: 'name',
    assignment: 'left',
    for_statement: 'left',
    for_in_clause: 'left',
    pattern_list: '',
    tuple_pattern: '',
  },
  raise: /\b(raise|assert)\b/,
  useOf(parameter, code) {
    const name = String.raw`(?<![.\w])${parameter}\b`;
    const use = String.raw`${name}(\[|\.(append|insert|extend|sort)\()|\blen\(${name}\)|\bin ${name}(?![.(])`;
    const lookup = String.raw`${name}\.(items|keys|values|get|setdefault)\(|\b(\w+) (?:not )?in ${name}[^]*${name}\[\2\]`;
    return { isSequence: new RegExp(use).test(code), isKeyed: new RegExp(lookup).test(code) };
  },
  instrument,
  accidents: /^(Lookup|Type|Attribute|Arithmetic|Unbound\w+)Error$|^StopIteration$/,
  variablesIn,
  recordsCalls: true,
  isDynamic: true,
};
