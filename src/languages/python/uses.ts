import type { Node } from '@vscode/tree-sitter-wasm';
import { childrenOf, descendantsOf, fieldText } from '../common/parsing/definitions';
import {
  enclosing,
  isGuarded,
  lineOf,
  type Attribute,
  type Use,
  type UseReader,
} from '../common/projects/uses';
import { fileOfModule } from './modules';

export const usesIn: UseReader = (root, file, project) => {
  const uses: Use[] = [];
  /** By the name that it has in this file, each module or member that is imported. */
  const bound = new Map<string, Pick<Use, 'from' | 'name'>>();
  const starred: string[] = [];
  for (const statement of descendantsOf(root, 'import_statement', 'import_from_statement')) {
    if (isGuarded(statement)) continue;
    const owner = fieldText(statement, 'module_name');
    const home = owner && fileOfModule(owner, file, project);
    if (home && childrenOf(statement, 'wildcard_import').length > 0) starred.push(home);
    for (const item of statement.childrenForFieldName('name').filter((it) => it !== null)) {
      const name = fieldText(item, 'name') || item.text;
      const module = fileOfModule(owner.replace(/\w$/, '$&.') + name, file, project);
      const target = module ? { from: module } : home && { from: home, name };
      if (!target) continue;
      bound.set(fieldText(item, 'alias') || name, target);
      uses.push({ ...target, line: lineOf(item) });
    }
  }
  for (const name of namesBoundIn(root)) bound.set(name, { from: '' });

  for (const node of descendantsOf(root, 'attribute', 'call')) {
    const isCall = node.type === 'call';
    const named = isCall ? node.childForFieldName('function') : node;
    const module = bound.get(fieldText(named, 'object'));
    const targets =
      named?.type !== 'identifier'
        ? module?.from && !module.name && [{ from: module.from, name: fieldText(named, 'attribute') }]
        : bound.has(named.text)
          ? [bound.get(named.text)]
          : starred.length === 1 && starred.map((from) => ({ from, name: named.text }));
    for (const target of targets || [])
      if (target?.name && !isGuarded(node))
        uses.push({ ...target, line: lineOf(node), call: isCall ? argumentsOf(node) : undefined });
  }
  return uses;
};

export function attributesIn(root: Node): Attribute[] {
  return descendantsOf(root, 'attribute').map((node) => {
    const name = fieldText(node, 'attribute');
    const owner = fieldText(node, 'object') === 'self' ? enclosing(node, 'class_definition') : undefined;
    const methods = owner ? descendantsOf(owner, 'function_definition') : [];
    return {
      name,
      line: lineOf(node),
      isAssigned: node.parent?.type === 'assignment' && node.parent.childForFieldName('left')?.id === node.id,
      isSelfSupplied: methods.some((it) => fieldText(it, 'name') === name),
    };
  });
}

/** These may hide an import of the same name. */
function namesBoundIn(root: Node): string[] {
  const binders = [
    ...descendantsOf(root, 'parameters', 'lambda_parameters', 'as_pattern_target'),
    ...descendantsOf(root, 'assignment', 'for_statement', 'for_in_clause').map((it) =>
      it.childForFieldName('left'),
    ),
    ...descendantsOf(root, 'function_definition', 'class_definition')
      .filter(({ parent }) => parent?.type === 'module')
      .map((it) => it.childForFieldName('name')),
  ];
  return binders.flatMap((it) =>
    it && it.type !== 'attribute' && it.type !== 'subscript'
      ? [it, ...childrenOf(it)].flatMap(({ text }) => /^\**(\w+)/.exec(text)?.[1] ?? [])
      : [],
  );
}

/** Nothing where they are spread from a list or a table. */
function argumentsOf(call: Node): Use['call'] {
  const list = call.childForFieldName('arguments');
  const all = list?.type === 'argument_list' ? childrenOf(list) : [call];
  if (all.some(({ type }) => type.endsWith('_splat'))) return undefined;
  const keywords = all.filter(({ type }) => type === 'keyword_argument').map((it) => fieldText(it, 'name'));
  return { positional: all.length - keywords.length, keywords };
}
