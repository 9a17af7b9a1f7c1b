import sortBy from 'lodash/sortBy';
import { posix } from 'node:path';
import { foldersAbove } from '../../languages/common/projects/modules';
import { languageOfFile } from '../../languages/registry';
import type { Snapshot } from '../../problem/snapshot';
import { wholeSuitesOf } from '../../runners/table';

const mostFiles = 10;

/**
 * The few test files that are likeliest to reach some files, or none if those are all. This only chooses what runs first.
 *
 * @param names Those of the definitions in them that matter most.
 * @param share The largest part of the suite that is wanted.
 */
export function testsNearest(
  files: string[],
  snapshot: Snapshot,
  { languages, names = [], share = 1 }: { languages?: string[]; names?: string[]; share?: number },
): string[] {
  const all = wholeSuitesOf(snapshot, languages).flatMap((suite) => suite.files);
  const [stems, wanted] = [files.map(topicOf), names.map(plain).filter((it) => it.length > 2)];
  const scoreOf = (test: string): number => {
    const [name, text] = [plain(posix.parse(test).name), snapshot.read(test) ?? ''];
    const [path, words] = [plain(test), new Set(text.match(/[\w$]+/g)?.map(plain))];
    const imported = languageOfFile(test)?.modules?.imports({ path: test, text }, snapshot, test) ?? [];
    const signs: [holds: boolean, weight: number][] = [
      [files.includes(test), 16],
      [wanted.some((it) => name.includes(it)), 8],
      [wanted.some((it) => words.has(it)), 4],
      [stems.some((it) => name.replace(/tests?|spec/g, '') === it), 4],
      [stems.some((it) => path.includes(it)), 2],
      [files.some((it) => imported.includes(it)), 2],
      [stems.some((it) => words.has(it)), 1],
    ];
    const shared = foldersAbove(test).filter((it) => files.some((file) => file.startsWith(`${it}/`)));
    return signs.reduce((sum, [holds, weight]) => sum + (holds ? weight : 0), shared.length);
  };
  const scored = all.map((test) => ({ test, score: scoreOf(test) })).filter(({ score }) => score > 0);
  const near = sortBy(scored, ({ score }) => -score).slice(
    0,
    Math.min(mostFiles, Math.ceil(all.length * share)),
  );
  return near.length < all.length ? near.map(({ test }) => test) : [];
}

/** A file that stands for its folder goes by that folder's name. */
function topicOf(file: string): string {
  const { name, dir } = posix.parse(file);
  return plain(dir && /^(index|__init__|mod|main)$/.test(name) ? posix.basename(dir) : name);
}

function plain(name: string): string {
  return name.replace(/[-_.]/g, '').toLowerCase();
}
