import type { Node } from '@vscode/tree-sitter-wasm';
import { childrenOf, fieldText } from '../common/parsing/definitions';
import { insideFunctions, probedIn, type Instrumenter } from '../common/writing/probes';
import { functionKinds as functions, recordCalls } from './recording';

const statements = [
  ...['expression', 'return', 'throw', 'break', 'continue'].map((kind) => `${kind}_statement`),
  ...['if', 'for', 'for_in', 'while', 'do', 'switch'].map((kind) => `${kind}_statement`),
  'lexical_declaration',
  'variable_declaration',
];
const lists = ['program', 'statement_block', 'switch_case', 'switch_default'];

export const instrument: Instrumenter = (root, probes) => {
  const first = childrenOf(root).find((it) => it.type !== 'hash_bang_line' && !isDirective(it));
  probes.insert(first?.startIndex ?? 0, `// @ts-nocheck\n${probes.support('javascript', 'probes.cjs')}`);
  if (probes.options.withCalls) {
    probes.insert(first?.startIndex ?? 0, probes.support('javascript', 'recorder.cjs'));
    recordCalls(root, probes);
  }
  const mark = (node: Node): string => `assayProbes.ran(${probes.statement(node)})`;
  const compare = (left: Node | null | undefined, rights: (Node | null)[]): void => {
    if (!left || !probes.options.withOperands) return;
    const site = probes.comparison(left);
    probes.wrap(left, ` assayProbes.left(${site}, `, ')');
    for (const right of rights) if (right) probes.wrap(right, ` assayProbes.right(${site}, `, ')');
  };

  for (const statement of probedIn(root, probes, functions, statements)) {
    const { parent } = statement;
    if (!parent || /^(labeled|export)_statement$|^ambient/.test(parent.type) || isDirective(statement))
      continue;
    if (lists.includes(parent.type)) probes.wrap(statement, `${mark(statement)}; `);
    else if (parent.type !== 'for_statement' || parent.childForFieldName('body')?.equals(statement))
      probes.wrap(statement, `{ ${mark(statement)}; `, ' }');
  }
  for (const arrow of root.descendantsOfType('arrow_function')) {
    const body = arrow?.childForFieldName('body');
    if (body && body.type !== 'statement_block') probes.wrap(body, `(${mark(body)}, `, ')');
  }
  for (const node of insideFunctions(root, functions, ['binary_expression', 'switch_statement'])) {
    if (node.type === 'switch_statement') {
      const labels = childrenOf(node.childForFieldName('body')).map((it) => it.childForFieldName('value'));
      compare(childrenOf(node.childForFieldName('value'))[0], labels);
    } else if (/^([<>]=?|[!=]==?)$/.test(fieldText(node, 'operator'))) {
      compare(node.childForFieldName('left'), [node.childForFieldName('right')]);
    }
  }
};

function isDirective(statement: Node): boolean {
  return statement.type === 'expression_statement' && childrenOf(statement)[0]?.type === 'string';
}
