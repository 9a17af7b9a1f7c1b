import path from 'node:path';
import { UserError } from '../../errors';
import type { Sandbox } from '../../sandbox/types';
import { importedBy, type MirroredPlace } from '../modules';
import type { BuildSource } from '../runtime';
import { runCompiler } from '../tools';
import { buildFlags, goBuild } from './command';
import { importsOf, modules } from './modules';

/** The other files of a solution's package, moved into package main as the solution is, and what they import. */
export function neighbourSources({ project, code }: BuildSource): {
  files: Record<string, string>;
  imports: string[];
} {
  const files = (project ? importedBy(project, code, modules) : []).map((file) => {
    const text = (project?.snapshot.read(file) ?? '').replace(/^package \w+/m, 'package main');
    return [`project_${path.basename(file)}`, text.replace(/^func main\(/m, 'func _(')] as const;
  });
  return { files: Object.fromEntries(files), imports: files.flatMap(([, text]) => importsOf(text)) };
}

/** Compiles packages of the user's module, or of those that it requires, and gives the lines that name their archives. */
export async function projectPackages(
  { go, sandbox, project }: { go: string; sandbox: Sandbox; project: MirroredPlace },
  names: string[],
  signal: AbortSignal,
): Promise<{ config: string; folder: string }> {
  const format = '{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}';
  const args = [
    'list',
    '-C',
    path.dirname(project.file),
    '-export',
    '-deps',
    ...buildFlags,
    '-f',
    format,
    '--',
    ...names,
  ];
  const command = await goBuild(go, project, args);
  const { ok, log } = await runCompiler(sandbox, command, signal);
  if (!ok) throw new UserError(`Go cannot build the packages that the code imports.\n${log}`);
  return { config: (log.match(/^packagefile .*\n/gm) ?? []).join(''), folder: command.output };
}
