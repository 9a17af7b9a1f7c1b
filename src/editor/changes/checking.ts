import { Uri, window, workspace } from 'vscode';
import { UserError } from '../../errors';
import { changesJob } from '../../jobs/changes';
import { python } from '../../languages/python';
import { locateProject } from '../../workspace/locate';
import type { App } from '../app';
import { hostFor } from '../jobs/host';
import { choiceIn, interpreterOf } from '../project/locating';
import { Review } from './review';

/** @param given The Source Control view gives its repository, and "Run again" a folder. */
export async function checkChanges(app: App, given?: Uri | { rootUri?: Uri }): Promise<void> {
  const folder = (given instanceof Uri ? given : given?.rootUri) ?? (await chosenFolder());
  if (!folder) return;
  await app.jobs.run('Check my changes', async (job) => {
    job.origin = { command: 'assay.checkChanges', file: folder.toString() };
    // A repository may reach beyond the workspace, and only what is open has been trusted.
    const root = (workspace.getWorkspaceFolder(folder) ? folder : ((await chosenFolder()) ?? folder)).fsPath;
    const choice = choiceIn(app.draft.content);
    const { context, exclude, testCommand } = choice.root === root ? choice : {};
    const project = locateProject({
      root,
      context,
      exclude,
      testCommand,
      interpreter: await interpreterOf(root, python),
    });
    const review = Review.open(app, job, root);
    review.take(await changesJob(hostFor(app, job), { project }, undefined, (sofar) => review.take(sofar)));
  });
}

async function chosenFolder(): Promise<Uri | undefined> {
  const folders = workspace.workspaceFolders ?? [];
  if (folders.length === 0) throw new UserError('Open the folder of a git repository first.');
  const active =
    window.activeTextEditor && workspace.getWorkspaceFolder(window.activeTextEditor.document.uri);
  return (folders.length === 1 ? folders[0] : (active ?? (await window.showWorkspaceFolderPick())))?.uri;
}
