import { listParams, type Spelled, type Spelling } from '../common/writing/spelling';

/** Puts backticks around each name that is a keyword. */
export function escaped(names: string): string {
  return names.replace(/\b(val|var|fun|in|is|as|object|when)\b/g, '`$1`');
}

const params = (it: Spelled): string => listParams(it, ({ name, type }) => `${escaped(name)}: ${type}`);
const member = (it: Spelled): string =>
  `    fun ${it.name}(${params(it)})${it.returns && `: ${it.returns}`} {\n\n    }`;

export const spelling: Spelling = {
  types: {
    integer: 'Int',
    long: 'Long',
    double: 'Double',
    boolean: 'Boolean',
    string: 'String',
    character: 'Char',
    void: '',
    'list-node': 'ListNode?',
    'tree-node': 'TreeNode?',
  },
  arrayOf: (element) =>
    /^(Int|Long|Double|Boolean|Char)$/.test(element) ? `${element}Array` : `Array<${element}>`,
  function: (it) => `class Solution {\n${member(it)}\n}`,
  class: (name, constructor, methods) =>
    `class ${name}(${params(constructor)}) {\n\n${methods.map(member).join('\n\n')}\n}`,
};
