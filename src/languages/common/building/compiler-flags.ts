import { homedir } from 'node:os';
import path from 'node:path';
import { parseArgsStringToArgv } from 'string-argv';
import type { Command } from '../../../sandbox/types';

/** What the user adds to a compiler's command line. */
export interface CompilerFlags {
  /** Where headers are looked for. The sandbox has to show these folders. */
  includeFolders: string[];
  others: string[];
}

const includeFlag = /^(?:-I|-isystem|-iquote|-idirafter)(.*)$/s;

/** Reads flags as they are typed in a shell. The compiler runs elsewhere, so folders are made absolute. */
export function readCompilerFlags(text = ''): CompilerFlags {
  const words = parseArgsStringToArgv(text).map((word) => word.replace(/^([^"']*)(["'])(.*)\2$/s, '$1$3'));
  const flags: CompilerFlags = { includeFolders: [], others: [] };
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const joined = includeFlag.exec(word)?.[1];
    const folder = joined === '' ? words.shift() : joined;
    if (folder === undefined) flags.others.push(word);
    else flags.includeFolders.push(path.resolve(folder.replace(/^~(?=$|[\\/])/, homedir())));
  }
  return flags;
}

export function includeArguments({ includeFolders }: CompilerFlags): string[] {
  return includeFolders.map((folder) => `-I${folder}`);
}

export function withFlags(command: Omit<Command, 'limits'>, flags: CompilerFlags): Omit<Command, 'limits'> {
  return {
    ...command,
    argv: [...command.argv, ...includeArguments(flags), ...flags.others],
    readable: [...command.readable, ...flags.includeFolders],
  };
}
