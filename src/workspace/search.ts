import { runInNewContext } from 'node:vm';
import { messageOf, UserError } from '../errors';
import { flattened, outlineOf } from '../languages/common/parsing/outline';
import { languageOfFile } from '../languages/registry';
import type { Snapshot } from '../problem/snapshot';
import type { Disclosure } from './disclosure';
import { qualified } from './edits/definitions';

/** Some lines of a file, counted from 1. */
export interface Excerpt {
  path: string;
  first: number;
  last: number;
}

export interface Located extends Excerpt {
  /** Qualified by its classes. */
  name: string;
  isContainer: boolean;
}

/** A longer file is generated, and says nothing of what a task is about. */
const longestSearched = 1_000_000;
const searchMs = 5000;
const mostRankedFiles = 5000;
const mostParsedFiles = 12;
/** In lines. A passage is three steps long. */
const passageStep = 20;

/** The text of a file for searching, or nothing if the model may not have it. */
export function searchableText(file: string, snapshot: Snapshot): string {
  try {
    const text = snapshot.exactText(file) ?? '';
    return text.length > longestSearched ? '' : text;
  } catch (error) {
    if (error instanceof UserError) return '';
    throw error;
  }
}

/** The definitions of a file, each with its lines. */
export async function definitionsIn(path: string, snapshot: Snapshot): Promise<Located[]> {
  const language = languageOfFile(path);
  const outline = language && (await outlineOf(snapshot.read(path) ?? '', language));
  if (!outline) return [];
  const starts = [...outline.code.matchAll(/\n/g)].map(({ index }) => index);
  const lineAt = (offset: number): number => starts.findLastIndex((it) => it < offset) + 2;
  return flattened(outline.items)
    .filter(({ item }) => item.name && item.kind !== 'import')
    .map((it) => ({
      path,
      name: qualified(it),
      first: lineAt(it.item.start),
      last: lineAt(it.item.end),
      isContainer: it.item.kind === 'container',
    }));
}

/**
 * The definitions that a text is likeliest to be about, the likeliest first: those that it names, and then those that
 * share its rarer words. This only chooses what the model is shown first.
 */
export async function definitionsAbout(
  text: string,
  files: string[],
  { snapshot }: Disclosure,
): Promise<(Located & { isNamed: boolean })[]> {
  const { names, scoreOf, likeliest } = relevanceOf(text, files, snapshot);
  const found: (Located & { isNamed: boolean; score: number })[] = [];
  for (const { path, score: ofFile } of likeliest.slice(0, mostParsedFiles)) {
    const lines = (snapshot.read(path) ?? '').toLowerCase().split('\n');
    for (const located of await definitionsIn(path, snapshot)) {
      const isNamed = names.has(located.name.split('.').at(-1) ?? '');
      const own =
        scoreOf(lines.slice(located.first - 1, located.last).join('\n')) /
        Math.log(10 + located.last - located.first);
      if (isNamed || (own + scoreOf(path.toLowerCase()) > 0 && !located.isContainer))
        found.push({ ...located, isNamed, score: own + scoreOf(located.name.toLowerCase()) + ofFile / 10 });
    }
  }
  return found.sort((a, b) => Number(b.isNamed) - Number(a.isNamed) || b.score - a.score);
}

/** The stretch of one of these files that shares most of a text's rarer words. */
export function passageAbout(text: string, files: string[], { snapshot }: Disclosure): Excerpt | undefined {
  const { scoreOf, likeliest } = relevanceOf(text, files, snapshot);
  const passages = likeliest.slice(0, mostParsedFiles).flatMap(({ path }) => {
    const lines = (snapshot.read(path) ?? '').toLowerCase().split('\n');
    return Array.from({ length: Math.ceil(lines.length / passageStep) }, (_, at) => {
      const [first, last] = [at * passageStep + 1, (at + 3) * passageStep];
      return {
        path,
        first,
        last,
        score: scoreOf([path.toLowerCase(), ...lines.slice(first - 1, last)].join('\n')),
      };
    });
  });
  return passages.sort((a, b) => b.score - a.score)[0];
}

interface Relevance {
  /** The text's words that could be names. */
  names: Set<string>;
  /** A word counts for more the fewer files have it. */
  scoreOf: (lowered: string) => number;
  likeliest: { path: string; score: number }[];
}

function relevanceOf(text: string, files: string[], snapshot: Snapshot): Relevance {
  const names = new Set(text.match(/[\p{L}_$][\p{L}\d_$]*/gu));
  const words = [...names].flatMap((name) => [name, ...name.split(/_|(?<=[a-z])(?=[A-Z])/)]);
  const terms = [...new Set(words.map((it) => it.toLowerCase()))].filter((it) => it.length > 2).slice(0, 200);
  const texts = files
    .slice(0, mostRankedFiles)
    .map((path) => ({ path, text: `${path} ${searchableText(path, snapshot)}`.toLowerCase() }));
  const weights = terms.map((term) =>
    Math.log((texts.length + 2) / (texts.filter((it) => it.text.includes(term)).length + 1)),
  );
  const scoreOf = (lowered: string): number =>
    terms.reduce((sum, term, at) => sum + (lowered.includes(term) ? (weights[at] ?? 0) : 0), 0);
  const likeliest = texts
    .map(({ path, text: own }) => ({ path, score: scoreOf(own) + 2 * scoreOf(path.toLowerCase()) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  return { names, scoreOf, likeliest };
}

/** A model's pattern may take for ever, so it runs where it can be stopped. */
export function matchingLines(
  pattern: string,
  texts: { file: string; text: string }[],
): { file: string; line: number; text: string }[] {
  const search = (): ReturnType<typeof matchingLines> => {
    const expression = new RegExp(pattern);
    return texts.flatMap(({ file, text }) =>
      text.split('\n').flatMap((it, at) => (expression.test(it) ? { file, line: at + 1, text: it } : [])),
    );
  };
  try {
    return runInNewContext('search()', { search }, { timeout: searchMs }) as ReturnType<typeof search>;
  } catch (error) {
    throw new UserError(`That pattern cannot be searched for. ${messageOf(error)}`);
  }
}
