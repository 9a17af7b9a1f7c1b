import { diffArrays } from 'diff';
import { posix } from 'node:path';
import { UserError } from '../../errors';
import { outlineOf } from '../../languages/common/parsing/outline';
import type { Language } from '../../languages/language';
import { languageOfFile } from '../../languages/registry';
import { definedNames, isElision } from '../../languages/common/scanning/snippets';
import { combined, isInnerPath, type Change } from '../../problem/change';
import type { Snapshot } from '../../problem/snapshot';
import { listed } from '../../wording';
import type { Disclosure } from '../disclosure';
import { statsOf } from '../paths';
import { isSecretFile } from '../privacy';
import { blockOutlineOf, mergeDefinitions, sharedDefinitions } from './definitions';
import { exactText, plainText } from './exact-text';
import { EditFault } from './fault';
import { replaced, type Replacement } from './replacing';

/** One edit as a model wrote it. Its path is as the model gave it, if it gave one. */
export type Edit = { path?: string } & (
  | ({ kind: 'replace' } & Replacement)
  /** Code whose definitions take the place of the file's own, or a new file. */
  | { kind: 'block'; code: string; language?: Language }
  | { kind: 'delete' }
  | { kind: 'move'; to: string }
);

export interface Editing {
  disclosure: Disclosure;
  /** The files that the user chose or named, in which an edit with no path is looked for first. */
  likely: string[];
  /** Where a block goes that has no path and only new definitions. Without one, the model is asked. */
  newHome?: (code: string) => string | undefined;
}

/** The change so far with these edits made too. Throws an EditFault, and makes none, if any does not fit. */
export async function applyEdits(change: Change, edits: Edit[], editing: Editing): Promise<Change> {
  const { snapshot: base } = editing.disclosure;
  const faults: string[] = [];
  for (const edit of edits) {
    const snapshot = base.with(change);
    try {
      const path =
        edit.path === undefined
          ? await fileFor(edit, snapshot, editing)
          : resolved(edit.path, edit, snapshot, editing);
      if (path === undefined) continue;
      const before = snapshot.exactText(path);
      if (edit.kind === 'delete' || edit.kind === 'move') {
        const moved = edit.kind === 'move' ? [{ path: newFile(edit.to, snapshot), after: before }] : [];
        change = combined(change, [{ path, before }, ...moved]);
        continue;
      }
      // A reply may quote the code as it was.
      if (edit.kind === 'block' && base.read(path)?.includes(edit.code)) continue;
      const text = plainText(before ?? '');
      const after =
        edit.kind === 'replace'
          ? replaced(text, edit, path)
          : await withBlock(text, edit.code, path, edit.path !== undefined);
      change = combined(change, [{ path, before, after: exactText(after, before) }]);
    } catch (error) {
      if (!(error instanceof EditFault || error instanceof UserError)) throw error;
      faults.push(error.message);
    }
  }
  if (faults.length > 0) throw new EditFault(faults.join('\n\n'));
  return change;
}

/** The file that a path means. A model may leave off its first folders, or keep the `a/` of a diff. */
function resolved(given: string, edit: Edit, snapshot: Snapshot, { disclosure }: Editing): string {
  const path = posix.normalize(given.replaceAll('\\', '/'));
  const creates = edit.kind === 'block' || (edit.kind === 'replace' && edit.search === '');
  const ending = disclosure.files(snapshot).filter((file) => file.endsWith(`/${path}`));
  const isShortened =
    !snapshot.has(path) &&
    ending.length === 1 &&
    (edit.kind === 'block' ? disclosure.sent.has(ending[0] ?? '') : !creates);
  const file = isShortened ? (ending[0] ?? path) : path;
  if (disclosure.allows(file, snapshot)) return file;
  if (creates) return newFile(file, snapshot);
  throw new EditFault(
    `The project has no file ${file} that you may change.${ending.length > 0 ? ` There are ${listed(ending)}.` : ''}`,
  );
}

/** A new file must not take the place of one that the model cannot see. */
function newFile(path: string, snapshot: Snapshot): string {
  const { project, disk, overlay } = snapshot;
  const isTaken =
    snapshot.has(path) || (!overlay.has(path) && statsOf(posix.join(project.root, path)) !== undefined);
  const isForbidden = [
    ...disk.packages,
    ...project.removed,
    ...disk.links.keys(),
    ...disk.withheld.keys(),
  ].some((it) => path.startsWith(`${it}/`));
  if (!isInnerPath(path) || isTaken || isForbidden || isSecretFile(path))
    throw new EditFault(
      `You may not write ${path}. Choose a path inside the project that holds nothing else.`,
    );
  return path;
}

/** The one file that holds what an edit searches for, or that defines what a block does. */
async function fileFor(
  edit: Edit,
  snapshot: Snapshot,
  { disclosure, likely, newHome }: Editing,
): Promise<string | undefined> {
  if (edit.kind !== 'replace' && edit.kind !== 'block') throw new EditFault('Say which file is meant.');
  const fits = edit.kind === 'replace' ? searchFits(edit) : await blockFits(edit.code, edit.language);
  if (!fits) return undefined;
  const isOfLanguage = (file: string): boolean =>
    edit.kind === 'replace' || languageOfFile(file)?.modules === edit.language?.modules;
  const all = disclosure.files(snapshot).filter(isOfLanguage);
  const isEdited = (file: string): boolean =>
    snapshot.overlay.get(file) !== disclosure.snapshot.overlay.get(file);
  // A block may replace only what the model has been shown, since a new function can share its name with any other.
  const seen = all.filter((file) => disclosure.sent.has(file) || isEdited(file));
  for (const files of [
    all.filter((file) => likely.includes(file) || isEdited(file)),
    seen,
    ...(edit.kind === 'replace' ? [all] : []),
  ]) {
    const scores = await Promise.all(files.map(async (file) => fits(snapshot.read(file) ?? '')));
    const best = files.filter((_, at) => (scores[at] ?? 0) > 0 && scores[at] === Math.max(...scores));
    if (best.length === 1) return best[0];
    if (best.length > 1)
      throw new EditFault(
        `An edit with no path fits ${listed(best)}. Put the file's path on the line above it.`,
      );
  }
  const home = edit.kind === 'block' ? newHome?.(edit.code) : undefined;
  if (home) return snapshot.has(home) ? home : newFile(home, snapshot);
  throw new EditFault("An edit has no path, and fits no file. Put the file's path on the line above it.");
}

type Fit = (text: string) => number | Promise<number>;

function searchFits({ search }: Replacement): Fit {
  const bare = (text: string): string => text.replace(/\s+/g, '');
  return (text) => Number(search.trim() !== '' && bare(text).includes(bare(search)));
}

/** Nothing, for a block that defines nothing and so is only an illustration. */
async function blockFits(code: string, language?: Language): Promise<Fit | undefined> {
  const block = language && (await blockOutlineOf(code, language));
  const names = block
    ? block.items.filter(({ kind, name }) => name && kind !== 'import').map(({ name }) => name)
    : definedNames(code);
  if (names.length === 0) return undefined;
  return async (text) => {
    if (!names.some((name) => text.includes(name.split(' ').at(-1) ?? ''))) return 0;
    const file = language && (await outlineOf(text, language));
    return file && block
      ? sharedDefinitions({ file, block }).length
      : definedNames(text).filter((it) => names.includes(it)).length;
  };
}

async function withBlock(text: string, code: string, path: string, isLabelled: boolean): Promise<string> {
  if (!text.trim()) return `${code}\n`;
  const language = languageOfFile(path);
  const [file, block] = language
    ? [await outlineOf(text, language), await blockOutlineOf(code, language)]
    : [];
  if (!file || !block) return asWholeFile(text, `${code}\n`, path);
  if (block.hasError && !file.hasError)
    throw new EditFault(
      `The block for ${path} is not whole definitions, or has a syntax error. Mend it, or use search and replace.`,
    );
  const merged = mergeDefinitions(
    { file, block },
    { takesStatements: isLabelled && block.items.some(({ name, kind }) => name && kind !== 'import') },
  );
  if (
    merged === text &&
    isLabelled &&
    block.items.some(({ kind }) => kind === 'statement') &&
    sharedDefinitions({ file, block }).length === 0
  )
    throw new EditFault(
      `The block for ${path} holds no definition, so it has no place there. Use search and replace.`,
    );
  return merged;
}

/** With no grammar to go by, a block can only be the whole file, and so it must not have left anything out. */
function asWholeFile(text: string, code: string, path: string): string {
  const [before, after] = [text, code].map((it) => it.split('\n').filter((line) => line.trim()));
  const parts = diffArrays(before ?? [], after ?? []);
  const shrinks = parts.some(
    ({ removed, count }, at) =>
      removed && count > (parts[at + 1]?.added ? (parts[at + 1]?.count ?? 0) + 2 : 0),
  );
  const elides = parts.some(({ added, value }) => added && value.some(isElision));
  if (shrinks || elides || definedNames(text).some((name) => !definedNames(code).includes(name)))
    throw new EditFault(
      `The block leaves out parts of ${path}. Use search and replace, which also removes text where that is meant.`,
    );
  return code;
}
