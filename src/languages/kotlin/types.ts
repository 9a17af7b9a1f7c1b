import type { Node } from '@vscode/tree-sitter-wasm';
import type { EnumMember, ValueType } from '../../problem/signature';
import {
  childrenOf,
  descendantsOf,
  fieldText,
  hasToken,
  type FunctionParts,
} from '../common/parsing/definitions';
import { typeNames as javaNames } from '../java/types';
import {
  arrayOf,
  constantOf,
  contentOf,
  mapOf,
  setOf,
  tupleOf,
  TypeScope,
  typeVariables,
  unknown,
  withoutNullableMarks,
  type DeclaredField,
  type TypeDeclaration,
  type TypeNames,
} from '../common/parsing/type-names';

export const typeKinds = [
  'user_type',
  'nullable_type',
  'function_type',
  'parenthesized_type',
  'non_nullable_type',
];

const primitives: [ValueType, string][] = [
  [{ kind: 'integer' }, 'Int Short'],
  [{ kind: 'long' }, 'Long'],
  [{ kind: 'double' }, 'Double Float'],
  [{ kind: 'boolean' }, 'Boolean'],
  [{ kind: 'character' }, 'Char'],
];

const typeNames: TypeNames = {
  simple: [
    ...primitives,
    ...primitives.map(([type, names]): [ValueType, string] => [
      arrayOf([type]),
      names.replace(/\w+/g, '$&Array'),
    ]),
    [{ kind: 'bytes' }, 'ByteArray'],
    [{ kind: 'void' }, 'Unit'],
    [unknown, 'Any'],
    ...javaNames.simple,
  ],
  generic: [
    [arrayOf, 'Array MutableList MutableCollection'],
    [setOf, 'MutableSet'],
    [mapOf, 'MutableMap'],
    [tupleOf, 'Triple'],
    ...javaNames.generic,
  ],
  lazy: [
    [arrayOf, 'Sequence ArrayDeque'],
    [() => arrayOf([{ kind: 'long' }]), 'IntRange LongRange IntProgression'],
    [() => ({ kind: 'long' }), 'UInt ULong'],
    [contentOf, 'Result'],
    ...(javaNames.lazy ?? []),
  ],
  ignored: /^(out|in)$/,
  callback: /^\(([^()]*)\)\s*->(.*)$/s,
  reword: (text) => withoutNullableMarks(text.replaceAll('*', 'Any')),
};

/** A nested type goes by its own name. */
export function typesIn(root: Node): TypeScope {
  const declared = descendantsOf(root, 'class_declaration', 'type_alias').map(
    (node): [string, TypeDeclaration] => [
      nameOf(node),
      { ...declarationOf(node), parameters: childrenOf(childrenOf(node, 'type_parameters')[0]).map(nameOf) },
    ],
  );
  const variables = typeVariables(descendantsOf(root, 'type_parameter').map(nameOf));
  return new TypeScope(typeNames, root, new Map([...variables, ...declared]));
}

/** Of a function or a constructor. */
export function parametersOf(node: Node): FunctionParts['params'] {
  return childrenOf(
    childrenOf(node, 'function_value_parameters', 'class_parameters')[0],
    'parameter',
    'class_parameter',
  ).map((param) => {
    const [name, type] = [nameOf(param), typeOf(param)];
    const isVararg = param.previousNamedSibling?.text === 'vararg' || modifiersOf(param).includes('vararg');
    const optional = hasToken(param, '=') || param.nextSibling?.type === '=';
    return isVararg ? { name, type: `Array<${type}>`, rest: 'positional' } : { name, type, optional };
  });
}

export function nameOf(node: Node): string {
  return (fieldText(node, 'name') || (childrenOf(node, 'identifier')[0]?.text ?? '')).replaceAll('`', '');
}

export function modifiersOf(node: Node): string[] {
  return childrenOf(childrenOf(node, 'modifiers')[0]).map(({ text }) => text);
}

export function bodyOf(node: Node): Node | undefined {
  return childrenOf(node, 'class_body', 'enum_class_body')[0];
}

export function typeOf(node: Node): string {
  return childrenOf(node, ...typeKinds)[0]?.text ?? '';
}

function declarationOf(node: Node): TypeDeclaration {
  if (node.type === 'type_alias') return { alias: typeOf(node) };
  const modifiers = modifiersOf(node);
  if (modifiers.includes('enum')) return { members: childrenOf(bodyOf(node), 'enum_entry').map(memberOf) };
  // A value class is not there at run time, and the others cannot be made.
  if (hasToken(node, 'interface') || modifiers.some((it) => /^(abstract|sealed|value)$/.test(it)))
    return { fields: [] };
  const taken = childrenOf(node, 'primary_constructor').flatMap(parametersOf);
  return { fields: [...taken, ...childrenOf(bodyOf(node), 'property_declaration').flatMap(fieldOf)] };
}

/** A constant that is made of one literal has that as its value. */
function memberOf(entry: Node): EnumMember {
  const value = constantOf(childrenOf(entry, 'value_arguments')[0]?.text.slice(1, -1) ?? '');
  return { name: nameOf(entry), ...(value !== undefined && { value }) };
}

/** Only what a caller could set counts. */
function fieldOf(property: Node): DeclaredField[] {
  if (!hasToken(property, 'var') || modifiersOf(property).includes('private')) return [];
  return childrenOf(property, 'variable_declaration').map((it) => ({
    name: nameOf(it),
    type: typeOf(it),
    optional: true,
  }));
}
