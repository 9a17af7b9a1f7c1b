import { needsOf } from '../differential/stress/stress-test';
import { signatureOf } from '../execution/signature-of';
import type { Judgement } from '../judge/judgement';
import type { Workbench } from '../judge/workbench';
import { isPlain } from '../languages/conventions';
import type { Language } from '../languages/language';
import { defaultLanguage, languageNamed } from '../languages/registry';
import type { Model, Usage } from '../models/model';
import type { Candidate } from '../problem/candidate';
import type { Case, Problem } from '../problem/problem';
import { hasTests } from '../problem/project';
import { withAnswerFiles } from '../prompts/answer-files';
import { failureMessage, interpreterFollowUp, repairMessage } from '../prompts/feedback';
import { translationPrompt } from '../prompts/requests';
import type { Values } from '../prompts/reusable';
import { solutionAnswers } from './answers';
import { modelsHelp } from './change-help';
import { programIn, type Check } from './checks';
import type { RunControl } from './events';
import { examplesCheck, withFailedCases } from './examples-check';
import { interpreter } from './interpreter';
import { runLoop, type Ending, type Plan } from './loop';
import { changeAnswers, inStub } from './project/answers';
import { reviewOf, withBehaviour } from './project/behaviour';
import { projectChecks } from './project/checks';
import type { ProjectContext } from './project/context';
import { projectTools } from './project/tools';
import { addUsage, bestAttempt, currentAttempts, newRunState, type Budget, type RunState } from './state';
import { firstLanguage, firstPrompt, type Strategy } from './strategies';
import { stressCheck, testerFor } from './stress/check';
import { HelperWriter, rolesFor, type HelperStore } from './stress/writer';
import { againstOriginal } from './translate/solution';
import { importable, inTemplate } from './templates';

export interface SolveRequest {
  problem: Problem;
  language: Language;
  strategy: Strategy;
  /** The user's own prompt template. */
  template?: string;
  variables?: Values;
  /** Absent for a problem that stands alone. */
  project?: ProjectContext;
  /** Without one, replies are pasted in by hand. */
  model?: Model;
  workbench: Workbench;
  /** Stress test a candidate that passes the examples. */
  stress?: boolean;
  /** Keeps what the model writes for the stress test, for the next run. */
  store?: HelperStore;
  /** For an evaluation: the prompts and the turns are the paper's, with nothing added or spared. */
  asInPaper?: boolean;
  /** The last check: LeetCode, or hidden tests. */
  site?: Check;
  /** Given the local checks, what to put in place of the usual plan's. */
  overrides?: (local: Check[]) => Partial<Plan>;
}

export function newSolveState(
  { strategy, language }: Pick<SolveRequest, 'strategy' | 'language'>,
  budget: Partial<Budget> = {},
): RunState {
  const isOneShot = strategy.opening === 'interview';
  return newRunState(firstLanguage(strategy, language).id, isOneShot ? { ...budget, attempts: 1 } : budget);
}

/** Runs a strategy from wherever the state stands. The result is the state's best attempt. */
export async function solve(
  request: SolveRequest,
  state: RunState,
  control: RunControl = {},
): Promise<Ending> {
  const writer = writerFor(request, state);
  try {
    await startHelpers(request, writer, control);
    return await solveWith(writer, request, state, control);
  } finally {
    await writer.close();
  }
}

async function solveWith(
  writer: HelperWriter,
  request: SolveRequest,
  state: RunState,
  control: RunControl,
): Promise<Ending> {
  request.workbench.warm(state.language, request.problem);
  const ending = await runLoop(planFor(request, state, control, writer), state, control);
  const isTranslationNext =
    state.language !== request.language.id && ending !== 'needs-reply' && bestAttempt(state);
  if (!isTranslationNext) return ending;

  control.emit?.({
    type: 'notice',
    message: `Translating the Python solution into ${request.language.name}.`,
  });
  Object.assign(state, { language: request.language.id, messages: [], repliesWithoutCode: 0 });
  return solveWith(writer, request, state, control);
}

export function planFor(
  request: SolveRequest,
  state: RunState,
  control: RunControl = {},
  writer = writerFor(request, state),
): Plan {
  const { strategy, template, variables, model, site, asInPaper, workbench } = request;
  // The paper's prompts give no time limit.
  const problem = asInPaper ? { ...request.problem, limits: undefined } : request.problem;
  const examples = examplesCheck(request.problem, state, writer.helpers, control, writer);
  const language = languageNamed(state.language);
  // Python that is only a step on the way has no place in the project, and is never submitted.
  const isLast = language.id === request.language.id;
  const project = isLast ? request.project : undefined;
  const stress =
    request.stress && !usesProject(request) ? [stressCheck(testerFor(writer), state, control)] : [];
  const local = project?.baseline
    ? projectChecks(project.baseline, workbench, examples, { problem, state }, control)
    : [examples];
  const canRunCode = model && Boolean(strategy.interpreter) && model.supportsTools;
  const shared = {
    model,
    snapshot: project?.snapshot,
    checks: [...local, ...stress, ...(site && isLast ? [site] : [])],
    freshStarts: true,
    hasUser: !asInPaper,
  };
  const opening = (): string =>
    firstPrompt(problem, request.language, { strategy, template, variables, canRunCode, project });
  const takesFeedback = strategy.onFailure === 'feedback';
  const reviewer = takesFeedback && !model?.isWeak ? model : undefined;
  if (project?.aim.kind === 'change')
    return {
      ...shared,
      firstPrompt: opening(),
      answers: changeAnswers(project),
      checks: [
        withBehaviour(
          local,
          project.snapshot,
          {
            workbench,
            problem,
            state,
            help:
              reviewer &&
              modelsHelp({ ...writer.helpers, model: reviewer }, control, project.disclosure.sent),
          },
          control,
        ),
        ...shared.checks.slice(local.length),
      ],
      review: reviewer && ((it) => reviewOf(it, project.snapshot, state)),
      tools: strategy.interpreter ? projectTools(project, state) : [],
      followUp: takesFeedback ? (failure) => repairMessage(failure, problem, { isChange: true }) : undefined,
    };

  const original =
    language.id === firstLanguage(strategy, request.language).id ? undefined : bestPython(request, state);
  const casesToCheck = (): Case[] => withFailedCases(problem.examples, state);
  const listsCases = strategy.interpreter && (canRunCode ?? language === defaultLanguage);
  const followUp = (failure: Judgement): string => {
    if (!asInPaper) return repairMessage(failure, problem, { canRun: Boolean(canRunCode) });
    return listsCases ? interpreterFollowUp(failure, casesToCheck()) : failureMessage(failure);
  };
  const translating = original && translationPrompt(problem, original, language, variables);
  const place = placing(problem, language, project);
  const run = async (
    code: string,
    further: Case[],
    signal?: AbortSignal,
  ): Promise<{ candidate: Candidate; judgement: Judgement }> => {
    const candidate = await place(
      withAnswerFiles({ language: language.id, code }, '', currentAttempts(state).at(-1)),
    );
    const cases = [...casesToCheck(), ...further];
    return {
      candidate,
      judgement: await workbench.judge(request.problem, programIn(project?.snapshot, candidate), {
        cases,
        signal,
      }),
    };
  };
  const judgesAll = strategy.opening === 'multiway';
  // Python that has passed only the examples is too doubtful to hold a translation to.
  const isCompared = original?.judgement.verdict === 'passed' && stress.length > 0 && !asInPaper;
  return {
    ...shared,
    ...(isCompared && {
      checks: shared.checks.toSpliced(local.length, 0, againstOriginal(workbench, problem, original)),
    }),
    firstPrompt: translating
      ? (project?.describe(translating, { hasTools: false }) ?? translating)
      : opening(),
    answers: solutionAnswers({ outline: problem.templates[language.id], several: judgesAll, place }),
    tools: strategy.interpreter ? [interpreter(language, run, !asInPaper)] : [],
    followUp: takesFeedback ? followUp : undefined,
    judgesAll,
    ...request.overrides?.([...local, ...stress]),
  };
}

/** Where a solution stands: in the stub of the user's file, in that of the template, or in a new file. */
function placing(
  problem: Problem,
  language: Language,
  project?: ProjectContext,
): (candidate: Candidate) => Promise<Candidate> {
  if (project?.aim.kind === 'stub') return inStub(project, project.aim.name);
  return async (candidate) => {
    const [main, ...others] = candidate.change;
    const path =
      project && others.length === 0
        ? project.freePath(project.snapshot.project.folder, language)
        : (main?.path ?? '');
    const place = project && { snapshot: project.snapshot, path };
    const code = await importable(problem, {
      ...candidate,
      code: await inTemplate(problem, candidate),
      place,
    });
    return { ...candidate, code, change: [{ path, after: code }, ...others] };
  };
}

/** A model's reference cannot use the project's files, so there would be nothing to stress test against. */
function usesProject({ project }: SolveRequest): boolean {
  if (!project || project.aim.kind === 'change') return project !== undefined;
  return hasTests(project.snapshot.project) || project.shownFiles.length > 0;
}

function bestPython({ strategy, language }: SolveRequest, state: RunState): ReturnType<typeof bestAttempt> {
  return bestAttempt({ ...state, language: firstLanguage(strategy, language).id, supersededAttempts: 0 });
}

function writerFor({ problem, model, workbench, store }: SolveRequest, state: RunState): HelperWriter {
  return new HelperWriter(problem, {
    model,
    workbench,
    store,
    spend: (usage: Usage) => addUsage(state, usage),
  });
}

/** What the stress test needs does not depend on the candidate, so it is asked for beside the solution. */
async function startHelpers(
  request: SolveRequest,
  writer: HelperWriter,
  { signal }: RunControl,
): Promise<void> {
  const { problem, language, model, stress, asInPaper } = request;
  // Without a template or a signature, only the candidate will show how the reference is to be called.
  const isDriven = problem.signature ?? Object.values(problem.templates).some((code) => code.trim());
  if (!model || !stress || asInPaper || !isDriven || problem.examples.length === 0 || !language.runtime)
    return;
  if (usesProject(request) || isPlain(problem)) return;
  const needs = needsOf(problem, await signatureOf(problem));
  if (needs && (language.syntax ?? needs.signature.shape === 'stdin'))
    writer.startAhead(rolesFor(needs), needs.signature, signal);
}
