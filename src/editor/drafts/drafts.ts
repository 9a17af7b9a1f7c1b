import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import path from 'node:path';
import pLimit from 'p-limit';
import { defaultStrategy } from '../../assistant/strategies';
import { messageOf, UserError } from '../../errors';
import { compareSources } from '../../importers/same-source';
import type { StatedProblem } from '../../jobs/host';
import { defaultLanguage, languageOfFile } from '../../languages/registry';
import { isSame, mergeProblems } from '../../problem/merge-problems';
import { problemOf, type Problem } from '../../problem/problem';
import { changeProblem, readProblem, saveProblem } from '../../store/problem-file';
import { saveInOwnFolder, solutionsBeside } from '../../store/problem-folder';
import { Draft } from './draft';
import type { DraftContent } from './format';
import { projectTypedOver, typedOver } from './restating';
import type { DraftStorage } from './storage';

/** The address of a problem. An untitled one has only its draft. */
export type ProblemKey = Omit<StatedProblem, 'problem'>;

/** What the drafts need to know of the workspace. */
export interface ProblemPlaces {
  /** Where new problems are saved. Absent when no folder is open. */
  folder(): string | undefined;
  files(): Promise<string[]>;
}

/** The problems of one window, each with one draft. A problem is told by its file or its source, never by its title. */
export class Drafts {
  /** The one that the sidebar's form shows. */
  current: Draft;
  private readonly drafts = new Map<string, Draft>();
  private readonly listeners = new Set<(draft: Draft) => void>();
  /** Reads and writes go one at a time, so that no file ever gets two drafts. */
  private readonly inTurn = pLimit(1);

  constructor(
    private readonly storage: DraftStorage,
    private readonly places: ProblemPlaces,
  ) {
    const options = { language: defaultLanguage.id, strategy: defaultStrategy.id, stress: true };
    this.current = this.add({ form: { ...options, submit: false, problem: problemOf({}) } });
  }

  get all(): Draft[] {
    return [...this.drafts.values()];
  }

  /** Tells of a draft that has changed, or that the form has turned to or away from. */
  onDidChange(listener: (draft: Draft) => void): { dispose(): void } {
    this.listeners.add(listener);
    return { dispose: () => void this.listeners.delete(listener) };
  }

  async restore(): Promise<void> {
    const { contents, faults } = await this.storage.read();
    const restored = [...contents].map(([id, content]) => this.add(content, id));
    await Promise.all(restored.map((draft) => this.refresh(draft)));
    const latest = restored.sort((a, b) => (a.content.shownAt ?? 0) - (b.content.shownAt ?? 0)).at(-1);
    if (latest) this.show(latest);
    for (const message of faults) this.current.notify({ tone: 'error', message });
  }

  flush(): Promise<void> {
    return this.storage.flush();
  }

  withId(id: string | undefined): Draft | undefined {
    return this.drafts.get(id ?? '');
  }

  withFile(file: string): Draft | undefined {
    return this.all.find((draft) => draft.file !== undefined && path.relative(draft.file, file) === '');
  }

  /** The problem that a file was last tied to. */
  tiedTo(file: string): Draft | undefined {
    return this.all.find(({ content, isDeleted }) => !isDeleted && content.tiedFiles?.includes(file));
  }

  tie(draft: Draft, files: string[]): void {
    for (const other of this.all) {
      const { tiedFiles = [] } = other.content;
      const now = [...tiedFiles.filter((it) => !files.includes(it)), ...(other === draft ? files : [])];
      if (!isSame(now, tiedFiles)) other.update({ tiedFiles: now });
    }
  }

  /** To save a problem for which no code has been written is to stand by its task. A solved one needs more. */
  async confirmUnsolved(draft: Draft): Promise<void> {
    const {
      file,
      content: { markedFile, tiedFiles = [] },
    } = draft;
    if (!draft.isRewritten || markedFile !== undefined || tiedFiles.length > 0) return;
    if (file === undefined || (await solutionsBeside(file)).length === 0) draft.confirm();
  }

  /** Turns the form to a problem. The one that it leaves stays as it is. */
  show(draft: Draft): void {
    const left = this.current;
    if (left === draft) return;
    this.drafts.set(draft.id, (this.current = draft));
    // The clock may have been set back since another was shown.
    const latest = Math.max(...this.all.map(({ content }) => content.shownAt ?? 0));
    draft.update({ shownAt: Math.max(Date.now(), latest + 1) });
    if (!left.file && left.isBlank && !left.basis) this.drafts.delete(left.id);
    this.changed(left);
  }

  /** Makes an untitled problem. Submitting, and the project's files, are chosen for one problem at a time. */
  create(problem = problemOf({}), rest: Partial<DraftContent> = {}): Draft {
    const { language, strategy, stress } = this.current.form;
    const draft = this.add({ form: { language, strategy, stress, submit: false, problem }, ...rest });
    this.changed(draft);
    return draft;
  }

  /** The draft of a problem file, up to date with that file. */
  open(file: string): Promise<Draft> {
    return this.inTurn(async () => {
      const known = this.withFile(file);
      if (known) return this.read(known).then(() => known);
      const problem = await readProblem(file);
      const used = (await solutionsBeside(file)).flatMap((it) => languageOfFile(it)?.id ?? []);
      const draft = this.create(problem, { saved: { file, problem } });
      if (used[0] && !used.includes(draft.form.language)) draft.choose({ language: used[0] });
      return draft;
    });
  }

  /** The draft at an address, up to date with its file, if there still is one. */
  async at({ draftId, problemFile }: ProblemKey): Promise<Draft | undefined> {
    const known = this.withId(draftId);
    if (known) return this.refresh(known).then(() => known);
    return problemFile !== undefined && existsSync(problemFile) ? this.open(problemFile) : undefined;
  }

  /** Takes in what has happened to a draft's file. */
  refresh(draft: Draft): Promise<void> {
    return this.inTurn(() => this.read(draft));
  }

  /** The draft or the problem file that has this one's source, or else holds the very same. */
  async find(problem: Problem): Promise<Draft | undefined> {
    const matches = (other: Problem): boolean =>
      compareSources(problem.source, other.source) === 'same' ||
      (problem.task === other.task && isSame(problem, other));
    const known = this.all.find((draft) => !draft.isDeleted && matches(draft.stated.problem));
    if (known) return this.refresh(known).then(() => known);
    for (const file of (await this.places.files()).filter((it) => !this.withFile(it))) {
      const stored = await readProblem(file).catch(() => undefined);
      if (stored && matches(stored)) return this.open(file);
    }
    return undefined;
  }

  /** The draft that a run or a result belongs to, if there still is one. */
  async of(stated: StatedProblem): Promise<Draft | undefined> {
    const { draftId, problem } = stated;
    const draft = await this.at(stated);
    if (!draft) return problem.source && this.find(problem);
    return draft.id === draftId || compareSources(problem.source, draft.problem.source) !== 'different'
      ? draft
      : undefined;
  }

  /** Saves a draft, unless it is untitled and there is no workspace. Gives the copy of any version that clashed with it. */
  save(draft: Draft): Promise<string | undefined> {
    return this.inTurn(async () => {
      draft.requireReadable();
      if (draft.isRewritten)
        throw new UserError(
          `The task of "${draft.name}" has been changed. Say first whether it is a new problem.`,
        );
      if (draft.tab) return void (await draft.tab.save().then(() => this.read(draft)));
      const { problem, content } = draft;
      const folder = this.places.folder();
      const result = content.saved
        ? await saveProblem(content.saved.file, problem, content.saved.problem)
        : folder !== undefined && (await saveInOwnFolder(folder, problem));
      if (!result) return void draft.confirm();
      draft.isDeleted = false;
      // What was typed during the save stays.
      const { merged } = mergeProblems(problem, draft.problem, result.problem);
      const saved = { file: result.file, problem: result.problem };
      draft.update({ form: { ...draft.form, problem: merged }, saved, basis: undefined });
      return result.conflictCopy;
    });
  }

  /** Makes a change that is to last, such as a case that failed, without saving the user's other edits for them. */
  async keep(draft: Draft, change: (problem: Problem) => Problem): Promise<void> {
    await this.refresh(draft);
    draft.requireReadable();
    const { file, tab, hasUnsavedChanges, content } = draft;
    draft.update({
      form: { ...draft.form, problem: change(draft.problem) },
      basis: content.basis && change(content.basis),
    });
    if (!file || draft.isDeleted) return;
    if (!tab) await changeProblem(file, change).then(() => this.refresh(draft));
    else if (!hasUnsavedChanges) await tab.save().then(() => this.refresh(draft));
  }

  /** Moves what was typed over a problem into a new one, and puts the old one back as it was. */
  split(draft: Draft): Draft {
    const { basis = draft.problem, form, content } = draft;
    const { project, ...before } = content.choicesBefore ?? form;
    const fresh = this.create();
    fresh.choose({
      ...form,
      submit: false,
      problem: typedOver(basis, form.problem),
      project: projectTypedOver(project, form.project),
    });
    draft.set({ ...content, form: { ...form, ...before, project, problem: basis } }, []);
    if (this.current === draft) this.show(fresh);
    return fresh;
  }

  /** Puts a saved problem back as its file has it, and forgets an untitled one. */
  discard(draft: Draft): void {
    const { saved } = draft.content;
    if (saved && !draft.isDeleted)
      return draft.set(
        { ...draft.content, form: { ...draft.form, problem: saved.problem }, basis: undefined },
        [],
      );
    if (this.current === draft) this.show(this.create());
    this.drafts.delete(draft.id);
    this.changed(draft);
  }

  /** Follows a file or a folder that has been renamed. */
  move(from: string, to: string): void {
    const moved = (file: string): string => renamed(file, from, to);
    for (const draft of this.all) {
      const { saved, markedFile, ownSolution, tiedFiles } = draft.content;
      draft.update({
        saved: saved && { ...saved, file: moved(saved.file) },
        markedFile: markedFile && moved(markedFile),
        ownSolution: ownSolution && draft.ownSolutions.map(moved),
        tiedFiles: tiedFiles?.map(moved),
      });
      void this.refresh(draft);
    }
  }

  private async read(draft: Draft): Promise<void> {
    const { file } = draft;
    if (!file) return;
    const [wasDeleted, oldFault] = [draft.isDeleted, draft.fault];
    draft.isDeleted = !existsSync(file);
    const stored = draft.isDeleted ? undefined : await readProblem(file).catch(messageOf);
    if (!draft.tab) draft.fault = typeof stored === 'string' ? stored : undefined;
    const { saved } = draft.content;
    if (typeof stored !== 'object' || saved?.file !== file || isSame(stored, saved.problem)) {
      if (draft.isDeleted !== wasDeleted || draft.fault !== oldFault) this.changed(draft);
      return;
    }
    if (draft.tab) {
      // The editor may save by itself while another task is being typed, and the old problem must outlive that.
      const isOpenQuestion = draft.isRewritten || !stored.task.trim();
      return draft.update({
        saved: { file, problem: stored },
        basis: isOpenQuestion ? draft.basis : undefined,
      });
    }
    const { merged, hasConflict } = mergeProblems(saved.problem, draft.problem, stored);
    // A clash waits for the next save, which keeps the other version in a file of its own.
    if (hasConflict) return;
    const { basis } = draft.content;
    draft.update({
      form: { ...draft.form, problem: merged },
      saved: { file, problem: stored },
      basis: basis && mergeProblems(saved.problem, basis, stored).merged,
    });
  }

  private add(content: DraftContent, id = `draft-${randomBytes(6).toString('hex')}`): Draft {
    const draft = new Draft(id, content, (it) => this.changed(it));
    this.drafts.set(id, draft);
    return draft;
  }

  private changed(draft: Draft): void {
    const { shownAt, markedFile, tiedFiles, arrived } = draft.content;
    const holdsMoreThanItsFile =
      draft === this.current ||
      draft.hasUnsavedChanges ||
      (!draft.file && draft.basis) ||
      // One that has been in the form has its own language and strategy.
      (!draft.isDeleted && (shownAt ?? markedFile ?? tiedFiles ?? arrived));
    this.storage.put(draft.id, this.drafts.has(draft.id) && holdsMoreThanItsFile ? draft.content : undefined);
    for (const listener of this.listeners) listener(draft);
  }
}

/** Where a file is, once it or a folder above it has been renamed. */
export function renamed(file: string, from: string, to: string): string {
  return file === from || file.startsWith(from + path.sep) ? to + file.slice(from.length) : file;
}
