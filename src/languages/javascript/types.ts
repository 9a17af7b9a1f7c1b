import type { Node } from '@vscode/tree-sitter-wasm';
import type { Field, ValueType } from '../../problem/signature';
import {
  childrenOf,
  commentsAbove,
  fieldText,
  hasToken,
  type FunctionParts,
  type TypeArguments,
} from '../common/parsing/definitions';
import {
  arrayOf,
  contentOf,
  countedEnum,
  mapOf,
  setOf,
  tupleOf,
  TypeScope,
  unknown,
  unreadable,
  type DeclaredField,
  type Generic,
  type TypeDeclaration,
  type TypeNames,
  type TypeReader,
} from '../common/parsing/type-names';
import { cStyle, withoutComments } from '../common/scanning/comments';
import { namespaceOf } from './namespaces';

const objectOf: Generic = ([key = unknown, of = unknown]) => ({ kind: 'map', key, of, plain: true });
const partialOf: Generic = ([of = unknown]) =>
  of.kind === 'record' ? { ...of, fields: of.fields.map((field) => ({ ...field, optional: true })) } : of;

const typeNames: TypeNames = {
  simple: [
    [{ kind: 'integer' }, 'integer'],
    [{ kind: 'bigint' }, 'bigint BigInt'],
    [{ kind: 'double' }, 'number Number'],
    [{ kind: 'void' }, 'null undefined never'],
    [unknown, 'unknown'],
    [{ kind: 'datetime' }, 'Date'],
    [{ kind: 'bytes' }, 'Uint8Array Buffer'],
  ],
  generic: [
    [arrayOf, 'Array ReadonlyArray'],
    [setOf, 'ReadonlySet'],
    [mapOf, 'ReadonlyMap'],
    [objectOf, 'Record'],
    [(args) => (args.length > 0 ? objectOf(args) : unknown), 'Object'],
    [partialOf, 'Partial'],
    [contentOf, 'Readonly Promise'],
  ],
  lazy: [[arrayOf, 'Generator Iterator IterableIterator AsyncGenerator AsyncIterable AsyncIterableIterator']],
  ignored: /^readonly$/,
  // JSDoc writes `Array.<string>`, and a type guard is a boolean.
  reword: (text) =>
    withoutComments(text, cStyle)
      .replace(/\.</g, '<')
      .replace(/^\w+ is .*/s, 'boolean'),
  callback: /^(?:function\s*)?\(([^()]*)\)\s*(?:=>|:)(.*)$/s,
  form(reader) {
    if (reader.take('*')) return unknown;
    if (reader.take('{')) return objectType(reader);
    if (!reader.take('[')) return reader.literal();
    const items = reader.list(']');
    return items.length === 1 ? arrayOf(items) : tupleOf(items);
  },
};

export function typesIn(root: Node): TypeScope {
  const written = declaredIn(root);
  const documented = childrenOf(root, 'comment').flatMap(({ text }) => typedefsIn(text));
  return new TypeScope(typeNames, root, new Map([...documented, ...written]));
}

/** A type parameter is taken to be what it extends, or else anything. */
export function genericsOf(node: Node): TypeArguments {
  return new Map(
    childrenOf(node.childForFieldName('type_parameters')).map((parameter) => [
      fieldText(parameter, 'name'),
      fieldText(parameter, 'constraint').replace(/^extends\s+/, '') || 'any',
    ]),
  );
}

function declaredIn(block: Node | null): [string, TypeDeclaration][] {
  return childrenOf(block).flatMap((statement) => {
    const namespace = namespaceOf(statement);
    return namespace
      ? declaredIn(namespace.childForFieldName('body'))
      : declarationsOf(statement.childForFieldName('declaration') ?? statement);
  });
}

/** JavaScript's have their types in the comment above `statement`. */
export function parametersOf(statement: Node, node: Node): FunctionParts['params'] {
  const documented = taggedIn(docAbove(statement), 'param');
  const only = node.childForFieldName('parameter');
  return (only ? [only] : childrenOf(node.childForFieldName('parameters')))
    .filter((param) => fieldText(param, 'pattern') !== 'this')
    .map((param) => {
      const pattern = fieldText(param, 'pattern') || param.text;
      const name = pattern.replace(/^\.\.\./, '');
      const tag = documented.find((it) => it.name === name);
      const type =
        annotation(param, 'type') || tag?.type?.replace(/^\.\.\.(.*)/, '($1)[]') || destructured(param);
      if (name !== pattern) return { name, type: type ?? 'any[]', optional: true, rest: 'positional' };
      const hasDefault = param.type === 'optional_parameter' || fieldText(param, 'value') !== '';
      return { name, type, optional: hasDefault || tag?.optional };
    });
}

/** The type that `{ width = 3, fill }` implies, where no other is given. */
function destructured(param: Node): string | undefined {
  const pattern = param.childForFieldName('pattern');
  const parts = pattern?.type === 'object_pattern' ? childrenOf(pattern) : [];
  const fields = parts.map(({ text }) => /^([\w$]+)(?:$|\s*(=))/.exec(text));
  if (fields.length === 0 || !fields.every((it) => it !== null)) return undefined;
  return `{ ${fields.map(([, name, hasDefault]) => `${name}${hasDefault ? '?' : ''}: any`).join('; ')} }`;
}

export function annotation(node: Node, field: string): string {
  return fieldText(node, field).replace(/^:\s*/, '');
}

export function docAbove(statement: Node): string {
  return commentsAbove(statement)
    .map(({ text }) => text)
    .join('\n');
}

/** What follows the opening brace of `{ a: number; b?: string }` or `{ [key: string]: number }`. */
function objectType(reader: TypeReader): ValueType {
  const fields: Field[] = [];
  let indexed: ValueType | undefined;
  while (!reader.take('}')) {
    const isIndex = reader.take('[');
    const name = reader.tokens.shift()?.replace(/^["']|["']$/g, '') ?? '';
    const optional = reader.take('?');
    if (!reader.take(':')) return unreadable;
    const type = reader.union();
    if (!isIndex) fields.push({ name, type, ...(optional && { optional }) });
    else if (reader.take(']', ':')) indexed = objectOf([type, reader.union()]);
    else return unreadable;
    if (!reader.take(';')) reader.take(',');
  }
  return indexed ?? (fields.length > 0 ? { kind: 'record', name: '', fields, plain: true } : unknown);
}

function declarationsOf(node: Node): [string, TypeDeclaration][] {
  const declaration = declarationOf(node);
  const parameters = childrenOf(node.childForFieldName('type_parameters')).map((it) => fieldText(it, 'name'));
  return declaration ? [[fieldText(node, 'name'), { ...declaration, parameters }]] : [];
}

function declarationOf(node: Node): TypeDeclaration | undefined {
  const body = node.childForFieldName('body') ?? node.childForFieldName('value');
  const members = childrenOf(body);
  switch (node.type) {
    case 'enum_declaration':
      return countedEnum(
        members.map((it) => ({ name: fieldText(it, 'name') || it.text, value: fieldText(it, 'value') })),
      );
    case 'type_alias_declaration':
    case 'interface_declaration': {
      const bases = childrenOf(childrenOf(node, 'extends_type_clause')[0]).map(({ text }) => text);
      const isRecord =
        /^(object_type|interface_body)$/.test(body?.type ?? '') &&
        members.every(({ type }) => type === 'property_signature');
      return isRecord ? { fields: members.map(fieldOf), bases, plain: true } : { alias: body?.text ?? '' };
    }
    case 'class_declaration': {
      const constructor = members.find((it) => fieldText(it, 'name') === 'constructor');
      const params = constructor ? parametersOf(constructor, constructor) : [];
      if (params.length > 0 && params.every(({ name }) => /^[\w$]+$/.test(name))) return { fields: params };
      const fields = members.filter((it) => it.type === 'public_field_definition' && !hasToken(it, 'static'));
      return { fields: fields.map(fieldOf).filter(({ name }) => !name.startsWith('#')) };
    }
    default:
      return undefined;
  }
}

function fieldOf(member: Node): DeclaredField {
  return {
    name: fieldText(member, 'name').replace(/^["']|["']$/g, ''),
    type: annotation(member, 'type'),
    optional: hasToken(member, '?') || fieldText(member, 'value') !== '',
  };
}

function typedefsIn(comment: string): [string, TypeDeclaration][] {
  return comment.split(/(?=@typedef\b)/).flatMap((part): [string, TypeDeclaration][] => {
    const [typedef] = taggedIn(part, 'typedef');
    const fields = taggedIn(part, 'prop(?:erty)?');
    if (!typedef) return [];
    return [[typedef.name, fields.length > 0 ? { fields, plain: true } : { alias: typedef.type ?? '' }]];
  });
}

/** Each JSDoc tag of the form `@tag {type} name`, where brackets around the name make it optional. */
function taggedIn(comment: string, tag: string): DeclaredField[] {
  const pattern = new RegExp(String.raw`@${tag}\s*\{((?:[^{}]|\{[^{}]*\})*)\}\s*(\[?)([\w$.]+)`, 'g');
  return [...comment.matchAll(pattern)].map(([, type = '', bracket, name = '']) => ({
    name,
    type: type.replace(/=$/, ''),
    optional: bracket !== '' || type.endsWith('='),
  }));
}
