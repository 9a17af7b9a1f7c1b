import pLimit from 'p-limit';
import { checkOfProgram } from '../assistant/checks';
import { newSolveState, solve, type SolveRequest } from '../assistant/solve';
import { tokensUsed } from '../assistant/state';
import { withTemplates } from '../assistant/templates';
import { UserError } from '../errors';
import type { Judge } from '../judge/judgement';
import type { Workbench } from '../judge/workbench';
import type { Language } from '../languages/language';
import { LeetCodeError } from '../leetcode/faults';
import { ModelFault, type Model } from '../models/model';
import type { Problem } from '../problem/problem';
import { counted } from '../wording';
import { hiddenTestsJudge } from './hidden-tests';
import { optimizationOf } from './optimization';
import { isDone, keyOf, problemDigestOf, firstAttemptSharedWith, type Design, type Method } from './plan';
import type { Task } from './sets/set';
import type { Trial, TrialFolder } from './trial';

export interface StudyPlan extends Design {
  models: Model[];
  /** Where each trial is kept. A study that finds its trials there goes on from them. */
  folder: TrialFolder;
  /** Hears of each trial once this study is done with it. */
  onTrial(trial: Trial): Promise<void>;
  workbench: Workbench;
  /** Judges the problems that LeetCode is to judge. It gives nothing for those that have hidden tests. */
  site?: (problem: Problem) => Judge | undefined;
  /** For all the trials in the folder together. */
  tokenBudget?: number;
  concurrency: number;
  signal?: AbortSignal;
  onProgress?: (progress: StudyProgress) => void;
}

export interface StudyProgress {
  finished: number;
  /** Those of the finished trials that an earlier run had finished. */
  reused: number;
  total: number;
  tokens: number;
  /** The replies that this run has been given. */
  requests: number;
  /** Each reason for which a trial stopped short. */
  faults: Set<string>;
}

const lastingFaults = ['no-model', 'bad-key', 'quota'];

class OutOfTokens extends UserError {}

/** "24 of 24 trials finished. 12 of them were reused from an earlier run. This run made 31 requests." */
export function describeProgress({ finished, total, reused, requests }: StudyProgress): string {
  const which =
    reused === finished ? 'All of them were' : `${reused} of them ${reused === 1 ? 'was' : 'were'}`;
  return [
    `${finished} of ${counted(total, 'trial')} finished.`,
    ...(reused > 0 ? [`${which} reused from an earlier run.`] : []),
    `This run made ${requests === 0 ? 'no request' : counted(requests, 'request')}.`,
  ].join(' ');
}

/** Crosses models, methods and languages over a set, each trial through the same loop as Solve. */
export class Study {
  readonly progress: StudyProgress;
  readonly trials: Trial[] = [];
  /** Models that cannot answer again until the user has mended something, each with its fault. */
  private readonly halted = new Map<Model, string>();

  constructor(private readonly plan: StudyPlan) {
    const { set, models, methods, languages } = plan;
    const total = set.tasks.length * models.length * methods.length * languages.length;
    this.progress = { finished: 0, reused: 0, total, tokens: 0, requests: 0, faults: new Set() };
  }

  async run(): Promise<StudyProgress> {
    const { set, models, methods, languages, folder, concurrency, signal } = this.plan;
    for (const { state, sharedTokens = 0, optimization } of folder.all) {
      this.progress.tokens +=
        tokensUsed(state) - sharedTokens + (optimization ? tokensUsed(optimization) : 0);
    }
    const limit = pLimit(concurrency);
    const inTurn = async (task: Task, model: Model, language: Language): Promise<void> => {
      for (const method of methods) await this.runTrial(task, model, method, language);
    };
    const results = await Promise.allSettled(
      set.tasks.flatMap((task) =>
        models.flatMap((model) => languages.map((language) => limit(inTurn, task, model, language))),
      ),
    );
    signal?.throwIfAborted();
    for (const result of results) if (result.status === 'rejected') throw result.reason;
    return this.progress;
  }

  private async runTrial(task: Task, model: Model, method: Method, language: Language): Promise<void> {
    const { plan, progress } = this;
    plan.signal?.throwIfAborted();
    const trial = this.trialFor(task, model, method, language);
    this.trials.push(trial);
    if (isDone(plan, trial)) progress.reused += 1;
    else {
      // A trial that a fault keeps from starting is saved too, so that the report lists it.
      trial.fault = this.halted.get(model);
      try {
        if (!trial.fault) await this.advance(trial, await this.requestFor(task, model, method, language));
      } catch (error) {
        if (plan.signal?.aborted || !(error instanceof UserError)) throw error;
        trial.fault = error.message;
        progress.faults.add(error.message);
        if (stopsModel(error)) this.halted.set(model, error.message);
      }
      await plan.folder.save(trial);
    }
    await plan.onTrial(trial);
    if (isDone(plan, trial)) progress.finished += 1;
    plan.onProgress?.(progress);
  }

  private async advance(trial: Trial, request: SolveRequest): Promise<void> {
    const { folder, optimize, signal } = this.plan;
    const { state } = trial;
    const [elapsedBefore, start] = [trial.elapsedMs, performance.now()];
    const save = (hasOpened: boolean): Promise<void> => {
      trial.elapsedMs = Math.round(elapsedBefore + performance.now() - start);
      if (hasOpened && firstAttemptSharedWith(trial.strategy))
        trial.opening ??= { state: structuredClone(state), elapsedMs: trial.elapsedMs };
      return folder.save(trial);
    };
    trial.ranAt = new Date().toISOString();
    if (!trial.isFinished) {
      await solve(request, state, { signal, checkpoint: () => save(state.attempts.length > 0) });
      trial.isFinished = true;
      await save(true);
    }
    if (optimize) trial.optimization = await optimizationOf(request, state, signal);
  }

  /** The trial as it was left, else as its twin began, else new. */
  private trialFor(task: Task, model: Model, method: Method, language: Language): Trial {
    const { folder, budget } = this.plan;
    const key = keyOf(this.plan, task, model.name, method, language);
    const stored = folder.get(key);
    if (stored?.isFinished || stored?.opening || (stored && tokensUsed(stored.state) > 0)) return stored;

    const twin = firstAttemptSharedWith(key.strategy);
    const opening = twin ? folder.get({ ...key, strategy: twin })?.opening : undefined;
    const state = newSolveState({ strategy: method.strategy, language }, budget);
    const { difficulty, date } = task.problem.source ?? {};
    const fresh: Trial = {
      ...{ ...key, difficulty, date, points: task.points, problemDigest: problemDigestOf(task) },
      ...{ state, elapsedMs: 0, isFinished: false },
    };
    if (!opening) return fresh;
    const shared = { ...structuredClone(opening.state), budget: state.budget };
    return {
      ...fresh,
      state: shared,
      elapsedMs: opening.elapsedMs,
      opening,
      sharedTokens: tokensUsed(shared),
    };
  }

  private async requestFor(
    task: Task,
    model: Model,
    { strategy, template, variables }: Method,
    language: Language,
  ): Promise<SolveRequest> {
    const { workbench, site, stress } = this.plan;
    const problem = await withTemplates(task.problem, language);
    const judge = checkOfProgram('Judging', site?.(problem) ?? hiddenTestsJudge(workbench, problem));
    return {
      // Nothing that helps the model may see the hidden tests.
      problem: { ...problem, cases: [] },
      language,
      strategy,
      template,
      variables,
      model: this.metered(model),
      workbench,
      stress,
      asInPaper: true,
      site: judge,
      // As in the paper, the site is the only judge, and there are no fresh starts.
      overrides: (local) => ({
        checks: [judge],
        // A model that cannot call the interpreter, which may show only once it is asked, has its code run for it.
        rehearsal: () => (stress || (strategy.interpreter && !model.supportsTools) ? local : []),
        freshStarts: false,
      }),
    };
  }

  private metered(model: Model): Model {
    const { progress, plan } = this;
    return {
      name: model.name,
      contextTokens: model.contextTokens,
      isSerial: model.isSerial,
      isWeak: model.isWeak,
      get supportsTools(): boolean {
        return model.supportsTools;
      },
      async reply(request) {
        if (progress.tokens >= (plan.tokenBudget ?? Infinity)) {
          throw new OutOfTokens('The token budget is spent. Run again with a larger one to go on.');
        }
        const reply = await model.reply(request);
        progress.requests += 1;
        progress.tokens += tokensUsed(reply);
        plan.onProgress?.(progress);
        return reply;
      },
    };
  }
}

/** Whether going on would only pay for code that cannot be had or judged. */
function stopsModel(error: UserError): boolean {
  if (error instanceof ModelFault) return lastingFaults.includes(error.kind);
  return error instanceof OutOfTokens || error instanceof LeetCodeError;
}
