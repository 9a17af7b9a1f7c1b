import type { Command } from 'commander';
import { UserError } from '../../errors';
import { withUserAnswers } from '../../importers/user-answers';
import type { JobHost } from '../../jobs/host';
import { judgeJob, warmUp } from '../../jobs/judge';
import { answerOption, withAsking, type AnswerFlags } from '../asking';
import { runBatch } from '../batch';
import { withHost } from '../host';
import { loadStatedProblem } from '../inputs';
import { reportJudgement } from '../output';
import { addProjectOptions, readSource, type ProjectFlags } from '../project-options';
import { followRun } from '../run-progress';

interface Options extends ProjectFlags, AnswerFlags {
  batch?: string;
  language?: string;
  allowUnisolated?: boolean;
}

export function addJudge(program: Command): void {
  addProjectOptions(program.command('judge'))
    .description("Run a solution on a problem's cases, or on your own tests.")
    .argument('[problem]', 'a problem file, or anything that `import` reads')
    .argument('[file]', 'the solution')
    .option('--batch <jobs>', 'judge each line of a JSON Lines file, or of standard input for -')
    .option('-l, --language <language>', "the solution's language, where its extension does not tell")
    .option('--allow-unisolated', 'run compiled languages even where nothing can isolate them')
    .option(...answerOption)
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
    const [owner, program] = await Promise.all([
      loadStatedProblem(source),
      readSource(file, options, source),
    ]);
    const work = async (host: JobHost): Promise<void> => {
      const asking = { command: ['judge', source, file], flags: options, owner };
      const { judgement } = await withAsking(host, asking, async (answers) => ({
        judgement: await judgeJob(host, { problem: withUserAnswers(owner.problem, answers), program }),
      }));
      reportJudgement(judgement, options);
    };
    await withHost(options, work, { emit: followRun() });
  } else throw new UserError('Give a problem and a solution file, or only --batch and a file of jobs.');
}
