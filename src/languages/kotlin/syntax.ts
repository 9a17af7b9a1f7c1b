import type { Node } from '@vscode/tree-sitter-wasm';
import {
  childrenOf,
  classAt,
  fieldAt,
  functionAt,
  hasToken,
  within,
  type ClassDefinition,
  type Definition,
  type FunctionDefinition,
  type Syntax,
} from '../common/parsing/definitions';
import type { TypeScope } from '../common/parsing/type-names';
import { cStyle, withOnlySyntax } from '../common/scanning/comments';
import { bodyOf, modifiersOf, nameOf, parametersOf, typeKinds, typeOf, typesIn } from './types';

export const syntax: Syntax = {
  grammar: 'kotlin',
  grammarPackage: '@tree-sitter-grammars/tree-sitter-kotlin',
  prepare,
  read,
  readNested,
  solutionClass: 'Solution',
};

/** The grammar wants a line break after a class's last member, which Kotlin does not. */
function prepare(code: string): string {
  const syntax = withOnlySyntax(code, cStyle);
  return code.replace(/(?<=\S) \}/g, (it, at: number) => (syntax[at + 1] === '}' ? '\n}' : it));
}

function read(root: Node): Definition[] {
  const types = typesIn(root);
  return childrenOf(root, 'function_declaration', 'class_declaration', 'object_declaration').map((node) =>
    node.type === 'function_declaration' ? readFunction(node, types, false) : readClass(node, types),
  );
}

function readNested(root: Node): Definition[] {
  const types = typesIn(root);
  const classesIn = (node?: Node): Node[] => childrenOf(node, 'class_declaration', 'object_declaration');
  const inside = (outer: Node): Definition[] =>
    classesIn(bodyOf(outer))
      .filter((node) => isPublic(node) && !modifiersOf(node).includes('inner'))
      .flatMap((node) => [readClass(node, types), ...inside(node)])
      .map((it) => within(nameOf(outer), it));
  return classesIn(root).flatMap(inside);
}

/** The functions of an `object` or a companion need no instance. */
function readClass(node: Node, types: TypeScope): ClassDefinition {
  const definition = classAt(node, nameOf(node), types);
  const { name, range } = definition;
  const functionsOf = (holder: Node): FunctionDefinition[] =>
    childrenOf(bodyOf(holder), 'function_declaration').map((it) =>
      readFunction(it, types, holder.type === 'class_declaration'),
    );
  const constructorAt = (it: Node): FunctionDefinition =>
    functionAt(it, { name, params: parametersOf(it), isPublic: isPublic(it) }, types);
  const properties = childrenOf(bodyOf(node), 'property_declaration')
    .filter(isPublic)
    .flatMap((property) =>
      childrenOf(property, 'variable_declaration').map((it): FunctionDefinition => ({
        ...fieldAt(property, { name: nameOf(it), type: typeOf(it) }, types),
        access: childrenOf(property, 'getter').length > 0 ? 'getter' : 'field',
      })),
    );
  const stored = childrenOf(childrenOf(childrenOf(node, 'primary_constructor')[0], 'class_parameters')[0])
    .filter((it) => (hasToken(it, 'val') || hasToken(it, 'var')) && isPublic(it))
    .map((it) => fieldAt(it, { name: nameOf(it), type: typeOf(it) }, types));
  const getters =
    node.type === 'class_declaration' ? properties.filter(({ access }) => access === 'getter') : [];
  return {
    ...definition,
    isInternal: !isPublic(node),
    isLiteral: modifiersOf(node).some((it) => it === 'data' || it === 'enum'),
    fields: [...stored, ...properties.filter(({ access }) => access === 'field')],
    constructors: [
      ...childrenOf(node, 'primary_constructor').map((it) => ({
        ...constructorAt(it),
        range: { start: range.start, end: range.start },
      })),
      ...childrenOf(bodyOf(node), 'secondary_constructor').map(constructorAt),
    ],
    methods: [...[node, ...childrenOf(bodyOf(node), 'companion_object')].flatMap(functionsOf), ...getters],
  };
}

/** An extension's receiver is its first argument. */
function readFunction(node: Node, types: TypeScope, isMethod: boolean): FunctionDefinition {
  const nameAt = node.childForFieldName('name')?.startIndex ?? 0;
  const written = childrenOf(node, ...typeKinds);
  const receivers = written.filter(({ startIndex }) => startIndex < nameAt);
  const isInferred = childrenOf(node, 'function_body')[0]?.text.startsWith('=');
  return functionAt(
    node,
    {
      name: nameOf(node),
      params: [...receivers.map(({ text }) => ({ name: 'receiver', type: text })), ...parametersOf(node)],
      returns: written[receivers.length]?.text ?? (isInferred ? '' : 'Unit'),
      isMethod,
      isPublic: isPublic(node),
      isAsync: modifiersOf(node).includes('suspend'),
    },
    types,
  );
}

function isPublic(node: Node): boolean {
  return !modifiersOf(node).some((it) => it === 'private' || it === 'protected');
}
