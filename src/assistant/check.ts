import { UserError } from '../errors';
import { isFailure } from '../execution/verdict';
import { comparisonOf } from '../judge/comparison';
import { statementQuestion } from '../judge/doubts';
import { withQuestions, type Judgement } from '../judge/judgement';
import { mergeJudgements } from '../judge/merge';
import { isPlain } from '../languages/conventions';
import { languageNamed } from '../languages/registry';
import { linesOfCode } from '../languages/common/scanning/snippets';
import type { Problem } from '../problem/problem';
import type { Program } from '../problem/program';
import { proseOf } from '../prompts/blocks';
import { namedFailure, repairMessage } from '../prompts/feedback';
import { describeQuestion, questionParts } from '../prompts/question';
import { fenced, renderPrompt } from '../prompts/render';
import { rewriting } from './answers';
import { namedTestsCheck } from './checks';
import type { RunControl } from './events';
import { examplesCheck, judgeWithChecker } from './examples-check';
import { runLoop } from './loop';
import type { Helpers } from './obtain';
import { outcomeOf, type RunOutcome } from './outcome';
import { newRunState } from './state';
import { stressCheck, testerFor, type Tester } from './stress/check';
import { StressTester, type TesterOptions } from './stress/tester';
import { HelperWriter, type StressHelpers } from './stress/writer';

export interface CheckRequest extends TesterOptions {
  problem: Problem;
  program: Program;
}

/** What a check found. A hint or a fix starts from it. */
export interface Checked extends CheckRequest {
  /** Holds a counterexample at most, and never a solution. */
  judgement: Judgement;
  /** Keeps the reference and the counterexample, to judge a fix with. */
  tester: Tester;
}

export const fixAttempts = 3;

/** Runs the user's own code on the problem's cases, and then stress tests it. */
export async function checkCode(
  request: CheckRequest,
  helpers: StressHelpers,
  control: RunControl = {},
): Promise<Checked> {
  const { problem, program } = request;
  // A reference that a model wrote without the statement would be its own invention.
  const lacksStatement = !problem.task.trim() && helpers.model !== undefined;
  const tester = testerFor(
    new HelperWriter(problem, lacksStatement ? { workbench: helpers.workbench } : helpers),
    request,
  );
  const cases = [...problem.examples, ...problem.cases];
  control.emit?.({ type: 'working', activity: 'Checking the code' });
  const asksForStatement = lacksStatement && !request.reference;
  const needsChecker = helpers.model && comparisonOf(problem).mode === 'several-answers';
  if (tester instanceof StressTester && !needsChecker && !asksForStatement && !isPlain(problem))
    return { ...request, tester, judgement: await tester.test(program, control, cases) };

  const known = await judgeWithChecker(tester.writer, program, cases, control);
  if (isFailure(known.verdict) || known.checks.length === 0) return { ...request, tester, judgement: known };
  const stressed = asksForStatement
    ? withQuestions([statementQuestion])
    : await tester.test(program, control);
  return { ...request, tester, judgement: mergeJudgements([known, stressed], stressed) };
}

/** A few words on what the code overlooks. It is not streamed, so that code in the reply can be taken out first. */
export async function hintFor(
  checked: Checked,
  { model, spend }: Helpers,
  { signal, emit }: RunControl = {},
): Promise<string> {
  const text = promptAbout('hint', checked);
  emit?.({ type: 'working', activity: 'Asking for a hint' });
  const { message, usage } = await model.reply({ messages: [{ role: 'user', text }], signal });
  spend?.(usage);
  const hint = withoutCode(message.text);
  if (!hint)
    throw new UserError('The model replied with code instead of a hint. Ask again, or ask for the fix.');
  return hint;
}

/** The code with as small a repair as the model finds, judged as the original was. */
export async function fixFor(
  checked: Checked,
  helpers: Helpers,
  control: RunControl = {},
  state = newRunState(checked.program.language, { attempts: fixAttempts }),
): Promise<RunOutcome> {
  const { problem, program, tester } = checked;
  tester.writer.helpers = { ...tester.writer.helpers, ...helpers };
  const plan = {
    model: helpers.model,
    firstPrompt: promptAbout('fix', checked),
    ...rewriting(program, problem.templates[program.language]),
    checks: [
      ...namedTestsCheck(helpers.workbench, program),
      examplesCheck(problem, state, helpers, control, tester.writer),
      ...(problem.task.trim() || checked.reference ? [stressCheck(tester, state, control)] : []),
    ],
    hasUser: true,
    followUp: (judgement: Judgement) => repairMessage(judgement, problem),
  };
  return outcomeOf(state, await runLoop(plan, state, control));
}

function promptAbout(name: 'hint' | 'fix', { problem, program, judgement }: Checked): string {
  if (!isFailure(judgement.verdict))
    throw new UserError(`The check found nothing wrong, so there is no ${name} to give.`);
  const language = languageNamed(program.language);
  return renderPrompt(name, {
    language: language.name,
    question: describeQuestion({ ...questionParts(problem, language), template: '' }),
    code: fenced(program.code, language.fence),
    failure: namedFailure(judgement, problem),
  });
}

/** Drops fenced blocks, closed or not, and code that is only indented or starts with a definition. */
function withoutCode(reply: string): string {
  return proseOf(reply)
    .replace(linesOfCode, '')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}
