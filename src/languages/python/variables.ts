import type { Node } from '@vscode/tree-sitter-wasm';
import { childrenOf, fieldText } from '../common/parsing/definitions';
import type { Variable } from '../common/parsing/variables';

export function variablesIn(root: Node): Variable[] {
  return childrenOf(root, 'expression_statement').flatMap((node) =>
    childrenOf(node, 'assignment')
      .filter((it) => it.childForFieldName('left')?.type === 'identifier' && it.childForFieldName('right'))
      .map((it) => ({ name: fieldText(it, 'left'), isPublic: !fieldText(it, 'left').startsWith('_'), node })),
  );
}
