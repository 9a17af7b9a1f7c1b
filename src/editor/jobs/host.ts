import path from 'node:path';
import type { JobHost } from '../../jobs/host';
import { withCase } from '../../problem/problem';
import type { App } from '../app';
import { keepWith, type Owner } from '../drafts/ownership';
import { confirmSharing, unsavedTexts } from '../project/sharing';
import { remediesFor } from '../remedies';
import type { Job } from './job';

/** The editor as the host of a job. Without a job to show them in, warnings go to the log. */
export function hostFor(app: App, job?: Job, about?: Owner): JobHost {
  return {
    control: job?.control ?? {},
    workbench: () => app.workbench,
    openModel: (spec) =>
      job
        ? app.models.open(job, spec)
        : Promise.reject(new Error('Only a job that is shown may open a model.')),
    leetCode: (site, purpose) => app.accounts.client(site, purpose),
    warn: (message, cause) =>
      job
        ? job.notify({ tone: 'warning', message, actions: cause ? remediesFor(cause) : [] })
        : app.log.warn(message),
    unsavedTexts,
    confirmSharing: (project) => confirmSharing(app, project),
    onRunSaved: () => app.history.refresh(),
    async keepCase(owner, kept): Promise<void> {
      const draft = await keepWith(app.drafts, owner, (problem) => withCase(problem, kept));
      if (!draft || kept.origin !== 'site') return;
      const where = draft.file ? path.basename(draft.file) : `"${draft.name}"`;
      job?.notify({
        tone: 'info',
        message: `The failing case is kept in ${where}. Every run now includes it.`,
      });
    },
    about: about && { problemFile: about.problemFile, draftId: about.draftId },
  };
}
