import { parse } from 'jsonc-parser';
import { posix } from 'node:path';
import { parseArgsStringToArgv } from 'string-argv';
import * as z from 'zod';
import type { Snapshot } from '../problem/snapshot';

const names = z.record(z.string(), z.string()).catch({});
const manifestSchema = z.looseObject({ scripts: names, dependencies: names, devDependencies: names });

export type Manifest = z.infer<typeof manifestSchema>;

/** How a package's test script starts a program. */
export interface Invocation {
  env: Record<string, string>;
  /** Node's own, where the script gives the program to Node. */
  nodeFlags: string[];
  args: string[];
}

const packageManagers = ['npm', 'pnpm', 'yarn', 'bun', 'run-s', 'run-p', 'npm-run-all'];

export function manifestIn(folder: string, snapshot: Snapshot): Manifest {
  return manifestSchema
    .catch({ scripts: {}, dependencies: {}, devDependencies: {} })
    .parse(parse(snapshot.read(posix.join(folder, 'package.json')) ?? '{}'));
}

/** Finds a program in the script `test`, in those that it runs, or else in a script such as `test:unit`. */
export function invocationOf(program: string, { scripts }: Manifest): Invocation | undefined {
  const isProgram = (word: string, words: string[]): boolean =>
    program === 'node'
      ? words.includes('--test') && /^(node|tsx)$/.test(word)
      : new RegExp(`(^|/)_?${program}(\\.m?js)?$`).test(word);
  // The set grows while it is read.
  const wanted = new Set(['test']);
  for (const name of wanted) {
    for (const command of (scripts[name] ?? '').split(/&&|\|\||;|\s\|\s/)) {
      const words = parseArgsStringToArgv(command);
      const at = words.findIndex((word) => isProgram(word, words));
      if (at >= 0) return invocationAt(words, at);
      if (words.some((word) => packageManagers.includes(word)))
        for (const word of words) if (Object.hasOwn(scripts, word)) wanted.add(word);
    }
    if (name === [...wanted].at(-1)) for (const other of ['test:unit', 'unit']) wanted.add(other);
  }
  return undefined;
}

function invocationAt(words: string[], at: number): Invocation {
  const before = words.slice(0, at);
  const assignments = before.flatMap((word) => {
    const [, name, value = ''] = /^(\w+)=(.*)$/s.exec(word) ?? [];
    return name ? [[name, value.replace(/^(["'])(.*)\1$/s, '$2').replace(/\$\{?\w+\}?/g, '')] as const] : [];
  });
  return {
    env: Object.fromEntries(assignments),
    nodeFlags:
      words[at] === 'tsx'
        ? ['--import=tsx']
        : before.includes('node')
          ? before.slice(before.indexOf('node') + 1)
          : [],
    args: words.slice(at + 1).map((word) => word.replace(/^([^=]+=)(["'])(.*)\2$/s, '$1$3')),
  };
}

/** Without these options, in either form: `--name=value`, or `--name value` for those that take one. */
export function withoutOptions(args: string[], switches: string[], withValues: string[] = []): string[] {
  const isOne = (word: string, options: string[]): boolean =>
    options.some((it) => word === it || word.startsWith(`${it}=`) || word.startsWith(`${it}.`));
  return args.filter(
    (word, at) => !isOne(word, [...switches, ...withValues]) && !withValues.includes(args[at - 1] ?? ''),
  );
}
