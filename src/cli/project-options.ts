import type { Command } from 'commander';
import { existsSync } from 'node:fs';
import type { Source } from '../problem/program';
import type { Project } from '../problem/project';
import { locateProject } from '../workspace/locate';
import { readProgram } from './inputs';

export interface ProjectFlags {
  tests?: string[];
  testCommand?: string;
  context?: string[];
  exclude?: string[];
}

const collect = (file: string, earlier: string[] = []): string[] => [...earlier, file];

export function addProjectOptions(command: Command): Command {
  return addTestsOption(
    addPrivacyOptions(command),
    'judge with the tests in this file; may be repeated',
  ).option('--test-command <command>', 'run the tests with this command, which reports in JUnit XML or TAP');
}

export function addTestsOption(command: Command, meaning: string): Command {
  return command.option('--tests <file>', meaning, collect);
}

export function addPrivacyOptions(command: Command): Command {
  return command
    .option(
      '--context <path>',
      'let the code and the model see this file or folder; may be repeated',
      collect,
    )
    .option(
      '--exclude <pattern>',
      'keep this file, folder or pattern from the code and the model; may be repeated',
      collect,
    );
}

/** `source` is the PROBLEM argument, and `file` the code's own file where that is known. */
export function projectFrom(
  { tests, testCommand, context, exclude }: ProjectFlags,
  { source, ...rest }: { source?: string; file?: string; from?: string },
): Project {
  const problemFile = source !== undefined && existsSync(source) ? source : undefined;
  return locateProject({ tests, testCommand, context, exclude, problemFile, ...rest });
}

/** Reads a source file, with the project that it stands in. */
export async function readSource(
  file: string,
  flags: ProjectFlags & { language?: string },
  source?: string,
): Promise<Source> {
  return { ...(await readProgram(file, flags.language)), project: projectFrom(flags, { source, file }) };
}
