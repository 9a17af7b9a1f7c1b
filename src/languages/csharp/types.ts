import type { Node } from '@vscode/tree-sitter-wasm';
import { plainName, type Field, type ValueType } from '../../problem/signature';
import {
  childrenOf,
  descendantsOf,
  fieldText,
  hasToken,
  type FunctionParts,
} from '../common/parsing/definitions';
import {
  arrayOf,
  callbackOf,
  contentOf,
  countedEnum,
  mapOf,
  optionalOf,
  setOf,
  tupleOf,
  TypeScope,
  typeVariables,
  unknown,
  unreadable,
  withoutNullableMarks,
  type DeclaredField,
  type TypeDeclaration,
  type TypeNames,
  type TypeReader,
} from '../common/parsing/type-names';

export const typeDeclarations = ['class', 'record', 'struct', 'interface', 'enum'].map(
  (it) => `${it}_declaration`,
);

const typeNames: TypeNames = {
  simple: [
    [{ kind: 'integer' }, 'Int32 Int16 sbyte'],
    [{ kind: 'integer', unsigned: true }, 'byte ushort uint UInt32'],
    [{ kind: 'long' }, 'Int64'],
    [{ kind: 'long', unsigned: true }, 'ulong UInt64'],
    [{ kind: 'bigint' }, 'BigInteger'],
    [{ kind: 'double' }, 'decimal Decimal Double Single'],
    [{ kind: 'date' }, 'DateOnly'],
    [{ kind: 'datetime' }, 'DateTime DateTimeOffset'],
    [{ kind: 'duration' }, 'TimeSpan'],
    [unknown, 'dynamic'],
  ],
  generic: [
    [arrayOf, 'IList IEnumerable ICollection IReadOnlyList IReadOnlyCollection Queue'],
    [setOf, 'ISet IReadOnlySet SortedSet'],
    [mapOf, 'Dictionary IDictionary IReadOnlyDictionary SortedDictionary'],
    [tupleOf, 'Tuple ValueTuple KeyValuePair'],
    [optionalOf, 'Nullable'],
    [callbackOf, 'Func'],
    [() => callbackOf([unknown, { kind: 'boolean' }]), 'Predicate'],
  ],
  lazy: [
    [arrayOf, 'IAsyncEnumerable IOrderedEnumerable ImmutableArray ImmutableList ReadOnlyCollection Stack'],
    [(args) => (args.length > 0 ? contentOf(args) : { kind: 'void' }), 'Task ValueTask'],
    [() => ({ kind: 'string' }), 'StringBuilder Guid'],
  ],
  // A grid is read as an array of arrays.
  reword: (text) => withoutNullableMarks(text.replaceAll('[,]', '[][]')),
  form: (reader) =>
    reader.take('byte', '[', ']') ? { kind: 'bytes' } : reader.take('(') ? readTuple(reader) : undefined,
};

/** A tuple that names all its parts is a record. */
function readTuple(reader: TypeReader): ValueType {
  const fields: Field[] = [];
  do {
    const type = reader.union();
    fields.push({ name: /^\w/.test(reader.tokens[0] ?? '') ? (reader.tokens.shift() ?? '') : '', type });
  } while (reader.take(','));
  if (!reader.take(')')) return unreadable;
  const types = fields.map(({ type }) => type);
  if (fields.every(({ name }) => name)) return { kind: 'record', name: '', fields };
  return types.length === 1 ? contentOf(types) : tupleOf(types);
}

/** A nested type goes by its own name. */
export function typesIn(root: Node): TypeScope {
  const declared = descendantsOf(root, ...typeDeclarations).map((node): [string, TypeDeclaration] => [
    nameOf(node),
    {
      ...declarationOf(node),
      parameters: childrenOf(childrenOf(node, 'type_parameter_list')[0]).map(nameOf),
    },
  ]);
  const variables = typeVariables(descendantsOf(root, 'type_parameter').map(nameOf));
  return new TypeScope(typeNames, root, new Map([...variables, ...declared]));
}

/** An `out` parameter keeps that word, which makes its type one that cannot be passed. */
export function parametersOf(node: Node): FunctionParts['params'] {
  const [list] = childrenOf(node, 'parameter_list');
  const listed = childrenOf(list, 'parameter').map((param) => ({
    name: nameOf(param),
    type: (hasModifier(param, 'out') ? 'out ' : '') + fieldText(param, 'type'),
    optional: hasToken(param, '='),
  }));
  // The grammar gives a `params` array no node of its own.
  const rest = fieldText(list, 'name');
  return rest ? [...listed, { name: rest, type: fieldText(list, 'type'), rest: 'positional' }] : listed;
}

export function nameOf(node: Node): string {
  return fieldText(node, 'name').replace('@', '');
}

export function hasModifier(node: Node, ...words: string[]): boolean {
  return childrenOf(node, 'modifier').some(({ text }) => words.includes(text));
}

function declarationOf(node: Node): TypeDeclaration {
  const members = childrenOf(node.childForFieldName('body'));
  if (node.type === 'enum_declaration')
    return countedEnum(members.map((it) => ({ name: nameOf(it), value: fieldText(it, 'value') })));
  if (node.type === 'interface_declaration' || hasModifier(node, 'abstract', 'static')) return { fields: [] };
  const own = members.filter((it) => !hasModifier(it, 'static', 'const')).flatMap(fieldsOf);
  const taken = parametersOf(node).filter(
    (param) => !own.some(({ name }) => plainName(name) === plainName(param.name)),
  );
  return { fields: [...taken, ...own], bases: childrenOf(node, 'base_list')[0]?.text.match(/\w+/g) ?? [] };
}

/** A property counts if it stores a value, and not if it computes one. */
function fieldsOf(member: Node): DeclaredField[] {
  if (member.type === 'property_declaration') {
    const isStored = /\bget\s*;/.test(fieldText(member, 'accessors'));
    return isStored
      ? [{ name: nameOf(member), type: fieldText(member, 'type'), optional: hasToken(member, '=') }]
      : [];
  }
  const [variables] = member.type === 'field_declaration' ? childrenOf(member, 'variable_declaration') : [];
  return childrenOf(variables, 'variable_declarator').map((it) => ({
    name: nameOf(it).replace(/^_/, ''),
    type: fieldText(variables, 'type'),
    optional: hasToken(it, '='),
  }));
}
