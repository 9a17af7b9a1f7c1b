import path from 'node:path';
import type * as z from 'zod';
import { addUsage, newRunState } from '../assistant/state';
import { screened } from '../assistant/screening';
import { modelsHelp } from '../assistant/change-help';
import { checkChange, type ChangeOptions, type CheckedChange } from '../differential/change';
import { notRun } from '../judge/judgement';
import { languageOfFile } from '../languages/registry';
import { requestFields } from '../store/history';
import { versionsSince } from '../workspace/base';
import { Redactor } from '../workspace/secrets';
import { withHistory, type Progress } from './history';
import { modelFor, type JobHost } from './host';
import { snapshotOf } from './snapshots';

export const changesRequestSchema = requestFields
  .pick({ project: true })
  .extend(requestFields.pick({ base: true, paths: true, same: true, modelUse: true }).partial().shape);

export type ChangesRequest = z.infer<typeof changesRequestSchema>;

/** Checks the working tree against a commit, whoever wrote the change. */
export async function changesJob(
  host: JobHost,
  request: ChangesRequest,
  progress?: Progress,
  onProgress?: ChangeOptions['onProgress'],
): Promise<CheckedChange> {
  const { project, base = 'HEAD', paths = [], same, modelUse = 'none' } = request;
  const workbench = host.workbench();
  const withModel = modelUse !== 'none';
  const versions = await versionsSince(base, await snapshotOf(host, project, { withModel }), paths);
  const { changed } = versions;
  if (changed.length === 0) {
    const where = paths.length > 0 ? ` in ${paths.join(', ')}` : '';
    return { judgement: notRun(`Nothing has changed${where} since ${base}.`), reports: [] };
  }
  const { signal, emit } = host.control;
  const options = {
    same,
    signal,
    onProgress,
    onStep: (activity: string) => emit?.({ type: 'working', activity }),
  };
  if (!withModel) return checkChange(workbench, versions, options);

  await host.confirmSharing?.(project);
  const model = screened(await modelFor(host, undefined), new Redactor(''));
  const language = changed.map(languageOfFile).find((it) => it?.runtime)?.id ?? 'python3';
  const state = newRunState(language);
  const sent = new Set<string>();
  const helpers = { workbench, model, spend: addUsage.bind(undefined, state) };
  const help = modelsHelp(helpers, host.control, sent);
  const run = { ...request, title: path.basename(project.root), language, model: model.name, state };
  return withHistory(host, { job: 'changes', ...run }, progress, async () => {
    const { judgement, reports } = await checkChange(workbench, versions, { ...options, help });
    return { judgement: { ...judgement, sentFiles: [...sent] }, reports };
  });
}
