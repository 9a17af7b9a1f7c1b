import { capitalised, listParams, type Spelled, type Spelling } from '../common/writing/spelling';

const func = (it: Spelled, head = it.name): string =>
  `func ${head}(${listParams(it, ({ name, type }) => `${name} ${type}`)}) ${it.returns && `${it.returns} `}{\n\n}`;

export const spelling: Spelling = {
  types: {
    integer: 'int',
    long: 'int64',
    double: 'float64',
    boolean: 'bool',
    string: 'string',
    character: 'byte',
    void: '',
    'list-node': '*ListNode',
    'tree-node': '*TreeNode',
  },
  arrayOf: (element) => `[]${element}`,
  function: (it) => func(it),
  class: (name, constructor, methods) =>
    [
      `type ${name} struct {\n\n}`,
      func({ ...constructor, returns: name }, 'Constructor'),
      ...methods.map((it) => func(it, `(this *${name}) ${capitalised(it.name)}`)),
    ].join('\n\n'),
};
