import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import {
  EventEmitter,
  ThemeIcon,
  TreeItemCollapsibleState,
  Uri,
  workspace,
  type Disposable,
  type Memento,
} from 'vscode';
import type { Verdict } from '../../execution/verdict';
import type { StatedProblem } from '../../jobs/host';
import { verdictNames } from '../../judge/evidence';
import type { Judgement } from '../../judge/judgement';
import type { Problem } from '../../problem/problem';
import type { HistoryEntry, Run } from '../../store/history';
import { problemExtension, readProblem } from '../../store/problem-file';
import { solutionsBeside, titleOf } from '../../store/problem-folder';
import { counted } from '../../wording';
import type { Draft } from '../drafts/draft';
import type { Drafts } from '../drafts/drafts';
import { iconOf, resultOf, runItem, type HistoryItem, type HistoryView } from '../history';
import { Throttle } from '../view/throttle';
import { findProblemFiles } from '../workspace';

export type ProblemKey = Omit<StatedProblem, 'problem'>;
export type ProblemItem = HistoryItem & ProblemKey;

/** How a problem's latest run ended. */
interface Standing {
  verdict: Verdict;
  isAccepted: boolean;
  at: number;
}

interface ListedProblem extends ProblemKey {
  name: string;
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
    const reread = (): void => {
      this.stored = undefined;
      this.redraw.request();
    };
    this.subscriptions = [
      this.changes,
      watcher,
      ...[watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete].map((event) => event(reread)),
      workspace.onDidDeleteFiles(reread),
      workspace.onDidRenameFiles(reread),
      drafts.onDidChange(() => this.redraw.request()),
      history.onDidChange(() => this.redraw.request()),
    ];
  }

  /** Notes how the user's own code did, since a run that asks no model is not in History. */
  record({ problemFile, draftId }: ProblemKey, judgement: Judgement): void {
    const key = problemFile ?? draftId;
    if (!key) return;
    void this.state.update(standingsKey, { ...this.standings, [key]: standingOf(judgement, Date.now()) });
    this.redraw.request();
  }

  async all(): Promise<ListedProblem[]> {
    const [stored, entries] = await Promise.all([(this.stored ??= readAll()), this.history.entries()]);
    const list = (key: ProblemKey, problem?: Problem, hasUnsavedChanges = false): ListedProblem => {
      const runs = entries.filter((entry) => 'run' in entry && isOf(entry.run, key));
      const standing = this.latest(key, runs);
      const state = [
        standing ? describe(standing) : problem ? 'Not run' : 'Cannot be read',
        hasUnsavedChanges && 'Unsaved',
        problem?.source?.difficulty,
        runs.length > 0 && counted(runs.length, 'run'),
      ];
      const name = problem ? titleOf(problem) : path.basename(key.problemFile ?? '');
      return {
        ...key,
        name,
        state: state.filter(Boolean).join(' · '),
        verdict: standing?.verdict,
        runs,
        hasUnsavedChanges,
      };
    };
    const drafted = this.drafts.all
      .filter((draft) => draft.hasUnsavedChanges || (draft.file && !draft.isDeleted))
      .map((draft) =>
        list({ draftId: draft.id, problemFile: draft.file }, draft.stated.problem, draft.hasUnsavedChanges),
      );
    const others = stored
      .filter(({ file }) => !this.drafts.withFile(file))
      .map(({ file, problem }) => list({ problemFile: file }, problem));
    return [...drafted, ...others].sort(
      (a, b) =>
        Number(Boolean(a.problemFile)) - Number(Boolean(b.problemFile)) ||
        a.name.localeCompare(b.name, undefined, { numeric: true }) ||
        (a.problemFile ?? '').localeCompare(b.problemFile ?? ''),
    );
  }

  async children(parent?: ProblemItem): Promise<ProblemItem[]> {
    if (!parent) return (await this.all()).map((problem) => this.itemOf(problem));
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
  async solutionsOf({ file, content: { markedFile, ownSolution } }: Draft): Promise<string[]> {
    const files = new Set([ownSolution, markedFile, ...(file ? await solutionsBeside(file) : [])]);
    return [...files]
      .flatMap((it) => (it && existsSync(it) ? it : []))
      .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  }

  dispose(): void {
    for (const subscription of this.subscriptions) subscription.dispose();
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
    return [...ofRuns, ...own].sort((a, b) => b.at - a.at)[0];
  }

  private itemOf({ name, state, verdict, runs, hasUnsavedChanges, ...key }: ListedProblem): ProblemItem {
    const { problemFile, draftId } = key;
    return {
      ...key,
      id: problemFile ?? draftId,
      label: name,
      description: state,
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

function isOf(run: Run, { problemFile, draftId }: ProblemKey): boolean {
  return (
    (draftId !== undefined && run.draftId === draftId) ||
    (problemFile !== undefined && run.problemFile === problemFile)
  );
}

function standingOf({ verdict, checks }: Judgement, at: number): Standing {
  return { verdict, isAccepted: checks.some(({ kind }) => kind === 'leetcode'), at };
}

function describe({ verdict, isAccepted }: Standing): string {
  return isAccepted ? 'Accepted' : verdictNames[verdict];
}

function fileItem(file: string): ProblemItem {
  const uri = Uri.file(file);
  return {
    resourceUri: uri,
    iconPath: ThemeIcon.File,
    command: { command: 'vscode.open', title: 'Open', arguments: [uri] },
  };
}
