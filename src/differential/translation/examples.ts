import { UserError } from '../../errors';
import { readCall } from '../../problem/arguments';
import { LiteralReader } from '../../problem/literals';
import { placeArguments } from '../../problem/place-arguments';
import { plainName, type Callable } from '../../problem/signature';
import type { Value } from '../../problem/values';

const longestExample = 4000;

/**
 * The arguments that comments show for a function. `name(1, [2])` counts in any of them;
 * `Input: 1, [2]` and `first = 1, second = [2]` count only in its own doc.
 */
export function documentedInputs(
  { name, params }: Pick<Callable, 'name' | 'params'>,
  comments: string,
  doc: string,
): Value[][] {
  const after = (
    comment: string,
    opening: RegExp,
    words: string[],
    read: (reader: LiteralReader) => Value[],
  ): Value[][] => {
    const text = comment.replace(/^[ \t]*(?:\/\/+!?|#|\*(?!\/))/gm, '');
    return [...text.matchAll(opening)]
      .filter(([, word = '']) => words.map(plainName).includes(plainName(word)))
      .flatMap(({ index, 0: head }) => {
        try {
          return [read(new LiteralReader(text.slice(index + head.length, index + longestExample)))];
        } catch (error) {
          if (error instanceof UserError) return [];
          throw error;
        }
      });
  };
  const listed = (reader: LiteralReader): Value[] =>
    params.map(() => {
      reader.take(/\s*,?\s*(?:and\s+)?(?:\w+\s*[=:](?!:)\s*)?/y);
      return reader.value();
    });
  return [
    ...after(comments, /\b(?=(\w+) ?\()/g, [name], (reader) => placeArguments(params, readCall(reader).args)),
    ...after(doc, /\b(\w+)[ \t]*[:=]/g, ['input', params[0]?.name ?? ''], listed),
  ];
}
