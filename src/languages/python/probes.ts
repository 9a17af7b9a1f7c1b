import { childrenOf } from '../definitions';
import { insideFunctions, type Instrumenter } from '../probes';
import { isDocString } from '../skeleton';

const functions = ['function_definition', 'lambda'];
const statements = ['expression', 'return', 'raise', 'assert', 'delete', 'break', 'continue'].map(
  (kind) => `${kind}_statement`,
);
/** Only a simple statement may follow a semicolon, so one that holds a block has its probe in what it tests. */
const heads = ['if_statement', 'elif_clause', 'while_statement', 'for_statement'];

export const instrument: Instrumenter = (root, probes) => {
  const first = childrenOf(root).find((it) => it.type !== 'future_import_statement' && !isDocString(it));
  probes.insert(first?.startIndex ?? 0, probes.support('python', 'probes.py'));

  for (const statement of insideFunctions(root, functions, statements))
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
