import type { Node } from '@vscode/tree-sitter-wasm';
import { childrenOf, fieldText, instantiated, type TypeArguments } from '../common/parsing/definitions';
import {
  arrayOf,
  constantOf,
  contentOf,
  mapOf,
  optionalOf,
  setOf,
  TypeScope,
  type TypeDeclaration,
  type TypeNames,
} from '../common/parsing/type-names';

const typeNames: TypeNames = {
  simple: [
    [{ kind: 'integer' }, 'i8 i16 i32'],
    [{ kind: 'integer', unsigned: true }, 'u8 u16 u32 usize'],
    [{ kind: 'long' }, 'i64 i128 isize'],
    [{ kind: 'long', unsigned: true }, 'u64 u128'],
    [{ kind: 'double' }, 'f32 f64'],
  ],
  generic: [
    [arrayOf, 'Vec VecDeque'],
    [setOf, 'BTreeSet'],
    [mapOf, 'BTreeMap'],
    [optionalOf, 'Option'],
    [contentOf, 'Box Rc RefCell'],
  ],
  // The harness takes an `Err` for an exception, whatever its type.
  lazy: [
    [contentOf, 'Result'],
    [arrayOf, 'Iterator'],
  ],
  ignored: /^(mut|&|impl|dyn)$/,
  reword: (text) =>
    text.replace(/(\+\s*)?'\w+|\bItem\s*=/g, '').replace(/^((?:\w+::)*Result<.*),\s*Box<dyn .*>$/s, '$1>'),
  callback: /^(?:&\s*(?:mut\s+)?)?(?:impl|dyn)\s+Fn(?:Mut|Once)?\s*\((.*)\)\s*->([^+]*)/s,
  form(reader) {
    if (reader.take('Vec', '<', 'u8', '>') || reader.take('[', 'u8', ']')) return { kind: 'bytes' };
    return reader.take('[') ? arrayOf(reader.list(']')) : undefined;
  },
};

export function typesIn(root: Node): TypeScope {
  const declared = [root, ...modulesIn(root).map(({ body }) => body)]
    .flatMap((block) => childrenOf(block, 'struct_item', 'enum_item', 'type_item'))
    // An alias of `Result` only fixes the type of its error.
    .filter((node) => fieldText(node, 'name') !== 'Result')
    .map((node): [string, TypeDeclaration] => [fieldText(node, 'name'), declarationOf(node)]);
  return new TypeScope(typeNames, root, new Map(declared));
}

/** The modules that are written out in the file and that its top level can reach, tests aside. */
export function modulesIn(block: Node, outer: string[] = []): { scope: string[]; body: Node }[] {
  return childrenOf(block, 'mod_item').flatMap((node) => {
    const [body, scope] = [node.childForFieldName('body'), [...outer, fieldText(node, 'name')]];
    const isReached =
      (outer.length === 0 || isPub(node)) &&
      !/\btest\b/.test(
        node.previousNamedSibling?.type === 'attribute_item' ? node.previousNamedSibling.text : '',
      );
    return body && isReached ? [{ scope, body }, ...modulesIn(body, scope)] : [];
  });
}

export function isPub(node: Node): boolean {
  return childrenOf(node, 'visibility_modifier').length > 0;
}

/** Each type parameter is taken to be `i64`, unless its bounds call for a function, a text or a list. */
export function genericsOf(node: Node): TypeArguments {
  const written = [
    ...childrenOf(node.childForFieldName('type_parameters')),
    ...childrenOf(node, 'where_clause').flatMap((it) => childrenOf(it)),
  ];
  const bounds = new Map<string, string>();
  for (const { text } of written) {
    const [, name, bound = ''] = /^([A-Z]\w*)\s*(?::(?!:)(.*))?$/s.exec(text) ?? [];
    if (name) bounds.set(name, `${bounds.get(name) ?? ''} ${bound}`);
  }
  const choose = (bound: string): string => {
    const item = /\bIntoIterator<Item\s*=\s*(\S.*)>/.exec(bound)?.[1];
    if (/\bFn(Mut|Once)?\b/.test(bound)) return `impl ${bound.slice(bound.search(/\bFn/))}`;
    return item ? `Vec<${item}>` : /\b(AsRef<str>|Into<String>)/.test(bound) ? 'String' : 'i64';
  };
  const chosen: TypeArguments = new Map([...bounds].map(([name, bound]) => [name, choose(bound)]));
  return new Map([...chosen].map(([name, type]) => [name, instantiated(type, chosen)]));
}

/** A generic or tuple struct, an enum that carries data, and what a module hides come out empty, which is opaque. */
function declarationOf(node: Node): TypeDeclaration {
  const body = node.childForFieldName('body');
  const isHidden = node.parent?.parent && ![node, ...childrenOf(body, 'field_declaration')].every(isPub);
  if (node.childForFieldName('type_parameters') || isHidden) return { fields: [] };
  if (node.type === 'type_item') return { alias: fieldText(node, 'type') };
  if (node.type === 'struct_item') {
    const fields = childrenOf(body, 'field_declaration').map((field) => ({
      name: fieldText(field, 'name').replace(/^r#/, ''),
      type: fieldText(field, 'type').replace(/\bSelf\b/g, fieldText(node, 'name')),
    }));
    return { fields };
  }
  const variants = childrenOf(body, 'enum_variant');
  const members = variants.map((variant) => {
    const value = constantOf(fieldText(variant, 'value'));
    return { name: fieldText(variant, 'name'), ...(value !== undefined && { value }) };
  });
  return { members: variants.some((it) => it.childForFieldName('body')) ? [] : members };
}
