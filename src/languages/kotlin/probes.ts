import type { Node } from '@vscode/tree-sitter-wasm';
import { childrenOf, descendantsOf } from '../common/parsing/definitions';
import { probeBlocks, type Instrumenter } from '../common/writing/probes';

const mark = (statement: number): string => `AssayProbes.ran(${statement});`;
const last = (node: Node): Node[] => childrenOf(node).slice(-1);

export const instrument: Instrumenter = (root, probes) => {
  for (const body of descendantsOf(root, 'function_body').flatMap((it) => childrenOf(it)))
    if (body.type !== 'block') probes.wrap(body, `kotlin.run { ${mark(probes.statement(body))} `, ' }');
  probeBlocks(root, probes, {
    functions: ['function_body', 'anonymous_initializer', 'secondary_constructor'],
    lists: ['block', 'lambda_literal'],
    inert: /^(lambda_parameters|label|annotation|(class|function)_declaration)$/,
    bodies: {
      if_expression: (node) => childrenOf(node).slice(1),
      when_entry: last,
      for_statement: last,
    },
    mark,
    compare: (site, left, right) => `AssayProbes.compare(${site}, ${left}, ${right})`,
  });
  probes.insert(root.endIndex, `\n${probes.support('kotlin', 'probes.kt')}`);
};
