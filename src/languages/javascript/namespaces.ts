import type { Node } from '@vscode/tree-sitter-wasm';
import { childrenOf, fieldText } from '../common/parsing/definitions';
import { withTree } from '../common/parsing/parser';

const typesOnly = /^(interface_declaration|type_alias_declaration|function_signature|ambient_declaration)$/;

/** Turns each namespace into an object, line for line, since the stripping of types would drop it. */
export async function withoutNamespaces(code: string): Promise<string> {
  if (!/\bnamespace\b/.test(code)) return code;
  return withTree('typescript', code, (root) =>
    childrenOf(root).reduceRight((text, statement) => replaced(text, statement, rewritten(statement)), code),
  );
}

/** The namespace that a statement defines, exported or not. */
export function namespaceOf(statement: Node): Node | undefined {
  const node = statement.childForFieldName('declaration') ?? statement;
  return (
    [node, node.firstNamedChild].find(
      (it) => it?.type === 'internal_module' && node.type !== 'ambient_declaration',
    ) ?? undefined
  );
}

function rewritten(statement: Node): string {
  const namespace = namespaceOf(statement);
  const body = namespace?.childForFieldName('body');
  const name = fieldText(namespace, 'name');
  const exported = childrenOf(body, 'export_statement').flatMap(valueNamesOf);
  if (!namespace || !body || exported.length === 0 || name.includes('.')) return statement.text;

  const inner = childrenOf(body).reduceRight(
    (text, member) => replaced(text, member, rewritten(member).replace(/^export\b/, ''), body.startIndex),
    body.text,
  );
  const object = `(() => ${inner.slice(0, -1)};return { ${[...new Set(exported)].join(', ')} }; })()`;
  // A namespace may add to a class, an enum or a function of its name.
  const isAddition = childrenOf(statement.parent).some(
    (it) => it.startIndex < statement.startIndex && valueNamesOf(it).includes(name),
  );
  const keyword = statement.type === 'export_statement' ? 'export const' : 'const';
  const gap = '\n'.repeat(body.startPosition.row - statement.startPosition.row);
  return isAddition ? `${gap}Object.assign(${name}, ${object});` : `${gap}${keyword} ${name} = ${object};`;
}

function valueNamesOf(statement: Node): string[] {
  const node = namespaceOf(statement) ?? statement.childForFieldName('declaration') ?? statement;
  const named = typesOnly.test(node.type) ? [] : [node, ...childrenOf(node, 'variable_declarator')];
  return named.map((it) => fieldText(it, 'name')).filter((name) => /^[\w$]+$/.test(name));
}

function replaced(text: string, node: Node, replacement: string, offset = 0): string {
  return text.slice(0, node.startIndex - offset) + replacement + text.slice(node.endIndex - offset);
}
