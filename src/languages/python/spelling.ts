import { listParams, snakeCase, type Spelled, type Spelling } from '../common/writing/spelling';

const method = (it: Spelled): string =>
  `    def ${it.name}(${listParams(it, ({ name, type }) => `${name}: ${type}`, 'self')}) -> ${it.returns}:\n        `;

export const spelling: Spelling = {
  types: {
    integer: 'int',
    long: 'int',
    double: 'float',
    boolean: 'bool',
    string: 'str',
    character: 'str',
    void: 'None',
    'list-node': 'Optional[ListNode]',
    'tree-node': 'Optional[TreeNode]',
  },
  arrayOf: (element) => `List[${element}]`,
  anyType: 'Any',
  function: (it) => `class Solution:\n${method(it)}`,
  frames: (tables) =>
    `import pandas as pd\n\ndef solve(${tables.map((name) => `${snakeCase(name)}: pd.DataFrame`).join(', ')}) -> pd.DataFrame:\n    `,
  class: (name, constructor, methods) =>
    `class ${name}:\n${[{ ...constructor, name: '__init__' }, ...methods].map(method).join('\n')}`,
};
