import glob from 'fast-glob';
import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { readFile, rm, symlink, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { python } from '../languages/python';
import { environmentOf, pythonFor, type PythonFacts } from '../languages/python/environments';
import type { Host } from '../languages/common/building/runtime';
import { runSetup } from '../languages/common/building/tools';
import { leadsOut } from '../paths';
import { relativeTo, statsOf } from '../workspace/paths';
import type { Session, Tools } from './runner';

const scripts = process.platform === 'win32' ? 'Scripts' : 'bin';
const longestScript = 20_000;

/**
 * A virtual environment with all that the user's has, in which an editable install leads to the mirror. Since it is
 * a real one, that also holds for the programs that a test starts.
 */
export async function environmentIn(
  file: string,
  session: Session,
): Promise<Tools & { python: string; libraries: string[] }> {
  const { mirror, snapshot } = session;
  const { root } = snapshot.project;
  const host = await session.hostFor(python.id);
  const facts = await pythonFor(host, snapshot.project, file);
  const theirs = environmentOf(snapshot.project, file);
  const programs = theirs ? path.join(theirs, scripts) : path.dirname(facts.executable);
  const folder = path.join(mirror.tools, 'python');
  const stamp = JSON.stringify([facts, [programs, ...facts.libraries].map((it) => statsOf(it)?.mtimeMs)]);
  if ((await readFile(path.join(folder, 'stamp'), 'utf8').catch(() => '')) !== stamp) {
    const roots = new Set([realpathSync(root), root]);
    const redirect = (text: string): string =>
      text.replace(/(?<=^|['"])[^'"\r\n]+/gm, (it) => {
        const own = [...roots].find((name) => path.isAbsolute(it) && !leadsOut(relativeTo(name, it)));
        return own && !(theirs && it.startsWith(theirs)) ? path.join(mirror.root, relativeTo(own, it)) : it;
      });
    await makeEnvironment(folder, { host, facts, programs, redirect });
    await writeFile(path.join(folder, 'stamp'), stamp);
  }
  // A test command may name the environment by its place in the project.
  const place = theirs && relativeTo(root, theirs);
  if (place && !leadsOut(place))
    await symlink(folder, path.join(mirror.root, place), 'junction').catch(() => undefined);
  return {
    python: path.join(folder, scripts, process.platform === 'win32' ? 'python.exe' : 'python'),
    libraries: facts.libraries,
    readable: [folder, facts.prefix, facts.executable, programs, ...facts.libraries],
    programs: [path.join(folder, scripts), programs],
  };
}

interface Original {
  host: Host;
  facts: PythonFacts;
  programs: string;
  /** Turns the project's paths in a text into the mirror's. */
  redirect: (text: string) => string;
}

async function makeEnvironment(folder: string, { host, facts, programs, redirect }: Original): Promise<void> {
  const { executable, prefix, libraries } = facts;
  await rm(folder, { recursive: true, force: true });
  await runSetup(host, {
    argv: [executable, '-S', '-m', 'venv', '--without-pip', folder],
    readable: [prefix, executable],
    output: path.dirname(folder),
  });
  const [packages = folder] = await glob(['lib/*/site-packages', 'Lib/site-packages'], {
    cwd: folder,
    absolute: true,
    onlyDirectories: true,
  });
  // These files are read in the order of their names.
  await writeFile(path.join(packages, '!libraries.pth'), libraries.join('\n'));
  for (const library of libraries.toReversed())
    for (const name of await glob(['*.pth', '__editable__*.py', '_editable_impl_*.py'], { cwd: library })) {
      const text = readFileSync(path.join(library, name), 'utf8');
      const isFolder = (line: string): boolean =>
        name.endsWith('.pth') && line !== '' && existsSync(path.resolve(library, line));
      const lines = text.split(/\r?\n/).map((line) => (isFolder(line) ? path.resolve(library, line) : line));
      await writeFile(path.join(packages, name), redirect(lines.join('\n')));
    }
  if (!/^\/(usr\/)?bin$/.test(programs)) await copyScripts(programs, path.join(folder, scripts));
}

/** A script names its interpreter in its first line or, where that path is long, in its second. */
async function copyScripts(from: string, to: string): Promise<void> {
  for (const name of existsSync(from) ? readdirSync(from) : []) {
    const stats = statsOf(path.join(from, name));
    if (!stats?.isFile() || stats.size > longestScript || existsSync(path.join(to, name))) continue;
    const text = readFileSync(path.join(from, name), 'utf8');
    const header = /^#!(.*python.*|\/bin\/sh\n'''exec'.*\n' ''')\n/.exec(text)?.[0];
    const ours = `#!/bin/sh\n'''exec' "$(dirname "$0")/python" "$0" "$@"\n' '''\n`;
    if (header) await writeFile(path.join(to, name), ours + text.slice(header.length), { mode: 0o755 });
  }
}
