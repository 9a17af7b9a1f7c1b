import type { Imported } from '../../importers/imported';
import { compareSources } from '../../importers/same-source';
import type { StatedProblem } from '../../jobs/host';
import { identify, type SourceFile } from '../../jobs/problems';
import { isSame } from '../../problem/merge-problems';
import type { Case, Problem } from '../../problem/problem';
import type { Draft } from './draft';
import type { Drafts } from './drafts';
import type { DraftContent } from './format';
import { arrivalOf, withChangedCases, withoutRemovedCases } from './merging';
import { hasSameTask } from './restating';

/** What ties a problem to a source file that names it. */
export type Link = Pick<DraftContent, 'markedFile' | 'markedCases'>;

/** The problem that a source file solves. */
export interface Owner extends StatedProblem {
  /** Ties the problem to the file, should it get a draft later. */
  link?: Link;
}

/**
 * Finds a source file's problem, as it stands now. What the file says of itself comes first, then the problem file
 * beside it, and then the examples in its comments. `complete` fetches a statement that the file only names.
 */
export async function ownerOf(
  drafts: Drafts,
  source: SourceFile | undefined,
  complete: (imported: Imported) => Promise<Imported>,
): Promise<Owner | undefined> {
  const { problemFile, imported, ownCases } = source ? await identify(source) : {};
  const link = source && ownCases && { markedFile: source.file, markedCases: ownCases };
  if (problemFile) return ownerIn(await drafts.open(problemFile), link, imported);

  if (imported && (link ?? imported.problem.source)) {
    const isLinked = ({ content, problem, isDeleted }: Draft): boolean =>
      content.markedFile === source?.file &&
      !isDeleted &&
      compareSources(problem.source, imported.problem.source) !== 'different';
    const known = drafts.all.find(isLinked) ?? (await drafts.find(imported.problem));
    if (known) return drafts.refresh(known).then(() => ownerIn(known, link, imported));
    // Only the site can say which slug goes with a number.
    const { problem } = await complete(imported);
    const fetched = imported.reference && (await drafts.find(problem));
    return fetched ? ownerIn(fetched, link, imported) : { problem, link };
  }
  const commented = imported?.problem;
  return commented && commented.examples.length + commented.cases.length > 0
    ? { problem: commented }
    : undefined;
}

/**
 * The problem of a file that says nothing of it, if the file is tied to the one in the form. People use one such file
 * for problem after problem, so a tie to any other is only a suggestion.
 */
export async function tiedOwnerOf(drafts: Drafts, file: string): Promise<Owner | undefined> {
  const { current } = drafts;
  if (drafts.tiedTo(file) !== current) return undefined;
  await drafts.refresh(current);
  return ownerIn(current);
}

/** Makes a lasting change to a problem. One that only a source file has named gets a problem file for it. */
export async function keepWith(
  drafts: Drafts,
  owner: Owner,
  change: (problem: Problem) => Problem,
): Promise<Draft | undefined> {
  const { problem, link } = owner;
  const known = (await drafts.of(owner)) ?? openDraftOf(drafts, owner);
  if (known) return drafts.keep(known, change).then(() => known);
  if (!canKeepWith(owner)) return undefined;
  const draft = drafts.create(change(problem), { ...link, arrived: arrivalOf(problem) });
  await drafts.save(draft);
  return draft;
}

/** The draft of a run's problem, unless its file has since been given to another task. */
export async function draftOfRun(drafts: Drafts, run: StatedProblem): Promise<Draft | undefined> {
  const draft = await drafts.of(run);
  draft?.requireReadable();
  return draft && (draft.id === run.draftId || hasSameTask(run.problem, draft.stated.problem))
    ? draft
    : undefined;
}

/** A run's problem as the user has it now. */
export async function ownerOfRun(drafts: Drafts, run: StatedProblem): Promise<Owner> {
  const { problem, problemFile, draftId } = run;
  return (await draftOfRun(drafts, run))?.stated ?? { problem, problemFile, draftId };
}

/** Saves a run's problem if it has no file yet, so that its solution has a place. The run gets that address. */
export async function homeOf(drafts: Drafts, run: StatedProblem): Promise<Draft> {
  const draft = (await draftOfRun(drafts, run)) ?? drafts.create(run.problem);
  if (!draft.file && !draft.isRewritten) await drafts.save(draft);
  Object.assign(run, { draftId: draft.id, problemFile: draft.file });
  return draft;
}

export function canKeepWith({ draftId, problemFile, link, problem }: Owner): boolean {
  return Boolean(draftId ?? problemFile ?? link ?? problem.source?.url);
}

/** The draft that a problem has at this moment. It reads no file. */
export function openDraftOf(
  drafts: Drafts,
  { draftId, problemFile, link, problem }: Owner,
): Draft | undefined {
  const isLinked = ({ content, problem: { source } }: Draft): boolean =>
    link !== undefined &&
    content.markedFile === link.markedFile &&
    compareSources(source, problem.source) !== 'different';
  return (
    drafts.withId(draftId) ??
    (problemFile === undefined ? undefined : drafts.withFile(problemFile)) ??
    drafts.all.find(isLinked)
  );
}

/** Follows the cases that were added to, corrected in or removed from a source file since its draft last saw them. */
export function withCasesOfFile(problem: Problem, { content }: Draft, link: Link, inFile: Problem): Problem {
  const { markedCases: now } = link;
  if (!now) return problem;
  const listed = content.markedFile === link.markedFile ? content.markedCases : undefined;
  const isOwn = (item: Case): boolean => now.some((it) => isSame(it, item));
  const own = { examples: inFile.examples.filter(isOwn), cases: inFile.cases.filter(isOwn) };
  const then = listed ?? content.arrived?.examples ?? [];
  return withChangedCases(withoutRemovedCases(problem, listed ?? [], now), then, own, { isUsersOwn: true });
}

function ownerIn(draft: Draft, link?: Link, imported?: Imported): Owner {
  draft.requireReadable();
  const { stated } = draft;
  return link && imported
    ? { ...stated, link, problem: withCasesOfFile(stated.problem, draft, link, imported.problem) }
    : stated;
}
