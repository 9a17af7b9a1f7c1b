import { realpathSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { builtInPrompts } from '../assistant/reusable/built-in';
import { sketchOf } from '../assistant/reusable/sketch';
import { UserError } from '../errors';
import { readTextFile } from '../importers/text';
import { dataPath } from '../paths';
import { problemOf } from '../problem/problem';
import { withoutProse } from '../prompts/render';
import type { ReusablePrompt } from '../prompts/reusable';
import { listed } from '../wording';
import { relativeTo, stampOf, statsOf } from '../workspace/paths';
import { writeAtomically } from './atomic';
import { saveAsNewFile } from './new-file';
import { problemExtension, problemFileName } from './problem-file';
import {
  agentFileId,
  parseAgentFile,
  promptFileEnding,
  promptFilesFolder,
  skillFile,
  skillFolders,
} from './prompt-agent-files';
import type { MayReplace } from './prompt-export';
import { splitHeader } from './prompt-header';
import { formatPromptTemplate, parsePromptTemplate } from './prompt-templates';

const templatesFolder = '.assay/prompts';
/** Matches each of the library's files in a workspace. */
export const libraryFiles = `**/{${templatesFolder}/*.md,skills/*/${skillFile},*${promptFileEnding}}`;
/** Where a prompt can be saved. */
export const promptPlaces = ['workspace', 'personal'] as const;
export type PromptPlace = (typeof promptPlaces)[number];

/** In the order in which a name is looked up. Agents' files come last, so that none hides a prompt of Assay's. */
const ownPlaces = [...promptPlaces, 'built-in'] as const;
const libraryPlaces = [...ownPlaces, 'skill', 'prompt-file', 'personal-skill'] as const;
export type LibraryPlace = (typeof libraryPlaces)[number];

export interface LibraryEntry {
  place: LibraryPlace;
  /** Its file's name without the extension, or its skill's folder. No other in its place has the same. */
  id: string;
  /** `PLACE:ID`, which finds it whatever else the library holds. */
  key: string;
  /** Its name, with what tells it from any other of that name. */
  label: string;
  file?: string;
  /** Absent when the file cannot be read. */
  prompt?: ReusablePrompt;
  fault?: string;
}

type Reading = Pick<LibraryEntry, 'prompt' | 'fault'>;

/** The form lists the library at every key, so a file is read again only once it has changed. */
const readings = new Map<string, { version: string | number; reading: Reading }>();

/** The prompts of a workspace, of the user and of Assay itself, and those that they keep for their own agents. */
export class PromptLibrary {
  /**
   * @param root Absent when no folder is open.
   * @param unsaved The text of each editor that has not been saved, by its file.
   */
  constructor(
    private readonly root: string | undefined,
    private readonly unsaved?: ReadonlyMap<string, string>,
  ) {}

  async entries(places: readonly LibraryPlace[] = libraryPlaces): Promise<LibraryEntry[]> {
    const entries = (await Promise.all(places.map((place) => this.entriesIn(place)))).flat();
    const namesakes = new Map<string, LibraryEntry[]>();
    for (const entry of entries) {
      const name = entry.label.toLowerCase();
      namesakes.set(name, [...(namesakes.get(name) ?? []), entry]);
    }
    return entries.map((entry) => {
      const others = namesakes.get(entry.label.toLowerCase())?.filter((other) => other !== entry) ?? [];
      const detail = others.some(({ place }) => place === entry.place) ? entry.key : entry.place;
      return others.length === 0 ? entry : { ...entry, label: `${entry.label} (${detail})` };
    });
  }

  /** The prompt in a file or a skill's folder, or else the first in the library with this key, id or name. */
  async find(wanted: string): Promise<ReusablePrompt> {
    const file = [wanted, path.join(wanted, skillFile)].find((it) => statsOf(it)?.isDirectory() === false);
    if (file) return parseAnyFormat(await readTextFile(file), file);
    const isWanted = (name?: string): boolean => name?.toLowerCase() === wanted.toLowerCase();
    const isMatch = ({ key, id, prompt }: LibraryEntry): boolean => [key, id, prompt?.name].some(isWanted);
    const ours = await this.entries(ownPlaces);
    const entries = ours.some(isMatch) ? ours : await this.entries();
    const matches = entries.filter(isMatch);
    const entry = matches.find(({ place, id }) => place === matches[0]?.place && isWanted(id)) ?? matches[0];
    if (!entry?.prompt) {
      const ids = listed([...new Set(entries.map(({ id }) => id))], 30);
      throw new UserError(
        entry?.fault ?? `There is no file ${wanted}, and no prompt of that name. The library has: ${ids}.`,
      );
    }
    const others = matches.filter((it) => it !== entry && it.prompt?.name === entry.prompt?.name);
    if (others.length === 0) return entry.prompt;
    const caution = `Several prompts are called "${entry.prompt.name}", and this is ${entry.key}. For another, name ${others.map(({ key }) => key).join(' or ')}.`;
    return { ...entry.prompt, cautions: [caution, ...(entry.prompt.cautions ?? [])] };
  }

  /** Gives the file, or nothing if the place has a prompt of that name, and the user keeps it. */
  async save(
    prompt: ReusablePrompt,
    place: PromptPlace,
    mayReplace: MayReplace,
  ): Promise<string | undefined> {
    const folder = this.folderOf(place);
    if (!folder)
      throw new UserError('No folder is open. Open one, or keep the prompt among your personal ones.');
    const [file, text] = [path.join(folder, `${fileStemOf(prompt.name)}.md`), formatPromptTemplate(prompt)];
    // What could not be read back, or used, is not saved.
    sketchOf(parsePromptTemplate(text, file), String);
    const taken = (await this.entriesIn(place)).find(
      ({ label }) => label.toLowerCase() === prompt.name.toLowerCase(),
    )?.file;
    if (!taken) return saveAsNewFile(file, text);
    const isSame = (await readTextFile(taken).catch(() => '')) === text;
    if (!isSame && !(await mayReplace(taken, `holds another prompt called "${prompt.name}"`)))
      return undefined;
    await writeAtomically(taken, text);
    return taken;
  }

  folderOf(place: PromptPlace): string | undefined {
    return place === 'personal' ? dataPath('prompts') : this.root && path.join(this.root, templatesFolder);
  }

  private async entriesIn(place: LibraryPlace): Promise<LibraryEntry[]> {
    const entryOf = (id: string, reading: Reading, file?: string): LibraryEntry => ({
      ...{ place, id, key: `${place}:${id}`, label: reading.prompt?.name ?? id, file },
      ...reading,
    });
    if (place === 'built-in')
      return Object.entries(builtInPrompts()).map(([id, prompt]) => entryOf(id, { prompt }));
    const format = place === 'prompt-file' ? place : place.endsWith('skill') ? 'skill' : undefined;
    const parse = (text: string, file: string): ReusablePrompt =>
      format ? parseAgentFile(text, file, format) : parsePromptTemplate(text, file);
    const entries = new Map<string, LibraryEntry>();
    const seen = new Set<string>();
    for (const file of await this.filesIn(place)) {
      // One agent's folder is often a link to another's.
      if (!statsOf(file)?.isFile() || seen.size === seen.add(realpathSync(file)).size) continue;
      const short = format ? agentFileId(file, format) : path.basename(file, '.md');
      const id = entries.has(short) ? longIdOf(file, short) : short;
      entries.set(id, entryOf(id, await this.read(file, parse), file));
    }
    return [...entries.values()];
  }

  private async filesIn(place: Exclude<LibraryPlace, 'built-in'>): Promise<string[]> {
    const inFolder = async (folder?: string, recursive = false): Promise<string[]> =>
      folder
        ? (await readdir(folder, { recursive }).catch(() => [])).sort().map((name) => path.join(folder, name))
        : [];
    if (place === 'workspace' || place === 'personal')
      return (await inFolder(this.folderOf(place))).filter((file) => file.endsWith('.md'));
    if (place === 'prompt-file') {
      const files = await inFolder(this.root && path.join(this.root, promptFilesFolder), true);
      return files.filter((file) => file.endsWith(promptFileEnding));
    }
    const folders = skillFolders(this.root)[place === 'skill' ? 'workspace' : 'personal'];
    const skills = await Promise.all(folders.map((folder) => inFolder(folder)));
    return skills.flat().map((skill) => path.join(skill, skillFile));
  }

  private async read(file: string, parse: (text: string, file: string) => ReusablePrompt): Promise<Reading> {
    const [unsaved, stats] = [this.unsaved?.get(file), statsOf(file)];
    const version = unsaved ?? (stats ? stampOf(stats) : NaN);
    const known = readings.get(file);
    if (known?.version === version) return known.reading;
    const reading: Reading = {};
    try {
      // Messages name the file as the user knows it.
      const name = this.root && file.startsWith(this.root + path.sep) ? relativeTo(this.root, file) : file;
      reading.prompt = parse(unsaved ?? (await readTextFile(file)), name);
      const { wording } = reading.prompt;
      sketchOf({ ...reading.prompt, wording: wording && withoutProse(wording) }, String);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      reading.fault = error.message;
    }
    readings.set(file, { version, reading });
    return reading;
  }
}

export function fileStemOf(title: string): string {
  return path.basename(problemFileName(problemOf({ title })), problemExtension);
}

/** A file that is named by its path is in the format that its name shows, unless its header is Assay's. */
function parseAnyFormat(text: string, file: string): ReusablePrompt {
  if (path.basename(file).toLowerCase() === skillFile.toLowerCase())
    return parseAgentFile(text, file, 'skill');
  const isAgents = file.endsWith(promptFileEnding) && !/^version: *[12] *$/m.test(splitHeader(text).header);
  return isAgents ? parseAgentFile(text, file, 'prompt-file') : parsePromptTemplate(text, file);
}

/** Such as `.claude/review`, for the second skill that is called `review`. */
function longIdOf(file: string, id: string): string {
  const folder = path.basename(file) === skillFile ? path.resolve(file, '../../..') : path.dirname(file);
  return `${path.basename(folder)}/${id}`;
}
