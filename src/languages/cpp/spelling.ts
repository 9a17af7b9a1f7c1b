import { listParams, type Spelled, type Spelling } from '../common/writing/spelling';

const member = (it: Spelled, head = `${it.returns} ${it.name}`): string =>
  `    ${head}(${listParams(it, ({ name, type }) => `${type}${type.startsWith('vector') ? '&' : ''} ${name}`)}) {\n\n    }`;

export const spelling: Spelling = {
  types: {
    integer: 'int',
    long: 'long long',
    double: 'double',
    boolean: 'bool',
    string: 'string',
    character: 'char',
    void: 'void',
    'list-node': 'ListNode*',
    'tree-node': 'TreeNode*',
  },
  arrayOf: (element) => `vector<${element}>`,
  function: (it) => `class Solution {\npublic:\n${member(it)}\n};`,
  class: (name, constructor, methods) =>
    `class ${name} {\npublic:\n${[member(constructor, name), ...methods.map((it) => member(it))].join('\n\n')}\n};`,
};
