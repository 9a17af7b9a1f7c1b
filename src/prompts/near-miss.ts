import { diffChars } from 'diff';

/** The known name that a word is one slip of the fingers away from, if there is one. */
export function closestName(word: string, known: string[]): string | undefined {
  const isNear = (name: string): boolean =>
    diffChars(word.toLowerCase(), name.toLowerCase(), { maxEditLength: 2 }) !== undefined;
  return known.find(isNear);
}
