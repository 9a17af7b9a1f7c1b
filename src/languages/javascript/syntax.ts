import type { Node } from '@vscode/tree-sitter-wasm';
import {
  asInternal,
  childrenOf,
  classAt,
  fieldText,
  within,
  type ClassDefinition,
  type Definition,
  type Syntax,
} from '../common/parsing/definitions';
import type { TypeScope } from '../common/parsing/type-names';
import { defaultName, functionTypes, readClass, readFunction } from './classes';
import { namespaceOf } from './namespaces';
import { typesIn } from './types';

/** TypeScript's grammar reads JavaScript too, whose types come from its JSDoc. */
export const syntax: Syntax = {
  grammar: 'typescript',
  read: (root) => readBlock(root, typesIn(root)),
  readNested: (root) => nestedIn(root, typesIn(root)),
  sharedTypes: { kinds: ['interface_declaration', 'type_alias_declaration', 'enum_declaration'] },
};

function readBlock(block: Node | null, types: TypeScope): Definition[] {
  const definitions: Definition[] = [];
  for (const statement of childrenOf(block)) {
    const node = statement.childForFieldName('declaration') ?? statement;
    if (node.type === 'expression_statement') readAssignment(statement, definitions, types);
    if (/^(interface|enum|type_alias)_declaration$/.test(node.type))
      definitions.push(classAt(statement, fieldText(node, 'name'), types));
    for (const named of [node, ...childrenOf(node, 'variable_declarator')]) {
      const value = named.childForFieldName('value') ?? named;
      if (named.type === 'export_statement') definitions.push(...exportedBy(statement, value, types));
      else definitions.push(...definedBy(statement, fieldText(named, 'name'), value, types));
    }
  }
  const isExported = exportsOf(block);
  return definitions.map((it) => (isExported(it) ? it : asInternal(it)));
}

/** What an exported namespace exports, and the methods of an exported object that holds nothing else. */
function nestedIn(block: Node | null, types: TypeScope): Definition[] {
  const isExported = exportsOf(block);
  return childrenOf(block).flatMap((statement) => {
    const namespace = namespaceOf(statement);
    const [variable] = childrenOf(
      statement.childForFieldName('declaration') ?? statement,
      'variable_declarator',
    );
    const name = fieldText(namespace ?? variable, 'name');
    const body = namespace?.childForFieldName('body');
    const object = variable?.childForFieldName('value');
    const methods = object?.type === 'object' ? childrenOf(object, 'method_definition') : [];
    const found = body
      ? [...readBlock(body, types), ...nestedIn(body, types)]
      : methods.length === childrenOf(object).length
        ? methods.map((it) => readFunction(it, fieldText(it, 'name'), it, types))
        : [];
    const range = { start: statement.startIndex, end: statement.endIndex };
    return isExported({ name, range })
      ? found.filter((it) => !it.isInternal).map((it) => within(name, it))
      : [];
  });
}

/** Tells whether a block exports a definition. A script, which exports nothing, offers all that it has. */
function exportsOf(block: Node | null): (definition: Pick<Definition, 'name' | 'range'>) => boolean {
  const statements = childrenOf(block).filter(({ type, text }) =>
    type === 'export_statement'
      ? !/^export\s+(type|interface|\{\s*\})/.test(text)
      : /^(if\b[^]{0,100})?\b(module\.)?exports\b/.test(text),
  );
  const listing = statements.filter(
    ({ text }) =>
      !/^export\s+(?!default\s+[\w$]+;?$)\w|=>|\bfunction\b/.test(text) ||
      /^\S+\s*=\s*\{|^export default \{/.test(text),
  );
  const listed = new Set(listing.flatMap(({ text }) => text.match(/(?<![\w$])[\w$]+(?![\w$(])/g) ?? []));
  return ({ name, range }) =>
    statements.length === 0 ||
    listed.has(name) ||
    statements.some(({ startIndex, endIndex }) => startIndex < range.end && range.end <= endIndex);
}

function definedBy(statement: Node, name: string, value: Node, types: TypeScope): Definition[] {
  if (/^(abstract_)?class(_declaration)?$/.test(value.type))
    return [readClass(statement, name, value, types)];
  const isFunction =
    /(function_declaration|method_definition)$/.test(value.type) || functionTypes.includes(value.type);
  return isFunction ? [readFunction(statement, name, value, types)] : [];
}

/** What a module exports as a whole: one function or class, or an object of them. */
function exportedBy(statement: Node, value: Node, types: TypeScope): Definition[] {
  if (value.type !== 'object')
    return definedBy(statement, fieldText(value, 'name') || defaultName, value, types);
  return childrenOf(value, 'method_definition', 'pair').flatMap((member) => {
    const name = fieldText(member, 'name') || fieldText(member, 'key');
    return definedBy(member, name, member.childForFieldName('value') ?? member, types);
  });
}

/** `exports.name = function …`, or `Name.prototype.method = function …`, which makes a class of `Name`. */
function readAssignment(statement: Node, definitions: Definition[], types: TypeScope): void {
  const assignment = statement.firstNamedChild;
  const value = assignment?.childForFieldName('right');
  const target = fieldText(assignment, 'left');
  if (value && target === 'module.exports') definitions.push(...exportedBy(statement, value, types));
  if (!value || !functionTypes.includes(value.type)) return;
  const exported = /^(?:(?:module\.)?exports\.)?([\w$]+)$/.exec(target)?.[1];
  if (exported) definitions.push(readFunction(statement, exported, value, types));

  const [, ownerName, name] = /^([\w$]+)\.prototype\.([\w$]+)$/.exec(target) ?? [];
  const index = definitions.findLastIndex((definition) => definition.name === ownerName);
  const found = definitions[index];
  if (!found || !name) return;
  const owner: ClassDefinition =
    found.kind === 'class'
      ? found
      : {
          kind: 'class',
          name: found.name,
          doc: found.doc,
          range: { ...found.range },
          constructors: [found],
          methods: [],
          type: types.read(found.name),
        };
  owner.methods.push({ ...readFunction(statement, name, value, types), isMethod: true });
  owner.range.end = statement.endIndex;
  definitions[index] = owner;
}
