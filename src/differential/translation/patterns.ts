import RandExp from 'randexp';
import { Random } from '../../inputs/generation/random';
import type { Quoted } from '../../languages/common/parsing/skeleton';
import { constantsIn } from './constants';
import type { ReachedCode } from './parsed-program';

const textsOfEachPattern = 40;
const longestToken = 20;
const mostPatterns = 10;
/** A class of characters with a repeat or a range, which hardly any other text holds. */
const looksLikePattern = /(\\[dws]|\[[^[\]]+\])[*+?{]|\\d|\[[^[\]]*(a-[fz]|A-[FZ]|0-9)/;

/** Texts that the regular expressions among these quoted texts match. Random texts would all be refused by them. */
export function matchingTexts(quoted: Pick<Quoted, 'text'>[]): string[] {
  const random = new Random(1);
  const patterns = quoted
    .map(({ text }) => text)
    .filter((it) => looksLikePattern.test(it) && !/\{\d{3}|,\d{3,}\}/.test(it));
  return [...new Set(patterns)].slice(0, mostPatterns).flatMap((pattern) => {
    try {
      const generator = new RandExp(inCommonSyntax(pattern));
      generator.max = 2;
      generator.randInt = (min, max): number => random.between(min, max);
      const texts = Array.from({ length: textsOfEachPattern }, () => generator.gen());
      return [...texts, ...texts.slice(0, 3).flatMap((it) => [it.toUpperCase(), ` ${it} `])];
    } catch {
      // The text is no pattern, or one in a dialect that the generator does not read.
      return [];
    }
  });
}

/** The texts that code looks for: those that it quotes, and the punctuation in its regular expressions. */
export function tokensIn({ bare, quoted }: ReachedCode): string[] {
  const punctuation = quoted.flatMap(({ text }) => text.match(/[^\p{L}\d\s]/gu) ?? []);
  return [...new Set([...constantsIn(bare).texts.filter((it) => it.length <= longestToken), ...punctuation])];
}

function inCommonSyntax(pattern: string): string {
  const unescaped = /\\\\\w/.test(pattern) ? pattern.replaceAll('\\\\', '\\') : pattern;
  // A pattern of several lines is a verbose one, with comments.
  const joined = pattern.includes('\n') ? unescaped.replace(/\s#.*|\s/g, '') : unescaped;
  return joined.replace(/\(\?[a-zA-Z]+\)|\\[AZz]/g, '').replace(/\(\?P?<\w+>/g, '(');
}
