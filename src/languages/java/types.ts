import type { Node } from '@vscode/tree-sitter-wasm';
import type { EnumMember } from '../../problem/signature';
import { childrenOf, descendantsOf, fieldText, type FunctionParts } from '../common/parsing/definitions';
import {
  arrayOf,
  callbackOf,
  constantOf,
  contentOf,
  mapOf,
  optionalOf,
  setOf,
  tupleOf,
  TypeScope,
  typeVariables,
  unknown,
  type DeclaredField,
  type TypeDeclaration,
  type TypeNames,
} from '../common/parsing/type-names';

export const typeDeclarations = [
  'class_declaration',
  'record_declaration',
  'interface_declaration',
  'enum_declaration',
];

export const typeNames: TypeNames = {
  simple: [
    [{ kind: 'integer' }, 'Short byte Byte'],
    [{ kind: 'long' }, 'Long'],
    [{ kind: 'bigint' }, 'BigInteger'],
    [{ kind: 'double' }, 'Float Double Number BigDecimal'],
    [{ kind: 'string' }, 'CharSequence'],
    [{ kind: 'character' }, 'Character'],
    [{ kind: 'void' }, 'Void'],
    [{ kind: 'date' }, 'LocalDate'],
    [{ kind: 'datetime' }, 'LocalDateTime Instant OffsetDateTime ZonedDateTime Date'],
    [{ kind: 'duration' }, 'Duration'],
  ],
  generic: [
    [arrayOf, 'ArrayList Queue'],
    [setOf, 'TreeSet LinkedHashSet SortedSet'],
    [mapOf, 'TreeMap LinkedHashMap SortedMap'],
    [tupleOf, 'Pair Entry'],
    [callbackOf, 'Function BiFunction Supplier'],
    [([of = unknown]) => callbackOf([unknown, of]), 'UnaryOperator IntFunction'],
    [([of = unknown]) => callbackOf([unknown, unknown, of]), 'BinaryOperator'],
    [
      () => callbackOf([unknown, { kind: 'boolean' }]),
      'Predicate IntPredicate LongPredicate DoublePredicate',
    ],
    [() => callbackOf([unknown, unknown, { kind: 'boolean' }]), 'BiPredicate'],
    [() => callbackOf([unknown, { kind: 'integer' }]), 'IntUnaryOperator ToIntFunction'],
    [() => callbackOf([unknown, unknown, { kind: 'integer' }]), 'IntBinaryOperator'],
    [() => callbackOf([unknown, { kind: 'double' }]), 'DoubleUnaryOperator ToDoubleFunction'],
  ],
  lazy: [
    [arrayOf, 'Stream Iterator'],
    [() => arrayOf([{ kind: 'long' }]), 'IntStream LongStream'],
    [() => arrayOf([{ kind: 'double' }]), 'DoubleStream'],
    [() => optionalOf([{ kind: 'long' }]), 'OptionalInt OptionalLong'],
    [() => optionalOf([{ kind: 'double' }]), 'OptionalDouble'],
    [contentOf, 'Future CompletableFuture'],
  ],
  ignored: /^(final|extends|super|\?)$/,
  form: (reader) => (reader.take('byte', '[', ']') ? { kind: 'bytes' } : undefined),
};

/** A nested type goes by its own name. */
export function typesIn(root: Node): TypeScope {
  const declared = descendantsOf(root, ...typeDeclarations).map((node): [string, TypeDeclaration] => {
    const parameters = childrenOf(node.childForFieldName('type_parameters')).map(
      (it) => it.firstNamedChild?.text ?? '',
    );
    return [fieldText(node, 'name'), { ...declarationOf(node), parameters }];
  });
  const variables = descendantsOf(root, 'type_parameter').map((it) => it.firstNamedChild?.text ?? '');
  return new TypeScope(typeNames, root, new Map([...typeVariables(variables), ...declared]));
}

export function parametersOf(node: Node): FunctionParts['params'] {
  return childrenOf(node.childForFieldName('parameters')).map((param) => {
    if (param.type !== 'spread_parameter')
      return {
        name: fieldText(param, 'name'),
        type: fieldText(param, 'type') + fieldText(param, 'dimensions'),
      };
    const [type, name] = childrenOf(param).slice(-2);
    return { name: name?.text ?? '', type: `${type?.text}[]`, rest: 'positional' };
  });
}

export function modifiersOf(node: Node): string {
  return childrenOf(node, 'modifiers')[0]?.text ?? '';
}

function declarationOf(node: Node): TypeDeclaration {
  const body = node.childForFieldName('body');
  if (node.type === 'record_declaration') return { fields: parametersOf(node) };
  if (node.type === 'enum_declaration') return { members: childrenOf(body, 'enum_constant').map(memberOf) };
  if (/\babstract\b/.test(modifiersOf(node))) return { fields: [] };
  const fields = childrenOf(body, 'field_declaration').filter(
    (it) => !/\b(static|transient)\b/.test(modifiersOf(it)),
  );
  return { fields: fields.flatMap(fieldsOf), bases: fieldText(node, 'superclass').match(/\w+/g) ?? [] };
}

/** A constant that is made of one literal has that as its value. */
function memberOf(constant: Node): EnumMember {
  const value = constantOf(fieldText(constant, 'arguments').slice(1, -1));
  return { name: fieldText(constant, 'name'), ...(value !== undefined && { value }) };
}

export function fieldsOf(declaration: Node): DeclaredField[] {
  return childrenOf(declaration, 'variable_declarator').map((declarator) => ({
    name: fieldText(declarator, 'name'),
    type: fieldText(declaration, 'type') + fieldText(declarator, 'dimensions'),
    optional: fieldText(declarator, 'value') !== '',
  }));
}
