import { ProjectContext } from '../../assistant/project/context';
import { snapshotOf } from '../../jobs/snapshots';
import type { Snapshot } from '../../problem/snapshot';
import type { DraftContent } from '../drafts/format';
import { projectOfForm } from './locating';
import { unsavedTexts } from './sharing';

const lifeMs = 3000;
let latest: { key: string; at: number; snapshot: Promise<Snapshot> } | undefined;

/** The form's project, for showing. The form is redrawn at every key, so a burst of them shares one snapshot. */
export async function projectPreview(content: DraftContent): Promise<ProjectContext | undefined> {
  const { project, changesProject } = await projectOfForm(content);
  if (!project) return undefined;
  const key = JSON.stringify(project);
  if (latest?.key !== key || Date.now() - latest.at > lifeMs)
    latest = { key, at: Date.now(), snapshot: snapshotOf({ unsavedTexts }, project, { withModel: true }) };
  return new ProjectContext(await latest.snapshot, content.form.problem, { changesProject });
}
