import type { Node } from '@vscode/tree-sitter-wasm';
import { childrenOf, descendantsOf, fieldText, hasToken } from '../common/parsing/definitions';
import {
  enclosing,
  isGuarded,
  lineOf,
  type Attribute,
  type Use,
  type UseReader,
} from '../common/projects/uses';
import { fileImportedAs } from './resolving';

export const usesIn: UseReader = (root, file, project) => {
  const uses: Use[] = [];
  const fileOf = (specifier?: Node | null): string | undefined =>
    specifier?.type === 'string' ? fileImportedAs(specifier.text.slice(1, -1), file, project) : undefined;
  const add = (from: string, node: Node, name?: string): void =>
    void uses.push({ from, name, line: lineOf(node) });
  /** By the name or the expression that stands for it here, each module that is taken whole. */
  const modules = new Map<string, string>();

  for (const statement of descendantsOf(root, 'import_statement', 'export_statement')) {
    const from = fileOf(statement.childForFieldName('source'));
    if (!from || hasToken(statement, 'type')) continue;
    add(from, statement);
    for (const item of descendantsOf(statement, 'import_specifier', 'export_specifier'))
      if (!hasToken(item, 'type')) add(from, item, fieldText(item, 'name'));
    for (const whole of descendantsOf(statement, 'namespace_import'))
      modules.set(childrenOf(whole)[0]?.text ?? '', from);
    for (const named of childrenOf(childrenOf(statement, 'import_clause')[0], 'identifier'))
      add(from, named, 'default');
  }
  for (const call of descendantsOf(root, 'call_expression')) {
    const isRequire = fieldText(call, 'function') === 'require' && !isGuarded(call);
    const from = isRequire && fileOf(childrenOf(call.childForFieldName('arguments'))[0]);
    if (!from) continue;
    add(from, call);
    modules.set(call.text, from);
    const { parent } = call;
    const target = parent?.type === 'variable_declarator' ? parent.childForFieldName('name') : undefined;
    if (target?.type === 'identifier') modules.set(target.text, from);
    if (parent?.type === 'member_expression') add(from, parent, fieldText(parent, 'property'));
    // A name that is taken and never used does no harm here.
    for (const item of childrenOf(target, 'shorthand_property_identifier_pattern', 'pair_pattern')) {
      const local = fieldText(item, 'value') || item.text;
      const mentions = descendantsOf(root, 'identifier', 'shorthand_property_identifier');
      if (mentions.some((it) => it.text === local && it.startIndex > call.endIndex))
        add(from, item, fieldText(item, 'key') || item.text);
    }
  }

  const parameters = descendantsOf(root, 'formal_parameters').flatMap((it) =>
    descendantsOf(it, 'identifier'),
  );
  for (const { text } of parameters) modules.delete(text);
  for (const member of descendantsOf(root, 'member_expression')) {
    const from = modules.get(fieldText(member, 'object'));
    const isAssigned = member.parent?.childForFieldName('left')?.id === member.id;
    if (from && !isAssigned && !isGuarded(member)) add(from, member, fieldText(member, 'property'));
  }
  return uses;
};

export function attributesIn(root: Node): Attribute[] {
  const asked = descendantsOf(root, 'member_expression').map((node) => {
    const name = fieldText(node, 'property');
    const body = fieldText(node, 'object') === 'this' ? enclosing(node, 'class_body') : undefined;
    const { parent } = node;
    return {
      name,
      line: lineOf(node),
      isAssigned:
        parent?.type === 'assignment_expression' && parent.childForFieldName('left')?.id === node.id,
      isSelfSupplied: childrenOf(body).some((it) => fieldText(it, 'name') === name),
    };
  });
  // A field of a class is set on each of its instances.
  const fields = descendantsOf(root, 'field_definition', 'public_field_definition').map((node) => ({
    name: fieldText(node, 'property') || fieldText(node, 'name'),
    line: lineOf(node),
    isAssigned: true,
    isSelfSupplied: true,
  }));
  return [...asked, ...fields];
}
