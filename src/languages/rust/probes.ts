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
  // Only operands are read by unsafe code. A ban in this file is lifted, and one elsewhere leaves statements measured.
  for (const ban of childrenOf(root, 'inner_attribute_item').flatMap((it) => childrenOf(it, 'attribute')))
    if (ban.text.startsWith('forbid')) probes.wrap(ban, 'cfg_attr(any(), ', ')');
  const support = probes
    .support('rust', 'probes.rs')
    .replaceAll('WITH_OPERANDS', probes.sites.length > 0 ? 'all()' : 'any()');
  probes.insert(root.endIndex, `\n${support}`);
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
