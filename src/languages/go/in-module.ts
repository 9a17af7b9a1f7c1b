import { readdirSync, readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import path, { posix } from 'node:path';
import { UserError } from '../../errors';
import { assetPath } from '../../paths';
import type { Sandbox } from '../../sandbox/types';
import { shortened } from '../../wording';
import { filesAbove, type MirroredPlace } from '../common/projects/modules';
import { compileWithNeighbours } from '../common/projects/neighbours';
import type { BuildSource } from '../common/building/runtime';
import { programName, runCompiler } from '../common/building/tools';
import { buildFlags, goBuild } from './command';
import { isSource, lookup, moduleNameIn } from './modules';
import { sourcesOf } from './sources';

interface Order {
  go: string;
  sandbox: Sandbox;
  source: BuildSource;
  /** The folder that is to hold the program. */
  output: string;
  signal: AbortSignal;
}

export interface Module {
  project: MirroredPlace;
  /** From the project's root. */
  folder: string;
  /** The path by which the code's package is imported, and the name that it declares. */
  importPath: string;
  packageName: string;
}

const buildMs = 600_000;
const ownError = /\b(solution|driver|support)\.go:\d/;
const lacksPackage = /no required module|is not in std|cannot find module|missing go\.sum|lookup disabled/;

export function moduleAround({ project, code }: BuildSource): Module | undefined {
  const [manifest] = project ? filesAbove(project.path, ['go.mod'], project.snapshot) : [];
  const name = manifest && moduleNameIn(project?.snapshot.read(manifest));
  if (!project || !manifest || !name) return undefined;
  const folder = posix.dirname(manifest);
  const importPath = posix.join(name, posix.relative(folder, posix.dirname(project.path)));
  return { project, folder, importPath, packageName: /^package (\w+)/m.exec(code)?.[1] ?? 'main' };
}

/** Has `go build` make the program, with the code laid over its own file. Gives the errors that are the code's. */
export async function buildInModule(module: Module, order: Order): Promise<string[]> {
  const { project } = module;
  const whole = await build(module, order);
  const [log] = whole.errors;
  const isOwn = log && ownError.test(log) && !/redeclared|found packages/.test(log);
  const { errors } =
    !log || isOwn
      ? whole
      : await compileWithNeighbours(project, lookup, (kept) => build(module, order, kept));
  if (errors[0] && (lacksPackage.test(errors[0]) || !ownError.test(errors[0])))
    throw new UserError(`Go cannot build the packages that the code needs.\n${shortened(errors[0], 1000)}`);
  return errors;
}

/** @param kept The only other files of the folder that are to be built. */
async function build(
  { project, folder, importPath, packageName }: Module,
  { go, sandbox, source, output, signal }: Order,
  kept?: string[],
): Promise<{ errors: string[] }> {
  const beside = path.dirname(project.file);
  const others = project.snapshot
    .filesIn(posix.dirname(project.path))
    .filter((it) => isSource(it) && it !== project.path);
  const used = others.filter((it) => kept?.includes(it) ?? true);
  const isMain = packageName === 'main';
  const hasMain = !isMain || used.some((it) => /^func main\(/m.test(project.snapshot.read(it) ?? ''));
  const { files } = await sourcesOf(source, {
    name: packageName,
    harness: `${importPath}/assayharness`,
    hasMain,
  });
  const harness = assetPath('languages', 'go', 'harness');
  const laid = new Map([
    [path.basename(project.file), files['solution.go']],
    // Its `init` has to be the last.
    ['zzassay.go', files['support.go']],
    ['assaymain/main.go', `package main\nimport _ "${importPath}"\nfunc main() {}\n`],
    ...readdirSync(harness)
      .filter(isSource)
      // The module may be for a Go that is older than the harness.
      .map(
        (name) =>
          [
            `assayharness/${name}`,
            `//go:build go1.21\n\n${readFileSync(path.join(harness, name), 'utf8')}`,
          ] as const,
      ),
  ]);
  const replace = Object.fromEntries(
    others.filter((it) => !used.includes(it)).map((it) => [path.join(project.folder, it), '']),
  );
  for (const [at, [name, text = '']] of [...laid].entries())
    await writeFile((replace[path.join(beside, name)] = path.join(output, `${at}.go`)), text);
  const overlay = path.join(output, 'overlay.json');
  await writeFile(overlay, JSON.stringify({ Replace: replace }));
  const command = await goBuild(go, project, [
    ...[
      'build',
      '-C',
      path.join(project.folder, folder),
      '-overlay',
      overlay,
      ...buildFlags,
      '-ldflags=-s -w',
    ],
    ...['-o', path.join(output, programName), isMain ? importPath : `${importPath}/assaymain`],
  ]);
  const { ok, log } = await runCompiler(sandbox, { ...command, writable: [output] }, signal, buildMs);
  return {
    errors: ok ? [] : [log.replace(/^#.*\n/gm, '').replace(/(?<!\S)\S*\bzzassay\.go/g, 'support.go')],
  };
}
