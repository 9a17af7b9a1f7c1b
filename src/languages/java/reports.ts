import { UserError } from '../../errors';
import { refuseRedefinitions } from '../common/building/redefinitions';
import { CompileError, type BuildSource } from '../common/building/runtime';

/** Code may be right for LeetCode's Java and too new for this one. */
export function failureOf(
  errors: string[],
  { conventions: { standalone } }: BuildSource,
  version: string,
): Error {
  const log = errors.join('\n');
  const since21 =
    /symbol: +method ((get|remove|add)(First|Last)|reversed|clamp|ceilDiv)\([^]*location: .*\b(List|ArrayList|TreeSet|LinkedHashSet|Math)\b|preview feature|not supported in -source/;
  if (parseInt(version) < 21 && errors.every((error) => since21.test(error))) {
    return new UserError(
      `The code needs Java 21, which LeetCode has, but this JDK is ${version}. Install a newer one.\n${log}`,
    );
  }
  if (standalone && /error: package (?!javax?\.)\S+ does not exist/.test(log))
    return new UserError(`The code needs a package that is not here.\n${log}`);
  return new CompileError(log);
}

export function refuseAsLeetCode({ code, definitions, suppliedNodes = [] }: BuildSource): void {
  // Only `Node` is compiled along with the solution there. The other node classes come from a library.
  const compiledAlong = suppliedNodes.filter((name) => name === 'Node');
  refuseRedefinitions('Solution.java', code, definitions, compiledAlong);
  // LeetCode supplies `Pair`, but not the package that it comes from.
  const line = code.split('\n').findIndex((text) => /^\s*import\s+javafx\./.test(text)) + 1;
  if (line > 0)
    throw new CompileError(
      `Solution.java:${line}: error: LeetCode has no package javafx; Pair needs no import there`,
    );
}
