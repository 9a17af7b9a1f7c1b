import { spelling as javascript } from '../javascript/spelling';
import { listParams, type Spelled, type Spelling } from '../common/writing/spelling';

const params = (it: Spelled): string => listParams(it, ({ name, type }) => `${name}: ${type}`);
const head = (it: Spelled): string => `${it.name}(${params(it)}): ${it.returns}`;

export const spelling: Spelling = {
  types: { ...javascript.types, 'list-node': 'ListNode | null', 'tree-node': 'TreeNode | null' },
  arrayOf: (element) => (element.includes('|') ? `Array<${element}>` : `${element}[]`),
  anyType: 'unknown',
  function: (it) => `function ${head(it)} {\n\n}`,
  class: (name, constructor, methods) =>
    `class ${name} {\n${[`constructor(${params(constructor)})`, ...methods.map(head)].map((line) => `    ${line} {\n\n    }`).join('\n\n')}\n}`,
};
