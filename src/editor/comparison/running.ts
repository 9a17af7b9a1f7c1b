import path from 'node:path';
import { Uri, window } from 'vscode';
import { UserError } from '../../errors';
import { comparisonsIn, describeState, isFinished } from '../../evaluation/comparisons';
import { describeSetting } from '../../evaluation/contender-names';
import { saveReport } from '../../evaluation/report/report';
import type { ProblemSet } from '../../evaluation/sets/set';
import { describeProgress } from '../../evaluation/study';
import { modelSettingsSchema, type ModelSettings } from '../../evaluation/trial';
import { evaluateJob } from '../../jobs/evaluate';
import { counted } from '../../wording';
import { commandAction, type Action } from '../actions';
import type { App } from '../app';
import { hostFor } from '../jobs/host';
import { setting } from '../settings';
import { inWorkspace } from '../workspace';
import { reportFor, showReport } from './report';
import { UnfinishedComparisons, type Choices } from './unfinished';

const title = 'Compare models and strategies';
const modelSettingNames = modelSettingsSchema.keyof().options;
const listAction = commandAction('All comparisons', 'assay.openReport');

/** Holds a folder of results for each set. */
export function evaluationsFolder({ context }: App): string {
  return path.join(inWorkspace('.assay') ?? context.globalStorageUri.fsPath, 'evaluations');
}

export function resultsFolder(app: App, { name }: ProblemSet): string {
  return path.join(evaluationsFolder(app), name);
}

export function modelSettings(): ModelSettings {
  return Object.fromEntries(modelSettingNames.map((name) => [name, setting(name)]));
}

export function runStudy(app: App, choices: Choices): Promise<void> {
  const unfinished = new UnfinishedComparisons(app.context.workspaceState);
  return app.jobs.run(title, async (job) => {
    // Once a fresh run has set the earlier trials aside, those in the folder are its own.
    let { fresh } = choices;
    const resume = { label: 'Resume', primary: true, run: () => resumeStudy(app, { ...choices, fresh }) };
    job.show({ actions: [resume] });
    const study = await evaluateJob(hostFor(app, job), {
      ...choices,
      tokenBudget: setting('comparison.tokenBudget'),
      concurrency: 4,
      folderFor: (set) => resultsFolder(app, set),
      maySubmit: agreesToSubmit,
      submitRemedy: 'Let LeetCode judge them, or choose another set.',
      onBegun({ folder }): Promise<void> {
        fresh = false;
        return unfinished.keep(folder, choices);
      },
      onProgress({ finished, total, tokens }): void {
        job.modelName = choices.specs.join(', ');
        job.report(
          `${finished} of ${counted(total, 'trial')}, ${counted(tokens, 'token')}`,
          finished / total,
        );
      },
    });
    const { faults, comparison, results } = study;
    for (const message of faults) job.notify({ tone: 'error', message });
    const isDone = isFinished(comparison);
    if (isDone) await unfinished.forget(comparison.folder);

    const report = await reportFor(results, comparison.folder);
    const { csv } = await saveReport(report, comparison.folder);
    job.notify({ tone: 'info', message: describeProgress(study) });
    job.show({
      passage: { title: report.outcome.headline, text: report.outcome.detail },
      actions: [
        ...(isDone ? [] : [resume]),
        { label: 'Open report', primary: isDone, run: () => showReport(report) },
        commandAction('Open CSV', 'vscode.open', Uri.file(csv)),
        listAction,
      ],
    });
    showReport(report);
  });
}

/** Nothing for a comparison that has finished, or that this editor did not begin. */
export function resumeAction(app: App, folder: string): Action | undefined {
  const choices = new UnfinishedComparisons(app.context.workspaceState).choicesOf(folder);
  return choices && { label: 'Resume', primary: true, run: () => resumeStudy(app, choices) };
}

/** After a reload, shows the newest comparison again if it did not finish. */
export async function restoreStudy(app: App): Promise<void> {
  const [folder] = new UnfinishedComparisons(app.context.workspaceState).folders;
  if (folder === undefined) return;
  const [newest] = (await comparisonsIn(path.resolve(folder, '../..'))).comparisons;
  const resume = resumeAction(app, folder);
  if (!resume || newest?.folder !== folder || isFinished(newest)) return;
  app.jobs.restore(title, (job) => {
    job.show({ actions: [resume, listAction] });
    job.notify({ tone: 'info', message: `${describeState(newest)}. Its finished trials are kept.` });
  });
}

/** The rest of a comparison has to run as its start did. */
function resumeStudy(app: App, choices: Choices): Promise<void> {
  const [then, now] = [choices.modelSettings, modelSettings()];
  const changed = modelSettingNames.find((name) => then[name] !== now[name]);
  if (changed)
    throw new UserError(
      `This comparison began with ${describeSetting(changed, then[changed])}. Change the setting assay.${changed} back, or start a new comparison.`,
    );
  return runStudy(app, choices);
}

async function agreesToSubmit(): Promise<boolean> {
  const detail =
    'These problems have no hidden tests here, so every attempt is submitted under your account.';
  const agreed = await window.showWarningMessage(
    'Let LeetCode judge this set?',
    { modal: true, detail },
    'Submit',
  );
  return agreed !== undefined;
}
