import { isPlain } from '../../languages/conventions';
import type { Problem } from '../../problem/problem';
import type { Parameter } from '../../problem/signature';
import { defineByEquations, defineColumns, defineSizes } from './definitions';
import { anything, spanOf } from './evaluate';
import { followExamples } from './example-patterns';
import { Names } from './names';
import { parseExpression } from './parse';
import { Reader } from './reader';
import { asMathematics, tidied, translated } from './rewording';
import { Rules, type NamedArguments, type Rule } from './rules';
import { defineFromStatement, readStatement } from './statement';

export interface Understanding {
  rules: Rules;
  /** The line of the constraints that some arguments break, as a sentence. */
  faultOf: (call: NamedArguments, constructed?: NamedArguments) => string | undefined;
  /** Constraints and promises that were not understood, so an input may break them. */
  unread: string[];
  /** The statement promises that the answer stays within some size, which bounds the input in an unknown way. */
  answerLimit?: number;
  /** For a class. */
  mostCalls?: number;
}

/** No statement has a real constraint this long, and the patterns are not made for more. */
const longestSentence = 600;

/** Lines that speak of the method or the output, or that allow something rather than promise it. */
const harmless = [
  /\bO\(|\b(?:time|space|memory|runtime) complexity|extra (?:space|memory)|in-place|built-?in|^(?:follow[- ]?up|could you|can you|note:?$|constraints:?$)|复杂度/i,
  /^you (?:must|should|may not|cannot|are not allowed|may only)|^(?:do not|don't|please|try to)\b/i,
  /\b(?:answers?|results?) within\b|\bwill be (?:accepted|considered correct)|\bany order\b/i,
  /^(?!.*\b(?:consists?|only|no)\b).*\b(?:may|might|can|could) (?:contain|have|be) (?:\w+ )?(?:duplicate|multiple|repeated|leading|empty|negative|self|cycles|disconnected)|not necessarily|not guaranteed/i,
  /^(?:all (?:the )?)?[\w[\], ]+ (?:is an integer|are integers)$/i,
  /\b(?:infinite|unlimited) (?:number|supply|amount)|\bplay(?:s|ing)? optimally/i,
  // Random trees are shallow, and drawn fractions have two digits.
  /^the (?:depth|height) of the [\w -]*tree (?:is less than or equal to|will not exceed|is at most) (?:\d{3,}|10\^\d)$/i,
  /at most (?:two|[2-9]) digits after the decimal point|^assume .* defined as/i,
  /same as (?:problem|question|\d)|本题与主站/i,
];
const answerPromise =
  /\b(?:answers?|results?|outputs?|products?|sums?|values?|calculations?|numbers?)\b.*\b(?:fits?\b|\d\d[- ]?bits?)|\b(?:answers?|results?|output)\b.*(?:<=?|exceed|less than|at most|in the range)|(?:答案|结果).*(?:32|64) ?位/i;
const callLimit = /\bcall(?:s|ed)\b|\b(?:operations|queries)\b/i;

/** Reads the constraints, and the promises in the statement, as rules for the arguments of a call. */
export function understand(
  problem: Problem,
  params: Parameter[],
  examples: NamedArguments[],
  isClass = false,
): Understanding {
  const { task, constraints } = problem;
  const names = new Names(params);
  const lines = constraints.split('\n').map(tidied).filter(Boolean);
  const sentences = task
    .split(/\n|(?<=[^.][^.]\.)\s+|。/)
    .map((text) => tidied(text.slice(0, longestSentence)));
  const readable = lines.filter((line) => line.length <= longestSentence);

  for (const text of [...sentences, ...readable]) defineColumns(text, names);
  for (const line of readable)
    defineByEquations(
      asMathematics(translated(line)).replace('Node.', `${names.structures[0]?.name}.`),
      names,
    );
  const sizes = defineFromStatement(sentences, names);
  defineSizes(names);

  const reader = new Reader(names, examples, sentences);
  const stated = new Map<string, Rule[]>();
  const unreadLines = lines.filter((line) => {
    const before = reader.rules.length;
    const isRead = readable.includes(line) && reader.read(translated(line));
    // That a tree's edges lead away from its root is only what the examples suggest.
    stated.set(
      line,
      reader.rules.slice(before).filter((it) => it.kind !== 'traits' || it.traits.graph !== 'rooted'),
    );
    return !isRead;
  });
  for (const size of sizes) reader.readFormulas(size);
  const rest = [...unreadLines, ...readStatement(sentences, reader)].filter(
    (text) => !harmless.some((it) => it.test(text)),
  );
  const formats = followExamples(reader).map((name) => `the format of ${name}`);

  const answers = rest.filter((text) => answerPromise.test(text));
  const calls = rest.filter(
    (text) =>
      isClass &&
      callLimit.test(translated(text)) &&
      /at most|<=|exceed/i.test(translated(text)) &&
      limitIn(text),
  );
  // A doctest's few calls say nothing of how far later ones go, and what a class keeps shows only over a distance.
  const numbers = examples.flatMap((call) => Object.values(call).filter((it) => typeof it === 'number'));
  const reach = isClass && isPlain(problem) ? 3 * Math.max(0, ...numbers) : undefined;
  const rules = new Rules(reader.rules, names, examples, reach);
  return {
    rules,
    faultOf(call, constructed): string | undefined {
      const [broken] = [...stated].find(([, own]) => !rules.admits(call, constructed, own)) ?? [];
      return broken && `It breaks the constraint “${broken}”.`;
    },
    unread: [...rest.filter((text) => !answers.includes(text) && !calls.includes(text)), ...formats],
    ...(answers.length > 0 && { answerLimit: Math.min(...answers.map(answerLimitIn)) }),
    ...(calls.length > 0 && { mostCalls: Math.min(...calls.map((text) => limitIn(text) ?? Infinity)) }),
  };
}

function answerLimitIn(text: string): number {
  const bits = /(\d\d)[- ]?(?:bit|位)/i.exec(text)?.[1];
  return bits ? 2 ** (Number(bits) - 1) - 1 : (limitIn(text) ?? 2 ** 31 - 1);
}

/** The largest number that a text writes, such as `5 * 10^4`. */
function limitIn(text: string): number | undefined {
  const numbers = [...text.matchAll(/\b\d+(?: ?[*^-] ?\d+)*/g)].flatMap(([written]) => {
    const expression = parseExpression(written, new Names([]));
    return expression ? spanOf(expression, { draft: {}, indices: {}, guess: () => anything })[0] : [];
  });
  return numbers.length > 0 ? Math.max(...numbers) : undefined;
}
