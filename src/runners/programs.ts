import { realpathSync } from 'node:fs';
import path from 'node:path';
import which from 'which';
import type { Tools } from './runner';

/** Where a program on the user's PATH is, and what it needs of its installation. */
export function findProgram(name: string): (Tools & { file: string }) | undefined {
  const file = which.sync(name, { nothrow: true });
  return file ? toolsOfProgram(file) : undefined;
}

export function toolsOfProgram(file: string): Tools & { file: string } {
  const real = realpathSync(file);
  const packages = /^.+?[\\/]node_modules(?=[\\/])/.exec(real)?.[0];
  const prefix = /^(.+)[\\/]bin[\\/][^\\/]+$/.exec(real)?.[1];
  // A folder such as ~/.cargo holds credentials beside its programs.
  const parts =
    prefix && prefix !== '/usr' ? ['bin', 'boot', 'lib', 'libexec'].map((it) => path.join(prefix, it)) : [];
  return { file: real, readable: [file, ...(packages ? [packages] : parts)], programs: [path.dirname(file)] };
}

export function joinTools(...all: Tools[]): Tools {
  return {
    readable: all.flatMap(({ readable }) => readable),
    programs: all.flatMap(({ programs }) => programs),
    env: Object.fromEntries(all.flatMap(({ env }) => Object.entries(env ?? {}))),
  };
}
