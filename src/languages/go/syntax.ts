import type { Node } from '@vscode/tree-sitter-wasm';
import {
  childrenOf,
  classAt,
  classNamed,
  fieldAt,
  fieldText,
  functionAt,
  type ClassDefinition,
  type Definition,
  type FunctionDefinition,
  type FunctionParts,
  type Syntax,
  type TypeArguments,
} from '../common/parsing/definitions';
import type { TypeScope } from '../common/parsing/type-names';
import { fieldsOf, genericsOf, typesIn } from './types';

export const syntax: Syntax = {
  grammar: 'go',
  read,
  sharedTypes: { kinds: ['type_declaration', 'const_declaration'] },
};

/** A type with its methods counts as a class, and `Constructor` or `NewName` as its constructor. */
function read(root: Node): Definition[] {
  const types = typesIn(root);
  const definitions: Definition[] = childrenOf(root, 'type_declaration').flatMap((declaration) =>
    childrenOf(declaration, 'type_spec', 'type_alias').map((spec) => readType(declaration, spec, types)),
  );
  for (const node of childrenOf(root, 'function_declaration', 'method_declaration')) {
    const receiver = parametersOf(node.childForFieldName('receiver'))[0]?.type;
    const [ownerName = '', ...parameters] = receiver?.match(/\w+/g) ?? [];
    const { typeArguments = [] } = classNamed(definitions, ownerName) ?? {};
    const inherited = new Map(parameters.map((name, at) => [name, typeArguments[at] ?? name]));
    const definition = readFunction(node, types, inherited);
    const made = /^(Constructor|[nN]ew)/.test(definition.name)
      ? definition.declared.returns.replace(/^\(\w* |\)$/g, '')
      : '';
    const owner = classNamed(definitions, /\w+/.exec(receiver ?? made)?.[0] ?? '');
    if (receiver) owner?.methods.push({ ...definition, isMethod: true });
    else if (owner && !/Node$/.test(owner.name)) owner.constructors.push(definition);
    else if (definition.name !== 'init') definitions.push(definition);
  }
  definitions.sort((a, b) => a.range.start - b.range.start);
  const isLibrary = childrenOf(root, 'package_clause').some(({ text }) => !/\smain$/.test(text));
  return isLibrary && definitions.some(isExported) ? definitions.map(asExported) : definitions;
}

function isExported({ name }: { name: string }): boolean {
  return /^\p{Lu}/u.test(name);
}

/** An exported constructor offers its type's methods, whatever the type is called. */
function asExported(definition: Definition): Definition {
  if (definition.kind === 'function') return { ...definition, isInternal: !isExported(definition) };
  const { methods, constructors } = definition;
  const isInternal = ![definition, ...constructors].some(isExported);
  return {
    ...definition,
    isInternal,
    methods: methods.map((it) => ({ ...it, isInternal: !isExported(it) })),
  };
}

function readType(declaration: Node, spec: Node, types: TypeScope): ClassDefinition {
  const generics = genericsOf(spec);
  const declared = childrenOf(spec.childForFieldName('type')?.firstNamedChild, 'field_declaration');
  const fields = declared.flatMap((it) => fieldsOf(it).map((field) => fieldAt(it, field, types, generics)));
  return {
    ...classAt(declaration, fieldText(spec, 'name'), types),
    ...(generics.size > 0 && { typeArguments: [...generics.values()] }),
    fields: fields.filter(isExported),
    isLiteral: fields.every(isExported),
  };
}

function readFunction(node: Node, types: TypeScope, inherited: TypeArguments): FunctionDefinition {
  const own = genericsOf(node);
  const result = node.childForFieldName('result');
  const results =
    result?.type === 'parameter_list'
      ? parametersOf(result).map(({ type }) => type)
      : [result?.text ?? 'void'];
  // The harness takes a last result of type `error` for an exception.
  const values = results.at(-1) === 'error' ? results.slice(0, -1) : results;
  const returns = values.length === 1 ? values[0] : `(${values.join(', ')})`;
  return functionAt(
    node,
    {
      name: fieldText(node, 'name'),
      params: parametersOf(node.childForFieldName('parameters')),
      returns,
      ...(values.length < results.length && { returnsError: true }),
      generics: new Map([...inherited, ...own]),
      ...(own.size > 0 && { typeArguments: [...own.values()] }),
    },
    types,
  );
}

function parametersOf(list: Node | null): FunctionParts['params'] {
  return childrenOf(list).flatMap((declaration) => {
    const rest = declaration.type.startsWith('variadic') ? ('positional' as const) : undefined;
    const type = (rest ? '[]' : '') + fieldText(declaration, 'type');
    const names = childrenOf(declaration, 'identifier').map(({ text }) => text);
    return (names.length > 0 ? names : ['']).map((name) => ({ name, type, rest }));
  });
}
