import { isFromLeetCode } from '../../importers/same-source';
import { isSame } from '../../problem/merge-problems';
import type { Case, Problem } from '../../problem/problem';
import { counted } from '../../wording';
import type { DraftContent } from './format';
import { inputKey } from './restating';

export type Arrival = NonNullable<DraftContent['arrived']>;

export function arrivalOf({ task, constraints, examples }: Problem): Arrival {
  return { task, constraints, examples };
}

/** A problem with what it lacks of another copy of itself. Whatever the user has changed since `before` arrived stays. */
export function supplemented(held: Problem, arrived: Problem, before?: Arrival): Problem {
  // A file's comments hold only a copy of the statement, so the site's own record takes its place.
  const isSitesRecord = isFromLeetCode(arrived) && arrived.signature !== undefined;
  const textOf = (field: 'task' | 'constraints'): string =>
    !held[field].trim() || (isSitesRecord && held[field] === before?.[field])
      ? arrived[field] || held[field]
      : held[field];
  const templates = Object.entries(held.templates).filter(([, code]) => code.trim());
  const source = { ...defined(arrived.source ?? {}), ...defined(held.source ?? {}) };
  const filled = {
    ...arrived,
    ...defined(held),
    title: held.title || arrived.title,
    task: textOf('task'),
    constraints: textOf('constraints'),
    templates: { ...held.templates, ...arrived.templates, ...Object.fromEntries(templates) },
    ...(Object.keys(source).length > 0 && { source }),
  };
  return withChangedCases(filled, before?.examples ?? [], arrived, { isUsersOwn: false });
}

/**
 * Takes in the cases that a source has added or corrected since it gave `then`. Where the user has corrected the same
 * one here, theirs stands, unless the source is their own list too.
 */
export function withChangedCases(
  problem: Problem,
  then: Case[],
  now: Pick<Problem, 'examples' | 'cases'>,
  { isUsersOwn }: { isUsersOwn: boolean },
): Problem {
  const old = byInput(then);
  const changed = byInput(
    [...now.cases, ...now.examples].filter((it) => !expectsAs(old.get(inputKey(it)), it)),
  );
  const held = byInput([...problem.examples, ...problem.cases]);
  function corrected(item: Case): Case {
    const key = inputKey(item);
    const expected = changed.get(key)?.expected;
    const isOpen = isUsersOwn || item.expected === undefined || expectsAs(old.get(key), item);
    return expected !== undefined && isOpen && !expectsAs(changed.get(key), item)
      ? { ...item, expected }
      : item;
  }
  const follow = (field: 'examples' | 'cases'): Case[] => [
    ...problem[field].map(corrected),
    ...now[field].filter((it) => changed.get(inputKey(it)) === it && !held.has(inputKey(it))),
  ];
  return { ...problem, examples: follow('examples'), cases: follow('cases') };
}

/** Leaves out the cases that the user has taken off their own list, which held `then` and holds `now`. */
export function withoutRemovedCases(problem: Problem, then: Case[], now: Case[]): Problem {
  const [old, kept] = [byInput(then), byInput(now)];
  const stays = (item: Case): boolean =>
    kept.has(inputKey(item)) || !expectsAs(old.get(inputKey(item)), item);
  return { ...problem, examples: problem.examples.filter(stays), cases: problem.cases.filter(stays) };
}

/** What a merge did, such as "added 1 example". Empty if it changed nothing. */
export function describeMerge(before: Problem, after: Problem): string[] {
  const casesOf = ({ examples, cases }: Problem): Map<string, Case> => byInput([...examples, ...cases]);
  const [old, now] = [casesOf(before), casesOf(after)];
  const added = (field: 'examples' | 'cases'): number =>
    after[field].filter((it) => !old.has(inputKey(it))).length;
  const counts: [verb: string, count: number, noun: string][] = [
    ['added', added('examples'), 'example'],
    ['added', added('cases'), 'saved case'],
    [
      'corrected',
      [...now].filter(([key, it]) => old.has(key) && !expectsAs(old.get(key), it)).length,
      'output',
    ],
    ['removed', [...old.keys()].filter((key) => !now.has(key)).length, 'case'],
    [
      'added',
      Object.keys(after.templates).filter((id) => after.templates[id] !== before.templates[id]).length,
      'code template',
    ],
  ];
  const fields = { task: 'statement', constraints: 'constraints', signature: 'signature', limits: 'limits' };
  return [
    ...Object.entries(fields).flatMap(([key, name]) => {
      const [was, is] = [before, after].map((it) => it[key as keyof typeof fields]);
      return isSame(was, is) ? [] : was ? `took the site's own ${name}` : `added the ${name}`;
    }),
    ...counts.flatMap(([verb, count, noun]) => (count > 0 ? `${verb} ${counted(count, noun)}` : [])),
  ];
}

function byInput(cases: Case[]): Map<string, Case> {
  return new Map(cases.map((it) => [inputKey(it), it]));
}

function expectsAs(one: Case | undefined, other: Case): boolean {
  return one !== undefined && one.expected?.trim() === other.expected?.trim();
}

function defined<Fields extends object>(fields: Fields): Partial<Fields> {
  return Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value !== undefined),
  ) as Partial<Fields>;
}
