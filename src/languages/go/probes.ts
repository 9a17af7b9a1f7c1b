import { childrenOf } from '../definitions';
import { probeBlocks, type Instrumenter } from '../probes';

/** Under names that the code cannot have taken. */
const imports = ['encoding/json', 'fmt', 'os', 'reflect', 'sync']
  .map((name) => `import assay${name.split('/').at(-1)} "${name}"; `)
  .join('');

export const instrument: Instrumenter = (root, probes) => {
  const first = childrenOf(root).find(({ type }) => type !== 'package_clause');
  const clause = childrenOf(root, 'package_clause')[0];
  if (clause) probes.insert(clause.endIndex, `; ${imports.slice(0, -2)}`);
  else probes.insert(first?.startIndex ?? 0, imports);
  probeBlocks(root, probes, {
    functions: ['function_declaration', 'method_declaration', 'func_literal'],
    lists: ['statement_list'],
    // A `goto` would pass by a probe before its label.
    inert: /^(labeled_statement|empty_statement|(const|type)_declaration)$/,
    mark: (statement) => `assayRan(${statement});`,
    compare: (site, left, right) => `assayCompare(${site}, ${left}, ${right})`,
  });
  probes.insert(root.endIndex, `\n${probes.support('go', 'probes.go')}`);
};
