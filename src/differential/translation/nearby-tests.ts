import { posix } from 'node:path';
import type { Language } from '../../languages/language';
import { languageOfFile } from '../../languages/registry';
import { plainName } from '../../problem/signature';
import type { Place } from '../../problem/snapshot';
import { isTestFile } from '../../runners/table';

const testFolders = ['.', 'test', 'tests', '__tests__', '../test', '../tests'];
const mostFiles = 5;
const mostCharacters = 200_000;

/** The text of the tests beside a file or in a folder of tests nearby. Those that are named after it come first. */
export function testsNear({ snapshot, path }: Place, language: Language): string {
  const { dir: folder, base: fileName } = posix.parse(path);
  const stemOf = (file: string): string => plainName(posix.parse(file).name.replaceAll('-', ''));
  const isNamesake = (file: string): boolean => stemOf(file).includes(stemOf(fileName));
  return testFolders
    .flatMap((name) => snapshot.filesIn(posix.join(folder, name)))
    .filter((file) => file !== posix.join(folder, fileName) && languageOfFile(file) === language)
    .filter(isTestFile)
    .toSorted((a, b) => Number(isNamesake(b)) - Number(isNamesake(a)))
    .slice(0, mostFiles)
    .map((file) => snapshot.read(file))
    .join('\n')
    .slice(0, mostCharacters);
}
