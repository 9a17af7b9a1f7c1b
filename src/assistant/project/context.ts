import { posix } from 'node:path';
import { UserError } from '../../errors';
import { isFailure } from '../../execution/verdict';
import { withheldFileIn } from '../../judge/environment-errors';
import type { Judgement } from '../../judge/judgement';
import { Baseline } from '../../judge/tests/before-and-after';
import { judgementOfRun } from '../../judge/tests/grading';
import { namedTestsOf } from '../../judge/tests/judge';
import type { TestBench } from '../../judge/tests/test-run';
import type { Language } from '../../languages/language';
import { languageOfFile } from '../../languages/registry';
import type { Problem } from '../../problem/problem';
import { chosenFileOf, hasTests } from '../../problem/project';
import type { Snapshot } from '../../problem/snapshot';
import { describeFiles, shownCharacters } from '../../prompts/project';
import { renderPrompt } from '../../prompts/render';
import { Disclosure, fileNamesIn } from '../../workspace/disclosure';
import { isSource } from '../../workspace/privacy';
import { Redactor } from '../../workspace/secrets';
import { requireWhole } from '../../workspace/snapshot';
import { briefOf, type Brief } from './brief';

/** What the answer is to be. A stub's name is qualified where it has to be, and it is in the file that the user chose. */
export type AnswerKind = { kind: 'change' } | { kind: 'solution' } | { kind: 'stub'; name: string };

/** The project that a run of Solve works in, and what the model is told of it. */
export class ProjectContext {
  readonly disclosure: Disclosure;
  readonly aim: AnswerKind;
  baseline?: Baseline;
  private brief?: Brief;
  private readonly task: string;

  constructor(
    readonly snapshot: Snapshot,
    private readonly problem: Problem,
    wishes: { changesProject?: boolean; stub?: string; sentFiles?: string[] } = {},
  ) {
    // A site's statement speaks of the site's files.
    this.task = problem.source ? '' : `${problem.task}\n${problem.constraints}`;
    this.disclosure = new Disclosure(snapshot, this.task, new Set(wishes.sentFiles));
    const { project } = snapshot;
    const isOwnTemplate =
      project.fileName !== undefined &&
      project.problemFile === undefined &&
      Object.keys(problem.templates).length > 0;
    const stub = wishes.stub ?? (isOwnTemplate ? problem.functionName : undefined);
    const namesCode = this.shownFiles.some(isSource);
    const isChange =
      hasTests(project) ||
      (!problem.source && (project.fileName !== undefined || (wishes.changesProject ?? namesCode)));
    this.aim = stub ? { kind: 'stub', name: stub } : { kind: isChange ? 'change' : 'solution' };
  }

  /** The files that the user chose or named. */
  get likelyFiles(): string[] {
    const chosen = chosenFileOf(this.snapshot.project);
    return [...(chosen ? [chosen] : []), ...this.disclosure.named];
  }

  /** What a solution's prompt shows of the project. */
  get shownFiles(): string[] {
    const { snapshot, disclosure } = this;
    const added = snapshot.project.added.flatMap((it) => snapshot.filesUnder(it));
    return [...new Set([...added, ...disclosure.named, ...snapshot.project.tests])].filter(
      (it) => it !== chosenFileOf(snapshot.project) && disclosure.allows(it),
    );
  }

  /**
   * Runs the named tests as they are, and gathers what the first prompt shows. Throws a UserError if they cannot be
   * run, so that no request is paid for in vain.
   *
   * @param bench Absent where no code may run, as for a preview.
   */
  async prepare(bench: TestBench | undefined, room = shownCharacters): Promise<this> {
    const { snapshot, aim } = this;
    if (aim.kind === 'solution') return this;
    if (aim.kind === 'change') requireWhole(snapshot);
    // A file that is not UTF-8 is refused by name.
    for (const file of this.likelyFiles.filter(isSource)) snapshot.exactText(file);
    this.baseline = bench && new Baseline(bench, snapshot);
    const before = await this.namedTestsBefore();
    if (aim.kind === 'change')
      this.brief = await briefOf(this.task || this.problem.task, this.disclosure, before, room);
    else this.disclosure.sent.add(chosenFileOf(snapshot.project) ?? '');
    return this;
  }

  /** A prompt, followed by what the model is to know of the project. */
  describe(prompt: string, { hasTools }: { hasTools: boolean }): string {
    const { project } = this.snapshot;
    if (this.brief)
      return renderPrompt('change-context', {
        ...this.brief,
        prompt,
        hasTools,
        chosen: chosenFileOf(project) ?? '',
        tests:
          project.tests.join(', ') ||
          (project.testCommand ? `those that \`${project.testCommand}\` runs` : ''),
      });
    const files = describeFiles(this.shownFiles, this.disclosure);
    return files ? renderPrompt('named-files', { prompt, files }) : prompt;
  }

  /** Where code goes that names no file and replaces nothing. */
  newHomeFor(code: string, language: Language): string | undefined {
    const { snapshot, disclosure, task } = this;
    const { project } = snapshot;
    const isOwn = (file: string): boolean =>
      languageOfFile(file) === language && !project.tests.includes(file);
    const [unwritten, other] = fileNamesIn(task).filter(
      (name) => isOwn(name) && !disclosure.named.some((it) => `/${it}`.endsWith(`/${name}`)),
    );
    const chosen =
      chosenFileOf(project) ??
      (unwritten && !other
        ? posix.join(unwritten.includes('/') ? '.' : project.folder, unwritten)
        : undefined);
    if (chosen) return chosen;
    const [named, second] = disclosure.named.filter(isOwn);
    if (!hasTests(project)) return this.freePath(named ? posix.dirname(named) : project.folder, language);
    // Code that imports a file does not belong in it.
    return named &&
      !second &&
      !language.modules?.imports({ path: named, text: code }, snapshot, named).includes(named)
      ? named
      : undefined;
  }

  /** A name for a new solution that no file has. */
  freePath(folder: string, { extensions: [extension = 'txt'] }: Language): string {
    for (let count = 1; ; count++) {
      const path = posix.join(folder, `solution${count > 1 ? count : ''}.${extension}`);
      if (!this.snapshot.has(path) && !this.snapshot.disk.withheld.has(path)) return path;
    }
  }

  /** Knows the secrets in these texts. What the user has typed in the problem is no secret. */
  async redactorFor(texts: string[] = []): Promise<Redactor> {
    const { task, constraints, examples } = this.problem;
    const redactor = new Redactor(
      this.aim.kind === 'stub' ? '' : JSON.stringify([task, constraints, examples]),
    );
    for (const text of texts) await redactor.scan(text);
    return redactor;
  }

  private async namedTestsBefore(): Promise<Judgement | undefined> {
    const { snapshot, baseline } = this;
    const named = namedTestsOf(snapshot);
    if (!named || !baseline) return undefined;
    const run = await baseline.of(named);
    // A command may report nothing until the code that it tests has been written.
    const [lack] = run.unavailable.filter((it) => !it.startsWith('The test command reported no test'));
    if (lack) throw new UserError(lack);
    const judgement = judgementOfRun(run, named.files ?? []);
    const withheld =
      isFailure(judgement.verdict) &&
      !judgement.checks.length &&
      withheldFileIn(judgement.reason ?? '', snapshot);
    if (withheld) throw new UserError(withheld);
    return judgement;
  }
}
