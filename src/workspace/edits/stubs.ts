import { commentsIn } from '../../languages/common/scanning/comments';
import { flattened, outlineOf, type Item } from '../../languages/common/parsing/outline';
import type { Language } from '../../languages/language';
import { languageNamed } from '../../languages/registry';
import { findStubs, isReminder, type Stub } from '../../languages/common/scanning/stubs';
import type { Program } from '../../problem/program';
import {
  blockOutlineOf,
  mergeDefinitions,
  qualified,
  shiftTo,
  withoutFormatting,
  type Sides,
  type TextEdit,
} from './definitions';
import { indentUnitOf, marginAt, shiftedSpan } from './indentation';

/**
 * The file with one function's body taken from an answer, along with the imports and helpers that the answer adds,
 * and the bodies of other stubs that it calls. All else stays as it is, whatever the answer did to it. Undefined
 * unless both have that function.
 *
 * @param name A method's is qualified by its class, where two classes have one of that name.
 */
export async function fillStub(program: Program, name: string, answer: string): Promise<string | undefined> {
  const language = languageNamed(program.language);
  const [file, block] = [await outlineOf(program.code, language), await blockOutlineOf(answer, language)];
  if (!file || !block) return undefined;
  const stubs = await findStubs(program);
  const isStub = ({ bareStart }: Item): boolean =>
    stubs.some(({ definition: { range } }) => range.start <= bareStart && bareStart < range.end);
  const named = flattened(file.items).filter(
    (it) => it.item.kind === 'function' && `.${qualified(it)}`.endsWith(`.${name}`),
  );
  const target = named.find(({ item }) => isStub(item)) ?? named[0];
  if (!target) return undefined;

  const bodies = flattened(block.items).filter(({ item }) => item.name === target.item.name);
  const isCalled = (other: Item): boolean =>
    bodies.some(({ item }) => block.code.slice(item.codeStart, item.end).includes(`${other.name}(`));
  const filled: Item[] = [];
  const code = mergeDefinitions(
    { file, block },
    {
      focus: qualified(target),
      replace(old, given, sides) {
        if (old !== target.item && !(isStub(old) && old.name !== target.item.name && isCalled(old)))
          return undefined;
        filled.push(old);
        return bodyOf(old, given, sides, language, isStub(old));
      },
    },
  );
  return filled.includes(target.item) ? code : undefined;
}

/** A stub's comments stay, except those that only say that it is unfinished. A written function keeps its first. */
function bodyOf(
  old: Item,
  given: Item,
  sides: Sides,
  language: Language,
  isStub: boolean,
): TextEdit | undefined {
  const { file, block } = sides;
  const margin = marginAt(file.code, old.start);
  const shift = shiftTo(margin, given, sides);
  if (!old.inside || !given.inside)
    return old.body && given.body && { ...old.body, text: shiftedSpan(block, given.body, shift) };
  const [before, after] = [
    file.code.slice(old.inside.start, old.inside.end),
    block.code.slice(given.inside.start, given.inside.end),
  ];
  const kept = commentsIn(before, language).filter(({ text, start }) =>
    isStub ? !isReminder(text) : !before.slice(0, start).trim(),
  );
  const [first] = commentsIn(after, language);
  const isRepeated = (text: string): boolean =>
    kept.some((it) => withoutFormatting(it.text) === withoutFormatting(text));
  const opensBody = first && !after.slice(0, first.start).trim();
  const isOwnDoc = opensBody && kept.length > 0 && (isRepeated(first.text) || /^\s*r?["']/.test(after));

  const rest = after.slice(isOwnDoc ? first.end : 0);
  const start = given.inside.end - rest.trimStart().length;
  const indent =
    /\n([ \t]*)\S/.exec(before)?.[1] ?? margin + (indentUnitOf(file.code) ?? shift.from.unit ?? '    ');
  const statements = shiftedSpan(
    block,
    { start, end: start + rest.trim().length },
    {
      from: { ...shift.from, margin: marginAt(block.code, start) },
      to: { ...shift.to, margin: indent },
    },
  );
  const comments = kept.map((it) => indent + before.slice(it.start, it.end).trimStart());
  const closer = file.code[old.inside.start - 1] === '{' ? [margin] : [];
  return { ...old.inside, text: ['', ...comments, indent + statements, ...closer].join('\n') };
}

/** A stub's name, with those of the classes around it. */
export async function qualifiedNameOf(
  { language, code }: Program,
  { definition: { name, range } }: Stub,
): Promise<string> {
  const items = flattened((await outlineOf(code, languageNamed(language)))?.items ?? []);
  const found = items.find(
    ({ item }) => item.name === name && range.start <= item.bareStart && item.bareStart < range.end,
  );
  return found ? qualified(found) : name;
}
