import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { Uri, window, workspace } from 'vscode';
import { comparisonsIn, describeState, isFinished, type Comparison } from '../../evaluation/comparisons';
import { counted, listed } from '../../wording';
import { commandAction, type Action } from '../actions';
import type { App } from '../app';
import type { Item, Section } from '../sheet/messages';
import { Sheet, type Content, type Screen } from '../sheet/sheet';
import { openReport } from './report';
import { evaluationsFolder, resumeAction } from './running';

/** Lists the workspace's comparisons, or those in a folder of results. A folder with one report shows that at once. */
export async function listComparisons(app: App, given?: Uri): Promise<void> {
  if (given && (await comparisonsIn(given.fsPath)).comparisons.length === 0) return openReport(given.fsPath);
  Sheet.reveal(app, {
    viewType: 'assay.comparisons',
    title: 'Comparisons',
    listen: (redraw) => [app.jobs.onDidChange((what) => what === 'ended' && redraw())],
  }).show(new ListScreen(app, given?.fsPath));
}

class ListScreen implements Screen {
  readonly values = {};

  constructor(
    private readonly app: App,
    private readonly given?: string,
  ) {}

  async describe(): Promise<Content> {
    const parent = evaluationsFolder(this.app);
    const sets = (await readdir(parent).catch(() => [])).map((name) => path.join(parent, name));
    const folders = [...new Set([...(this.given ? [this.given] : []), ...sets])];
    const sections = (await Promise.all(folders.map((folder) => this.sectionsOf(folder)))).flat();
    return {
      title: 'Comparisons',
      intro: 'Each comparison keeps its own trials and its own report. The newest of each set comes first.',
      sections: sections.length > 0 ? sections : [{ hint: 'No comparison has run in this workspace yet.' }],
      notices: [],
      actions: [
        { ...commandAction('New comparison', 'assay.compare'), primary: true },
        { label: 'Open another folder…', run: () => this.browse() },
      ],
    };
  }

  private async sectionsOf(folder: string): Promise<Section<Action>[]> {
    const { comparisons, faults } = await comparisonsIn(folder);
    const hasTrials = existsSync(path.join(folder, 'trials'));
    if (!hasTrials && comparisons.length + faults.length === 0) return [];
    const damaged = { title: 'A comparison that cannot be read', detail: '', isFaulty: true, actions: [] };
    const together = {
      title: 'All trials together',
      description: 'One report on every contender that has tried this set, whichever comparison it was in.',
      detail: workspace.asRelativePath(folder),
      actions: [{ label: 'Open report', run: () => openReport(folder) }],
    };
    const items = [
      ...comparisons.map((comparison) => this.itemOf(comparison)),
      ...faults.map((description) => ({ ...damaged, description })),
      ...(hasTrials ? [together] : []),
    ];
    return [{ title: path.basename(folder), items }];
  }

  private itemOf(comparison: Comparison): Item<Action> {
    const { folder, contenders, models, total, startedAt } = comparison;
    const resume = isFinished(comparison) ? undefined : resumeAction(this.app, folder);
    const csv = path.join(folder, 'results.csv');
    const when = new Date(startedAt).toLocaleString('en-GB', { dateStyle: 'long', timeStyle: 'medium' });
    return {
      title: describeState(comparison),
      description: listed(contenders),
      detail: [when, listed(models), counted(total, 'trial')].join(' · '),
      actions: [
        ...(resume ? [resume] : []),
        ...(existsSync(path.join(folder, 'trials'))
          ? [{ label: 'Open report', primary: !resume, run: () => openReport(folder) }]
          : []),
        ...(existsSync(csv) ? [commandAction('Open CSV', 'vscode.open', Uri.file(csv))] : []),
      ],
    };
  }

  private async browse(): Promise<void> {
    const options = { title: 'The folder of a comparison', canSelectFolders: true };
    const [folder] = (await window.showOpenDialog(options)) ?? [];
    if (folder) await listComparisons(this.app, folder);
  }
}
