import path from 'node:path';
import {
  Location,
  Position,
  TestMessage,
  Uri,
  workspace,
  type CancellationToken,
  type Disposable,
  type TestController,
  type TestItem,
  type TestRun,
  type TestRunRequest,
} from 'vscode';
import { messageOf } from '../../errors';
import { isFailure } from '../../execution/verdict';
import { withWrittenExamples } from '../../importers/everyday';
import { hasMarkers } from '../../importers/markers';
import { judgeJob } from '../../jobs/judge';
import { verdictNames } from '../../judge/evidence';
import type { CaseResult, Judgement } from '../../judge/judgement';
import type { Problem } from '../../problem/problem';
import { problemExtension } from '../../store/problem-file';
import { titleOf } from '../../store/problem-folder';
import { shortened } from '../../wording';
import type { App } from '../app';
import { ownerOf } from '../drafts/ownership';
import { hostFor } from '../jobs/host';
import { Throttle } from '../view/throttle';
import { findProblemFiles } from '../workspace';
import { judgeSolution, record } from './findings';
import { linesBeforeCode, placedIn } from './placing';
import { summaryOf } from './running';
import { solutionFileAt } from './solution-file';
import { canRun, findSolutions } from './test-discovery';

const shownCharacters = 20_000;

/** Lists each solution of the workspace in the Test Explorer, with its problem's cases under it. */
export class TestExplorer implements Disposable {
  private readonly subscriptions: Disposable[];
  private readonly rediscover = new Throttle(1000, () => this.app.guarded(() => this.discover()));

  constructor(
    private readonly app: App,
    private readonly controller: TestController,
  ) {
    const watcher = workspace.createFileSystemWatcher('**/*');
    const holdsCases = ({ fsPath }: Uri): boolean =>
      fsPath.endsWith(problemExtension) || fsPath.endsWith('.prob');
    const onFile = (uri: Uri): unknown =>
      (holdsCases(uri) || canRun(uri.fsPath)) && this.rediscover.request();
    this.subscriptions = [
      watcher,
      watcher.onDidCreate(onFile),
      watcher.onDidDelete(onFile),
      watcher.onDidChange((uri) => holdsCases(uri) && this.rediscover.request()),
      workspace.onDidOpenTextDocument((it) => hasMarkers(it.getText()) && onFile(it.uri)),
    ];
  }

  /** Asks no site, so a file that only names its problem has no cases until it is first run. */
  async discover(): Promise<void> {
    const { controller, app } = this;
    const items: TestItem[] = [];
    // Once each has a draft, no file has to be read again for every solution that names a source.
    for (const file of await findProblemFiles()) await app.drafts.open(file).catch(() => undefined);
    for (const file of await findSolutions()) {
      const owner = await ownerOf(app.drafts, { file }, (imported) => Promise.resolve(imported)).catch(
        () => undefined,
      );
      if (!owner) continue;
      const uri = Uri.file(file);
      const item = controller.items.get(uri.toString()) ?? controller.createTestItem(uri.toString(), '', uri);
      const { problem } = withWrittenExamples(owner.problem);
      item.label = problem.title || problem.task ? titleOf(problem) : path.parse(file).name;
      item.description = `${path.basename(file)} in ${path.basename(path.dirname(file))}`;
      if (problem.examples.length > 0 || item.children.size === 0) this.listCases(item, problem);
      items.push(item);
    }
    controller.items.replace(items);
  }

  async run(request: TestRunRequest, token: CancellationToken): Promise<void> {
    const run = this.controller.createTestRun(request);
    const stop = new AbortController();
    token.onCancellationRequested(() => stop.abort());
    const isWanted = (item: TestItem): boolean => {
      const covers = ({ id }: TestItem): boolean => id === item.id || id === item.parent?.id;
      return (request.include?.some(covers) ?? true) && !request.exclude?.some(covers);
    };
    try {
      for (const [, solution] of this.controller.items) {
        const isAsked = [solution, ...casesOf(solution)].some(isWanted);
        if (isAsked && !stop.signal.aborted) await this.runSolution(run, solution, isWanted, stop.signal);
      }
    } finally {
      run.end();
    }
  }

  dispose(): void {
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private listCases(solution: TestItem, { examples, cases }: Problem): void {
    const items = [...examples, ...cases].map(({ input }, at) => {
      const id = `${solution.id}#${at}`;
      const item = solution.children.get(id) ?? this.controller.createTestItem(id, '', solution.uri);
      item.label = at < examples.length ? `Example ${at + 1}` : `Saved case ${at - examples.length + 1}`;
      item.description = input.slice(0, 80).replaceAll('\n', ' ');
      item.sortText = String(at).padStart(6, '0');
      return item;
    });
    solution.children.replace(items);
  }

  private async runSolution(
    run: TestRun,
    solution: TestItem,
    isWanted: (item: TestItem) => boolean,
    signal: AbortSignal,
  ): Promise<void> {
    const { app } = this;
    const name = workspace.asRelativePath(solution.uri ?? '');
    let items = [solution];
    try {
      const solutionFile = await solutionFileAt(app, solution.uri, { mayAsk: false });
      const { problem, program, fileName, text } = solutionFile;
      this.listCases(solution, problem);
      const all = [...problem.examples, ...problem.cases];
      items = casesOf(solution).filter(isWanted);
      for (const item of items) run.started(item);
      const cases = items.flatMap(({ sortText }) => all[Number(sortText)] ?? []);
      const host = { ...hostFor(app), control: { signal } };
      // Some of its cases say nothing of how the problem stands.
      const isWhole = cases.length === all.length;
      const judgement = isWhole
        ? record(app, await judgeSolution(app, host, solutionFile))
        : placedIn(await judgeJob(host, { problem, program, cases }), fileName, text);
      const results = judgement.cases.filter(({ isTest }) => !isTest);
      items.forEach((item, at) => report(run, item, judgement, linesBeforeCode(text), results[at]));
      const summary = summaryOf(judgement, problem);
      write(run, `${name}: ${summary}`);
      // The editor gives a file the state of its cases, and lets one that passed outweigh any that were skipped.
      const why = new TestMessage([summary, judgement.reason].filter(Boolean).join('\n'));
      const isToldByCase = results.slice(0, items.length).some(({ verdict }) => isFailure(verdict));
      if (judgement.verdict === 'unchecked') run.errored(solution, why);
      else if (isFailure(judgement.verdict) && !isToldByCase) run.failed(solution, why);
      else if (isWhole && judgement.verdict === 'passed') run.passed(solution);
    } catch (error) {
      if (signal.aborted) return;
      app.log.error(`${name}: ${messageOf(error)}`);
      for (const item of items) run.errored(item, new TestMessage(messageOf(error)));
    }
  }
}

function casesOf(solution: TestItem): TestItem[] {
  return [...solution.children].map(([, item]) => item);
}

function report(
  run: TestRun,
  item: TestItem,
  judgement: Judgement,
  firstLine: number,
  result?: CaseResult,
): void {
  const { verdict, reason } = result ?? judgement;
  if (result?.printed) write(run, result.printed, item);
  if (verdict === 'passed') return run.passed(item, result?.timeMs);
  if (!isFailure(verdict) || (!result && judgement.cases.length > 0)) {
    const why =
      result || !isFailure(verdict) ? `Not checked. ${reason}` : 'Not run, since an earlier case failed.';
    write(run, why, item);
    return run.skipped(item);
  }
  const summary = [verdictNames[verdict], reason].filter(Boolean).join('\n');
  const message =
    result?.output !== undefined && result.expected !== undefined
      ? TestMessage.diff(
          summary,
          shortened(result.expected, shownCharacters),
          shortened(result.output, shownCharacters),
        )
      : new TestMessage(summary);
  const line = firstLine + (judgement.diagnostics?.[0]?.line ?? 1) - 1;
  message.location = item.uri && new Location(item.uri, new Position(line, 0));
  run.failed(item, message, result?.timeMs);
}

/** The output is a terminal, which would obey a program's escape codes. */
function write(run: TestRun, text: string, item?: TestItem): void {
  const lines = `${shortened(text, shownCharacters)}\n`.replace(/\r?\n/g, '\r\n');
  run.appendOutput(lines.replaceAll('\u001b', ''), undefined, item);
}
