import type { Command } from 'commander';
import { outcomeOf, type RunOutcome } from '../../assistant/outcome';
import { defaultBudget } from '../../assistant/state';
import { firstPrompt } from '../../assistant/strategies';
import { UserError } from '../../errors';
import { withUserAnswers } from '../../importers/user-answers';
import { applyChange, modelTestsIn } from '../../jobs/delivery';
import { newSolveRun, openByHand, promptToCarry, solveJob } from '../../jobs/solve';
import { ModelFault } from '../../models/model';
import { defaultModelSpec } from '../../models/providers';
import { isSolveRun, type SolveRun } from '../../store/history';
import { listed } from '../../wording';
import { answerOption, askAtTerminal, withAsking, type AnswerFlags } from '../asking';
import { withHost, type HostFlags } from '../host';
import { checkerKeeper, keepCheckerOption } from '../keep-checker';
import { addModelOptions, integerIn } from '../model-options';
import { printContent, progress } from '../output';
import { addQuestionOptions, problemArgument, questionFrom, type QuestionFlags } from '../question-options';
import { reportRun, type ResultFlags } from '../run-result';

interface Flags extends QuestionFlags, HostFlags, ResultFlags, AnswerFlags {
  attempts: number;
  toolCalls: number;
  tokenBudget: number;
  stress: boolean;
  keepChecker?: boolean;
  submit?: boolean;
  task?: string;
  apply?: boolean;
  withoutTests?: boolean;
}

export function addSolve(program: Command): void {
  const command = program
    .command('solve')
    .description('Have a model write a solution or change your project, and repair it until it passes.')
    .argument('[problem]', problemArgument)
    .option('--task <text>', 'the task itself, in place of a problem');
  addModelOptions(addQuestionOptions(command))
    .option('--attempts <count>', 'candidates that may be judged', integerIn(1, 100), defaultBudget.attempts)
    .option(
      '--tool-calls <count>',
      'times that the model may run code itself',
      integerIn(0, 1000),
      defaultBudget.toolCalls,
    )
    .option(
      '--token-budget <count>',
      'tokens after which nothing more is asked',
      integerIn(1, 1e9),
      defaultBudget.tokens,
    )
    .option('--no-stress', 'judge on the examples alone')
    .option(...keepCheckerOption)
    .option('--submit', 'submit to LeetCode each candidate that passes here')
    .option('--allow-unisolated', 'where there is no sandbox, run compiled languages anyway')
    .option('--out <file>', 'save the code here; a file that holds something else is left alone')
    .option('--diff', 'print the change as a patch that git apply takes')
    .option('--apply', 'write the change to your files if it passes, all of it or none')
    .option('--without-tests', 'leave out of the change the tests that the model wrote to check it')
    .option(...answerOption)
    .option('--json', 'print one JSON object')
    .action(solveCommand);
}

async function solveCommand(source: string | undefined, flags: Flags): Promise<void> {
  const { task, apply, diff } = flags;
  const given = task === undefined ? source : source === undefined && { task };
  if (!given) throw new UserError('Give either a problem or --task.');
  const question = await questionFrom(given, flags, apply ?? diff);
  const keep = checkerKeeper(question, flags);
  const budget = { attempts: flags.attempts, toolCalls: flags.toolCalls, tokens: flags.tokenBudget };
  const order = { ...question, budget, stress: flags.stress, model: flags.model ?? defaultModelSpec() };
  // A fault in the user's template shows before any model is opened.
  firstPrompt(question.problem, question.language, { ...question, project: undefined });
  await withHost(flags, async (host) => {
    const asking = { command: ['solve', given, question.language.id], flags, owner: question, budget };
    const {
      run,
      fault,
      siteFaults,
      outcome: whole,
    } = await withAsking(host, asking, async (answers, stored) => {
      const fresh = await newSolveRun({ ...order, problem: withUserAnswers(question.problem, answers) });
      const { problem, project, model, stress } = fresh;
      const run = stored && isSolveRun(stored) ? { ...stored, problem, project, model, stress } : fresh;
      const resumption = stored && { budget, earlierProblem: stored.problem };
      const report = await solveJob(host, run, { submits: flags.submit, resumption }).catch(
        async (error: unknown) => {
          // With no model at all, the user still gets the prompt.
          if (error instanceof ModelFault && error.kind === 'no-model' && !flags.json) {
            const byHand = { ...fresh, model: undefined };
            await openByHand(host, byHand);
            printContent((await promptToCarry(byHand)) ?? '');
          }
          throw error;
        },
      );
      const outcome = outcomeOf(run.state, report.ending);
      return { ...report, run, outcome, judgement: outcome.judgement, runId: run.id };
    });
    await keep(whole.judgement);
    const outcome = await withChosenTests(run, whole, flags, host.control.signal);
    const unapplied = apply && !host.control.signal?.aborted ? await applyIfPassed(run, outcome) : undefined;
    // A change to existing files reads best as a diff, but a problem's code has always been printed whole.
    const shown = { ...flags, diff: diff ?? (run.changesProject && (task !== undefined || apply)) };
    await reportRun({ ...outcome, fault: fault ?? siteFaults.at(-1) ?? unapplied }, run.state, shown, {
      model: run.model,
    });
  });
}

/** The model's tests stay in the change unless the user says otherwise, by the flag or when asked before it is applied. */
async function withChosenTests(
  run: SolveRun,
  outcome: RunOutcome,
  flags: Flags,
  signal?: AbortSignal,
): Promise<RunOutcome> {
  const tests = modelTestsIn(run, outcome.change ?? []);
  if (!tests) return outcome;
  const text = `The model wrote the new tests in ${listed(tests.files)}.`;
  const [keep, drop] = ['Keep them', 'Leave them out'];
  const isApplied = flags.apply && outcome.judgement.verdict === 'passed';
  const questions =
    isApplied && !flags.withoutTests ? [{ text, choices: [{ text: keep }, { text: drop }] }] : [];
  const [answer] = await askAtTerminal(questions, flags, signal);
  const isDropped = flags.withoutTests ?? answer?.text === drop;
  const fate = isDropped
    ? 'They are left out of the change.'
    : 'They are part of the change, and --without-tests leaves them out.';
  const judgement = { ...outcome.judgement, notes: [...(outcome.judgement.notes ?? []), `${text} ${fate}`] };
  return isDropped
    ? { judgement, change: tests.rest, code: tests.rest[0]?.after }
    : { ...outcome, judgement };
}

/** Gives what kept a change that passed from being written. */
async function applyIfPassed(
  { project }: SolveRun,
  { change, judgement }: RunOutcome,
): Promise<UserError | undefined> {
  if (!project || !change || judgement.verdict !== 'passed')
    return void progress('Nothing was changed, because the change has not passed.');
  try {
    const { isMerged } = await applyChange(project.root, change);
    progress(`Changed ${change.map(({ path }) => path).join(', ')}.`);
    return void (
      isMerged && progress('Your later edits were kept. They have not been run with this change.')
    );
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
}
