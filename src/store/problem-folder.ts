import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import type { Language } from '../languages/language';
import { languageOfFile } from '../languages/registry';
import type { Problem } from '../problem/problem';
import { problemExtension, problemFileName, saveProblem, type Saved } from './problem-file';

const longestTitle = 60;
/** A comma or a bracket, or a word that opens a phrase of its own. */
const phraseEnd =
  /[,，;:](?=\s|$)|[，；：]| (?=\(|(?:that|which|who|where|when|if|so|and|or|but|with|without|from|for|in|into|by|using) )/g;

/** A name for a problem that may have no title: its first sentence, or as many whole phrases of that as fit. */
export function titleOf({ title, task }: Problem): string {
  const [sentence = ''] = task
    .trim()
    .slice(0, 200)
    .split(/[.?!:](?=\s|$)|[。？！]|\n\s*\n/);
  const text = sentence.replace(/\s+/g, ' ').trim();
  if (title.trim() || text.length <= longestTitle) return title.trim() || text || 'Untitled problem';
  const isOutsideBrackets = (end: number): boolean =>
    text.slice(0, end).split('(').length === text.slice(0, end).split(')').length;
  const ends = [...text.matchAll(phraseEnd)]
    .map(({ index }) => index)
    .filter((end) => end <= longestTitle && isOutsideBrackets(end));
  // "Write a function" ends a phrase too, but names nothing.
  const end = ends.findLast((it) => it >= longestTitle / 3) ?? text.lastIndexOf(' ', longestTitle);
  return `${text.slice(0, end > 0 ? end : longestTitle).replace(/[,，;]$/, '')}…`;
}

/** Saves a problem in a new folder of its own, where its solutions go too. It never joins one of the same name. */
export async function saveInOwnFolder(parent: string, problem: Problem): Promise<Saved> {
  const fileName = problemFileName({ ...problem, title: titleOf(problem) });
  const name = path.basename(fileName, problemExtension);
  for (let count = 1; ; count++) {
    const folder = path.join(parent, count === 1 ? name : `${name}-${count}`);
    if (!existsSync(folder)) return saveProblem(path.join(folder, fileName), problem);
  }
}

/** Whether a file holds a problem, and is not the copy of one that a clash of two saves left. */
export function isProblemFile(file: string): boolean {
  return file.endsWith(problemExtension) && !/-conflict(-\d+)?\./.test(path.basename(file));
}

export function solutionFileName({ fileCase, extensions }: Language): string {
  return `${fileCase === 'pascal' ? 'Solution' : 'solution'}.${extensions[0]}`;
}

/** The source files in a problem file's folder that count as its solutions, unless their own markers say otherwise. */
export async function solutionsBeside(problemFile: string): Promise<string[]> {
  const folder = path.dirname(problemFile);
  const names = await readdir(folder).catch(() => []);
  const isOnly = names.filter(isProblemFile).length === 1;
  const stem = path.basename(problemFile, problemExtension);
  return names
    .filter((name) => languageOfFile(name)?.runtime && (isOnly || path.parse(name).name === stem))
    .map((name) => path.join(folder, name));
}

/**
 * The problem file for a source file: the one of the same name, or else the only one in its folder.
 * With `onlyByName`, the latter counts only for a file that is named as a solution.
 */
export async function problemFileBeside(
  source: string,
  { onlyByName = false } = {},
): Promise<string | undefined> {
  const { dir, name } = path.parse(path.resolve(source));
  const names = await readdir(dir).catch(() => []);
  const problems = names.filter(isProblemFile);
  const takesOnlyOne = problems.length === 1 && (!onlyByName || /^solution\d*$/i.test(name));
  const own = problems.find((file) => takesOnlyOne || file === name + problemExtension);
  return own && path.join(dir, own);
}
