import { listParams, type Spelled, type Spelling } from '../common/writing/spelling';

const names = (it: Spelled): string => listParams(it, ({ name }) => name);
const doc = ({ params, returns }: Spelled): string =>
  [
    '/**',
    ...params.map(({ name, type }) => ` * @param {${type}} ${name}`),
    ` * @return {${returns}}`,
    ' */',
  ].join('\n');

export const spelling: Spelling = {
  types: {
    integer: 'number',
    long: 'number',
    double: 'number',
    boolean: 'boolean',
    string: 'string',
    character: 'string',
    void: 'void',
    'list-node': 'ListNode',
    'tree-node': 'TreeNode',
  },
  arrayOf: (element) => `${element}[]`,
  anyType: '*',
  function: (it) => `${doc(it)}\nvar ${it.name} = function(${names(it)}) {\n\n};`,
  class: (name, constructor, methods) =>
    `class ${name} {\n${[{ ...constructor, name: 'constructor' }, ...methods].map((it) => `    ${it.name}(${names(it)}) {\n\n    }`).join('\n\n')}\n}`,
};
