import type { Node } from '@vscode/tree-sitter-wasm';
import { childrenOf, descendantsOf, fieldText } from '../common/parsing/definitions';
import {
  ancestorsOf,
  insideFunctions,
  probedIn,
  type Instrumenter,
  type Probes,
} from '../common/writing/probes';
import { isDocString } from '../common/parsing/skeleton';
import { variablesIn } from './variables';

const functions = ['function_definition', 'lambda'];
const statements = ['expression', 'return', 'raise', 'assert', 'delete', 'break', 'continue'].map(
  (kind) => `${kind}_statement`,
);
/** Only a simple statement may follow a semicolon, so one that holds a block has its probe in what it tests. */
const heads = ['if_statement', 'elif_clause', 'while_statement', 'for_statement'];

export const instrument: Instrumenter = (root, probes) => {
  const first = childrenOf(root).find((it) => it.type !== 'future_import_statement' && !isDocString(it));
  probes.insert(first?.startIndex ?? 0, probes.support('python', 'probes.py'));
  if (probes.options.withCalls) recordCalls(root, first?.startIndex ?? 0, probes);

  for (const statement of probedIn(root, probes, functions, statements))
    if (!isDocString(statement) && statement.text !== '...')
      probes.wrap(statement, `_assay_ran(${probes.statement(statement)}); `);
  for (const head of insideFunctions(root, functions, heads)) {
    const tested = head.childForFieldName('condition') ?? head.childForFieldName('right');
    if (tested) probes.wrap(tested, ` _assay_ran(${probes.statement(head)}) or (`, ')');
  }
  if (!probes.options.withOperands) return;

  for (const comparison of insideFunctions(root, functions, ['comparison_operator'])) {
    const operands = childrenOf(comparison);
    operands.forEach((right, at) => {
      const left = operands[at - 1];
      if (!left) return;
      const site = probes.comparison(comparison);
      probes.wrap(left, ` _assay_left(${site}, `, ')');
      probes.wrap(right, ` _assay_right(${site}, `, ')');
    });
  }
};

function recordCalls(root: Node, start: number, probes: Probes): void {
  probes.insert(start, probes.support('python', 'recorder.py'));
  for (const node of descendantsOf(root, 'function_definition')) {
    const above = ancestorsOf(node);
    if (above.some(({ type }) => type === 'function_definition')) continue;
    const owner = fieldText(
      above.find(({ type }) => type === 'class_definition'),
      'name',
    );
    const name = [owner, fieldText(node, 'name')].filter((it) => it && it !== '__init__').join('.');
    const before = root.text.slice(0, node.startIndex - root.startIndex);
    probes.insert(
      node.startIndex,
      `@_assay_recorded("${name}")\n${before.slice(before.lastIndexOf('\n') + 1)}`,
    );
  }
  for (const { name } of variablesIn(root).filter(({ isPublic }) => isPublic))
    probes.insert(root.endIndex, `\n_assay_constant("${name}", globals().get("${name}"))\n`);
}
