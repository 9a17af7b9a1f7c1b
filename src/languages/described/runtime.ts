import { existsSync } from 'node:fs';
import { readdir, symlink } from 'node:fs/promises';
import path from 'node:path';
import { UserError } from '../../errors';
import type { Command } from '../../sandbox/types';
import { shortened } from '../../wording';
import { buildInFolder } from '../common/building/build-folder';
import { withFlags } from '../common/building/compiler-flags';
import { startingWith } from '../common/harness/observing';
import {
  CompileError,
  whyNoCalls,
  type Build,
  type BuildSource,
  type Host,
  type Toolchain,
} from '../common/building/runtime';
import { nativeIsolation, nativeStackMb, runCompiler, type CompilerResult } from '../common/building/tools';
import { withInputFile } from '../common/harness/whole-program';
import { findInstallation, type Installation } from './installation';
import type { FullRow } from './row';

export async function openDescribed(row: FullRow, host: Host): Promise<Toolchain> {
  const isolation = nativeIsolation(host.sandbox, row.name);
  const installation = await findInstallation(row, host);
  return {
    about: { version: installation.version, path: installation.tool },
    isolation,
    slowdown: row.slowdown,
    tools: (folder) => installation.command([], { build: [folder], memoryMb: ['1024'] }),
    proofs: { stdin: row.proof },
    stamp: JSON.stringify([row, installation.stamp]),
    async build(source, signal) {
      // A solution in a site's style leans on that site's imports and classes, so it cannot even be checked.
      if (source.mode === 'calls' || !source.conventions.standalone)
        throw new UserError(whyNoCalls(row.name));
      if (source.mode === 'check' && !row.check && !row.build)
        throw new UserError(`Assay cannot check ${row.name} without running it.`);
      return buildRow(row, installation, host, source, signal);
    },
  };
}

function buildRow(
  row: FullRow,
  installation: Installation,
  { sandbox, flags }: Host,
  { code, mode, memoryMb, whole, project }: BuildSource,
  signal: AbortSignal,
): Promise<Build> {
  const file = `solution.${row.extensions[0]}`;
  return buildInFolder({ ...row.files, [file]: `${code}\n` }, async (output) => {
    // The program is built under another name, so it finds its neighbours by links. A whole program's own files stay its own.
    const beside = project && path.dirname(project.file);
    for (const name of beside ? await readdir(beside).catch(() => []) : [])
      if (![whole?.inputFile, whole?.answerFile].includes(name) && !existsSync(path.join(output, name)))
        await symlink(path.join(beside ?? '', name), path.join(output, name), 'junction');
    const variables = {
      source: [path.join(output, file)],
      build: [output],
      memoryMb: [String(memoryMb)],
      judge: [whole?.isOnlineJudge ? 'ONLINE_JUDGE' : 'ASSAY'],
    };
    const commandOf = (argv: string[]): Omit<Command, 'limits'> => {
      const command = installation.command(argv, variables);
      return { ...command, readable: [...command.readable, ...(project?.readable ?? [])] };
    };
    const tidied = (report: string): string => withUsualPlaces(report.replaceAll(output + path.sep, ''));
    const step = mode === 'check' ? (row.check ?? row.build) : (row.build ?? row.check);
    if (step) {
      const compile = (...more: string[]): Promise<CompilerResult> => {
        const compiling = commandOf([...step, ...more]);
        return runCompiler(
          sandbox,
          { ...(row.build ? withFlags(compiling, flags) : compiling), output },
          signal,
        );
      };
      const first = await compile();
      const isLenient = !first.ok && row.lenientFlags && (await compile(...row.lenientFlags)).ok;
      const { ok, log } = isLenient ? { ok: true, log: '' } : first;
      const lines = tidied(log).trim().split('\n');
      const errors = lines.filter((line) => step !== row.check || !matches(row.noise, line)).join('\n');
      if (!ok && matches(row.missing, errors))
        throw new UserError(
          `The code needs something that is not installed here.\n${shortened(errors, 1000)}`,
        );
      if (!ok && (errors || !log.trim()))
        throw new CompileError(errors || 'The compiler refused the code, and did not say why.');
    }
    const limits = { memoryMb: memoryMb + row.overheadMb, stackMb: nativeStackMb };
    const command = withInputFile({ ...commandOf(row.run), limits }, whole);
    return {
      start: (folder) => Promise.resolve(sandbox.start(startingWith(folder, command))),
      explain: (report) => ({
        text: tidied(report),
        outOfMemory: matches(row.outOfMemory, report),
        lacksPackage: matches(row.missing, report),
      }),
    };
  });
}

/** Writes `file(3,7)`, `file: line 3` and `file on line 3` as `file:3`, by which the editor marks the line. */
function withUsualPlaces(report: string): string {
  return report
    .replace(/\b(solution\.\w+)\((\d+),(\d+)\)/g, '$1:$2:$3')
    .replace(/\b(solution\.\w+):?(?: on)? ?line (\d+)/g, '$1:$2');
}

function matches(pattern: string | undefined, report: string): boolean {
  return pattern !== undefined && new RegExp(pattern, 'm').test(report);
}
