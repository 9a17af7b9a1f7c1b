import type { Node } from '@vscode/tree-sitter-wasm';
import { childrenOf, descendantsOf } from '../common/parsing/definitions';
import { fields, probeBlocks, type Instrumenter } from '../common/writing/probes';

const lists = ['block', 'constructor_body', 'switch_block_statement_group'];
const mark = (statement: number): string => `AssayProbes.ran(${statement});`;

export const instrument: Instrumenter = (root, probes) => {
  probeBlocks(root, probes, {
    functions: ['method_declaration', 'constructor_declaration', 'compact_constructor_declaration'],
    lists,
    inert: /^(explicit_constructor_invocation|switch_label|(class|record|enum|interface)_declaration)$/,
    bodies: {
      if_statement: fields('consequence', 'alternative'),
      ...Object.fromEntries(
        ['for', 'enhanced_for', 'while', 'do'].map((kind) => [`${kind}_statement`, fields('body')]),
      ),
    },
    mark,
    compare: (site, left, right) => `AssayProbes.compare(${site}, ${left}, ${right})`,
  });
  for (const rule of descendantsOf(root, 'switch_rule'))
    for (const arm of childrenOf(rule, 'expression_statement', 'throw_statement')) {
      const keyword = arm.type === 'expression_statement' && givesValue(rule) ? 'yield ' : '';
      probes.wrap(arm, `{ ${mark(probes.statement(arm))} ${keyword}`, ' }');
    }
  probes.insert(root.endIndex, `\n${probes.support('java', 'probes.java')}`);
};

function givesValue(rule: Node): boolean {
  const holder = rule.parent?.parent?.parent?.type ?? '';
  return !lists.includes(holder) && !/^(if|labeled|while|(enhanced_)?for)_statement$/.test(holder);
}
