import { compareSources } from '../../importers/same-source';
import { valuesOf } from '../../problem/arguments';
import { isSame } from '../../problem/merge-problems';
import { isStaged, problemOf, type Case, type Problem } from '../../problem/problem';
import type { ProjectFields } from '../view/messages';

/** Where a statement was pasted. The task field says that it is meant for the problem in the form. */
export type PastePlace = 'box' | 'task';

/** Whether two tasks differ in nothing but their spacing. */
export function hasSameTask(a: Problem, b: Problem): boolean {
  const spaced = ({ task }: Problem): string => task.trim().replace(/\s+/g, ' ');
  return a.task === b.task || spaced(a) === spaced(b);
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

/** The same for the project. What is to be kept from the model is a choice about the project, and so goes along. */
export function projectTypedOver(
  before: ProjectFields = {},
  after?: ProjectFields,
): ProjectFields | undefined {
  const added = (key: 'tests' | 'context'): string[] | undefined =>
    after?.[key]?.filter((it) => !before[key]?.includes(it));
  const changed = (key: 'file' | 'testCommand'): string | undefined =>
    after?.[key] === before[key] ? undefined : after?.[key];
  return (
    after && {
      ...after,
      tests: added('tests'),
      context: added('context'),
      file: changed('file'),
      testCommand: changed('testCommand'),
    }
  );
}

/** Whether a pasted statement states this very problem: for the first time, or again with corrections. */
export function restates(problem: Problem, pasted: Problem, place: PastePlace): boolean {
  const sources = compareSources(problem.source, pasted.source);
  if (sources !== 'unknown') return sources === 'same';
  if (!problem.task.trim()) return place === 'task' || !areUnrelated(problem.examples, pasted.examples);
  return hasSameTask(problem, pasted);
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
  const key = inputKey(wanted);
  return cases.some((known) => inputKey(known) === key);
}

/** The same for two cases that give the code the same, however each is written. */
export function inputKey({ input, args = [], files = {} }: Case): string {
  return JSON.stringify([valuesOf(input) ?? input.trim().split(/\s+/), args, Object.entries(files).sort()]);
}

function areUnrelated(some: Case[], others: Case[]): boolean {
  return some.length > 0 && others.length > 0 && !others.some((it) => hasInput(some, it));
}
