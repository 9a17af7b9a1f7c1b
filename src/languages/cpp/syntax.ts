import type { Node } from '@vscode/tree-sitter-wasm';
import {
  asInternal,
  childrenOf,
  classAt,
  fieldAt,
  fieldText,
  functionAt,
  within,
  type ClassDefinition,
  type Definition,
  type FunctionDefinition,
  type Syntax,
  type TypeArguments,
} from '../common/parsing/definitions';
import type { TypeScope } from '../common/parsing/type-names';
import { definesType, membersOf, publicTypesIn, typesIn, unwrapped } from './types';

export const syntax: Syntax = {
  grammar: 'cpp',
  read: (root) => statementsOf(root).flatMap(readerOf(typesIn(root))),
  readNested(root) {
    const read = readerOf(typesIn(root));
    const inside = (node: Node): Definition[] => {
      const name = fieldText(node, 'name');
      const body = node.childForFieldName('body');
      const parts =
        node.type === 'namespace_definition' && body
          ? statementsOf(body)
          : definesType(node)
            ? publicTypesIn(node)
            : [];
      const found = name ? parts.flatMap((it) => [...read(it), ...inside(it)]) : [];
      return found.map((it) => within(name, /^(details?|internal|impl)$/.test(name) ? asInternal(it) : it));
    };
    return statementsOf(root).flatMap(inside);
  },
  solutionClass: 'Solution',
};

function statementsOf(block: Node): Node[] {
  return childrenOf(block).flatMap((it) =>
    it.type.startsWith('preproc_if') || it.type === 'ERROR' ? statementsOf(it) : it,
  );
}

function readerOf(types: TypeScope): (statement: Node) => Definition[] {
  return (statement) => {
    const node = untemplated(statement);
    const type = node.type === 'declaration' ? node.childForFieldName('type') : node;
    if (type && definesType(type)) return [readClass(statement, type, types)];
    const definition = node.type === 'function_definition' && readFunction(statement, types);
    if (!definition || !/^\w+$/.test(definition.name)) return [];
    return [
      isStatic(statement) && !/\b(inline|constexpr)\b/.test(node.text.split('(')[0] ?? '')
        ? asInternal(definition)
        : definition,
    ];
  };
}

function readClass(statement: Node, node: Node, types: TypeScope): ClassDefinition {
  const definition = classAt(statement, fieldText(node, 'name'), types);
  const generics = genericsOf(statement);
  const fields: FunctionDefinition[] = [];
  for (const { member, isPublic } of membersOf(node)) {
    const method = readFunction(member, types, generics);
    const group = method?.name === definition.name ? definition.constructors : definition.methods;
    if (method && /^\w+$/.test(method.name)) group.push({ ...method, isPublic, isMethod: !isStatic(member) });
    for (const { text: name } of isPublic && !isStatic(member) ? childrenOf(member, 'field_identifier') : [])
      fields.push(fieldAt(member, { name, type: fieldText(member, 'type') }, types, generics));
  }
  const typeArguments = generics.size > 0 ? [...generics.values()] : undefined;
  return { ...definition, fields, typeArguments, isLiteral: definition.constructors.length === 0 };
}

function isStatic(statement: Node): boolean {
  return childrenOf(untemplated(statement), 'storage_class_specifier').some(({ text }) => text === 'static');
}

/** Each type parameter is taken to be `int`. */
function genericsOf(statement: Node): TypeArguments {
  const list = statement.type === 'template_declaration' ? statement.childForFieldName('parameters') : null;
  return new Map(
    childrenOf(list, 'type_parameter_declaration').map((it) => [it.lastNamedChild?.text ?? '', 'int']),
  );
}

function readFunction(
  statement: Node,
  types: TypeScope,
  inherited: TypeArguments = new Map(),
): FunctionDefinition | undefined {
  const node = untemplated(statement);
  const { core, marks } = unwrapped(node.childForFieldName('declarator'));
  if (core?.type !== 'function_declarator') return undefined;
  const params = childrenOf(core.childForFieldName('parameters'))
    .filter(({ text }) => text !== 'void')
    .map((param) => {
      const { core, marks } = unwrapped(param.childForFieldName('declarator'));
      return {
        name: core?.text ?? '',
        type: fieldText(param, 'type') + marks,
        optional: param.type.startsWith('optional'),
      };
    });
  const trailing = childrenOf(core, 'trailing_return_type')[0]?.firstNamedChild?.text;
  return functionAt(
    statement,
    {
      name: fieldText(core, 'declarator'),
      params,
      returns: trailing ?? fieldText(node, 'type') + marks,
      generics: new Map([...inherited, ...genericsOf(statement)]),
    },
    types,
  );
}

function untemplated(node: Node): Node {
  return node.type === 'template_declaration' ? (node.lastNamedChild ?? node) : node;
}
