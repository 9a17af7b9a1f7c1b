import path from 'node:path';
import { includeArguments, type CompilerFlags } from '../common/building/compiler-flags';
import type { BuildSource } from '../common/building/runtime';

export interface UserArguments {
  flags: string[];
  readable: string[];
  /** Whether the precompiled header was made with other options than these. */
  breaksPrelude: boolean;
}

/** Names that start with `_`, such as `_GLIBCXX_DEBUG`, change the standard library. */
const harmlessMacro = /^-[DU][A-Za-z]/;

/**
 * A whole program gets all the user's flags. Code that Assay calls is linked with a harness that was built without
 * them, so it gets only the include paths and the macros.
 */
export function userArguments(given: CompilerFlags, { mode }: BuildSource): UserArguments {
  const inherited = [process.env.CPATH, process.env.CPLUS_INCLUDE_PATH]
    .flatMap((list) => list?.split(path.delimiter) ?? [])
    .filter((folder) => path.isAbsolute(folder));
  const others = given.others.filter((flag) => mode === 'stdin' || harmlessMacro.test(flag));
  return {
    flags: [...includeArguments(given), ...inherited.flatMap((folder) => ['-idirafter', folder]), ...others],
    readable: [...given.includeFolders, ...inherited],
    breaksPrelude: others.some((flag) => !harmlessMacro.test(flag)),
  };
}
