import { posix } from 'node:path';
import type { Language } from '../../languages/language';
import { languageNamed } from '../../languages/registry';
import { withoutComments } from '../../languages/snippets';
import type { Program } from '../../problem/program';
import { describeFiles } from '../../prompts/project';
import { Disclosure } from '../../workspace/disclosure';
import { stemFor } from './file-name';

/** A translation stands beside its original, in the place of any earlier one. */
export function translatedPath(original: string, target: Language): string {
  return posix.join(posix.dirname(original), `${stemFor(target, original)}.${target.extensions[0]}`);
}

/** For the model: the files that the original imports or the user added, and the translations of them that exist. */
export function describeNeighbours(
  { language, code, place }: Program,
  target: Language,
  sent = new Set<string>(),
): { imported: string; translated: string } {
  if (!place) return { imported: '', translated: '' };
  const { snapshot, path } = place;
  const source = languageNamed(language);
  const disclosure = new Disclosure(snapshot, '', sent);
  const imports =
    source.modules?.imports({ path, text: withoutComments(code, source) }, snapshot, path) ?? [];
  const files = [
    ...new Set([...snapshot.project.added.flatMap((it) => snapshot.filesUnder(it)), ...imports]),
  ].filter((it) => it !== path);
  return {
    imported: describeFiles(files, disclosure),
    translated: describeFiles(
      files.map((file) => translatedPath(file, target)).filter((it) => !files.includes(it)),
      disclosure,
    ),
  };
}
