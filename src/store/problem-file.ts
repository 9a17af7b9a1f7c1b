import { UserError } from '../errors';
import { parseJson, parseVersioned } from '../importers/json';
import { problemFormat } from '../importers/problem-format';
import { withChecker } from '../judge/checker';
import { isSame, mergeProblems } from '../problem/merge-problems';
import type { Problem } from '../problem/problem';
import type { Program } from '../problem/program';
import { formatVersioned, readVersioned, updateVersioned, withContent } from './versioned';

export { problemFileSchema } from '../importers/problem-format';

export const problemExtension = '.assay.json';

export interface Saved {
  /** Not the file that was asked for, when that already held another problem. */
  file: string;
  /** What the file holds now, other windows' changes included. Pass it as `lastRead` next time. */
  problem: Problem;
  /** Where another window's version went, when both changed the same field. */
  conflictCopy?: string;
}

export function problemFileName({ title, source }: Problem): string {
  const words = (source?.slug ?? title).toLowerCase().match(/[\p{L}\d]+/gu) ?? ['problem'];
  const name = [...words.join('-')].slice(0, 60).join('');
  // Windows keeps these names for devices, whatever the extension.
  return `${/^(con|prn|aux|nul|com\d|lpt\d)$/.test(name) ? `${name}-problem` : name}${problemExtension}`;
}

export function formatProblem(problem: Problem): string {
  return formatVersioned(problem, problemFormat);
}

/** Reads the text of a problem file, as an editor holds it. */
export function parseProblem(text: string, name: string): Problem {
  return parseVersioned(parseJson(text, name), problemFormat, name);
}

/** The text of a problem file, changed to hold this problem. */
export function rewriteProblem(text: string, problem: Problem): string {
  return withContent(text, formatProblem(problem));
}

export async function readProblem(file: string): Promise<Problem> {
  return (await readVersioned(file, problemFormat)) ?? missing(file);
}

/**
 * Saves without losing what others saved since `lastRead`, the problem as this caller last read or saved it.
 * Without `lastRead` the problem is new, and takes the first free name.
 */
export async function saveProblem(file: string, problem: Problem, lastRead?: Problem): Promise<Saved> {
  if (!lastRead) return { file: await saveAsNew(file, '', problem), problem };
  let conflictCopy: string | undefined;
  const saved = await updateVersioned(file, problemFormat, async (stored = lastRead) => {
    const { merged, hasConflict } = mergeProblems(lastRead, problem, stored);
    if (hasConflict) conflictCopy = await saveAsNew(file, '-conflict', stored);
    return merged;
  });
  return { file, problem: saved, ...(conflictCopy && { conflictCopy }) };
}

export function setChecker(file: string, checker: Program): Promise<Problem> {
  return changeProblem(file, (stored) => withChecker(stored, checker));
}

export function changeProblem(file: string, change: (stored: Problem) => Problem): Promise<Problem> {
  return updateVersioned(file, problemFormat, (stored) => change(stored ?? missing(file)));
}

function missing(file: string): never {
  throw new UserError(`There is no file ${file}.`);
}

async function saveAsNew(file: string, suffix: string, problem: Problem): Promise<string> {
  const [extension = ''] = /(?:\.assay)?\.json$/i.exec(file) ?? [];
  const stem = file.slice(0, file.length - extension.length) + suffix;
  for (let count = 1; ; count++) {
    const candidate = `${stem}${count === 1 ? '' : `-${count}`}${extension}`;
    const held = await updateVersioned(candidate, problemFormat, (stored) => stored ?? problem);
    if (isSame(held, problem)) return candidate;
  }
}
