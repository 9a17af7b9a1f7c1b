import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import {
  EventEmitter,
  ThemeIcon,
  TreeItemCollapsibleState,
  Uri,
  window,
  workspace,
  type Disposable,
  type Memento,
} from 'vscode';
import type { Verdict } from '../../execution/verdict';
import { verdictNames } from '../../judge/evidence';
import type { Judgement } from '../../judge/judgement';
import type { Problem } from '../../problem/problem';
import type { HistoryEntry, Run } from '../../store/history';
import { problemExtension, readProblem } from '../../store/problem-file';
import { solutionsBeside, titleOf } from '../../store/problem-folder';
import { counted } from '../../wording';
import type { Draft } from '../drafts/draft';
import type { Drafts, ProblemKey } from '../drafts/drafts';
import { hasSameTask } from '../drafts/restating';
import {
  iconOf,
  placeOf,
  resultOf,
  runItem,
  disambiguated,
  type HistoryItem,
  type HistoryView,
} from '../history';
import { isAccepted } from '../solution/ledger';
import { Throttle } from '../view/throttle';
import { findProblemFiles } from '../workspace';

export type ProblemItem = HistoryItem & ProblemKey;

/** How a problem's latest run ended. */
interface Standing {
  verdict: Verdict;
  isAccepted: boolean;
  /** Whether any earlier code was accepted. */
  wasAccepted?: boolean;
  at: number;
}

interface ListedProblem extends ProblemKey {
  name: string;
  place?: string;
  /** Such as "Wrong answer · Unsaved · 2 runs". */
  state: string;
  verdict?: Verdict;
  runs: HistoryEntry[];
  hasUnsavedChanges: boolean;
}

const standingsKey = 'standings';

/** The workspace's problems, saved or untitled, each with its state, its solutions and its runs. */
export class ProblemList implements Disposable {
  private readonly changes = new EventEmitter<void>();
  readonly onDidChange = this.changes.event;
  private readonly redraw = new Throttle(500, () => this.changes.fire());
  private readonly subscriptions: Disposable[];
  private stored?: Promise<{ file: string; problem?: Problem }[]>;

  constructor(
    private readonly drafts: Drafts,
    private readonly history: HistoryView,
    private readonly state: Memento,
  ) {
    const watcher = workspace.createFileSystemWatcher(`**/*${problemExtension}`);
    // The deletion of a folder is not told of file by file.
    const deletions = workspace.createFileSystemWatcher('**/*', true, true, false);
    const reread = (): void => {
      this.stored = undefined;
      this.redraw.request();
    };
    this.subscriptions = [
      this.changes,
      watcher,
      deletions,
      ...[watcher.onDidCreate, watcher.onDidChange].map((event) => event(reread)),
      deletions.onDidDelete(({ fsPath }) => this.forget(fsPath).then((isNews) => isNews && reread())),
      workspace.onDidRenameFiles(reread),
      drafts.onDidChange(() => this.redraw.request()),
      history.onDidChange(() => this.redraw.request()),
    ];
  }

  /** Notes how the user's own code did, since a run that asks no model is not in History. */
  record({ problemFile, draftId }: ProblemKey, judgement: Judgement): void {
    const key = problemFile ?? draftId;
    if (!key) return;
    const earlier = this.standings[key];
    const standing = {
      ...standingOf(judgement, Date.now()),
      wasAccepted: earlier && hasBeenAccepted(earlier),
    };
    void this.state.update(standingsKey, { ...this.standings, [key]: standing });
    this.redraw.request();
  }

  async all(): Promise<ListedProblem[]> {
    const [stored, entries] = await Promise.all([(this.stored ??= readAll()), this.history.entries()]);
    const list = (key: ProblemKey, problem?: Problem, hasUnsavedChanges = false): ListedProblem => {
      const runs = entries.filter((entry) => 'run' in entry && isOf(entry.run, key, problem));
      const isDeleted = key.problemFile !== undefined && !existsSync(key.problemFile);
      const standing = isDeleted ? undefined : this.latest(key, runs);
      const state = [
        standing ? describe(standing) : isDeleted ? 'Deleted' : problem ? 'Not run' : 'Cannot be read',
        hasUnsavedChanges && 'Unsaved',
        problem?.source?.difficulty,
        runs.length > 0 && counted(runs.length, 'run'),
      ];
      const name = problem ? titleOf(problem) : path.basename(key.problemFile ?? '');
      return {
        ...key,
        name,
        place: placeOf({ ...key, problem }),
        state: state.filter(Boolean).join(' · '),
        verdict: standing?.verdict,
        runs,
        hasUnsavedChanges,
      };
    };
    const drafted = this.drafts.all
      .filter((draft) => draft.hasUnsavedChanges || (draft.file && existsSync(draft.file)))
      .map((draft) =>
        list({ draftId: draft.id, problemFile: draft.file }, draft.stated.problem, draft.hasUnsavedChanges),
      );
    const others = stored
      .filter(({ file }) => !this.drafts.withFile(file) && existsSync(file))
      .map(({ file, problem }) => list({ problemFile: file }, problem));
    return [...drafted, ...others].sort(
      (a, b) =>
        Number(Boolean(a.problemFile)) - Number(Boolean(b.problemFile)) ||
        a.name.localeCompare(b.name, undefined, { numeric: true }) ||
        (a.problemFile ?? '').localeCompare(b.problemFile ?? ''),
    );
  }

  async children(parent?: ProblemItem): Promise<ProblemItem[]> {
    if (!parent)
      return (await this.all()).map((problem, _, all) =>
        this.itemOf(problem, disambiguated(problem, all, problem.state)),
      );
    const draft = this.drafts.withId(parent.draftId);
    const { problemFile } = parent;
    const files = draft
      ? await this.solutionsOf(draft)
      : problemFile
        ? await solutionsBeside(problemFile)
        : [];
    return [...files.map(fileItem), ...(parent.children ?? [])];
  }

  /** The files that solve a problem, with the one that was last changed first. */
  async solutionsOf({ file, ownSolutions, content: { markedFile } }: Draft): Promise<string[]> {
    const files = new Set([...ownSolutions, markedFile, ...(file ? await solutionsBeside(file) : [])]);
    return [...files]
      .flatMap((it) => (it && existsSync(it) ? it : []))
      .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  }

  dispose(): void {
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  /** Takes in that a file or a folder has gone, and says whether any problem was in it. */
  private async forget(gone: string): Promise<boolean> {
    const isGone = (file = ''): boolean =>
      (file === gone || file.startsWith(gone + path.sep)) && !existsSync(file);
    const drafts = this.drafts.all.filter(({ file }) => isGone(file));
    await Promise.all(drafts.map((draft) => this.drafts.refresh(draft)));
    const kept = Object.entries(this.standings).filter(([key]) => !isGone(key));
    if (kept.length < Object.keys(this.standings).length)
      await this.state.update(standingsKey, Object.fromEntries(kept));
    return drafts.length > 0 || ((await this.stored) ?? []).some(({ file }) => isGone(file));
  }

  private get standings(): Record<string, Standing> {
    return this.state.get(standingsKey, {});
  }

  private latest({ problemFile = '', draftId = '' }: ProblemKey, runs: HistoryEntry[]): Standing | undefined {
    const ofRuns = runs.flatMap((entry) => {
      // A fix or an optimisation is only a proposal until the user applies it.
      const result = 'run' in entry && entry.run.job === 'solve' && resultOf(entry.run);
      return result ? standingOf(result, Date.parse(entry.run.startedAt)) : [];
    });
    const own = [problemFile, draftId].flatMap((key) => this.standings[key] ?? []);
    const all = [...ofRuns, ...own].sort((a, b) => b.at - a.at);
    return all[0] && { ...all[0], wasAccepted: all.some(hasBeenAccepted) };
  }

  private itemOf(
    { name, state, verdict, runs, hasUnsavedChanges, problemFile, draftId }: ListedProblem,
    description: string,
  ): ProblemItem {
    const key = { problemFile, draftId };
    return {
      ...key,
      id: problemFile ?? draftId,
      label: name,
      description,
      tooltip: `${problemFile ? workspace.asRelativePath(problemFile) : name}\n${state}`,
      iconPath: verdict ? iconOf(verdict) : new ThemeIcon('circle-large-outline'),
      contextValue: hasUnsavedChanges ? 'unsaved' : 'problem',
      collapsibleState: TreeItemCollapsibleState[problemFile || runs.length > 0 ? 'Collapsed' : 'None'],
      children: runs.map(runItem),
      command: { command: 'assay.openProblem', title: 'Go to Problem', arguments: [key] },
    };
  }
}

async function readAll(): Promise<{ file: string; problem?: Problem }[]> {
  const stored = [];
  for (const file of await findProblemFiles())
    stored.push({ file, problem: await readProblem(file).catch(() => undefined) });
  return stored;
}

export async function pickProblem(
  problems: ListedProblem[],
  question: string,
): Promise<ProblemKey | undefined> {
  const items = problems.map((problem) => ({
    label: problem.name,
    description: disambiguated(problem, problems, problem.state),
    detail: problem.problemFile && workspace.asRelativePath(problem.problemFile),
    key: problem,
  }));
  return (await window.showQuickPick(items, { title: question, matchOnDetail: true }))?.key;
}

/** A deleted problem's file may since have been given to another, so its name alone does not tell. */
function isOf(run: Run, { problemFile, draftId }: ProblemKey, problem?: Problem): boolean {
  if (draftId !== undefined && run.draftId === draftId) return true;
  const isAnother = problem && run.problem && !hasSameTask(problem, run.problem);
  return problemFile !== undefined && run.problemFile === problemFile && !isAnother;
}

function standingOf(judgement: Judgement, at: number): Standing {
  return { verdict: judgement.verdict, isAccepted: isAccepted(judgement), at };
}

function hasBeenAccepted(standing: Standing): boolean {
  return standing.isAccepted || standing.wasAccepted === true;
}

function describe(standing: Standing): string {
  if (standing.isAccepted) return 'Accepted';
  return `${verdictNames[standing.verdict]}${standing.wasAccepted ? ' · Accepted earlier' : ''}`;
}

function fileItem(file: string): ProblemItem {
  const uri = Uri.file(file);
  return {
    resourceUri: uri,
    iconPath: ThemeIcon.File,
    command: { command: 'vscode.open', title: 'Open', arguments: [uri] },
  };
}
