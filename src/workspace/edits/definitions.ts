import { flattened, outlineOf, type Item, type Outline } from '../../languages/common/parsing/outline';
import type { Span } from '../../languages/common/scanning/spans';
import type { Language } from '../../languages/language';
import { isDemonstration, isElision } from '../../languages/common/scanning/snippets';
import { EditFault } from './fault';
import { importsAdded } from './imports';
import { indentUnitOf, marginAt, shiftedSpan, type Shift } from './indentation';

export interface TextEdit extends Span {
  text: string;
}

/** A file, and a block of code that is to go into it. */
export interface Sides {
  file: Outline;
  block: Outline;
}

export interface MergeOptions {
  /** The qualified name of what is being worked on, which settles where a method without its class goes. */
  focus?: string;
  /** In place of the usual replacement of a definition. No edit leaves it as it is. */
  replace?: (old: Item, given: Item, sides: Sides) => TextEdit | undefined;
  /** Whether a statement that defines nothing is taken as part of the file, and not as a demonstration. */
  takesStatements?: boolean;
}

/** A method that is given without its class is read inside this one. */
const wrapper = 'AssayMembers';

export async function blockOutlineOf(code: string, language: Language): Promise<Outline | undefined> {
  const whole = await outlineOf(code, language);
  const needsClass =
    whole && (whole.hasError || !whole.items.some(({ name, kind }) => name && kind !== 'import'));
  if (!needsClass) return whole;
  const top = whole.items.findLast(({ kind }) => kind === 'import')?.end ?? 0;
  const wrapped = await outlineOf(
    `${code.slice(0, top)}\nclass ${wrapper} {\n${code.slice(top)}\n}`,
    language,
  );
  if (!wrapped || wrapped.hasError) return whole;
  return {
    ...wrapped,
    items: wrapped.items.flatMap((item) => (item.name === wrapper ? item.members : item)),
  };
}

/** The file with each definition of the block in place of its own of that qualified name, and with those that are new. */
export function mergeDefinitions(sides: Sides, options: MergeOptions = {}): string {
  const { file, block } = sides;
  const given = block.items.filter(({ kind }) => kind !== 'import');
  const edits = [
    ...importsAdded(sides),
    ...mergeLevel(homeOf(given, file, options.focus), given, sides, options),
  ];
  return edits
    .toReversed()
    .toSorted((a, b) => b.start - a.start)
    .reduce((text, edit) => text.slice(0, edit.start) + edit.text + text.slice(edit.end), file.code);
}

/** The qualified names of the block's definitions that the file has. */
export function sharedDefinitions({ file, block }: Sides): string[] {
  const own = flattened(file.items)
    .filter(({ item }) => item.name && item.kind !== 'import')
    .map(qualified);
  return flattened(block.items)
    .filter(({ item }) => item.name && item.kind !== 'import')
    .map(qualified)
    .filter((name) => own.some((it) => it === name || it.endsWith(`.${name}`)));
}

export function qualified({ item, scope }: { item: Item; scope: string[] }): string {
  return [...scope, item.name].join('.');
}

/** The container that the block's definitions are members of, where it gives them without that. */
function homeOf(given: Item[], file: Outline, focus?: string): Item | undefined {
  const holds = (items: Item[]): boolean =>
    given.some((it) => it.kind !== 'statement' && items.some((other) => isNamesake(it, other)));
  const holders = flattened(file.items).filter(({ item }) => holds(item.members));
  const focused = holders.find((it) => given.some(({ name }) => `${qualified(it)}.${name}` === focus));
  if (focused || holds(file.items) || holders.length === 0) return focused?.item;
  if (holders.length === 1) return holders[0]?.item;
  throw new EditFault(
    `The block could belong to ${holders.map(qualified).join(' or to ')}. Give it inside its class.`,
  );
}

function mergeLevel(
  container: Item | undefined,
  given: Item[],
  sides: Sides,
  options: MergeOptions,
): TextEdit[] {
  const { file, block } = sides;
  const own = container?.members ?? file.items;
  const matches = counterparts(given, own, sides);
  return given.flatMap((item, at): TextEdit[] => {
    const old = matches[at];
    if (old?.kind === 'container' && item.kind === 'container')
      return [
        ...(options.replace ? [] : headerEdit(old, item, sides)),
        ...mergeLevel(old, item.members, sides, options),
      ];
    if (old) return [(options.replace ?? replacement)(old, item, sides) ?? []].flat();
    const isShown = isDemonstration(
      textOf(block, item, 'codeStart'),
      item.name,
      matches.flatMap((it) => (it?.kind === 'function' ? it.name : [])),
    );
    if (item.kind === 'statement' ? !options.takesStatements : isShown && !options.takesStatements) return [];
    // A new item goes before the next one that the file has, or else after the others.
    const next = matches.slice(at).find(Boolean);
    const last =
      matches.slice(0, at).findLast(Boolean) ??
      own.findLast(({ kind, name }) => kind !== 'statement' && name !== 'module.exports');
    const neighbour = next ?? last ?? own[0];
    const margin = neighbour
      ? marginAt(file.code, neighbour.start)
      : container
        ? marginAt(file.code, container.start) + (indentUnitOf(file.code) ?? '    ')
        : '';
    const text = placed(item, item.start, margin, sides);
    const gap = gapBetween(own, file.code) + margin;
    if (!next && last)
      return [{ start: endOfLine(last, file), end: endOfLine(last, file), text: gap + text }];
    if (neighbour) return [{ start: neighbour.start, end: neighbour.start, text: text + gap }];
    const start = container?.inside?.start ?? file.code.length;
    return [{ start, end: start, text: container ? `\n${margin}${text}` : `${text}\n` }];
  });
}

/** For each given item, the file's own that it stands for. Overloads pair by their parameters. */
function counterparts(given: Item[], own: Item[], { file, block }: Sides): (Item | undefined)[] {
  const firstLine = (outline: Outline, item: Item): string =>
    withoutFormatting(textOf(outline, item, 'codeStart').split('\n', 1)[0] ?? '');
  const isLike = (a: Item, b: Item): boolean =>
    a.kind === 'statement'
      ? b.kind === 'statement' &&
        (firstLine(block, a) === firstLine(file, b) ||
          [firstLine(block, a), firstLine(file, b)].every((it) => it.startsWith('"""')))
      : isNamesake(a, b);
  const free = new Set(own);
  const take = (item: Item | undefined): Item | undefined => (item && free.delete(item) ? item : undefined);
  const sharesMember = (a: Item, b: Item): boolean =>
    a.members.some((it) => b.members.some((other) => isNamesake(it, other)));
  const exact = given.map((item) =>
    take(
      [...free].find(
        (it) =>
          isLike(item, it) &&
          it.parameters === item.parameters &&
          (item.kind !== 'container' || sharesMember(item, it)),
      ),
    ),
  );
  return given.map((item, at) => {
    const rest = exact[at] ? [] : [...free].filter((it) => isLike(item, it));
    if (rest.length > 1 && item.kind === 'function')
      throw new EditFault(
        `The file has several definitions of ${item.name}, and none with these parameters. Use search and replace.`,
      );
    return exact[at] ?? take(rest[0]);
  });
}

function isNamesake(a: Item, b: Item): boolean {
  return (
    a.name !== '' && b.kind !== 'import' && a.name === b.name && a.owner === b.owner && a.role === b.role
  );
}

/** What the block leaves off the front, such as a comment, a decorator or `export`, stays. */
function replacement(old: Item, given: Item, sides: Sides): TextEdit | undefined {
  const { file, block } = sides;
  const before = textOf(file, old, 'start');
  const lost = old.entries.filter((entry) => !given.entries.includes(entry));
  const elides = block.comments
    .filter(({ start }) => given.codeStart <= start && start < given.end)
    .map(({ start, end }) => block.code.slice(start, end))
    .concat(textOf(block, given, 'start').match(/^[ \t]*\.\.\.$/gm) ?? [])
    .some((it) => isElision(it) && !before.includes(it.trim()));
  if (elides || (lost.length > 0 && given.kind === 'value'))
    throw new EditFault(
      `The block leaves out ${elides ? 'a part' : lost.join(', ')} of ${old.name || 'a statement'}. Give all of it, or use search and replace.`,
    );
  const hasComment =
    given.start < given.codeStart && !isElision(block.code.slice(given.start, given.codeStart));
  const keepsFront = given.codeStart === given.bareStart && old.codeStart < old.bareStart;
  const from = keepsFront ? 'bareStart' : hasComment ? 'start' : 'codeStart';
  return {
    start: old[from],
    end: old.end,
    text: placed(given, given[from], marginAt(file.code, old.start), sides),
  };
}

/** A block often gives only as much of a class's first line as shows which class it means. */
function headerEdit(old: Item, given: Item, { file, block }: Sides): TextEdit[] {
  const [end, text] = [
    old.inside?.start ?? old.codeStart,
    block.code.slice(given.codeStart, given.inside?.start ?? given.codeStart),
  ];
  const words = new Set(file.code.slice(old.codeStart, end).match(/\w+/g));
  return text.match(/\w+/g)?.every((word) => words.has(word)) ? [] : [{ start: old.codeStart, end, text }];
}

export function shiftTo(margin: string, item: Item, { file, block }: Sides): Shift {
  return {
    from: { margin: marginAt(block.code, item.start), unit: indentUnitOf(block.code) },
    to: { margin, unit: indentUnitOf(file.code) },
  };
}

function placed(item: Item, start: number, margin: string, sides: Sides): string {
  return shiftedSpan(sides.block, { start, end: item.end }, shiftTo(margin, item, sides));
}

/** The empty lines that the file puts before its last function or class. */
function gapBetween(items: Item[], code: string): string {
  const last = items.slice(1).findLast(({ kind }) => kind === 'function' || kind === 'container');
  return last && /\n\n\n[ \t]*$/.test(code.slice(Math.max(0, last.start - 80), last.start))
    ? '\n\n\n'
    : '\n\n';
}

/** A semicolon or a comment may follow it there. */
function endOfLine({ end }: Item, { code }: Outline): number {
  const rest = /^[^\n}]*(?=\n|$)/.exec(code.slice(end, end + 500))?.[0] ?? '';
  return end + rest.length;
}

export function textOf({ code }: Outline, item: Item, from: 'start' | 'codeStart'): string {
  return code.slice(item[from], item.end);
}

export function withoutFormatting(text: string): string {
  return text.replace(/[\s;]/g, '').replaceAll("'", '"');
}
