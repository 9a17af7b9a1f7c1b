import type { Node } from '@vscode/tree-sitter-wasm';
import { childrenOf, fieldText } from '../common/parsing/definitions';
import type { Variable } from '../common/parsing/variables';

export function variablesIn(root: Node): Variable[] {
  return childrenOf(root, 'const_item', 'static_item').map((node) => ({
    name: fieldText(node, 'name'),
    isPublic: childrenOf(node, 'visibility_modifier').length > 0,
    node,
  }));
}
