import { isFailure } from '../../execution/verdict';
import type { Judgement } from '../../judge/judgement';
import { withoutComments } from '../../languages/common/scanning/comments';
import { languageOfFile } from '../../languages/registry';
import { chosenFileOf } from '../../problem/project';
import { failureMessage } from '../../prompts/feedback';
import { describeExcerpts, describeOutline } from '../../prompts/project';
import { isTestFile } from '../../runners/table';
import { filesNamedIn, type Disclosure } from '../../workspace/disclosure';
import { isSource } from '../../workspace/privacy';
import { definitionsAbout, definitionsIn, passageAbout, type Excerpt } from '../../workspace/search';

/** What the first prompt tells of a project, so that an easy fix takes one request. */
export interface Brief {
  outline: string;
  files: string;
  failures: string;
}

/** A shorter file is shown whole rather than in parts. */
const shortFile = 6000;
const mostLines = 200;
const linesAround = 15;
/** The top of a file holds its imports and constants. */
const headLines = 40;
const mostGuesses = 8;

/**
 * @param before How the tests do without the change.
 * @param room In characters.
 */
export async function briefOf(
  task: string,
  disclosure: Disclosure,
  before: Judgement | undefined,
  room: number,
): Promise<Brief> {
  const { snapshot, named } = disclosure;
  const { project } = snapshot;
  const readable = disclosure.files();
  const failures = before && isFailure(before.verdict) ? failureMessage(before) : '';
  const shelf = new Shelf(disclosure, room);

  const given = [
    chosenFileOf(project) ?? [],
    named,
    project.added.flatMap((it) => snapshot.filesUnder(it)),
  ].flat();
  for (const file of given) shelf.addWhole(file, room / 2);
  const sources = readable.filter((file) => isSource(file) && !isTestFile(file));
  const failing = (before?.cases ?? [])
    .filter(({ verdict }) => isFailure(verdict))
    .slice(0, 3)
    .map(({ input }) => input);
  const about = await definitionsAbout(
    [task, ...failing].join('\n'),
    [...new Set([...given, ...sources])].filter((it) => disclosure.allows(it)),
    disclosure,
  );
  for (const definition of about.filter(({ isNamed }) => isNamed).slice(0, 2 * mostGuesses))
    shelf.add(definition);

  // The places that a failure points at, in the tests and in the code.
  for (const [, name = '', line] of failures.matchAll(/([\w./-]{1,200}\.\w{1,5})(?::|", line )(\d+)/g))
    for (const path of filesNamedIn(name, snapshot)) shelf.add(await around(path, Number(line), disclosure));
  for (const test of project.tests) {
    shelf.addWhole(test, 2 * shortFile);
    const language = languageOfFile(test);
    const text = language ? withoutComments(snapshot.read(test) ?? '', language) : '';
    for (const file of language?.modules?.imports({ path: test, text }, snapshot, test) ?? [])
      shelf.addWhole(file, shortFile);
  }
  // The nearest tests show how a new one is written, and where it goes.
  const tests =
    project.tests.length === 0 ? readable.filter((file) => isSource(file) && isTestFile(file)) : [];
  const nearest = passageAbout(`${task} ${about[0]?.name ?? ''}`, tests, disclosure);
  shelf.add(nearest);
  for (const { path } of [nearest, about[0]].filter((it) => it !== undefined))
    shelf.add({ path, first: 1, last: headLines });
  for (const definition of about.filter(({ isNamed }) => !isNamed).slice(0, mostGuesses))
    shelf.add(definition, room / 2);
  return { outline: describeOutline(readable, room / 8), files: shelf.text(), failures };
}

/** The innermost function that holds a line, or else the lines around it. */
async function around(path: string, line: number, { snapshot }: Disclosure): Promise<Excerpt> {
  const holder = (await definitionsIn(path, snapshot)).findLast(
    (it) => !it.isContainer && it.first <= line && line <= it.last,
  );
  return holder && holder.last - holder.first < mostLines
    ? holder
    : { path, first: Math.max(1, line - linesAround), last: line + linesAround };
}

/** The files and the parts of files that are to be shown, for as long as there is room. */
class Shelf {
  /** A file with no excerpt is shown whole. */
  private readonly files = new Map<string, Excerpt[]>();
  private used = 0;

  constructor(
    private readonly disclosure: Disclosure,
    private readonly room: number,
  ) {}

  addWhole(path: string, longest: number, room = this.room): boolean {
    const length = this.disclosure.allows(path)
      ? (this.disclosure.snapshot.bytes(path)?.length ?? Infinity)
      : Infinity;
    if (this.files.get(path)?.length === 0) return true;
    if (length > longest || this.used + length > room) return false;
    this.used += length;
    this.files.set(path, []);
    return true;
  }

  add(excerpt: Excerpt | undefined, room = this.room): void {
    if (!excerpt || !this.disclosure.allows(excerpt.path) || this.addWhole(excerpt.path, shortFile, room))
      return;
    const { path, first } = excerpt;
    const last = excerpt.last - first > mostLines ? first + mostLines / 4 : excerpt.last;
    const earlier = this.files.get(path) ?? [];
    const { length } = (this.disclosure.snapshot.read(path) ?? '')
      .split('\n')
      .slice(first - 1, last)
      .join('\n');
    if (this.used + length > room || earlier.some((it) => it.first <= first && last <= it.last)) return;
    this.used += length;
    this.files.set(path, [...earlier, { path, first, last }]);
  }

  text(): string {
    return [...this.files]
      .map(([path, excerpts]) => describeExcerpts(path, excerpts, this.disclosure))
      .join('\n\n');
  }
}
