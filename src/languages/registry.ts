import path from 'node:path';
import { UserError } from '../errors';
import { cpp } from './cpp';
import { csharp } from './csharp';
import { describedLanguage } from './described';
import { readRows } from './described/row';
import { bash, c, php, r, ruby } from './described/rows';
import { go } from './go';
import { java } from './java';
import { javascript } from './javascript';
import { kotlin } from './kotlin';
import type { Language } from './language';
import type { Modules } from './common/projects/modules';
import { otherLanguages, unknownLanguage } from './others';
import { python } from './python';
import { rust } from './rust';
import { sql } from './sql';
import { typescript } from './typescript';

/** Checkers, references, generators and validators are written in this, since it runs on every machine. */
export { python as helperLanguage, outlineOf as helperOutline } from './python';

/** Models write it best, and it is all that a chat's code interpreter runs. */
export const defaultLanguage = python;

const harnessed = [python, java, cpp, javascript, typescript, go, rust, csharp, kotlin, sql];
const builtIn = [...harnessed, c, ruby, php, r, bash, ...otherLanguages];
const allModules = [...new Set(harnessed.flatMap(({ modules }) => modules ?? []))];
let known = builtIn;

export function knownLanguages(): Language[] {
  return known;
}

/** What each language says of its projects. */
export function knownModules(): Modules[] {
  return allModules;
}

export function runnableLanguages(): Language[] {
  return known.filter(({ runtime }) => runtime);
}

/**
 * Adds the user's own rows, in place of those added before. A row replaces a language with the same id,
 * unless that has a harness. `origin` says where the rows came from, for an error's sake.
 */
export function setUserLanguages(data: unknown, origin: string): void {
  const rows = readRows(data, origin);
  const languages = builtIn.filter((it) => harnessed.includes(it) || !rows.some(({ id }) => id === it.id));
  for (const row of rows) {
    const language = describedLanguage(row);
    const owner = languages.find((it) => namesOf(it).some((name) => namesOf(language).includes(name)));
    if (owner)
      throw new UserError(`${origin} gives ${row.name} a name that ${owner.name} has. Choose another.`);
    if (row.runsOn && !harnessed.some(({ id, embedded }) => id === row.runsOn && !embedded))
      throw new UserError(
        `${origin} has ${row.name} run on "${row.runsOn}". Name a toolchain such as ${java.id}.`,
      );
    languages.push(language);
  }
  known = languages;
}

export function findLanguage(name: string): Language | undefined {
  const wanted = name.trim().toLowerCase();
  return known.find((language) => namesOf(language).includes(wanted));
}

/** A model can write more languages than we know of, so any name gives one. */
export function languageNamed(name: string): Language {
  return findLanguage(name) ?? unknownLanguage(name.trim());
}

export function languageOfFile(file: string): Language | undefined {
  const extension = path.extname(file).slice(1).toLowerCase();
  return known.findLast(({ extensions }) => extensions.includes(extension));
}

function namesOf({ id, name, aliases, fence, editorId = fence }: Language): string[] {
  return [id, name.toLowerCase(), fence, editorId, ...aliases];
}
