import type { Node } from '@vscode/tree-sitter-wasm';
import { childrenOf, descendantsOf, fieldText } from '../common/parsing/definitions';
import { fields, probeBlocks, type Instrumenter } from '../common/writing/probes';

const members = ['method', 'constructor', 'accessor', 'operator'].map((kind) => `${kind}_declaration`);

export const instrument: Instrumenter = (root, probes) => {
  for (const holder of descendantsOf(root, 'arrow_expression_clause', 'switch_expression_arm')) {
    const value = childrenOf(holder).at(-1);
    if (value && givesValue(holder) && !/^(ref|throw)_expression$/.test(value.type))
      probes.wrap(value, `AssayProbes.Ran(${probes.statement(value)}) ? default : `);
  }
  probeBlocks(root, probes, {
    functions: [...members, 'local_function_statement', 'arrow_expression_clause'],
    lists: ['block', 'switch_section'],
    inert: /^(?!.*_statement$)|^(local_function|labeled|empty)_statement$/,
    bodies: {
      if_statement: fields('consequence', 'alternative'),
      ...Object.fromEntries(
        ['for', 'foreach', 'while', 'do'].map((kind) => [`${kind}_statement`, fields('body')]),
      ),
    },
    mark: (statement) => `AssayProbes.Ran(${statement});`,
    compare: (site, left, right) => `AssayProbes.Compare(${site}, ${left}, ${right})`,
  });
  probes.insert(root.endIndex, `\n${probes.support('csharp', 'probes.cs')}`);
};

function givesValue({ type, parent }: Node): boolean {
  if (type === 'switch_expression_arm') return true;
  if (parent?.type === 'accessor_declaration') return fieldText(parent, 'name') === 'get';
  const returned = fieldText(parent, 'returns') || fieldText(parent, 'type');
  return !/^(void|(Value)?Task|)$/.test(returned);
}
