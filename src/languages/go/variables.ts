import type { Node } from '@vscode/tree-sitter-wasm';
import { childrenOf } from '../common/parsing/definitions';
import type { Variable } from '../common/parsing/variables';

export function variablesIn(root: Node): Variable[] {
  return childrenOf(root, 'const_declaration', 'var_declaration')
    .flatMap((it) => [it, ...childrenOf(it, 'var_spec_list')])
    .flatMap((it) => childrenOf(it, 'const_spec', 'var_spec'))
    .flatMap((node) => namesIn(node).map((name) => ({ name, isPublic: /^\p{Lu}/u.test(name), node })));
}

export function namesIn(declaration: Node): string[] {
  return declaration.childrenForFieldName('name').flatMap((it) => (it?.isNamed ? it.text : []));
}
