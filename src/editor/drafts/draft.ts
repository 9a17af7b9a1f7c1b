import { UserError } from '../../errors';
import type { StatedProblem } from '../../jobs/host';
import { isSame, mergeProblems } from '../../problem/merge-problems';
import { isStaged, type Problem } from '../../problem/problem';
import { titleOf } from '../../store/problem-folder';
import type { Notice } from '../actions';
import type { Form, FormField } from '../view/messages';
import type { DraftContent } from './format';
import { hasSameTask } from './restating';

/** A problem's file while it is open in a tab. The editor then does the reading and the writing. */
export interface ProblemTab {
  save(): Promise<void>;
}

/** One problem, saved or untitled, as the user is editing it. Whatever acts on a problem holds on to its draft. */
export class Draft {
  notices: Notice[] = [];
  /** Why its file, or the text in its tab, cannot be read. */
  fault?: string;
  isDeleted = false;
  tab?: ProblemTab;

  constructor(
    readonly id: string,
    public content: DraftContent,
    private readonly onChange: (draft: Draft) => void,
  ) {}

  get form(): Form {
    return this.content.form;
  }

  get problem(): Problem {
    return this.content.form.problem;
  }

  get file(): string | undefined {
    return this.content.saved?.file;
  }

  get name(): string {
    return titleOf((this.isRewritten && this.basis) || this.problem);
  }

  get isBlank(): boolean {
    const { title, task, constraints, examples, cases, templates } = this.problem;
    const texts = [...examples, ...cases].flatMap(({ input, expected = '' }) => [input, expected]);
    return (
      ![...examples, ...cases].some(isStaged) &&
      ![title, task, constraints, ...texts, ...Object.values(templates)].some((text) => text.trim())
    );
  }

  get hasUnsavedChanges(): boolean {
    const { saved } = this.content;
    return saved ? !isSame(this.problem, saved.problem) : !this.isBlank;
  }

  /** The problem as it was last imported, saved or solved. */
  get basis(): Problem | undefined {
    return this.content.basis ?? this.content.saved?.problem;
  }

  /** Whether the task of its file or its site has been changed, and the user has yet to say which problem that is. */
  get isRewritten(): boolean {
    const { basis, problem } = this;
    if (!basis?.task.trim() || !problem.task.trim()) return false;
    return Boolean(this.file ?? basis.source) && !hasSameTask(basis, problem);
  }

  get ownSolutions(): string[] {
    return [this.content.ownSolution ?? []].flat();
  }

  /** What its solutions and runs are judged by. A task typed over it is not theirs until it has been saved. */
  get stated(): StatedProblem {
    const isSaved = this.content.saved?.problem.task === this.problem.task;
    const problem = (!isSaved && this.isRewritten && this.basis) || this.problem;
    return { problem, problemFile: this.file, draftId: this.id };
  }

  requireReadable(): void {
    if (this.fault) throw new UserError(this.fault);
  }

  /** Takes only the fields that a form has changed, so that nothing which arrived meanwhile is lost. */
  type(typed: Form, fields: FormField[]): void {
    const pick = <T extends object>(from: T, prefix: string): Partial<T> =>
      Object.fromEntries(
        fields
          .filter((field) => field.startsWith(prefix))
          .map((field) => field.slice(prefix.length))
          .map((key) => [key, from[key as keyof T]]),
      ) as Partial<T>;
    const problem = { ...this.problem, ...pick(typed.problem, 'problem.') };
    this.choose({ ...pick(typed, 'form.'), problem });
  }

  choose(fields: Partial<Form>): void {
    const { form, basis } = this;
    const { language, strategy, project } = form;
    const isFirstChange =
      form.problem.task === basis?.task &&
      fields.problem?.task !== undefined &&
      fields.problem.task !== basis.task;
    this.update({
      form: { ...form, ...fields },
      ...(isFirstChange && { choicesBefore: { language, strategy, project } }),
    });
  }

  /** Changes the problem, and gives a function that takes that change back and leaves later ones standing. */
  edit(change: (problem: Problem) => Problem): () => void {
    const [before, after] = [this.problem, change(this.problem)];
    this.choose({ problem: after });
    return () => this.choose({ problem: mergeProblems(after, this.problem, before).merged });
  }

  /** The user stands by the problem as it is now. */
  confirm(): void {
    this.update({ basis: this.problem });
  }

  notify(notice: Notice): void {
    this.set(this.content, [notice, ...this.notices]);
  }

  dismiss(notice: Notice): void {
    this.set(
      this.content,
      this.notices.filter((it) => it !== notice),
    );
  }

  update(fields: Partial<DraftContent>): void {
    this.set({ ...this.content, ...fields }, this.notices);
  }

  set(content: DraftContent, notices: Notice[]): void {
    this.content = content;
    this.notices = notices;
    this.onChange(this);
  }
}
