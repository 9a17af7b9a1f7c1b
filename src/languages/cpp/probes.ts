import { childrenOf } from '../common/parsing/definitions';
import { fields, probeBlocks, type Instrumenter } from '../common/writing/probes';

export const instrument: Instrumenter = (root, probes) => {
  probeBlocks(root, probes, {
    functions: ['function_definition'],
    lists: ['compound_statement', 'case_statement'],
    inert: /^(?!.*(statement|declaration|loop)$)|^(case|labeled)_statement$|^(using|alias|static_assert)_/,
    bodies: {
      if_statement: fields('consequence'),
      else_clause: (node) => childrenOf(node),
      for_range_loop: fields('body'),
      ...Object.fromEntries(['for', 'while', 'do'].map((kind) => [`${kind}_statement`, fields('body')])),
    },
    isExempt: (node) =>
      node.type === 'static_assert_declaration' ||
      (node.type === 'function_definition' &&
        childrenOf(node, 'type_qualifier').some(({ text }) => text !== 'const')),
    mark: (statement) => `assay_probes::ran(${statement});`,
    compare: (site, left, right) => `assay_probes::compare(${site}, ${left}, ${right})`,
  });
  // Without an include of its own, the code leans on a prelude, and the probes must not hide that.
  const support = probes.support('cpp', 'probes.hpp');
  probes.insert(0, /^[ \t]*#\s*include\b/m.test(root.text) ? support : support.replace(/^#include.*/gm, ''));
};
