import type { Node } from '@vscode/tree-sitter-wasm';
import { childrenOf, descendantsOf, fieldText, hasToken } from '../common/parsing/definitions';
import { ancestorsOf, type Probes } from '../common/writing/probes';
import type { Variable } from '../common/parsing/variables';

export const functionKinds = [
  'function_declaration',
  'function_expression',
  'generator_function_declaration',
  'generator_function',
  'arrow_function',
  'method_definition',
];

/** Only the loaded module knows which of them it exports. What is merely handed on from another file is left out. */
export function variablesIn(root: Node): Variable[] {
  return bindingsIn(root)
    .filter(({ name, value }) => /^[\w$]+$/.test(name) && !/^require\(/.test(value.text))
    .map(({ name, node }) => ({ name, isPublic: false, node }));
}

/** Has each function of the file's top level, and each method of its classes, record its calls. */
export function recordCalls(root: Node, probes: Probes): void {
  for (const { name, value } of bindingsIn(root))
    if (/^(arrow_function|call_expression)$/.test(value.type) && !/^require\(/.test(value.text))
      probes.wrap(value, `assayRecorder.wrap(${JSON.stringify(name)}, `, ')');
    else if (value.type === 'function_expression') recordBody(value, name, probes);
  for (const node of descendantsOf(root, 'function_declaration', 'method_definition')) {
    const above = ancestorsOf(node);
    if (above.some(({ type }) => functionKinds.includes(type))) continue;
    const owner = fieldText(above[1], 'name');
    const name = fieldText(node, 'name') || 'default';
    const isMethod = above[0]?.type === 'class_body';
    recordBody(node, !isMethod ? name : name === 'constructor' ? owner : `${owner}.${name}`, probes);
  }
}

function recordBody(node: Node, name: string, probes: Probes): void {
  const body = node.childForFieldName('body');
  if (!body || hasToken(node, '*')) return;
  // A derived class has no `this` until its constructor has called its parent's.
  const self = name.includes('.') ? 'this' : 'undefined';
  const entry = `assayRecorder.enter(${JSON.stringify(name)}, ${self}, arguments, ${hasToken(node, 'async')})`;
  probes.wrap(
    body,
    `{ const assayCall = ${entry}; try `,
    ' catch (assayError) { throw assayCall.raises(assayError); } finally { assayCall.leave(); } }',
  );
  for (const statement of descendantsOf(body, 'return_statement')) {
    const [value] = childrenOf(statement);
    const holder = ancestorsOf(statement).find(({ type }) => functionKinds.includes(type));
    if (value && holder?.equals(node)) probes.wrap(value, ' assayCall.returns((', '))');
  }
}

/** The names that the top level gives to values, with `Class.method` for what it puts on a prototype. */
function bindingsIn(root: Node): { name: string; value: Node; node: Node }[] {
  return childrenOf(root).flatMap((node) => {
    const declared = childrenOf(node.childForFieldName('declaration') ?? node, 'variable_declarator');
    const assigned = node.type === 'expression_statement' ? childrenOf(node, 'assignment_expression') : [];
    return [...declared, ...assigned].flatMap((it) => {
      const value = it.childForFieldName('value') ?? it.childForFieldName('right');
      const name = (fieldText(it, 'name') || fieldText(it, 'left'))
        .replace(/^module\.exports$/, fieldText(value, 'name') || 'default')
        .replace(/^(module\.)?exports\.|prototype\./, '');
      return value ? { name, value, node } : [];
    });
  });
}
