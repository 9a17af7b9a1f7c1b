import path from 'node:path';
import { messageOf } from '../../errors';
import type { JobHost } from '../../jobs/host';
import type { App } from '../app';
import { keepWith, type Owner } from '../drafts/ownership';
import { confirmSharing, unsavedTexts } from '../project/sharing';
import { describeError, remediesFor } from '../remedies';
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
        ? job.notify({
            tone: 'warning',
            message: cause ? message.replace(messageOf(cause), describeError(cause)) : message,
            actions: cause ? remediesFor(cause) : [],
          })
        : app.log.warn(message),
    unsavedTexts,
    confirmSharing: (project) => confirmSharing(app, project),
    onRunSaved: () => app.history.refresh(),
    async amend(owner, change): Promise<string | undefined> {
      const draft = await keepWith(app.drafts, owner, change);
      return draft && (draft.file ? path.basename(draft.file) : `"${draft.name}"`);
    },
    about: about && { problemFile: about.problemFile, draftId: about.draftId },
  };
}
