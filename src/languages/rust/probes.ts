import type { Node } from '@vscode/tree-sitter-wasm';
import { childrenOf, descendantsOf } from '../common/parsing/definitions';
import { fields, probeBlocks, type Instrumenter } from '../common/writing/probes';

export const instrument: Instrumenter = (root, probes) => {
  // A module inside the file sees nothing of the one around it.
  for (const module of descendantsOf(root, 'mod_item')) {
    const body = module.childForFieldName('body');
    if (body) probes.insert(body.endIndex - 1, '\n#[allow(unused_imports)] use super::assay_probes;');
  }
  probeBlocks(root, probes, {
    functions: ['function_item'],
    lists: ['block'],
    inert: /_item$|^(use_declaration|macro_definition|label|empty_statement)$/,
    bodies: { match_arm: fields('value') },
    isExempt,
    mark: (statement) => `assay_probes::ran(${statement});`,
    compare: (site, left, right) => `assay_probes::compare(${site}, &(${left}), &(${right}))`,
  });
  probes.insert(root.endIndex, `\n${probes.support('rust', 'probes.rs')}`);
};

/** What the compiler works out, and the file's own tests. */
function isExempt(node: Node): boolean {
  const { type, previousNamedSibling: above } = node;
  return (
    /^(const|static)_(item|block)$/.test(type) ||
    childrenOf(node, 'function_modifiers').some(({ text }) => text.includes('const')) ||
    (above?.type === 'attribute_item' && /\btest\b/.test(above.text))
  );
}
