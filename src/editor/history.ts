import { rm } from 'node:fs/promises';
import path from 'node:path';
import {
  EventEmitter,
  ThemeColor,
  ThemeIcon,
  TreeItemCollapsibleState,
  window,
  type Disposable,
  type TreeItem,
} from 'vscode';
import { bestAttempt, type Attempt } from '../assistant/state';
import type { Verdict } from '../execution/verdict';
import type { StatedProblem } from '../jobs/host';
import { jobs } from '../jobs/table';
import { verdictNames } from '../judge/evidence';
import type { Judgement } from '../judge/judgement';
import { languageNamed } from '../languages/registry';
import { isSolveRun, readHistory, type HistoryEntry, type Run } from '../store/history';
import { titleOf } from '../store/problem-folder';
import { counted } from '../wording';
import { Throttle } from './view/throttle';

export type HistoryItem = TreeItem & { children?: HistoryItem[]; file?: string };

/** Past problems, each with its runs, each with its attempts. */
export class HistoryView implements Disposable {
  private readonly changes = new EventEmitter<void>();
  readonly onDidChange = this.changes.event;
  private readonly redraw = new Throttle(1000, () => this.changes.fire());

  private read?: Promise<HistoryEntry[]>;

  /** The latest runs. They are read again only after a change, or when a view asks afresh. */
  entries(): Promise<HistoryEntry[]> {
    return (this.read ??= readHistory());
  }

  refresh(): void {
    this.read = undefined;
    this.redraw.request();
  }

  async children(parent?: HistoryItem): Promise<HistoryItem[]> {
    if (parent) return parent.children ?? [];
    this.read = undefined;
    const problems = new Map<string, { name: string; place?: string; runs: HistoryItem[] }>();
    for (const entry of await this.entries()) {
      const run = 'run' in entry ? entry.run : undefined;
      const key = run ? keyOf(run) : '';
      const problem = problems.get(key) ?? {
        name: run ? titleOfRun(run) : 'Unreadable runs',
        place: run && placeOf(run),
        runs: [],
      };
      problem.runs.push(runItem(entry));
      problems.set(key, problem);
    }
    const all = [...problems.values()];
    return [...problems].map(([key, problem]) => ({
      ...branch(problem.name, problem.runs),
      id: `problem ${key}`,
      description: disambiguated(problem, all, counted(problem.runs.length, 'run')),
    }));
  }

  async delete({ file }: HistoryItem): Promise<void> {
    const detail = 'Its attempts cannot be brought back. Solution files stay.';
    if (!file || !(await window.showWarningMessage('Delete this run?', { modal: true, detail }, 'Delete')))
      return;
    await rm(file, { force: true });
    this.read = undefined;
    this.changes.fire();
  }

  dispose(): void {
    this.changes.dispose();
  }
}

/** What tells a problem from another of its name: its page, its folder, or else how its task begins. */
export function placeOf({ problem, problemFile }: Partial<StatedProblem>): string | undefined {
  const page = URL.parse(problem?.source?.url ?? '');
  if (page) return `${page.pathname}${page.search}`.replace(/^\/|\/$/g, '') || page.host;
  return problemFile
    ? path.basename(path.dirname(problemFile))
    : problem && titleOf({ ...problem, title: '' });
}

/** A row's description. It starts with the problem's place if another row has the same name, since the end is often cut off. */
export function disambiguated<Row extends { name: string; place?: string }>(
  row: Row,
  all: Row[],
  description: string,
): string {
  const hasNamesake = all.some((other) => other !== row && other.name === row.name);
  return hasNamesake && row.place ? `${row.place} · ${description}` : description;
}

export function resultOf(run: Run): Judgement | undefined {
  return run.result ?? bestAttempt(run.state)?.judgement;
}

/** Runs go together by their problem's file or source, since two problems may share a title. */
function keyOf(run: Run): string {
  const stated = isSolveRun(run)
    ? (run.problem.source?.url ?? run.problem.task.slice(0, 500))
    : `file ${run.title}`;
  return run.problemFile ?? run.draftId ?? stated;
}

function titleOfRun(run: Run): string {
  return isSolveRun(run) ? titleOf(run.problem) : run.title;
}

export function runItem(entry: HistoryEntry): HistoryItem {
  const { file } = entry;
  if ('fault' in entry) {
    return {
      label: path.basename(file),
      description: entry.fault,
      tooltip: entry.fault,
      iconPath: new ThemeIcon('warning'),
    };
  }
  const { run } = entry;
  const language = languageNamed(run.language).name;
  return {
    ...branch(
      isSolveRun(run) ? language : `${jobs[run.job].title} (${language})`,
      run.state.attempts.map((attempt, index) => attemptItem(attempt, index, run)),
    ),
    id: file,
    file,
    description: describeRun(run),
    iconPath: iconOf(resultOf(run)?.verdict ?? 'unchecked'),
    contextValue: 'run',
    command: { command: 'assay.openRun', title: 'Open Run', arguments: [run] },
  };
}

function describeRun({ startedAt, model = 'pasted replies' }: Run): string {
  return `${new Date(startedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })} · ${model}`;
}

function attemptItem(
  { language, code, judgement: { verdict } }: Attempt,
  index: number,
  { draftId, problemFile }: Run,
): HistoryItem {
  const title = `Attempt ${index + 1}`;
  return {
    label: title,
    description: verdictNames[verdict],
    iconPath: iconOf(verdict),
    command: {
      command: 'assay.openAttempt',
      title: 'Open Attempt',
      arguments: [{ title, language, code, about: { draftId, problemFile } }],
    },
  };
}

function branch(label: string, children: HistoryItem[]): HistoryItem {
  const { Collapsed, None } = TreeItemCollapsibleState;
  return { label, children, collapsibleState: children.length > 0 ? Collapsed : None };
}

export function iconOf(verdict: Verdict): ThemeIcon {
  if (verdict === 'unchecked') return new ThemeIcon('question');
  const [icon, colour] = verdict === 'passed' ? ['pass', 'iconPassed'] : ['error', 'iconFailed'];
  return new ThemeIcon(icon, new ThemeColor(`testing.${colour}`));
}
