import * as z from 'zod';
import { submitting } from '../assistant/checks';
import { tell, type Ending } from '../assistant/loop';
import { outcomeOf, type RunOutcome } from '../assistant/outcome';
import type { ProjectContext } from '../assistant/project/context';
import { screened } from '../assistant/screening';
import { newSolveState, solve, type SolveRequest } from '../assistant/solve';
import { bestAttempt, defaultBudget, type Budget } from '../assistant/state';
import { firstPrompt, strategyNamed, type Strategy } from '../assistant/strategies';
import { withTemplates } from '../assistant/templates';
import { messageOf, UserError } from '../errors';
import { withWrittenExamples } from '../importers/everyday';
import type { Language } from '../languages/language';
import { languageNamed, languageOfFile } from '../languages/registry';
import type { LeetCodeError } from '../leetcode/faults';
import { leetCodeJudge, referenceOf } from '../leetcode/judge';
import { hasTests } from '../problem/project';
import { shownCharacters } from '../prompts/project';
import { newRun, requestFields, type SolveRun } from '../store/history';
import { titleOf } from '../store/problem-folder';
import { fileNamesIn } from '../workspace/disclosure';
import { withoutSecrets } from '../workspace/secrets';
import { runSaver, type Progress } from './history';
import { guardContest, modelFor, type JobHost, type StatedProblem } from './host';
import { helperStoreOf, keepSiteCases } from './problems';
import { reopen, type Resumption } from './resuming';
import { contextOf, languageOfProject, testBenchIfAny } from './snapshots';

export const solveRequestSchema = requestFields
  .pick({
    project: true,
    changesProject: true,
    stub: true,
    markedFile: true,
    template: true,
    variables: true,
  })
  .partial()
  .extend({
    ...requestFields.pick({ problem: true, strategy: true, stress: true }).shape,
    language: z.string(),
    model: z.string().optional(),
  });

export interface SolveOrder
  extends StatedProblem, Omit<z.infer<typeof solveRequestSchema>, 'language' | 'strategy'> {
  language: Language;
  strategy: Strategy;
  budget: Budget;
}

export interface SolveOptions {
  /** Has LeetCode judge each candidate that passes here. */
  submits?: boolean;
  /** For a run that has stopped. */
  resumption?: Resumption;
  /** Called once the run has taken that in. A fault may come first. */
  onResumed?: () => void;
}

export interface SolveReport {
  ending?: Ending;
  /** What ended the run early, after it had given code. */
  fault?: UserError;
  /** Trouble with LeetCode, which left the local verdict standing. */
  siteFaults: LeetCodeError[];
}

export async function newSolveRun({ language, strategy, budget, ...rest }: SolveOrder): Promise<SolveRun> {
  return newRun({
    ...rest,
    job: 'solve' as const,
    title: titleOf(rest.problem),
    problem: await withTemplates(withWrittenExamples(rest.problem).problem, language),
    language: language.id,
    strategy: strategy.id,
    state: newSolveState({ strategy, language }, budget),
  });
}

/** Takes a run on from where it stands. One with no model stops when it needs a reply. */
export async function solveJob(
  host: JobHost,
  run: SolveRun,
  options: SolveOptions = {},
): Promise<SolveReport> {
  const siteFaults: LeetCodeError[] = [];
  const { resumption } = options;
  const changedProject = run.changesProject;
  const request = await requestFor(host, run, options, (fault) => siteFaults.push(fault));
  const hasNewAim = !changedProject && run.changesProject;
  if (resumption)
    await reopen(request, run.state, { ...resumption, hasNewAim }, host.control).finally(options.onResumed);
  const checkpoint = checkpointOf(host, run, request.project);
  run.ending = undefined;
  try {
    // The first reply may take minutes, and the process may not outlive it.
    await checkpoint();
    run.ending = await solve(request, run.state, { ...host.control, checkpoint });
    return { ending: run.ending, siteFaults };
  } catch (error) {
    // What was written before the fault is still the user's.
    if (!bestAttempt(run.state) || !(error instanceof UserError)) throw error;
    return { fault: error, siteFaults };
  } finally {
    await checkpoint();
  }
}

/** The table's way to Solve, from a request or a stored run. */
export async function solveRequestJob(
  host: JobHost,
  request: z.infer<typeof solveRequestSchema>,
  progress?: Progress,
): Promise<RunOutcome> {
  const [language, strategy] = [languageNamed(request.language), strategyNamed(request.strategy)];
  const run = {
    ...(await newSolveRun({ ...request, ...host.about, language, strategy, budget: defaultBudget })),
    ...progress,
  };
  const { ending, fault } = await solveJob(host, run, {
    resumption: progress && { budget: run.state.budget },
  });
  if (fault) throw fault;
  return outcomeOf(run.state, ending);
}

/** Gives a run with no model its first prompt. It works where no code may run, too. */
export async function openByHand(host: JobHost, run: SolveRun): Promise<void> {
  await guardContest(host, run.problem);
  const project = await (await projectOf(host, run))?.prepare(await testBenchIfAny(host));
  const choice = {
    strategy: strategyNamed(run.strategy),
    template: run.template,
    variables: run.variables,
    project,
  };
  tell(run.state, firstPrompt(run.problem, languageNamed(run.language), choice));
  if (project?.disclosure.sent.size) run.state.sentFiles = [...project.disclosure.sent];
}

/** The prompt that a run with no model waits at, as the user is to carry it to a chat. */
export async function promptToCarry({
  model,
  state,
  project,
  problem,
}: SolveRun): Promise<string | undefined> {
  const last = state.messages.at(-1);
  if (model !== undefined || last?.role !== 'user') return undefined;
  return project ? withoutSecrets(last.text, JSON.stringify([problem.task, problem.examples])) : last.text;
}

/** The run's project as it is now. The run notes what form its answer takes there. */
async function projectOf(host: JobHost, run: SolveRun): Promise<ProjectContext | undefined> {
  const project = await contextOf(host, run, run.state.sentFiles);
  if (project?.aim.kind === 'stub') run.stub = project.aim.name;
  if (project?.aim.kind !== 'change') return project;
  run.changesProject = true;
  // The form may still name the language of an earlier problem.
  const isUsed = project.snapshot.files().some((file) => languageOfFile(file)?.id === run.language);
  if (
    !isUsed &&
    !run.project?.fileName &&
    !fileNamesIn(run.problem.task).some((it) => languageOfFile(it)?.id === run.language)
  )
    run.language = languageOfProject(project.snapshot, run.problem.task)?.id ?? run.language;
  run.state.language = run.language;
  return project;
}

async function requestFor(
  host: JobHost,
  run: SolveRun,
  { submits }: SolveOptions,
  onSiteFault: (fault: LeetCodeError) => void,
): Promise<SolveRequest> {
  const { problem, template, variables, stress } = run;
  const workbench = host.workbench();
  workbench.warm(run.state.language, problem);
  const client = submits ? await host.leetCode(problem.source?.site, 'submit') : undefined;
  // A problem that cannot be submitted is refused before any tokens are spent.
  if (client) referenceOf(problem, client.origin);
  const project = await projectOf(host, run);
  if (project && run.model !== undefined && (project.aim.kind === 'change' || project.shownFiles.length > 0))
    await host.confirmSharing?.(project.snapshot.project);
  const opened =
    run.model === undefined ? void (await guardContest(host, problem)) : await modelFor(host, problem);
  const model = opened && project ? screened(opened, await project.redactorFor()) : opened;
  if (project && project.aim.kind !== 'solution') {
    if (hasTests(run.project))
      host.control.emit?.({ type: 'working', activity: 'Running the tests as they are' });
    // A third of a model's context goes to the project, at four characters to a token.
    const room = model?.isWeak
      ? shownCharacters / 8
      : Math.min(shownCharacters, ((model?.contextTokens ?? Infinity) * 4) / 3);
    await project.prepare(await workbench.testBench(host.control.signal), room);
  }
  run.model = model?.name;
  const site = client && submitting(leetCodeJudge(client, problem), onSiteFault);
  const [language, strategy] = [languageNamed(run.language), strategyNamed(run.strategy)];
  return {
    problem,
    project,
    language,
    strategy,
    template,
    variables,
    stress,
    model,
    workbench,
    site,
    store: helperStoreOf(host, problem),
  };
}

/** Stores the run, and the site's failing case of each new attempt. */
function checkpointOf(host: JobHost, run: SolveRun, project?: ProjectContext): () => Promise<void> {
  const save = runSaver(host, run);
  let seen = run.state.attempts.length;
  return async () => {
    if (project?.disclosure.sent.size) run.state.sentFiles = [...project.disclosure.sent];
    await save();
    for (const { judgement } of run.state.attempts.slice(seen))
      await keepSiteCases(host, run, judgement).catch((error: unknown) => host.warn(messageOf(error)));
    seen = run.state.attempts.length;
  };
}
