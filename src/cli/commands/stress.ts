import type { Command } from 'commander';
import { UserError } from '../../errors';
import { withUserAnswers } from '../../importers/user-answers';
import { checkJob } from '../../jobs/check';
import type { JobHost } from '../../jobs/host';
import type { Judgement } from '../../judge/judgement';
import { answerOption, withAsking, type AnswerFlags } from '../asking';
import { runBatch, type BatchItem } from '../batch';
import { withHost, type HostFlags } from '../host';
import { loadStatedProblem, readProgram } from '../inputs';
import { checkerKeeper, keepCheckerOption } from '../keep-checker';
import { addModelOptions } from '../model-options';
import { reportJudgement } from '../output';
import { addPrivacyOptions, readSource, type ProjectFlags } from '../project-options';

interface Flags extends Omit<HostFlags, 'model'>, ProjectFlags, AnswerFlags {
  model?: string | false;
  reference?: string;
  generator?: string;
  keepChecker?: boolean;
  batch?: string;
  language?: string;
}

export function addStress(program: Command): void {
  const command = program
    .command('stress')
    .description('Look for an input on which a solution is wrong, crashes or is too slow.')
    .argument('[problem]', 'a problem file, or anything that `import` reads')
    .argument('[file]', 'the solution')
    .option('--reference <file>', 'a solution to compare with; without one, a model writes a brute force')
    .option('--generator <file>', 'a program that prints an input for the seed that it is given')
    .option(...keepCheckerOption)
    .option('--batch <jobs>', 'test each line of a JSON Lines file, or of standard input for -')
    .option('-l, --language <language>', "the solution's language, where its extension does not tell");
  addModelOptions(addPrivacyOptions(command))
    .option('--no-model', 'without a reference, look only for crashes and slowness')
    .option('--allow-unisolated', 'run compiled languages even where nothing can isolate them')
    .option(...answerOption)
    .option('--json', 'print the result as one JSON object')
    .addHelpText('after', '\n--seed also chooses the inputs.')
    .action(stress);
}

async function stress(source: string | undefined, file: string | undefined, flags: Flags): Promise<void> {
  const { seed, batch, model } = flags;
  const hostFlags = { ...flags, model: model || undefined };
  if (batch && !source && !flags.reference && !flags.generator) {
    const check = async (host: JobHost, item: BatchItem): Promise<Judgement> =>
      (await checkJob(host, { ...item, seed, modelUse: model && !item.reference ? 'required' : 'none' }))
        .judgement;
    await withHost(hostFlags, (host) => runBatch(batch, (item) => check(host, item)), {});
  } else if (source && file && !batch) {
    const stated = await loadStatedProblem(source);
    const keep = checkerKeeper(stated, flags);
    const program = await readSource(file, flags, source);
    const reference = flags.reference === undefined ? undefined : await readProgram(flags.reference);
    const generator = flags.generator === undefined ? undefined : await readProgram(flags.generator);
    const modelUse = model ? 'required' : model === false || reference ? 'none' : 'if-any';
    const { judgement } = await withHost(hostFlags, (host) =>
      withAsking(host, { command: ['stress', source, file], flags, owner: stated }, (answers) =>
        checkJob(host, {
          problem: withUserAnswers(stated.problem, answers),
          program,
          reference,
          generator,
          seed,
          modelUse,
        }),
      ),
    );
    await keep(judgement);
    reportJudgement(judgement, flags);
  } else throw new UserError('Give a problem and a solution file, or only --batch and a file of jobs.');
}
