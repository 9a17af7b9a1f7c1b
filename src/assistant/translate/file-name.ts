import path from 'node:path';
import { definitionsOf } from '../../languages/common/parsing/program';
import type { Language } from '../../languages/language';
import { languageOfFile } from '../../languages/registry';

/** The name that the target language expects for a translation. Where files are named for a class, the public one. */
export async function fileNameFor(target: Language, originalName?: string, code = ''): Promise<string> {
  const definitions = target.fileCase === 'pascal' ? await definitionsOf({ language: target.id, code }) : [];
  const classes = definitions.filter((definition) => definition.kind === 'class');
  const named =
    classes.find(({ name }) =>
      new RegExp(`\\bpublic\\s+(\\w+\\s+)+${name.replaceAll('$', '\\$')}\\s*[{<(\\s]`).test(code),
    ) ??
    classes.find(({ methods }) => methods.some(({ name }) => name === 'main')) ??
    (classes.length === 1 ? classes[0] : undefined);
  return `${named?.name ?? stemFor(target, originalName)}.${target.extensions[0]}`;
}

/** The original's name in the target's convention, without an extension. */
export function stemFor({ fileCase, imports }: Language, originalName = ''): string {
  const stem = path.parse(originalName).name;
  // Such a translation can take the original's place, where other files import it by this name.
  if (imports?.some((id) => id === languageOfFile(originalName)?.id)) return stem;
  const words = stem
    .replace(/(?<=[\p{Ll}\d])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/gu, ' ')
    .toLowerCase()
    .match(/[\p{L}\d]+/gu) ?? ['translation'];
  if (fileCase !== 'pascal') return words.join(fileCase === 'snake' ? '_' : '-');
  const name = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('');
  return name.replace(/^\d+/, '') || 'Translation';
}
