import type { Node } from '@vscode/tree-sitter-wasm';
import { childrenOf, fieldText } from '../common/parsing/definitions';
import type { Variable } from '../common/parsing/variables';

export function variablesIn(root: Node): Variable[] {
  return childrenOf(root, 'declaration').flatMap((node) =>
    childrenOf(node, 'init_declarator')
      .map((it) => ({ name: fieldText(it, 'declarator'), isPublic: !/^static\b/.test(node.text), node }))
      .filter(({ name }) => /^\w+$/.test(name)),
  );
}
