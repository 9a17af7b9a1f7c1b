import { definedNames } from '../../languages/common/scanning/snippets';
import { languageNamed } from '../../languages/registry';
import type { Program } from '../../problem/program';
import { plainName } from '../../problem/signature';

export interface Mutant {
  code: string;
  /** The member's definition has been renamed, so a failure to build shows that something calls it. */
  lacksMember?: boolean;
}

const mostMutants = 4;
/** Small changes that mean something in nearly every language. */
const changes: [RegExp, (found: string) => string][] = [
  [/ [+*/%] /g, () => ' - '],
  [/ - /g, () => ' + '],
  [/(?<= )==(?=[ =])/g, () => '!='],
  [/ (<=?|>=?) /g, (found) => (found.includes('<') ? ' > ' : ' < ')],
  [/(?<![\w.$])\d{1,9}(?![\w.])/g, (found) => String(Number(found) + 1)],
  [/(?<=[ (])"(?=[^"\n]*")/g, () => '"?'],
];

/** Copies of a program, each with one change in the definition of a member. It is found without a grammar. */
export function mutantsOf({ language, code }: Program, member: string): Mutant[] {
  const { lineComment } = languageNamed(language);
  const isComment = (line: string): boolean =>
    [lineComment, '/*', '*'].some((it) => line.trim().startsWith(it));
  const lines = code.split('\n');
  const defines = (line: string): boolean =>
    definedNames(line).some((it) => plainName(it) === plainName(member));
  const mention = (line: string): string | undefined =>
    isComment(line) ? undefined : line.match(/\w+/g)?.find((it) => plainName(it) === plainName(member));
  const start = lines.findIndex(lines.some(defines) ? defines : mention);
  const head = lines[start];
  if (head === undefined) return [];

  const indent = (line: string): number => line.search(/\S/);
  const next = lines.findIndex(
    (it, at) => at > start && indent(it) <= indent(head) && definedNames(it).length > 0,
  );
  const body = [...lines.entries()]
    .slice(start, next < 0 ? undefined : next)
    .filter(([, it]) => !isComment(it));
  const copies = mutantsAt(
    code,
    code,
    body.map(([at]) => at + 1),
  ).map((it) => ({ code: it }));
  if (copies.length > 0) return copies.slice(0, mostMutants);
  const renamed = head.replace(mention(head) ?? '', 'renamed_$&');
  return [{ code: lines.with(start, renamed).join('\n'), lacksMember: true }];
}

/**
 * Copies of some code, each with one change on one of these lines. Later lines make a result, so they come first.
 *
 * @param searched The code, with whatever is not to be changed blanked out.
 */
export function mutantsAt(code: string, searched: string, numbers: number[]): string[] {
  const [lines, blanked] = [code.split('\n'), searched.split('\n')];
  return numbers
    .toSorted((a, b) => b - a)
    .flatMap((number) =>
      changes.flatMap(([pattern, change]) => {
        const [line = '', found] = [
          lines[number - 1],
          [...(blanked[number - 1] ?? '').matchAll(pattern)].at(-1),
        ];
        if (!found) return [];
        const changed =
          line.slice(0, found.index) + change(found[0]) + line.slice(found.index + found[0].length);
        return lines.with(number - 1, changed).join('\n');
      }),
    );
}
