import path from 'node:path';
import { commands, Range, Uri, window, workspace } from 'vscode';
import type { CheckedChange } from '../../differential/change';
import type { FileReport, Found } from '../../differential/change/differences';
import { isFailure } from '../../execution/verdict';
import { problemOfRegression, saveDifferenceJob } from '../../jobs/differences';
import { counted, shortened } from '../../wording';
import { commandAction, type Action } from '../actions';
import type { App } from '../app';
import { columnOf } from '../documents';
import { showDraft } from '../form/files';
import { hostFor } from '../jobs/host';
import type { Job, JobContent, ReportRow } from '../jobs/job';
import { Marks, type Mark } from './marks';
import { rowOfDifference } from './rows';

const markedCharacters = 60;

/** The result of a check of changes, as the user goes through its differences. */
export class Review {
  private static latest?: Review;
  private checked?: CheckedChange;
  /** Each difference that the user has called intended, with the test that was saved for it. */
  private readonly intended = new Map<Found, string | undefined>();
  private readonly marks: Marks;

  private constructor(
    private readonly app: App,
    private readonly job: Job,
    private readonly root: string,
  ) {
    this.marks = new Marks((work) => app.guarded(work));
    job.describe = () => this.content();
  }

  /** Its marks take the place of the last one's. */
  static open(app: App, job: Job, root: string): Review {
    if (Review.latest) Review.latest.marks.dispose();
    else app.context.subscriptions.push({ dispose: () => Review.latest?.marks.dispose() });
    return (Review.latest = new Review(app, job, root));
  }

  take(checked = this.checked): void {
    this.checked = checked;
    this.marks.show(checked?.reports.flatMap((it) => this.marksOf(it)) ?? []);
    this.job.redraw();
  }

  private content(): JobContent {
    const again = commandAction('Check again', 'assay.checkChanges', Uri.file(this.root));
    if (!this.checked) return { actions: [again] };
    const { judgement, reports } = this.checked;
    const open = reports.flatMap(({ found }) => found).filter((it) => !this.intended.has(it)).length;
    const broken = judgement.tests?.broken.length;
    return {
      result: judgement,
      headline: !isFailure(judgement.verdict)
        ? open > 0
          ? `${counted(open, 'difference')} to look at`
          : undefined
        : broken
          ? `The change breaks ${counted(broken, 'test')}`
          : undefined,
      rows: reports.flatMap((report) => report.found.map((it) => this.rowOf(it, report))),
      actions: [again],
    };
  }

  private rowOf(found: Found, report: FileReport): ReportRow {
    const row = rowOfDifference(found.difference);
    const show = { label: 'Go to line', run: () => this.reveal(found) };
    if (!this.intended.has(found)) return { ...row, actions: [show, ...this.choicesOn(found, report)] };
    const saved = this.intended.get(found);
    const save = { label: 'Save as a test', run: () => this.save(found, report) };
    return {
      ...row,
      verdict: 'passed',
      detail: 'intended',
      fields: [...row.fields, ...(saved ? [{ label: 'Test', text: path.relative(this.root, saved) }] : [])],
      actions: [show, ...(found.call && !saved ? [save] : [])],
    };
  }

  private marksOf(report: FileReport): Mark[] {
    const { code, found, unrun } = report;
    const lines = code.after?.code.split('\n') ?? [];
    const at = (line: number): Pick<Mark, 'file' | 'line' | 'text'> => ({
      ...{ file: path.join(this.root, code.path), line },
      text: lines[line - 1] ?? '',
    });
    const brief = (text: string): string => shortened(text.replace(/\s+/g, ' '), markedCharacters);
    const differences = found.filter((it) => !this.intended.has(it));
    return [
      ...differences.map((it) => {
        const { input, before, after, line } = it.difference;
        const message = `${brief(input)} gave ${brief(before)}, and now gives ${brief(after)}`;
        const show = commandAction(message.replaceAll('$(', '$\u200b('), 'assay.problem.focus');
        return { ...at(line), message, actions: [show, ...this.choicesOn(it, report)] };
      }),
      ...unrun.map((line) => ({
        ...at(line),
        message: 'No test and no input ran this changed line.',
        actions: [],
      })),
    ];
  }

  private choicesOn(found: Found, report: FileReport): Action[] {
    return [
      { label: 'Intended', run: () => this.accept(found) },
      { label: 'Fix it', run: () => this.fix(found, report) },
    ];
  }

  private accept(found: Found): void {
    this.intended.set(found, undefined);
    this.take();
  }

  private async save(found: Found, report: FileReport): Promise<void> {
    const saved = await saveDifferenceJob(hostFor(this.app), found, report.code);
    this.intended.set(found, saved);
    this.take();
    await window.showTextDocument(Uri.file(saved), { preserveFocus: true });
  }

  private async fix(found: Found, { code }: FileReport): Promise<void> {
    const { app, root } = this;
    const folder = workspace.getWorkspaceFolder(Uri.file(root));
    const file = path
      .relative(folder?.uri.fsPath ?? root, path.join(root, code.path))
      .replaceAll(path.sep, '/');
    // What the user keeps from the model stays kept from it.
    const { project: chosen = {} } = app.draft.form;
    const kept = (chosen.root ?? folder?.name) === folder?.name ? chosen : {};
    const draft = app.drafts.create(problemOfRegression(found, code));
    draft.choose({
      language: code.after?.language ?? draft.form.language,
      project: { ...kept, tests: undefined, root: folder?.name, file, changesProject: true },
    });
    await showDraft(app, draft);
    await commands.executeCommand('assay.solve');
  }

  private async reveal({ difference: { file, line } }: Found): Promise<void> {
    const document = await workspace.openTextDocument(path.join(this.root, file));
    const selection = new Range(line - 1, 0, line - 1, 0);
    await window.showTextDocument(document, { selection, viewColumn: columnOf(document) });
  }
}
