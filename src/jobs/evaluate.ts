import path from 'node:path';
import { firstPrompt } from '../assistant/strategies';
import { beginComparison, isFinished, saveComparison, type Comparison } from '../evaluation/comparisons';
import { isOutdated } from '../evaluation/plan';
import { checkRunnable, needsSite, siteJudges } from '../evaluation/readiness';
import { headlineOf } from '../evaluation/report/report';
import { resultOf } from '../evaluation/results';
import { loadSet } from '../evaluation/sets/load';
import type { Filter, ProblemSet } from '../evaluation/sets/set';
import { Study, type StudyPlan, type StudyProgress } from '../evaluation/study';
import { TrialFolder, type TrialResult } from '../evaluation/trial';
import { defaultLanguage } from '../languages/registry';
import type { Model } from '../models/model';
import { problemOf } from '../problem/problem';
import { withLock } from '../store/atomic';
import { shortened } from '../wording';
import type { JobHost } from './host';

export interface EvaluateOrder extends Omit<
  StudyPlan,
  'set' | 'models' | 'folder' | 'onTrial' | 'workbench' | 'site' | 'signal'
> {
  /** Names the set of problems. */
  source: string;
  filter?: Filter;
  /** Names the models. An absent one is the user's own. */
  specs: (string | undefined)[];
  /** Runs every trial again, whatever the folder holds. */
  fresh?: boolean;
  folderFor(set: ProblemSet): string;
  /** Called before the first trial. From then on, the same order without `fresh` goes on with this comparison. */
  onBegun?(comparison: Comparison): unknown;
  /** Asked only of a set that has no hidden tests. Nothing is submitted without a yes. */
  maySubmit(): Promise<boolean>;
  /** What to tell a user who said no. */
  submitRemedy: string;
}

export type Evaluation = StudyProgress & { comparison: Comparison; results: TrialResult[] };

const omissionCharacters = 2000;

/** Compares models, strategies, prompts and languages on a set. Each trial is kept in the folder, and not in History. */
export async function evaluateJob(host: JobHost, order: EvaluateOrder): Promise<Evaluation> {
  const { signal, emit } = host.control;
  const workbench = host.workbench();
  emit?.({ type: 'working', activity: 'Reading the problems' });
  const set = await loadSet(order.source, order.filter ?? {}, {
    client: () => host.leetCode(undefined, 'fetch'),
    signal,
  });
  if (set.leftOut.length > 0)
    emit?.({ type: 'notice', message: shortened(set.leftOut.join('\n'), omissionCharacters) });
  const submits = set.tasks.some(({ problem }) => needsSite(problem)) && (await order.maySubmit());
  const site = siteJudges(
    set,
    submits ? await host.leetCode(undefined, 'submit') : undefined,
    order.submitRemedy,
  );
  await checkRunnable(set, order.languages, workbench);
  // A fault in a prompt shows before any model is opened.
  for (const method of order.methods) firstPrompt(problemOf({}), defaultLanguage, method);

  const models: Model[] = [];
  for (const spec of order.specs) models.push(await host.openModel(spec));
  const folder = order.folderFor(set);
  const run = async (): Promise<Evaluation> => {
    const design = { ...order, set };
    const trials = await TrialFolder.open(folder);
    const earlier = await trials.setAside((trial) => order.fresh === true || isOutdated(design, trial));
    const which = order.fresh
      ? 'The earlier trials'
      : 'Some problems have been edited, so they are run again. Their earlier trials';
    if (earlier) emit?.({ type: 'notice', message: `${which} are kept in ${earlier}.` });
    const comparison = await beginComparison(
      folder,
      design,
      models.map(({ name }) => name),
    );
    await order.onBegun?.(comparison);
    const own = await TrialFolder.open(comparison.folder);
    const onTrial = own.save.bind(own);
    const study = new Study({ ...design, models, folder: trials, onTrial, workbench, site, signal });
    order.onProgress?.(study.progress);
    try {
      return { ...(await study.run()), comparison, results: study.trials.map(resultOf) };
    } finally {
      comparison.finished = Math.max(comparison.finished ?? 0, study.progress.finished);
      if (isFinished(comparison)) comparison.headline = headlineOf(own.all.map(resultOf));
      await saveComparison(comparison);
    }
  };
  // Two at once would each pay for every trial. The second goes on from what the first leaves.
  const onWait = (): void =>
    emit?.({ type: 'working', activity: `Waiting for another evaluation to finish in ${folder}` });
  return withLock(path.join(folder, 'evaluation'), run, { signal, onWait });
}
