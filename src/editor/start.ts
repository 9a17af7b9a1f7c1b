import { Uri, type ExtensionContext } from 'vscode';
import { App } from './app';
import { openProblem } from './form/files';
import { followCompanion } from './form/importing';
import { keepLastResult } from './jobs/last-result';
import { ProblemTabs } from './problems/tabs';
import { setting } from './settings';
import { FormController } from './view/form-controller';
import { followJobs } from './view/result-controller';
import { inWorkspace } from './workspace';

export { answerAgent, keptFromAgents } from './agent-tools';
export { commandTable } from './commands';
export { openFormEditor } from './problems/form-editor';
export { solutionLenses } from './solution/code-lens';
export { runOnSave } from './solution/running';
export { stubActions } from './solution/stubs';
export { TestExplorer } from './solution/test-explorer';

export async function startApp(context: ExtensionContext): Promise<{ app: App; tabs: ProblemTabs }> {
  const app = new App(context);
  await app.drafts.restore();
  const tabs = new ProblemTabs(app.drafts);
  await tabs.follow();
  context.subscriptions.push(
    tabs,
    new FormController(app, app.view.channel, () => app.draft),
    ...followJobs(app),
    keepLastResult(app),
    followCompanion(app),
  );
  void app.guarded(async () => {
    const startup = setting('startupProblem');
    const file = startup && inWorkspace(startup);
    if (file) await openProblem(app, Uri.file(file));
  });
  return { app, tabs };
}
