import escapeRegExp from 'lodash/escapeRegExp';
import type { Semantics } from '../common/parsing/semantics';
import { instrument } from './probes';
import { variablesIn } from './recording';

export const semantics: Semantics = {
  integers: 'double',
  textUnit: 'utf-16',
  isScript: true,
  traits: {
    multiplies: /\*|\.pow\(|<</,
    'gives-value': /\b(return|yield)\b[ \t]*[^\s;}]|^[^{]*=>\s*[^\s{]/,
    'reads-arguments': /\.argv\b|\bparseArgs\(/,
  },
  fieldKinds: ['public_field_definition'],
  bindings: {
    formal_parameters: '',
    required_parameter: 'pattern',
    optional_parameter: 'pattern',
    assignment_pattern: 'left',
    arrow_function: 'parameter',
    variable_declarator: 'name',
    for_in_statement: 'left',
    array_pattern: '',
  },
  raise: /\bthrow\b|\breject\(/,
  useOf(parameter, code) {
    const name = String.raw`(?<![.\w$])${escapeRegExp(parameter)}`;
    const has = (use: string): boolean => new RegExp(use).test(code);
    const reads = code.matchAll(new RegExp(String.raw`${name}\??\.(\w+)\b(?!\()`, 'g'));
    return {
      isSequence: has(String.raw`${name}(\[|\.(length|slice|splice|push|map|filter|reduce|forEach)\b)`),
      isKeyed: has(String.raw`\bObject\.(keys|values|entries|hasOwn)\(${name}[,)]|${name}\.get\(`),
      isMap: has(String.raw`${name}\.(size\b|(get|has|set|keys|values|entries)\()|\bof ${name}\)`),
      properties: [...reads].map(([, property = '']) => property),
    };
  },
  instrument,
  accidents: /^(Type|Range)Error$/,
  variablesIn,
  recordsCalls: true,
  isDynamic: true,
  failsSilently: true,
};
