import glob from 'fast-glob';
import path from 'node:path';
import { UserError } from '../errors';
import { shortened } from '../wording';
import { readJunit } from './junit';
import { findProgram, joinTools } from './programs';
import { joinReports, type Session, type TestCommand, type TestReport, type Tools } from './runner';
import { readTap } from './tap';

/** A bare `ok` is not enough, since `go test` starts its own lines with that. */
const tapLine = /^(not ok\b|ok( \d| -|$)|1\.\.\d|TAP version)/m;
/** What a shell ends with when it cannot start a program. */
const notStarted = [126, 127];
/** File times come from a coarser clock than ours. */
const clockSlackMs = 20;

/** Runs the user's own command, and reads the JUnit XML or TAP that it writes to a file or prints. */
export async function runTestCommand(command: string, session: Session, tools: Tools): Promise<TestReport> {
  const began = Date.now();
  const { code, stdout, log, isStopped } = await session.execute(shellCommand(command, tools));
  if (notStarted.includes(code ?? 0))
    throw new UserError(`The test command does not start in the sandbox.\n${shortened(log.trim(), 1000)}`);

  const stored = (await writtenSince(began, ['**/*.{xml,tap}'], session)).filter(isReport);
  const reports = stored.length > 0 ? stored : [stdout].filter(isReport);
  const report = joinReports(await Promise.all(reports.map(readReport)));
  if (report.results.length > 0 || (reports.length > 0 && code === 0)) return report;
  const { judgedFile } = session;
  // Otherwise the command itself may be at fault.
  if (isStopped || (code !== 0 && judgedFile && log.includes(path.basename(judgedFile))))
    return {
      results: isStopped ? [] : [{ name: command, outcome: 'crashed', message: log }],
      isComplete: false,
    };
  throw new UserError(
    `The test command reported no test. Have it print TAP or JUnit XML, or write that to a .tap or .xml file.\n${shortened(log.trim(), 1000)}`.trim(),
  );
}

/** A line for the shell, at the project's root, with the programs that it starts. */
export function shellCommand(command: string, tools: Tools): TestCommand {
  const starts = [...command.matchAll(/(?:^|[;&|(\n])[ \t]*(?:\w+=\S*[ \t]+)*([\w.+-]+)(?=\s|$)/g)];
  const programs = starts.flatMap(([, name = '']) => findProgram(name) ?? []);
  const argv =
    process.platform === 'win32'
      ? [process.env.ComSpec ?? 'cmd.exe', '/d', '/s', '/c', `"${command}"`]
      : ['/bin/sh', '-c', command];
  return { ...joinTools(tools, ...programs), argv, folder: '.' };
}

/** The texts of the files in the mirror that match, and that a command has written. */
export async function writtenSince(began: number, patterns: string[], session: Session): Promise<string[]> {
  const { mirror, snapshot } = session;
  const found = await glob(patterns, {
    cwd: mirror.root,
    followSymbolicLinks: false,
    dot: true,
    stats: true,
    suppressErrors: true,
  });
  const written = found.filter(
    ({ path: file, stats }) => (stats?.mtimeMs ?? 0) >= began - clockSlackMs && !snapshot.has(file),
  );
  return Promise.all(
    written.map(async ({ path: file }) => (await session.read(path.join(mirror.root, file))) ?? ''),
  );
}

function isReport(text: string): boolean {
  return /<testsuite/.test(text) || tapLine.test(text);
}

async function readReport(text: string): Promise<TestReport> {
  return /<testsuite/.test(text) ? readJunit(text) : readTap(text);
}
