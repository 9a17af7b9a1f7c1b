import type { Node } from '@vscode/tree-sitter-wasm';
import { fieldsOf } from '../../problem/signature';
import {
  asInternal,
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
import { classesIn, parametersOf, typesIn, undecorated } from './types';

export const syntax: Syntax = {
  grammar: 'python',
  read,
  readNested,
  sharedTypes: { kinds: ['class_definition'], unless: /\bTYPE_CHECKING\b/ },
  solutionClass: 'Solution',
};

/** Special methods that callers use, through an operator or a built-in function. */
const operators = /^__(str|len|contains|getitem|add|sub|mul|truediv|neg|abs|eq|lt|gt|le|ge)__$/;
const takesItsOwnKind = /^__(add|sub|eq|lt|gt|le|ge)__$/;

function read(root: Node): Definition[] {
  const types = typesIn(root);
  const exported = /^__all__\b[^=\n]*=\s*[[(]([^\])]*)[\])](?!\s*\+)/m.exec(root.text)?.[1]?.match(/\w+/g);
  return childrenOf(root)
    .flatMap((statement): Definition[] => {
      if (isFunction(statement)) return [readFunction(statement, types)];
      return undecorated(statement).type === 'class_definition' ? [readClass(statement, types)] : [];
    })
    .map((it) => (exported && !exported.includes(it.name) ? asInternal(it) : it));
}

function readNested(root: Node): Definition[] {
  const types = typesIn(root);
  const inside = (outer: Node): Definition[] =>
    classesIn(outer)
      .flatMap((inner) => [readClass(inner, types), ...inside(inner)])
      .map((it) => within(fieldText(undecorated(outer), 'name'), it));
  return childrenOf(root)
    .filter((statement) => undecorated(statement).type === 'class_definition')
    .flatMap(inside);
}

/** A setter, or a signature for type checkers, only repeats the name of the real one. */
function isFunction(statement: Node): boolean {
  const isRepeat = decoratorsOf(statement).some((it) => /\b(overload|setter|deleter)$/.test(it));
  return undecorated(statement).type === 'function_definition' && !isRepeat;
}

function readClass(statement: Node, types: TypeScope): ClassDefinition {
  const node = undecorated(statement);
  const definition = classAt(statement, fieldText(node, 'name'), types, docstringOf(node));
  const members = childrenOf(node.childForFieldName('body')).filter(isFunction);
  const functions = members.map((member) => readFunction(member, types, definition.name));
  const written = functions.filter(({ name }) => name === '__init__');
  const generated = written.length > 0 ? [] : generatedConstructors(definition, statement);
  const assigned = members
    .filter((member) => fieldText(undecorated(member), 'name') === '__init__')
    .flatMap((member) => descendantsOf(member, 'assignment'))
    .flatMap((it) => /^self\.(\w+)$/.exec(fieldText(it, 'left'))?.[1] ?? []);
  const fields = [...new Set([...assigned, ...(generated[0]?.params.map(({ name }) => name) ?? [])])];
  return {
    ...definition,
    constructors: [...written, ...generated],
    methods: functions.filter(({ name }) => name !== '__init__'),
    fields: fields
      .filter((name) => !name.startsWith('_'))
      .map((name) => fieldAt(node.firstChild ?? node, { name }, types)),
    isLiteral: generated.length > 0 || definition.type.kind === 'enum',
    isInternal: definition.name.startsWith('_'),
  };
}

function decoratorsOf(statement: Node): string[] {
  return childrenOf(statement, 'decorator').map(({ text }) => text);
}

/** A dataclass or a named tuple takes its fields. */
function generatedConstructors({ type, range }: ClassDefinition, statement: Node): FunctionDefinition[] {
  const head = [...decoratorsOf(statement), fieldText(undecorated(statement), 'superclasses')].join(' ');
  if (type.kind !== 'record' || !/\b(dataclass|NamedTuple)\b/.test(head)) return [];
  const constructor: FunctionDefinition = {
    kind: 'function',
    name: '__init__',
    params: fieldsOf(type),
    returns: { kind: 'void' },
    declared: { params: type.fields.map(() => ''), returns: '' },
    required: type.fields.filter(({ optional }) => !optional).length,
    isMethod: true,
    isPublic: false,
    range: { start: range.start, end: range.start },
  };
  return [constructor];
}

function readFunction(statement: Node, types: TypeScope, owner?: string): FunctionDefinition {
  const node = undecorated(statement);
  const decorators = decoratorsOf(statement);
  const takesSelf = owner !== undefined && !decorators.includes('@staticmethod');
  const name = fieldText(node, 'name');
  const doc = docstringOf(node);
  // Older templates give their types in the docstring.
  const documented = (label: string): string | undefined =>
    doc?.split(`:${label}:`)[1]?.split('\n')[0]?.trim();
  const { params, positional } = parametersOf(node, takesSelf);
  const assumed = takesItsOwnKind.test(name) ? owner : undefined;
  const typeParameters = childrenOf(node.childForFieldName('type_parameters')).map(({ text }) =>
    text.replace(/\W.*/s, ''),
  );
  return functionAt(
    statement,
    {
      name,
      params: params.map((it) => ({ ...it, type: it.type || documented(`type ${it.name}`) || assumed })),
      ...(positional < params.length && { positional }),
      returns: fieldText(node, 'return_type') || documented('rtype')?.replace(/^(None|void)\b.*/, 'None'),
      isMethod: takesSelf && !decorators.includes('@classmethod'),
      isPublic: !name.startsWith('_'),
      ...(takesSelf && operators.test(name) && { isOperator: true }),
      ...(decorators.some((it) => /\b(cached_)?property$/.test(it)) && { access: 'getter' }),
      ...(decorators.some((it) => it.endsWith('abstractmethod')) && { isAbstract: true }),
      generics: new Map(typeParameters.map((it) => [it, 'Any'])),
      doc,
    },
    types,
  );
}

function docstringOf(node: Node): string | undefined {
  const first = childrenOf(node.childForFieldName('body'))[0]?.firstNamedChild;
  return first?.type === 'string' ? childrenOf(first, 'string_content')[0]?.text : undefined;
}
