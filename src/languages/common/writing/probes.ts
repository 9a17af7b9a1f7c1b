/**
 * Coverage is measured on a copy of the code with probes in it. A statement's probe records that it ran, and the probes
 * around a comparison record its operands. The copy has one more function, which gives what they have recorded.
 */
import type { Node } from '@vscode/tree-sitter-wasm';
import { readFileSync } from 'node:fs';
import { assetPath } from '../../../paths';
import type { Value } from '../../../problem/values';
import { childrenOf, descendantsOf } from '../parsing/definitions';

export type Instrumenter = (root: Node, probes: Probes) => void;

export interface ProbeOptions {
  /**
   * For a copy that nothing can ask: a file, or `-` for standard error. It gets a line `assay-ran N` when the
   * statement N first runs.
   */
  journal?: string;
  /** Whether comparisons get probes too. */
  withOperands?: boolean;
  /** Whether the journal also gets a `RecordedCall` as a line of JSON for each call, in a language that can. */
  withCalls?: boolean;
}

/** Takes no arguments, returns `ProbeReadings` as JSON text, and starts the record anew. */
export const readerName = 'assayreadprobes';

export interface ProbeReadings {
  /** The numbers of the statements that ran. */
  statements: number[];
  /** The first few times that each comparison was made between two numbers, or two texts. */
  comparisons: ([site: number, left: number, right: number] | [site: number, left: string, right: string])[];
}

/** An object is written with its public fields and a `$class`. So is whatever cannot be written in full. */
export interface RecordedCall {
  /** Of a function, a class, a constant, or `Class.method`. */
  name: string;
  /** Another function of the same file made it. */
  isInner?: boolean;
  isConstant?: boolean;
  self?: Value;
  args: Value[];
  /** `self` and `args` are as the call left them. */
  outcome: { result?: Value; raised?: Value; self?: Value; args?: Value[] };
}

export function statementsInJournal(journal: string): number[] {
  return [...new Set([...journal.matchAll(/assay-ran (\d+)/g)].map(([, number]) => Number(number)))];
}

/** Gathers what a language's instrumenter inserts. */
export class Probes {
  /** The line of each statement, by its number, counted from 1. */
  readonly lines: number[] = [];
  /** The line of each comparison, likewise. */
  readonly sites: number[] = [];
  private readonly insertions: { at: number; order: number; text: string }[] = [];

  constructor(readonly options: ProbeOptions = {}) {}

  statement(node: Node): number {
    return this.lines.push(node.startPosition.row + 1) - 1;
  }

  comparison(node: Node): number {
    return this.sites.push(node.startPosition.row + 1) - 1;
  }

  /** The code that the probes call, from a file of a language's folder. It is told how many have been made. */
  support(language: string, file: string): string {
    return readFileSync(assetPath('languages', language, file), 'utf8')
      .replaceAll('STATEMENTS', String(this.lines.length))
      .replaceAll('SITES', String(this.sites.length))
      .replace(/["']JOURNAL["']/g, () => JSON.stringify(this.options.journal ?? ''));
  }

  /** Puts text before all else that starts here. */
  insert(at: number, text: string): void {
    this.insertions.push({ at, order: 0, text });
  }

  /** Where several start or end at one place, the longer node goes outside; of equals, the one wrapped first. */
  wrap({ startIndex, endIndex }: Node, before: string, after = ''): void {
    const outwardness = endIndex - startIndex + 1 / (this.insertions.length + 2);
    this.insertions.push({ at: startIndex, order: 1 / outwardness, text: before });
    this.insertions.push({ at: endIndex, order: -1 / outwardness, text: after });
  }

  appliedTo(code: string): string {
    const sorted = this.insertions.toSorted((a, b) => a.at - b.at || a.order - b.order);
    const pieces = sorted.map(({ at, text }, index) => code.slice(sorted[index - 1]?.at ?? 0, at) + text);
    return pieces.join('') + code.slice(sorted.at(-1)?.at ?? 0);
  }
}

/** The nodes of these kinds that stand inside a function. */
export function insideFunctions(root: Node, functionKinds: string[], kinds: string[]): Node[] {
  return descendantsOf(root, ...kinds).filter((node) =>
    ancestorsOf(node).some(({ type }) => functionKinds.includes(type)),
  );
}

/** The nodes of these kinds that get a probe. A script that is run as a whole does its work outside functions too. */
export function probedIn(root: Node, { options }: Probes, functionKinds: string[], kinds: string[]): Node[] {
  return options.journal === '-'
    ? descendantsOf(root, ...kinds)
    : insideFunctions(root, functionKinds, kinds);
}

/** The nearest first. */
export function ancestorsOf({ parent }: Node): Node[] {
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}

/** Where the probes go in a compiled language whose blocks have braces. */
export interface BlockRules {
  functions: string[];
  /** The kinds of node whose children are statements. */
  lists: string[];
  /** Matches the kinds of those children that do not run, or that have to stay first. */
  inert?: RegExp;
  /** By the kind of a node, its children that may be one statement with no braces around it. */
  bodies?: Record<string, (node: Node) => (Node | null | undefined)[]>;
  /** Whether code inside this node can have no probes, as when it is run by the compiler. */
  isExempt?: (node: Node) => boolean;
  /** A statement that records one, with its semicolon. */
  mark: (statement: number) => string;
  /** A call that records a comparison's operands, and is true. */
  compare: (site: number, left: string, right: string) => string;
}

/** Names, literals and arithmetic, which it does no harm to work out twice. */
const withoutEffects =
  /^(?![^]*(\+\+|--|<-|\b(null|nil|nullptr|None|await|new)\b))(?:[\w\s.+\-*/%[\]]|"[^"\\$\n]*"|'[^'\\\n]'|\b(len|length|size|charAt)\([\w\s.+-]*\))+$/;

export function probeBlocks(root: Node, probes: Probes, rules: BlockRules): void {
  const { functions, lists, inert, bodies = {}, isExempt, mark, compare } = rules;
  const within = (kinds: string[]): Node[] =>
    insideFunctions(root, functions, kinds).filter((node) => !isExempt || !ancestorsOf(node).some(isExempt));
  for (const statement of within(lists).flatMap((list) => childrenOf(list)))
    if (!inert?.test(statement.type)) probes.wrap(statement, `${mark(probes.statement(statement))} `);
  for (const body of within(Object.keys(bodies)).flatMap((node) => bodies[node.type]?.(node) ?? []))
    if (body && !lists.includes(body.type)) probes.wrap(body, `{ ${mark(probes.statement(body))} `, ' }');
  if (!probes.options.withOperands) return;

  for (const node of within(['binary_expression'])) {
    const [left = '', operator = '', right = ''] = ['left', 'operator', 'right'].map(
      (field) => node.childForFieldName(field)?.text,
    );
    if (/^([<>]=?|[!=]=)$/.test(operator) && [left, right].every((it) => withoutEffects.test(it)))
      probes.wrap(node, `(${compare(probes.comparison(node), left, right)} && `, ')');
  }
}

/** For `BlockRules.bodies`. */
export function fields(...names: string[]): (node: Node) => (Node | null)[] {
  return (node) => names.map((name) => node.childForFieldName(name));
}
