import type { Node } from '@vscode/tree-sitter-wasm';
import type { EnumMember, ValueType } from '../../problem/signature';
import { childrenOf, fieldText, instantiated, type TypeArguments } from '../common/parsing/definitions';
import {
  arrayOf,
  constantOf,
  mapOf,
  optionalOf,
  tupleOf,
  TypeScope,
  unknown,
  type DeclaredField,
  type TypeDeclaration,
  type TypeNames,
} from '../common/parsing/type-names';

/** @param hasBytes Whether `[]byte` is bytes, as in a real file, or LeetCode's list of characters. */
function typeNames(hasBytes: boolean): TypeNames {
  return {
    simple: [
      [{ kind: 'integer' }, 'byte int8 int16 int32'],
      [{ kind: 'integer', unsigned: true }, 'uint uint8 uint16 uint32'],
      [{ kind: 'long' }, 'int64'],
      [{ kind: 'long', unsigned: true }, 'uint64'],
      [{ kind: 'double' }, 'float32 float64'],
      [{ kind: 'character' }, 'rune'],
      [{ kind: 'datetime' }, 'Time'],
      [{ kind: 'duration' }, 'Duration'],
    ],
    generic: [],
    lazy: [[arrayOf, 'Seq']],
    // A channel that is handed out for reading yields its values as an iterator does.
    reword: (text) => text.replace(/^<-\s*chan (.*)/, 'Seq[$1]'),
    callback: /^func\s*\(([^()]*)\)\s*(?!\s)([^(]*)$/,
    form(reader) {
      const characters = arrayOf([{ kind: 'character' }]);
      if (reader.take('*')) return optionalOf([reader.primary()]);
      if (reader.take('[', ']', '[', ']', 'byte')) return arrayOf([characters]);
      if (reader.take('[', ']', 'byte')) return hasBytes ? { kind: 'bytes' } : characters;
      if (reader.take('[', ']')) return arrayOf([reader.primary()]);
      const [open, length = '', close] = reader.tokens;
      if (open === '[' && /^[1-9]\d?$/.test(length) && close === ']' && reader.take(open, length, close))
        return tupleOf(Array<ValueType>(Number(length)).fill(reader.primary()));
      if (reader.take('interface', '{', '}')) return unknown;
      return reader.take('map', '[') ? mapOf([reader.list(']')[0] ?? unknown, reader.primary()]) : undefined;
    },
  };
}

export function typesIn(root: Node): TypeScope {
  const constants = childrenOf(root, 'const_declaration').flatMap(constantsOf);
  const declared = childrenOf(root, 'type_declaration')
    .flatMap((declaration) => childrenOf(declaration, 'type_spec', 'type_alias'))
    .map((spec): [string, TypeDeclaration] => {
      const name = fieldText(spec, 'name');
      const members = constants.filter(({ type }) => type === name).map(({ member }) => member);
      const isEnum = members.length > 1 && members.every(({ value }) => value !== undefined);
      return [name, isEnum ? { members, plain: true } : declarationOf(spec)];
    });
  return new TypeScope(typeNames(childrenOf(root, 'package_clause').length > 0), root, new Map(declared));
}

/** Each type parameter is taken to be the first of these that its constraint allows: `int`, or what it names. */
export function genericsOf(node: Node): TypeArguments {
  const declarations = childrenOf(node.childForFieldName('type_parameters'));
  const chosen: TypeArguments = new Map(
    declarations.flatMap((declaration) => {
      const constraint = fieldText(declaration, 'type');
      const named = /\bint\b/.test(constraint)
        ? undefined
        : /(?:\[\]|map\[\w+\])\w+|\b(?:string|float64)\b/.exec(constraint)?.[0];
      return childrenOf(declaration, 'identifier').map(({ text }) => [text, named ?? 'int'] as const);
    }),
  );
  return new Map([...chosen].map(([name, type]) => [name, instantiated(type, chosen)]));
}

function declarationOf(spec: Node): TypeDeclaration {
  const type = spec.childForFieldName('type');
  const parameters = [...genericsOf(spec).keys()];
  if (type?.type !== 'struct_type') return { alias: type?.text ?? '', parameters };
  const declarations = childrenOf(type.firstNamedChild, 'field_declaration');
  const embedded = declarations.filter((it) => !it.childForFieldName('name'));
  return {
    fields: declarations.flatMap(fieldsOf),
    bases: embedded.map((it) => fieldText(it, 'type')),
    parameters,
  };
}

export function fieldsOf(declaration: Node): DeclaredField[] {
  const type = fieldText(declaration, 'type');
  return childrenOf(declaration, 'field_identifier').map(({ text }) => ({ name: text, type }));
}

/** A constant without a value repeats the type and the expression of the one above it. */
function constantsOf(declaration: Node): { type: string; member: EnumMember }[] {
  let last: Node | undefined;
  return childrenOf(declaration, 'const_spec').flatMap((spec, iota) => {
    if (spec.childForFieldName('value')) last = spec;
    const name = fieldText(spec, 'name');
    const value = constantOf(fieldText(last, 'value').replace(/^([^"`]*)\biota\b/, `$1${iota}`));
    return name === '_' ? [] : [{ type: fieldText(last, 'type'), member: { name, value } }];
  });
}
