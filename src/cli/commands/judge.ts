import type { Command } from 'commander';
import { UserError } from '../../errors';
import type { JobHost } from '../../jobs/host';
import { judgeJob, warmUp } from '../../jobs/judge';
import { runBatch } from '../batch';
import { withHost } from '../host';
import { loadProblem } from '../inputs';
import { reportJudgement } from '../output';
import { addProjectOptions, readSource, type ProjectFlags } from '../project-options';

interface Options extends ProjectFlags {
  batch?: string;
  language?: string;
  allowUnisolated?: boolean;
  json?: boolean;
}

export function addJudge(program: Command): void {
  addProjectOptions(program.command('judge'))
    .description("Run a solution on a problem's cases, or on your own tests.")
    .argument('[problem]', 'a problem file, or anything that `import` reads')
    .argument('[file]', 'the solution')
    .option('--batch <jobs>', 'judge each line of a JSON Lines file, or of standard input for -')
    .option('-l, --language <language>', "the solution's language, where its extension does not tell")
    .option('--allow-unisolated', 'run compiled languages even where nothing can isolate them')
    .option('--json', 'print the result as one JSON object')
    .action(judge);
}

async function judge(source: string | undefined, file: string | undefined, options: Options): Promise<void> {
  const { batch } = options;
  if (batch && !source) {
    const work = (host: JobHost): Promise<void> =>
      runBatch(
        batch,
        ({ problem, program }) => judgeJob(host, { problem, program }),
        (item) => warmUp(host, item),
      );
    await withHost(options, work, {});
  } else if (source && file && !batch) {
    const [problem, program] = await Promise.all([loadProblem(source), readSource(file, options, source)]);
    await withHost(
      options,
      async (host) => reportJudgement(await judgeJob(host, { problem, program }), options),
      {},
    );
  } else throw new UserError('Give a problem and a solution file, or only --batch and a file of jobs.');
}
