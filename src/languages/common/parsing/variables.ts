import type { Node } from '@vscode/tree-sitter-wasm';
import { childrenOf, descendantsOf, fieldText } from './definitions';

/** A constant or a variable that a file or one of its classes holds for all callers. */
export interface Variable {
  name: string;
  owner?: string;
  isPublic: boolean;
  /** The statement that declares it. */
  node: Node;
}

/** The static fields of classes, in a language that writes them as Java does. */
export function staticFieldsIn(root: Node): Variable[] {
  return descendantsOf(root, 'field_declaration').flatMap((node) => {
    const modifiers = childrenOf(node, 'modifiers', 'modifier')
      .map(({ text }) => text)
      .join(' ');
    const owner = fieldText(node.parent?.parent, 'name');
    if (!owner || !/\b(static|const)\b/.test(modifiers)) return [];
    return [node, ...childrenOf(node, 'variable_declaration')]
      .flatMap((it) => childrenOf(it, 'variable_declarator'))
      .map((it) => ({ name: fieldText(it, 'name'), owner, isPublic: /\bpublic\b/.test(modifiers), node }));
  });
}
