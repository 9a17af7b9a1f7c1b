import { listParams, snakeCase, type Spelled, type Spelling } from '../common/writing/spelling';

function fn(it: Spelled, ...receiver: string[]): string {
  const params = listParams(
    it,
    ({ name, type, isChanged }) => `${snakeCase(name)}: ${isChanged ? '&mut ' : ''}${type}`,
    ...receiver,
  );
  return `    pub fn ${snakeCase(it.name)}(${params}) ${it.returns && `-> ${it.returns} `}{\n\n    }`;
}

export const spelling: Spelling = {
  types: {
    integer: 'i32',
    long: 'i64',
    double: 'f64',
    boolean: 'bool',
    string: 'String',
    character: 'char',
    void: '',
    'list-node': 'Option<Box<ListNode>>',
    'tree-node': 'Option<Rc<RefCell<TreeNode>>>',
  },
  arrayOf: (element) => `Vec<${element}>`,
  function(it) {
    const code = `impl Solution {\n${fn(it)}\n}`;
    return code.includes('Rc<') ? `use std::cell::RefCell;\nuse std::rc::Rc;\n\n${code}` : code;
  },
  class: (name, constructor, methods) =>
    `struct ${name} {\n\n}\n\nimpl ${name} {\n${[fn({ ...constructor, name: 'new', returns: 'Self' }), ...methods.map((it) => fn(it, '&mut self'))].join('\n\n')}\n}`,
};
