import type { Definition } from '../parsing/definitions';
import { CompileError } from './runtime';

/** Fails code that defines a name which LeetCode puts beside it, as the compiler does there. */
export function refuseRedefinitions(
  file: string,
  code: string,
  definitions: Definition[],
  supplied: string[],
): void {
  const clash = definitions.find(({ name, scope }) => !scope && supplied.includes(name));
  if (!clash) return;
  const { name, doc = '', range } = clash;
  const line = code.slice(0, code.indexOf(name, range.start + doc.length)).split('\n').length;
  throw new CompileError(
    `${file}:${line}: error: LeetCode has its own ${name}, so a solution cannot define one`,
  );
}
