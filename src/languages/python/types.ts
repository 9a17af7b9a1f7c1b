import type { Node } from '@vscode/tree-sitter-wasm';
import type { ValueType } from '../../problem/signature';
import { childrenOf, fieldText, type FunctionParts } from '../common/parsing/definitions';
import {
  arrayOf,
  constantOf,
  contentOf,
  mapOf,
  setOf,
  tupleOf,
  TypeScope,
  unionOf,
  unknown,
  unreadable,
  type DeclaredField,
  type TypeDeclaration,
  type TypeNames,
} from '../common/parsing/type-names';

const ellipsis: ValueType = { ...unreadable };

const typeNames: TypeNames = {
  simple: [
    [{ kind: 'void' }, 'None'],
    [unknown, 'Any'],
    [{ kind: 'date' }, 'date'],
    [{ kind: 'datetime' }, 'datetime'],
    [{ kind: 'duration' }, 'timedelta'],
    [{ kind: 'bytes' }, 'bytes bytearray'],
    [{ kind: 'table' }, 'DataFrame'],
  ],
  generic: [
    [arrayOf, 'Sequence MutableSequence'],
    [setOf, 'frozenset FrozenSet AbstractSet'],
    [mapOf, 'dict Dict Mapping MutableMapping'],
    [(items) => (items[1] === ellipsis ? arrayOf(items) : tupleOf(items)), 'tuple Tuple'],
    [unionOf, 'Union'],
    [contentOf, 'Required NotRequired Final Annotated'],
  ],
  lazy: [
    [arrayOf, 'Iterator Generator AsyncIterator AsyncIterable AsyncGenerator Series ndarray NDArray'],
    [contentOf, 'Awaitable'],
    [(args) => contentOf(args.slice(2)), 'Coroutine'],
    [([key = unknown]) => mapOf([key, { kind: 'integer' }]), 'Counter'],
    [mapOf, 'defaultdict DefaultDict OrderedDict'],
  ],
  // Outside a Literal, quotes only put off the reading of a type.
  reword: (text) => text.replace(/(Literal\[[^\]]*\])|["']/g, '$1'),
  callback: /^(?:\w+\.)*Callable\[\s*\[(.*?)\],\s*([^\s[\]][^[\]]*(?:\[.*\])?)\]$/s,
  form(reader) {
    if (reader.take('...')) return ellipsis;
    if (reader.take('Literal', '[')) return unionOf(reader.list(']'));
    return reader.take('[') ? arrayOf(reader.list(']')) : reader.literal();
  },
};

export function typesIn(root: Node): TypeScope {
  return new TypeScope(typeNames, root, new Map(childrenOf(root).flatMap(declarationsOf)));
}

export function undecorated(statement: Node): Node {
  return statement.childForFieldName('definition') ?? statement;
}

/** The classes in the body of a class. */
export function classesIn(statement: Node): Node[] {
  const body = undecorated(statement).childForFieldName('body');
  return childrenOf(body).filter((member) => undecorated(member).type === 'class_definition');
}

/** With how many of them can be given by position. */
export function parametersOf(
  definition: Node,
  takesSelf: boolean,
): { params: FunctionParts['params']; positional: number } {
  const nodes = childrenOf(definition.childForFieldName('parameters')).filter(({ text }) => text !== '/');
  const params: FunctionParts['params'] = [];
  let positional: number | undefined;
  for (const node of nodes.slice(takesSelf && !nodes[0]?.text.startsWith('*') ? 1 : 0)) {
    const [, stars, name = ''] = /^(\**)([^:=\s]*)/.exec(node.text) ?? [];
    const type = fieldText(node, 'type');
    if (stars === '**')
      params.push({ name, type: `dict[str, ${type || 'Any'}]`, optional: true, rest: 'named' });
    else if (!stars) params.push({ name, type, optional: node.type.endsWith('default_parameter') });
    else if (name) params.push({ name, type: `list[${type || 'Any'}]`, optional: true, rest: 'positional' });
    if (stars) positional ??= params.length - Number(stars === '**');
  }
  return { params, positional: positional ?? params.length };
}

function declarationsOf(statement: Node): [string, TypeDeclaration][] {
  const node = undecorated(statement);
  if (node.type === 'class_definition')
    return [...classesIn(node).flatMap(declarationsOf), [fieldText(node, 'name'), classDeclaration(node)]];
  const assignment = node.type === 'type_alias_statement' ? node : childrenOf(node, 'assignment')[0];
  const [name, value] = [fieldText(assignment, 'left'), fieldText(assignment, 'right')];
  if (!/^_?[A-Z]\w*$/.test(name)) return [];
  const listed = /^(?:collections\.)?namedtuple\(\s*["']\w+["']\s*,([^=]*)\)$/.exec(value)?.[1];
  if (listed) return [[name, { fields: (listed.match(/\w+/g) ?? []).map((field) => ({ name: field })) }]];
  const alias = /^(?:typing\.)?TypeVar\(/.test(value)
    ? 'Any'
    : (/NewType\([^,]*,(.*)\)$/.exec(value)?.[1] ?? value);
  return /^\s*[a-z][^(]*$/i.test(alias) ? [[name, { alias }]] : [];
}

function classDeclaration(node: Node): TypeDeclaration {
  const heritage = fieldText(node, 'superclasses');
  const bases = heritage.match(/\w+/g) ?? [];
  const body = childrenOf(node.childForFieldName('body'));
  const assignments = body.flatMap((statement) => childrenOf(statement, 'assignment'));
  if (/\b(Int|Str)?Enum\b/.test(heritage)) {
    const members = assignments.map((it) => {
      const value = constantOf(fieldText(it, 'right'));
      return { name: fieldText(it, 'left'), ...(value !== undefined && { value }) };
    });
    return { members: members.filter(({ name }) => !name.startsWith('_')) };
  }
  const constructor = body.map(undecorated).find((it) => fieldText(it, 'name') === '__init__');
  if (constructor) return { fields: parametersOf(constructor, true).params.filter(({ rest }) => !rest) };
  const isPartial = /\btotal\s*=\s*False/.test(heritage);
  const fields = assignments.flatMap((assignment) => fieldOf(assignment, isPartial));
  return { fields, bases, plain: /\bTypedDict\b/.test(heritage) };
}

function fieldOf(assignment: Node, isPartial: boolean): DeclaredField[] {
  const [type, value] = [fieldText(assignment, 'type'), fieldText(assignment, 'right')];
  if (!type || /\b(ClassVar|KW_ONLY)\b/.test(type)) return [];
  const hasDefault = /^(\w+\.)?field\(/.test(value)
    ? /\bdefault|\binit\s*=\s*False/.test(value)
    : value !== '';
  const optional = hasDefault || /\bNotRequired\b/.test(type) || (isPartial && !/\bRequired\b/.test(type));
  return [{ name: fieldText(assignment, 'left'), type, optional }];
}
