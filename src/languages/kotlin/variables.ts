import type { Node } from '@vscode/tree-sitter-wasm';
import { childrenOf, descendantsOf, fieldText } from '../common/parsing/definitions';
import type { Variable } from '../common/parsing/variables';

export function variablesIn(root: Node): Variable[] {
  return descendantsOf(root, 'property_declaration').flatMap((node) => {
    const holder = node.parent?.parent;
    const isHeld = /^(object_declaration|companion_object)$/.test(holder?.type ?? '');
    const name = childrenOf(childrenOf(node, 'variable_declaration')[0])[0]?.text;
    if (!name || (holder && !isHeld)) return [];
    const owner = fieldText(holder?.type === 'companion_object' ? holder.parent?.parent : holder, 'name');
    const isPublic = !/\b(private|internal)\b/.test(childrenOf(node, 'modifiers')[0]?.text ?? '');
    return { name, ...(owner && { owner }), isPublic, node };
  });
}
