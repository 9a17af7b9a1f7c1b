import { posix } from 'node:path';
import { withoutComments } from '../../languages/common/scanning/comments';
import { definedNames } from '../../languages/common/scanning/snippets';
import type { Language } from '../../languages/language';
import { languageNamed, languageOfFile } from '../../languages/registry';
import type { Program } from '../../problem/program';
import { plainName } from '../../problem/signature';
import type { Place } from '../../problem/snapshot';
import { describeFiles, shownCharacters } from '../../prompts/project';
import { renderPrompt } from '../../prompts/render';
import { Disclosure } from '../../workspace/disclosure';
import { stemFor } from './file-name';

/** A file that the original imports, or that the user added. */
export interface Neighbour {
  path: string;
  /** Where its translation stands or would stand, if the target language cannot import it as it is. */
  translation?: { path: string; exists: boolean };
}

/** A translation stands beside its original, in the place of any earlier one, unless the user says where. */
export function placeBeside(place: Place, target: Language): Place {
  return { ...place, path: posix.join(posix.dirname(place.path), fileFor(place.path, target)) };
}

export function neighboursOf(
  { language, code, place }: Program,
  target: Language,
  destination = place,
): Neighbour[] {
  if (!place || !destination) return [];
  const { snapshot, path: own } = place;
  const source = languageNamed(language);
  const imports =
    source.modules?.imports({ path: own, text: withoutComments(code, source) }, snapshot, own) ?? [];
  const words = new Set(code.match(/\w+/g));
  // Importing a file runs the packages around it, whether or not it needs anything of them.
  const isIdle = (file: string): boolean =>
    posix.basename(file) === source.modules?.packageFile &&
    !definedNames(snapshot.read(file) ?? '').some((it) => words.has(it));
  const added = snapshot.project.added.flatMap((it) => snapshot.filesUnder(it));
  return [...new Set([...added, ...imports.filter((it) => !isIdle(it))])]
    .filter((it) => it !== own && it !== destination.path)
    .map((path) => {
      const { id } = languageOfFile(path) ?? {};
      if (id !== language || !imports.includes(path) || id === target.id || target.imports?.includes(id))
        return { path };
      const folder = posix.join(
        posix.dirname(destination.path),
        posix.relative(posix.dirname(own), posix.dirname(path)),
      );
      const near = [folder, posix.dirname(destination.path)].map((it) =>
        posix.join(it, fileFor(path, target)),
      );
      const found = near.find((it) => destination.snapshot.has(it) && it !== destination.path);
      return {
        path,
        translation: {
          path: found ?? near.find((it) => !it.startsWith('..')) ?? '',
          exists: found !== undefined,
        },
      };
    });
}

/** The neighbours that have to be translated before a translation can import them. */
export function untranslated(neighbours: Neighbour[]): Neighbour[] {
  return neighbours.filter(({ translation }) => translation?.exists === false);
}

/** Whether an error speaks of a file, or of something that it defines. */
export function speaksOf(error: string, { path }: Neighbour, { snapshot }: Place): boolean {
  const names = [
    posix.parse(path).name,
    ...posix.dirname(path).split('/'),
    ...(snapshot.read(path)?.match(/\b[A-Za-z_]\w{2,}(?=\s*[(=:{]|\s+(struct|interface)\b)/g) ?? []),
  ];
  const said = new Set(error.match(/[\w-]+/g)?.map((it) => plainName(it).replaceAll('-', '')));
  return names.some((it) => said.has(plainName(it).replaceAll('-', '')));
}

/** For the model: what the original imports, and what its translation can import in the place of each. */
export function describeNeighbours(
  original: Program,
  target: Language,
  destination = original.place,
  sent = new Set<string>(),
): string {
  const neighbours = neighboursOf(original, target, destination);
  if (!original.place || !destination || neighbours.length === 0) return '';
  const translated = neighbours.flatMap(({ translation }) => (translation?.exists ? translation.path : []));
  const shown = (files: string[], { snapshot }: Place): string =>
    describeFiles(files, new Disclosure(snapshot, '', sent), shownCharacters);
  return renderPrompt('translate-neighbours', {
    language: target.name,
    path: posix.basename(destination.path) === posix.basename(original.place.path) ? '' : destination.path,
    imported: shown(
      neighbours.map(({ path }) => path),
      original.place,
    ),
    importable: neighbours
      .flatMap(({ path, translation }) =>
        translation || languageOfFile(path)?.id !== original.language ? [] : path,
      )
      .join(', '),
    translated: shown(translated, destination),
    untranslated: untranslated(neighbours)
      .map(({ path, translation }) => `- ${path} as ${translation?.path}`)
      .join('\n'),
  });
}

function fileFor(original: string, target: Language): string {
  return `${stemFor(target, original)}.${target.extensions[0]}`;
}
