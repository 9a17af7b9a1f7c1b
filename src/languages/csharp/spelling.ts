import { capitalised, listParams, type Spelled, type Spelling } from '../common/writing/spelling';

const member = (it: Spelled, head = `${it.returns} ${capitalised(it.name)}`): string =>
  `    public ${head}(${listParams(it, ({ name, type }) => `${type} ${name}`)}) {\n\n    }`;

export const spelling: Spelling = {
  types: {
    integer: 'int',
    long: 'long',
    double: 'double',
    boolean: 'bool',
    string: 'string',
    character: 'char',
    void: 'void',
    'list-node': 'ListNode',
    'tree-node': 'TreeNode',
  },
  arrayOf: (element) => `${element}[]`,
  function: (it) => `public class Solution {\n${member(it)}\n}`,
  class: (name, constructor, methods) =>
    `public class ${name} {\n${[member(constructor, name), ...methods.map((it) => member(it))].join('\n\n')}\n}`,
};
