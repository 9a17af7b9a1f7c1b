import type { Node } from '@vscode/tree-sitter-wasm';
import type { ValueType } from '../../problem/signature';
import { childrenOf, fieldText } from '../common/parsing/definitions';
import {
  arrayOf,
  contentOf,
  countedEnum,
  mapOf,
  optionalOf,
  setOf,
  tupleOf,
  TypeScope,
  unknown,
  type DeclaredField,
  type TypeDeclaration,
  type TypeNames,
  type TypeReader,
} from '../common/parsing/type-names';

const typeNames: TypeNames = {
  simple: [
    [{ kind: 'integer' }, 'signed int8_t int16_t int32_t'],
    [{ kind: 'integer', unsigned: true }, 'uint uint8_t uint16_t uint32_t size_t'],
    [{ kind: 'long' }, 'll LL int64_t'],
    [{ kind: 'long', unsigned: true }, 'uint64_t'],
    [{ kind: 'string' }, 'string_view'],
    [unknown, 'auto'],
    [{ kind: 'date' }, 'year_month_day sys_days'],
    [{ kind: 'datetime' }, 'sys_seconds time_point'],
  ],
  generic: [
    [arrayOf, 'vector'],
    [setOf, 'unordered_set'],
    [mapOf, 'map unordered_map'],
    [tupleOf, 'tuple pair'],
    [optionalOf, 'optional'],
  ],
  lazy: [[contentOf, 'future']],
  ignored: /^(const|struct|enum|typename|&)$/,
  // The result comes first, so the parameters are looked ahead to.
  callback: /^(?:const\s+)?(?:std::)?function\s*<(?=[^(]*\((.*)\)\s*>$)([^(]*)/s,
  form(reader) {
    if (reader.take('vector', '<', 'uint8_t', '>') || reader.take('vector', '<', 'unsigned', 'char', '>'))
      return { kind: 'bytes' };
    return /^(unsigned|long|short)$/.test(reader.tokens[0] ?? '') ? sizedNumber(reader) : undefined;
  },
};

export function typesIn(root: Node): TypeScope {
  return new TypeScope(typeNames, root, new Map(childrenOf(root).flatMap(declarationsOf)));
}

/** A declarator without its `*`, `&` and `[]`, and the pointers that those make of its type. */
export function unwrapped(declarator: Node | null): { core: Node | null; marks: string } {
  let core = declarator;
  let marks = '';
  while (core && /(pointer|reference|array)_declarator$/.test(core.type)) {
    const isReference = core.type.endsWith('reference_declarator');
    marks += isReference ? '' : '*';
    core = isReference ? core.lastNamedChild : core.childForFieldName('declarator');
  }
  return { core, marks };
}

/** The members of a class or a struct, each with whether it is public. */
export function membersOf(node: Node): { member: Node; isPublic: boolean }[] {
  let isPublic = node.type === 'struct_specifier';
  return childrenOf(node.childForFieldName('body')).map((member) => {
    if (member.type === 'access_specifier') isPublic = member.text.startsWith('public');
    return { member, isPublic };
  });
}

/** The types that a class or a struct defines for its callers. */
export function publicTypesIn(node: Node): Node[] {
  return membersOf(node).flatMap(({ member, isPublic }) => {
    const type = member.childForFieldName('type');
    return isPublic && type && definesType(type) ? type : [];
  });
}

export function definesType(node: Node): boolean {
  return /^(class|struct|enum)_specifier$/.test(node.type) && node.childForFieldName('body') !== null;
}

/** These are spelled with several words. */
function sizedNumber({ tokens }: TypeReader): ValueType {
  const words = tokens.splice(0, 1);
  while (/^(long|short|int|char|double)$/.test(tokens[0] ?? '')) words.push(...tokens.splice(0, 1));
  const kind = words.includes('double') ? 'double' : words.includes('long') ? 'long' : 'integer';
  return words[0] === 'unsigned' ? { kind, unsigned: true } : { kind };
}

function declarationsOf(node: Node): [string, TypeDeclaration][] {
  const name = fieldText(node, 'name');
  const body = node.childForFieldName('body');
  if (node.type.startsWith('preproc_if')) return childrenOf(node).flatMap(declarationsOf);
  if (node.type === 'namespace_definition') return childrenOf(body).flatMap(declarationsOf);
  if (node.type === 'alias_declaration') return [[name, { alias: fieldText(node, 'type') }]];
  if (node.type === 'type_definition')
    return [[fieldText(node, 'declarator'), { alias: fieldText(node, 'type') }]];
  if (!body || !name) return [];
  if (node.type === 'enum_specifier') {
    const members = childrenOf(body).map((it) => ({
      name: fieldText(it, 'name'),
      value: fieldText(it, 'value'),
    }));
    return [[name, countedEnum(members)]];
  }
  if (!/^(class|struct)_specifier$/.test(node.type)) return [];
  return [...publicTypesIn(node).flatMap(declarationsOf), [name, recordOf(node)]];
}

/** The harness reaches a record's fields directly, so one that is hidden, constant or a pointer makes the type opaque. */
function recordOf(node: Node): TypeDeclaration {
  const fields: DeclaredField[] = [];
  for (const { member, isPublic } of membersOf(node)) {
    if (member.type !== 'field_declaration' || /^(inline\s+)?static\b/.test(member.text)) continue;
    for (const declarator of member.childrenForFieldName('declarator')) {
      const { core } = unwrapped(declarator);
      if (core?.type !== 'field_identifier') continue;
      if (!isPublic || core.id !== declarator?.id || childrenOf(member, 'type_qualifier').length > 0)
        return { fields: [] };
      const optional = fieldText(member, 'default_value') !== '';
      fields.push({ name: core.text, type: fieldText(member, 'type'), optional });
    }
  }
  return {
    fields,
    bases: childrenOf(childrenOf(node, 'base_class_clause')[0], 'type_identifier').map(({ text }) => text),
  };
}
