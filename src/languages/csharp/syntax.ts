import type { Node } from '@vscode/tree-sitter-wasm';
import partition from 'lodash/partition';
import {
  childrenOf,
  classAt,
  descendantsOf,
  fieldAt,
  fieldText,
  functionAt,
  within,
  type ClassDefinition,
  type Definition,
  type FunctionDefinition,
  type Syntax,
} from '../common/parsing/definitions';
import type { TypeScope } from '../common/parsing/type-names';
import { hasModifier, nameOf, parametersOf, typeDeclarations, typesIn } from './types';

export const syntax: Syntax = {
  grammar: 'c-sharp',
  read: (root) => definitionsIn(root, typesIn(root)),
  readNested,
  solutionClass: 'Solution',
};

/** What a namespace holds counts as the file's own, and so does a function among top-level statements. */
function definitionsIn(parent: Node | null, types: TypeScope): Definition[] {
  return childrenOf(parent).flatMap((node): Definition[] => {
    if (node.type === 'namespace_declaration') return definitionsIn(node.childForFieldName('body'), types);
    if (typeDeclarations.includes(node.type)) return [readClass(node, types)];
    return childrenOf(node, 'local_function_statement').map((it) =>
      functionAt(node, { name: nameOf(it), params: parametersOf(it), returns: fieldText(it, 'type') }, types),
    );
  });
}

function readNested(root: Node): Definition[] {
  const types = typesIn(root);
  return descendantsOf(root, ...typeDeclarations).flatMap((node) => {
    const outer = node.parent?.parent;
    const isOffered = outer && typeDeclarations.includes(outer.type) && hasModifier(node, 'public');
    return isOffered ? within(nameOf(outer), readClass(node, types)) : [];
  });
}

function readClass(node: Node, types: TypeScope): ClassDefinition {
  const body = node.childForFieldName('body');
  const definition = classAt(node, nameOf(node), types);
  const { start } = definition.range;
  const primary = childrenOf(node, 'parameter_list').map(() => ({
    ...readMethod(node, types),
    range: { start, end: start },
  }));
  const constructors = childrenOf(body, 'constructor_declaration').filter((it) => !hasModifier(it, 'static'));
  const methods = childrenOf(body, 'method_declaration').map((it) => readMethod(it, types));
  const properties = childrenOf(body, 'property_declaration').filter(
    (it) => hasModifier(it, 'public') && !hasModifier(it, 'static'),
  );
  const read = (it: Node): FunctionDefinition =>
    fieldAt(it, { name: nameOf(it), type: fieldText(it, 'type') }, types);
  const [stored, computed] = partition(properties, (it) => /\bget\s*;/.test(fieldText(it, 'accessors')));
  const getters = computed.map((it) => ({ ...read(it), access: 'getter' as const }));
  // Members are private unless they say otherwise, which a small program seldom bothers to do.
  const marksSome = methods.some(({ isPublic, name }) => isPublic && name !== 'Main');
  const isRecord = node.type === 'record_declaration';
  return {
    ...definition,
    fields: [
      ...(isRecord ? parametersOf(node) : []).map((it) => fieldAt(node.firstChild ?? node, it, types)),
      ...stored.map(read),
    ],
    isLiteral:
      isRecord ||
      (constructors.length === 0 &&
        childrenOf(body, 'field_declaration').every((it) => hasModifier(it, 'public', 'const', 'static'))),
    constructors: [...primary, ...constructors.map((it) => readMethod(it, types))],
    methods: [...methods.map((it) => (marksSome ? it : { ...it, isPublic: true })), ...getters],
  };
}

function readMethod(node: Node, types: TypeScope): FunctionDefinition {
  return functionAt(
    node,
    {
      name: nameOf(node),
      params: parametersOf(node),
      returns: fieldText(node, 'returns'),
      isMethod: !hasModifier(node, 'static'),
      isPublic: hasModifier(node, 'public', 'internal'),
    },
    types,
  );
}
