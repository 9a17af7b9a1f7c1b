import type { Case, Problem } from './problem';

/** Each field takes the side that changed it. Where both did, ours stands and `hasConflict` says so. */
export function mergeProblems(
  base: Problem,
  ours: Problem,
  theirs: Problem,
): { merged: Problem; hasConflict: boolean } {
  let hasConflict = false;
  function mergeFields<T extends object>(base: T, ours: T, theirs: T): T {
    const merged = { ...theirs };
    for (const key of Object.keys({ ...base, ...ours }) as (keyof T)[]) {
      if (isSame(ours[key], base[key])) continue;
      hasConflict ||= !isSame(theirs[key], base[key]) && !isSame(theirs[key], ours[key]);
      merged[key] = ours[key];
    }
    return merged;
  }

  const mergedApart = {
    examples: mergeCases(base.examples, ours.examples, theirs.examples),
    cases: mergeCases(base.cases, ours.cases, theirs.cases),
    templates: mergeFields(base.templates, ours.templates, theirs.templates),
  };
  const merged = mergeFields(
    { ...base, ...mergedApart },
    { ...ours, ...mergedApart },
    { ...theirs, ...mergedApart },
  );
  return { merged, hasConflict };
}

/** Ours without what they removed, then what they added. A case that both edited is kept both ways. */
function mergeCases(base: Case[], ours: Case[], theirs: Case[]): Case[] {
  if (isSame(base, ours)) return theirs;
  const [inBase, inOurs, inTheirs] = [keysOf(base), keysOf(ours), keysOf(theirs)];
  return [
    ...ours.filter((item) => inTheirs.has(keyOf(item)) || !inBase.has(keyOf(item))),
    ...theirs.filter((item) => !inBase.has(keyOf(item)) && !inOurs.has(keyOf(item))),
  ];
}

/** Whether a file would store two values alike, whatever the order of their keys. */
export function isSame(a: unknown, b: unknown): boolean {
  return a === b || keyOf(a) === keyOf(b);
}

function keysOf(cases: Case[]): Set<string | undefined> {
  return new Set(cases.map(keyOf));
}

function keyOf(value: unknown): string | undefined {
  return JSON.stringify(value, (_, item: unknown) =>
    item && typeof item === 'object' && !Array.isArray(item)
      ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)))
      : item,
  );
}
