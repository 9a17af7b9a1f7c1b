import { knownModules } from '../../languages/registry';
import type { Snapshot } from '../../problem/snapshot';
import { shellCommand } from '../../runners/command';
import { baseNameOf } from '../../workspace/paths';
import { inSession, toolsForCommand, type TestBench } from './test-run';

/**
 * Runs a model's shell command with the project's own tools, and gives what it printed.
 *
 * @param readable The files that the model may read. A command would print any other for the asking.
 */
export async function runCommand(
  bench: TestBench,
  snapshot: Snapshot,
  command: string,
  readable: string[],
): Promise<string> {
  const kept = new Set(readable);
  const lockFiles = knownModules().flatMap((it) => it.lockFiles ?? []);
  const hidden = snapshot.files().filter((file) => !kept.has(file) && !lockFiles.includes(baseNameOf(file)));
  // It has a mirror of its own, so that the tests' builds do not lose what it lacks.
  const place = { snapshot: snapshot.with(hidden.map((path) => ({ path }))), purpose: 'commands' };
  return inSession({ ...bench, testMs: Math.min(bench.testMs, 60_000) }, place, async (session, tidy) => {
    const { log, code, isStopped } = await session.execute(
      shellCommand(command, await toolsForCommand([], session)),
    );
    return `${tidy(log)}\n${isStopped ? 'It was stopped for going over a limit.' : `It ended with status ${code}.`}`.trim();
  });
}
