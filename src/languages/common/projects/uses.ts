import type { Node } from '@vscode/tree-sitter-wasm';
import type { Snapshot } from '../../../problem/snapshot';

/** A place where a file needs another file of its project, or a name from it. */
export interface Use {
  /** The file that is needed. */
  from: string;
  name?: string;
  line: number;
  /** Where the name is called, in a language that refuses arguments which do not fit. */
  call?: { positional: number; keywords: string[] };
}

/** Reads the uses in a file, for a language in which no compiler would miss what is gone. */
export type UseReader = (root: Node, file: string, project: Snapshot) => Use[];

/** A name that is asked of some object, or set on one. */
export interface Attribute {
  name: string;
  line: number;
  isAssigned: boolean;
  /** A class asks it of its own instance, and has a method of that name. */
  isSelfSupplied: boolean;
}

export function enclosing({ parent }: Node, type: string): Node | undefined {
  return !parent || parent.type === type ? (parent ?? undefined) : enclosing(parent, type);
}

export function lineOf({ startPosition }: Node): number {
  return startPosition.row + 1;
}

/** Code in a `try` may be meant to do without what it asks for. */
export function isGuarded(node: Node): boolean {
  return enclosing(node, 'try_statement') !== undefined;
}
