import type { Node } from '@vscode/tree-sitter-wasm';
import {
  asInternal,
  childrenOf,
  classAt,
  classNamed,
  fieldAt,
  fieldText,
  functionAt,
  hasToken,
  type ClassDefinition,
  type Definition,
  type FunctionDefinition,
  type Syntax,
  type TypeArguments,
} from '../common/parsing/definitions';
import type { TypeScope } from '../common/parsing/type-names';
import { genericsOf, isPub, modulesIn, typesIn } from './types';

export const syntax: Syntax = {
  grammar: 'rust',
  read: (root) => readBlock(root, typesIn(root)),
  readNested(root) {
    const types = typesIn(root);
    return modulesIn(root).flatMap(({ scope, body }) =>
      readBlock(body, types).map((it) => ({ ...it, scope })),
    );
  },
  solutionClass: 'Solution',
};

/** A type with its `impl` blocks counts as a class, and `new` or else `default` as its constructor. */
function readBlock(block: Node, types: TypeScope): Definition[] {
  const items = childrenOf(block, 'function_item', 'struct_item', 'enum_item');
  // A program marks nothing as public, and a library does.
  const hides = block.parent !== null || items.some(isPub);
  const definitions = items.map((node) => {
    const definition = node.type === 'function_item' ? readFunction(node, types) : readType(node, types);
    return hides && !isPub(node) ? asInternal(definition) : definition;
  });
  for (const node of childrenOf(block, 'impl_item')) {
    const name = fieldText(node, 'type').replace(/<.*/s, '');
    const owner = classNamed(definitions, name) ?? classAt(node, name, types);
    if (fieldText(node, 'trait')) addTrait(node, owner, types);
    else addMethods(node, owner, types, hides);
    if (!definitions.includes(owner) && !fieldText(node, 'trait')) definitions.push(owner);
  }
  return definitions.sort((a, b) => a.range.start - b.range.start);
}

function readType(node: Node, types: TypeScope): ClassDefinition {
  const definition = classAt(node, fieldText(node, 'name'), types);
  const generics = genericsOf(node);
  const declared = childrenOf(node.childForFieldName('body'), 'field_declaration');
  const shown = declared.filter((it) => isPub(it) || !isPub(node));
  const attribute = node.previousNamedSibling;
  if (attribute?.type === 'attribute_item' && /\bDefault\b/.test(attribute.text))
    addDefault(attribute, definition, types);
  return {
    ...definition,
    ...(generics.size > 0 && { typeArguments: [...generics.values()] }),
    fields: shown.map((it) =>
      fieldAt(it, { name: fieldText(it, 'name'), type: fieldText(it, 'type') }, types, generics),
    ),
    isLiteral: shown.length === declared.length,
  };
}

function addMethods(block: Node, owner: ClassDefinition, types: TypeScope, hides: boolean): void {
  owner.range = {
    start: Math.min(owner.range.start, block.startIndex),
    end: Math.max(owner.range.end, block.endIndex),
  };
  const generics = genericsOf(block).set('Self', owner.name);
  const nodes = childrenOf(block.childForFieldName('body'), 'function_item');
  for (const node of nodes) {
    const method = {
      ...readFunction(node, types, generics),
      isInternal: hides && !isPub(node) && nodes.some(isPub),
    };
    if (method.name === 'new') owner.constructors = [method];
    else owner.methods.push(method);
  }
}

/** Of the traits, these two give callers something that other languages have too. */
function addTrait(block: Node, owner: ClassDefinition, types: TypeScope): void {
  const trait = fieldText(block, 'trait');
  if (trait === 'Default') addDefault(block, owner, types);
  if (/\bDisplay$/.test(trait))
    owner.methods.push(
      functionAt(block, { name: 'to_string', params: [], returns: 'String', isMethod: true }, types),
    );
}

function addDefault(node: Node, owner: ClassDefinition, types: TypeScope): void {
  if (owner.constructors.length === 0)
    owner.constructors.push(functionAt(node, { name: 'default', params: [], returns: owner.name }, types));
}

function readFunction(
  node: Node,
  types: TypeScope,
  inherited: TypeArguments = new Map(),
): FunctionDefinition {
  const list = node.childForFieldName('parameters');
  const [receiver] = childrenOf(list, 'self_parameter');
  return functionAt(
    node,
    {
      name: fieldText(node, 'name'),
      params: childrenOf(list, 'parameter').map((it) => ({
        name: fieldText(it, 'pattern'),
        type: fieldText(it, 'type'),
      })),
      returns: fieldText(node, 'return_type') || '()',
      isMethod: receiver !== undefined,
      generics: new Map([...inherited, ...genericsOf(node)]),
      ...(receiver && !receiver.text.includes('&') && { consumesInstance: true }),
      ...(hasToken(node, 'async') && { isAsync: true }),
    },
    types,
  );
}
