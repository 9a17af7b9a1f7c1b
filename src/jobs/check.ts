import * as z from 'zod';
import { checkCode, fixAttempts, fixFor, hintFor, type Checked } from '../assistant/check';
import type { RunControl } from '../assistant/events';
import { judgeWithChecker } from '../assistant/examples-check';
import type { Helpers } from '../assistant/obtain';
import type { RunOutcome } from '../assistant/outcome';
import { addUsage, newRunState, type RunState } from '../assistant/state';
import { testerFor, type Tester } from '../assistant/stress/check';
import { HelperWriter } from '../assistant/stress/writer';
import type { Judgement } from '../judge/judgement';
import type { Model } from '../models/model';
import type { Program } from '../problem/program';
import { candidateOf } from '../prompts/answer-files';
import { requestFields, type Run } from '../store/history';
import { titleOf } from '../store/problem-folder';
import { withHistory, type Progress } from './history';
import { guardContest, modelFor, modelIfAny, type JobHost } from './host';
import { helperStoreOf } from './problems';
import { placed, screenedFrom } from './snapshots';

const fields = requestFields.shape;
export const checkRequestSchema = requestFields
  .pick({ reference: true, generator: true, seed: true, modelUse: true })
  .partial()
  .extend({ problem: fields.problem, program: fields.program });
export const helpRequestSchema = requestFields.pick({ problem: true, program: true, finding: true });

type CheckRequest = z.infer<typeof checkRequestSchema>;
/** `tester` is that of the check which found the failure. Its reference can then judge a fix. */
type HelpRequest = z.infer<typeof helpRequestSchema> & { tester?: Tester };

/** Looks for an input that breaks the user's own code. */
export async function checkJob(host: JobHost, request: CheckRequest, progress?: Progress): Promise<Checked> {
  const { problem, modelUse = 'none' } = request;
  const workbench = host.workbench();
  workbench.warm(request.program.language, problem);
  if (host.isForAgent) await guardContest(host, problem);
  const model =
    modelUse === 'none' ? undefined : await (modelUse === 'required' ? modelFor : modelIfAny)(host, problem);
  const program = await placed(host, request.program, {
    withModel: model !== undefined,
    problem,
  });
  if (!model) return checkCode({ ...request, program }, { workbench }, host.control);
  return recorded(
    host,
    { job: 'check', ...request },
    { model, program, progress },
    async (helpers, state, control) => {
      const checked = await checkCode(
        { ...request, program },
        { ...helpers, store: helperStoreOf(host, problem) },
        control,
      );
      state.attempts = [{ ...candidateOf(program), judgement: checked.judgement, reply: '' }];
      return checked;
    },
  );
}

/** Runs the problem's cases, and has the model write a checker if the code gives other answers than theirs. */
export async function judgeWithCheckerJob(
  host: JobHost,
  { problem, program: source }: CheckRequest,
): Promise<Judgement> {
  const [model, program] = [
    await modelFor(host, problem),
    await placed(host, source, { withModel: true, problem }),
  ];
  const request = { job: 'check', problem, program: source, modelUse: 'required' } as const;
  const { judgement } = await recorded(host, request, { model, program }, async (helpers, state, control) => {
    const writer = new HelperWriter(problem, { ...helpers, store: helperStoreOf(host, problem) });
    const judged = await judgeWithChecker(writer, program, [...problem.examples, ...problem.cases], control);
    state.attempts = [{ ...candidateOf(program), judgement: judged, reply: '' }];
    return { judgement: judged };
  });
  return judgement;
}

export function hintJob(
  host: JobHost,
  request: HelpRequest,
  progress?: Progress,
): Promise<{ hint: string; judgement: Judgement }> {
  return helping(host, 'hint', request, progress, async (checked, helpers, state, control) => {
    const { program, judgement } = checked;
    const hint = await hintFor(checked, helpers, control);
    state.attempts = [{ ...candidateOf(program), judgement, reply: hint }];
    return { hint, judgement };
  });
}

export function fixJob(host: JobHost, request: HelpRequest, progress?: Progress): Promise<RunOutcome> {
  return helping(host, 'fix', request, progress, (checked, helpers, state, control) =>
    fixFor(checked, helpers, control, state),
  );
}

async function helping<Result extends { judgement: Judgement }>(
  host: JobHost,
  job: 'hint' | 'fix',
  { problem, program: source, finding, tester }: HelpRequest,
  progress: Progress | undefined,
  work: (checked: Checked, helpers: Helpers, state: RunState, control: RunControl) => Promise<Result>,
): Promise<Result> {
  const [model, program] = [
    await modelFor(host, problem),
    await placed(host, source, { withModel: true, problem }),
  ];
  tester ??= testerFor(
    new HelperWriter(problem, { model, workbench: host.workbench(), store: helperStoreOf(host, problem) }),
  );
  const checked = { problem, program, judgement: finding, tester };
  return recorded(host, { job, problem, program: source, finding }, { model, program, progress }, (...rest) =>
    work(checked, ...rest),
  );
}

function recorded<Result extends { judgement: Judgement }>(
  host: JobHost,
  request: Pick<Run, 'job' | 'finding'> & CheckRequest,
  { model, program, progress }: { model: Model; program: Program; progress?: Progress },
  work: (helpers: Helpers, state: RunState, control: RunControl) => Promise<Result>,
): Promise<Result> {
  const { language } = program;
  const state = progress?.state ?? newRunState(language, { attempts: fixAttempts });
  const helpers: Helpers = {
    model: screenedFrom(model, program, request.problem),
    workbench: host.workbench(),
    spend: (usage) => addUsage(state, usage),
  };
  const run = { ...request, title: titleOf(request.problem), language, model: model.name, state };
  return withHistory(host, run, progress, (control) => work(helpers, state, control));
}
