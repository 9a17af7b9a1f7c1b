import { listParams, type Spelled, type Spelling } from '../common/writing/spelling';

const member = (it: Spelled, head = `${it.returns} ${it.name}`): string =>
  `    public ${head}(${listParams(it, ({ name, type }) => `${type} ${name}`)}) {\n\n    }`;

export const spelling: Spelling = {
  types: {
    integer: 'int',
    long: 'long',
    double: 'double',
    boolean: 'boolean',
    string: 'String',
    character: 'char',
    void: 'void',
    'list-node': 'ListNode',
    'tree-node': 'TreeNode',
  },
  arrayOf: (element) => `${element}[]`,
  function: (it) => `class Solution {\n${member(it)}\n}`,
  class: (name, constructor, methods) =>
    `class ${name} {\n${[member(constructor, name), ...methods.map((it) => member(it))].join('\n\n')}\n}`,
};
