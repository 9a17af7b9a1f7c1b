import { defineByEquations, defineColumns } from './definitions';
import { itemOf, number } from './formula';
import type { Names } from './names';
import { has } from './phrases';
import type { Reader } from './reader';
import { translated } from './rewording';
import { Sentence } from './sentence';

const size = String.raw`(?:\d+ ?\*? ?)?\b[a-zA-Z]\b(?: [-+] \d)?|\d+`;
const introduction = /\bgiven\b|^(?:there (?:is|are|exists?)|you have|we have)\b/i;
const promise =
  /\bguarantee|\b(?:is|are|be) (?:generated|designed|chosen) (?:such|so|in a way)|\bis always valid|\bare (?:all )?(?:unique|distinct)$/i;
/** An assumption may only set the scene. It is a promise if it speaks of an argument, or in these words. */
const assumption = /\b(?:may|can) (?:also |safely )?assume|^assume\b/i;
const ofInput =
  /\b(?:inputs?|given|valid|exists?|answers?|solutions?|always|never|no|not|only|unique|exactly|at (?:least|most))\b/i;
/** Forms that an input is said to have, and that no rule can express. */
const unknownForm =
  /\b(?:rotated|non-?overlapping|disjoint|mountain|bitonic|traversal of|valid (?!integer)|except (?:for )?one|twice)/i;
const unknownTextForm =
  /\b(?:encoded|expression|equation|formula|palindrom(?:e|ic) string|roman numeral|well-formed|in the (?:form|format)|formatted)/i;

/** Learns the names that a statement defines, and gives the sizes that it states as formulas in writing. */
export function defineFromStatement(sentences: string[], names: Names): string[] {
  const sizes = sentences
    .map(translated)
    .flatMap((text) => [...defineColumns(text, names), ...sizesIn(text, names)]);
  for (const equation of sizes) defineByEquations(equation, names);
  return sizes;
}

/** Keeps what the statement says of the input, and gives the promises that could not be read. */
export function readStatement(sentences: string[], reader: Reader): string[] {
  return sentences.filter((written) => {
    const text = translated(written);
    const isAssumed =
      assumption.test(text) && (ofInput.test(text) || new Sentence(text, reader.names).subjects.length > 0);
    if (isAssumed || promise.test(text)) return !reader.read(text);
    return introduction.test(text) && !readIntroduction(inputPart(text), reader);
  });
}

/** A word that may or may not describe an argument counts if the examples bear it out. That can only narrow the inputs. */
function readIntroduction(text: string, reader: Reader): boolean {
  const { names } = reader;
  const sentence = new Sentence(text, names);
  const isAboutInput = sentence.subjects.length > 0 || /\b(?:tree|graph|lists?|array|BST)\b/i.test(text);
  if (!isAboutInput) return true;
  for (const readings of reader.phrasesOf(sentence)) reader.keep(readings);
  for (const leaves of sentence.subjects.map((term) => names.leavesOf(term))) {
    if (sentence.has(/\bbinary (?!tree|search)/i)) {
      const isText = names.is(leaves, 'string', 'character');
      const bits = [
        { kind: '<=', left: number(0), right: leaves },
        { kind: '<=', left: leaves, right: number(1) },
      ] as const;
      if (isText || leaves.at.length > 0)
        reader.keep([isText ? [has(leaves, { alphabet: '01' })] : [...bits]]);
    }
  }
  return !sentence.has(unknownForm) && !(sentence.texts.length > 0 && sentence.has(unknownTextForm));
}

/** What comes before the question in "Given a sorted list, return the distinct sums". */
function inputPart(text: string): string {
  return (
    text.split(
      /\b(?:return|find|determine|write|check|count|compute|calculate|design|implement|your task|you (?:need|want|must|should|can))\b/i,
    )[0] ?? ''
  );
}

/** "an m x n matrix grid", "nums and cost, both of length n", "nums of n integers". */
function sizesIn(text: string, names: Names): string[] {
  const listsIn = (part: string): string[] =>
    new Sentence(part, names).subjects
      .filter((term) => term.at.length === 0 && names.hasLength(term))
      .map(({ name }) => name);
  const grids = names.terms.filter((term) => names.hasLength(itemOf(term))).map(({ name }) => name);
  const [, rows, columns] = new RegExp(`(?<!\\d)(${size}) ?[x*] ?(${size})`).exec(text) ?? [];
  if (rows && columns) {
    const named = listsIn(text).filter((name) => grids.includes(name));
    return (named.length > 0 || grids.length > 1 ? named : grids).flatMap((name) => [
      `${name}.length == ${rows}`,
      `${name}[i].length == ${columns}`,
    ]);
  }
  if (!introduction.test(text)) return [];
  const lists = listsIn(inputPart(text));
  if (/\b(?:same|equal) (?:length|size)/i.test(inputPart(text)))
    return lists.slice(1).map((name) => `${name}.length == ${lists[0]}.length`);
  if (/\beven length/i.test(inputPart(text))) return lists.map((name) => `${name}.length % 2 == 0`);

  let from = 0;
  const sized = new RegExp(
    `\\b(?:of|with|has) (?:length|size) (${size})|\\bof (${size}) (?:\\w+ ){0,2}(?:integers|strings|numbers|elements)`,
    'g',
  );
  return [...inputPart(text).matchAll(sized)].flatMap((match) => {
    const before = listsIn(text.slice(from, match.index));
    from = match.index + match[0].length;
    const owners = before.length > 0 ? before : listsIn(text.slice(from)).slice(0, 1);
    return owners.map((name) => `${name}.length == ${match[1] ?? match[2]}`);
  });
}
