import type { Command } from 'commander';
import { describeBenchmark, optimizeAttempts } from '../../assistant/optimize';
import { newRunState } from '../../assistant/state';
import { optimizeJob } from '../../jobs/optimize';
import { withHost, type HostFlags } from '../host';
import { loadProblem } from '../inputs';
import { addModelOptions, integerIn } from '../model-options';
import { progress } from '../output';
import { addProjectOptions, readSource, type ProjectFlags } from '../project-options';
import { reportRun, type ResultFlags } from '../run-result';

interface Flags extends HostFlags, ResultFlags, ProjectFlags {
  attempts?: number;
  language?: string;
}

export function addOptimize(program: Command): void {
  const command = program
    .command('optimize')
    .description('Have a model make a solution faster or smaller, and keep the result only if it is.')
    .argument('<problem>', 'a problem file, or anything that `import` reads')
    .argument('<file>', 'the solution, which is never changed')
    .option('-l, --language <language>', "the solution's language, where its extension does not tell");
  addModelOptions(addProjectOptions(command))
    .option('--attempts <count>', 'versions that may be judged (default: 3)', integerIn(1, 100))
    .option('--allow-unisolated', 'where there is no sandbox, run compiled languages anyway')
    .option('--out <file>', 'save the new version here; a file that holds something else is left alone')
    .option('--json', 'print one JSON object')
    .action(optimizeCommand);
}

async function optimizeCommand(source: string, file: string, flags: Flags): Promise<void> {
  const problem = await loadProblem(source);
  const program = await readSource(file, flags, source);
  const { attempts = optimizeAttempts, seed } = flags;
  const state = newRunState(program.language, { attempts });
  const result = await withHost(flags, (host) => optimizeJob(host, { problem, program, seed }, { state }));
  const { model, benchmark } = result;
  const kept = result.code !== undefined;
  await reportRun(result, result.state, flags, { model, kept, ...benchmark });
  if (benchmark) progress(describeBenchmark(benchmark));
  if (!kept) progress('The new version is not kept.');
}
