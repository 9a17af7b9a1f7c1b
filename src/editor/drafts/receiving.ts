import { compareSources, isFromLeetCode } from '../../importers/same-source';
import { isSame } from '../../problem/merge-problems';
import type { Problem } from '../../problem/problem';
import type { Draft } from './draft';
import type { Drafts } from './drafts';
import { arrivalOf, describeMerge, supplemented } from './merging';
import { withCasesOfFile, type Link } from './ownership';
import { hasSameTask, restated, restates, type PastePlace } from './restating';

export interface Received {
  draft: Draft;
  /** `known` is a problem that was here already. */
  as: 'new' | 'known' | 'restated';
  /** What a known problem has gained. */
  merged?: string[];
  /** Takes back a statement that replaced another. */
  undo?: () => void;
  /** The problem over whose task a new one was pasted, and which the user may have meant to correct. */
  pastedOver?: Draft;
}

/** Gives a problem that was fetched, imported or sent a draft: the one that it has already, or a new one. */
export async function receive(drafts: Drafts, problem: Problem): Promise<Received> {
  const known = await drafts.find(problem);
  if (known) return supplement(drafts, known, problem);
  const { current } = drafts;
  const draft = drafts.create(problem, { basis: problem, arrived: arrivalOf(problem) });
  // Tests and files that were chosen in an empty form were chosen for the problem to come.
  if (!current.file && current.isBlank) draft.choose({ project: current.form.project });
  return { draft, as: 'new' };
}

/** The same for a problem that a source file gives, which stays tied to that file until the file holds another. */
export async function receiveFromFile(drafts: Drafts, problem: Problem, link: Link): Promise<Received> {
  const linked = drafts.all.find(({ content }) => content.markedFile === link.markedFile);
  const known =
    linked && !linked.isDeleted && isStillFor(linked, problem) ? linked : await drafts.find(problem);
  if (known !== linked) linked?.update({ markedFile: undefined, markedCases: undefined });
  // The file's code and the cases that it lists are the user's own, and no part of the statement.
  const stated = {
    ...problem,
    templates: problem.signature && isFromLeetCode(problem) ? problem.templates : {},
    examples: problem.examples.filter((it) => !link.markedCases?.some((own) => isSame(own, it))),
    cases: link.markedCases ? [] : problem.cases,
  };
  const received = known
    ? await merge(drafts, known, (held) =>
        withCasesOfFile(supplemented(held, stated, known.content.arrived), known, link, problem),
      )
    : await receive(drafts, problem);
  received.draft.update(link);
  return received;
}

/** Adds to a problem what another copy of it has and it lacks. */
export async function supplement(drafts: Drafts, draft: Draft, problem: Problem): Promise<Received> {
  const { arrived } = draft.content;
  const received = await merge(drafts, draft, (held) => supplemented(held, problem, arrived));
  draft.update({ arrived: arrivalOf(problem) });
  return received;
}

async function merge(drafts: Drafts, draft: Draft, change: (held: Problem) => Problem): Promise<Received> {
  const before = draft.problem;
  if (!isSame(before, change(before))) await drafts.keep(draft, change);
  return { draft, as: 'known', merged: describeMerge(before, draft.problem) };
}

function isStillFor({ problem: held, content }: Draft, problem: Problem): boolean {
  const sources = compareSources(held.source, problem.source);
  if (sources !== 'unknown') return sources === 'same';
  return !problem.task.trim() || hasSameTask({ ...held, ...content.arrived }, problem);
}

/** Puts a pasted statement into the problem that it was pasted into, if it states that one. Any other is received. */
export async function receivePaste(
  drafts: Drafts,
  into: Draft,
  pasted: Problem,
  place: PastePlace,
): Promise<Received> {
  // A user may empty the task before pasting over it.
  const { basis, problem } = into;
  const held = !problem.task.trim() && basis ? { ...problem, task: basis.task } : into.stated.problem;
  if (into.isBlank && !basis) return receive(drafts, pasted);
  if (!into.isRewritten && restates(held, pasted, place)) return restate(into, restated(held, pasted));
  if (!problem.task.trim()) into.edit(() => held);
  const received = await receive(drafts, pasted);
  const mayCorrect =
    place === 'task' && received.as === 'new' && compareSources(held.source, pasted.source) === 'unknown';
  return mayCorrect ? { ...received, pastedOver: into } : received;
}

/** Moves a statement that became a new problem into the one that it was pasted over, at the user's word. */
export function correctWith(drafts: Drafts, old: Draft, fresh: Draft): Received {
  const received = restate(old, restated(old.problem, fresh.problem));
  old.update({ original: fresh.content.original });
  drafts.show(old);
  if (!fresh.file) drafts.discard(fresh);
  return received;
}

function restate(draft: Draft, problem: Problem): Received {
  const { basis } = draft.content;
  const isChanged = !isSame(draft.problem, problem);
  const undoEdit = draft.edit(() => problem);
  draft.confirm();
  function undo(): void {
    undoEdit();
    if (draft.content.basis === problem) draft.update({ basis });
    else draft.confirm();
  }
  return { draft, as: 'restated', undo: isChanged ? undo : undefined };
}
