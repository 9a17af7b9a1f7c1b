import { compareSources } from '../../importers/same-source';
import { valuesOf } from '../../problem/arguments';
import { isSame } from '../../problem/merge-problems';
import { hasSameInput, isStaged, problemOf, type Case, type Problem } from '../../problem/problem';

/** Where a statement was pasted. The task field says that it is meant for the problem in the form. */
export type PastePlace = 'box' | 'task';

/** An edit keeps more than this share of the shorter task's pairs of words. */
const keptByAnEdit = 0.6;
const comparedCharacters = 20_000;

/** Whether `after` reads as another problem than `before`, and not as an edit of it. */
export function isAnotherTask(before: Problem, after: Problem): boolean {
  if (before.task === after.task || !before.task.trim() || !after.task.trim()) return false;
  const isRenamed = before.title !== after.title;
  if (isRenamed && areUnrelated(before.examples, after.examples)) return true;
  const [old, now] = [wordPairsOf(before.task), wordPairsOf(after.task)];
  const shared = [...old].filter((pair) => now.has(pair)).length;
  return shared <= keptByAnEdit * Math.min(old.size, now.size);
}

/** What was typed over a problem, without anything that is left from that problem. */
export function typedOver(before: Problem, after: Problem): Problem {
  const changed = <Key extends keyof Problem>(key: Key): Partial<Problem> =>
    isSame(before[key], after[key]) ? {} : { [key]: after[key] };
  const added = (key: 'examples' | 'cases'): Case[] =>
    after[key]
      .filter((item) => !before[key].some((old) => isSame(old, item)))
      .map(({ explanation, ...rest }) =>
        explanation && !before[key].some((old) => old.explanation === explanation)
          ? { ...rest, explanation }
          : rest,
      );
  const templates = Object.entries(after.templates).filter(
    ([language, code]) => code.trim() && code !== before.templates[language],
  );
  return problemOf({
    ...changed('title'),
    ...changed('constraints'),
    ...changed('comparison'),
    task: after.task,
    examples: added('examples'),
    cases: added('cases'),
    templates: Object.fromEntries(templates),
  });
}

/** Whether a pasted statement states this very problem: for the first time, or again with corrections. */
export function restates(problem: Problem, pasted: Problem, place: PastePlace): boolean {
  const sources = compareSources(problem.source, pasted.source);
  if (sources !== 'unknown') return sources === 'same';
  if (!problem.task.trim()) return place === 'task' || !areUnrelated(problem.examples, pasted.examples);
  if (place === 'task') return !isAnotherTask(problem, pasted);
  return wordsOf(problem.task).join() === wordsOf(pasted.task).join();
}

/** The problem with a pasted statement. Its examples give way to the statement's, unless they came without one. */
export function restated(problem: Problem, pasted: Problem): Problem {
  const isFirst = !problem.task.trim();
  const own = problem.examples.filter((it) => it.input.trim() || isStaged(it));
  const examples = isFirst
    ? [...own, ...pasted.examples.filter((it) => !hasInput(own, it))]
    : [...pasted.examples, ...own.filter((it) => it.origin && !hasInput(pasted.examples, it))];
  // Samples that came alone came from the site itself, and so did their limits and their way of running.
  const [lesser, greater] = isFirst ? [pasted, problem] : [problem, pasted];
  const source = { ...pasted.source, ...problem.source };
  return {
    ...lesser,
    ...greater,
    title: greater.title || lesser.title,
    task: pasted.task,
    constraints: pasted.constraints || problem.constraints,
    examples: examples.length > 0 ? examples : own,
    cases: [...problem.cases, ...pasted.cases.filter((it) => !hasInput(problem.cases, it))],
    templates: { ...problem.templates, ...pasted.templates },
    ...(Object.keys(source).length > 0 && { source }),
  };
}

export function hasInput(cases: Case[], wanted: Case): boolean {
  const key = inputKey(wanted.input);
  return cases.some((known) =>
    isStaged(known) || isStaged(wanted) ? hasSameInput(known, wanted) : inputKey(known.input) === key,
  );
}

function inputKey(input: string): string {
  return (valuesOf(input) ?? input.trim().split(/\s+/)).join('\n');
}

function areUnrelated(some: Case[], others: Case[]): boolean {
  return some.length > 0 && others.length > 0 && !others.some((it) => hasInput(some, it));
}

function wordPairsOf(task: string): Set<string> {
  const words = wordsOf(task.slice(0, comparedCharacters));
  return new Set(words.map((word, at) => `${words[at - 1] ?? ''} ${word}`));
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/\p{sc=Han}|[\p{L}\d]+|[-+*/<>=%^]/gu) ?? [];
}
