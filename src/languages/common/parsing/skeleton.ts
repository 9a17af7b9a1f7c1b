import type { Node } from '@vscode/tree-sitter-wasm';
import groupBy from 'lodash/groupBy';
import { masked, spanOf } from '../scanning/spans';
import { childrenOf, descendantsOf } from './definitions';
import type { Semantics } from './semantics';

export interface Quoted {
  text: string;
  /** Its offset in the code. */
  start: number;
}

/** What the grammars call the inside of a quoted text. */
const quotedKinds = [
  'string_content',
  'string_fragment',
  'string_literal_content',
  'interpreted_string_literal_content',
  'regex_pattern',
];

/** Doc strings included. */
export function commentNodesIn(root: Node): Node[] {
  return descendantsOf(root, 'comment', 'line_comment', 'block_comment', 'expression_statement').filter(
    (node) => node.type !== 'expression_statement' || isDocString(node),
  );
}

/** What stands between the quotes of each text, and in each regular expression, as the source writes it. */
export function quotedIn(root: Node, code: string): Quoted[] {
  const parts = descendantsOf(root, ...quotedKinds, 'raw_string_literal_content');
  // An escape divides a text into parts.
  const texts = Object.values(groupBy(parts, ({ parent }) => parent?.id)).map((own) => ({
    literal: own[0]?.parent,
    text: code.slice(own[0]?.startIndex, own.at(-1)?.endIndex),
  }));
  // Texts that stand side by side are one, and a long pattern is often written so.
  const wholes = groupBy(texts, ({ literal }) =>
    literal?.parent?.type === 'concatenated_string' ? literal.parent.id : literal?.id,
  );
  return Object.values(wholes).map((own) => ({
    text: own.map(({ text }) => text).join(''),
    start: own[0]?.literal?.startIndex ?? 0,
  }));
}

export function isDocString(statement: Node): boolean {
  return childrenOf(statement)[0]?.type === 'string' && /^\w?("""|''')/.test(statement.text);
}

/**
 * The code with its comments and quoted texts blanked, and underscores in place of its variables' names.
 * Every offset holds. What is left are keywords, operators, types, and the names of functions.
 */
export function skeletonOf(root: Node, code: string, { bindings = {} }: Semantics): string {
  const variables = new Set(
    Object.entries(bindings).flatMap(([kind, field]) =>
      descendantsOf(root, kind).flatMap((node) => boundBy(node, field)),
    ),
  );
  const uses = descendantsOf(root, 'identifier').filter(
    ({ text, startIndex }) => variables.has(text) && code[startIndex - 1] !== '.',
  );
  const named = masked(code, uses.map(spanOf), '_');
  return masked(named, [...commentNodesIn(root), ...descendantsOf(root, ...quotedKinds)].map(spanOf));
}

function boundBy(node: Node, field: string): string[] {
  const places = field ? node.childrenForFieldName(field) : childrenOf(node);
  return places
    .flatMap((place) => (place?.type === 'expression_list' ? childrenOf(place) : (place ?? [])))
    .filter(({ type }) => type === 'identifier')
    .map(({ text }) => text);
}
