import { plainName } from '../../problem/signature';
import { functionsIn, textOutside, wordsIn, type ParsedProgram } from './parsed-program';

/** What languages call the same method by custom. */
const synonyms = [
  ['size', 'length', 'len'],
  ['tostring', 'string', 'str'],
  ['contains', 'has', 'includes'],
  ['equals', 'equal', 'eq'],
  ['subtract', 'sub', 'minus'],
  ['multiply', 'mul', 'times'],
  ['divide', 'div', 'truediv'],
  ['negate', 'neg'],
];
const leastLikeness = 0.6;

/** Of the candidates, those that bear a name in any convention; failing that, those that bear a customary form of it. */
export function namesakes<T extends { name: string }>(name: string, candidates: T[]): T[] {
  const same = candidates.filter((it) => plainName(it.name) === plainName(name));
  return same.length > 0 ? same : candidates.filter((it) => stemOf(it.name) === stemOf(name));
}

/** The candidate whose name is nearly this one, as when a keyword of the new language was in the way. */
export function nearestNamed<T extends { name: string }>(name: string, candidates: T[]): T | undefined {
  return candidates
    .map((candidate) => ({ candidate, score: likeness(plainName(name), plainName(candidate.name)) }))
    .filter(({ score }) => score >= leastLikeness)
    .sort((a, b) => b.score - a.score)[0]?.candidate;
}

/** Whether the name stands outside the functions that were recognised, as it does in a definition that was not. */
export function mentions(program: ParsedProgram, name: string): boolean {
  const stem = stemOf(name);
  const text = textOutside(program, functionsIn(program)).replace(/(?<=\w)-(?=[a-z])/g, '_');
  return wordsIn(text).some((word) => stemOf(word) === stem);
}

/** The line on which a function, a class or `Class.method` is defined, counted from 1. */
export function lineOfDefinition(program: ParsedProgram, label: string): number | undefined {
  const name = label.replace(/\(.*/, '').split('.').at(-1) ?? '';
  const [found] = namesakes(name, [...program.definitions, ...functionsIn(program)]);
  if (!found) return undefined;
  const start = Math.max(program.bare.indexOf(found.name, found.range.start), found.range.start);
  return program.bare.slice(0, Math.min(start, found.range.end)).split('\n').length;
}

function stemOf(name: string): string {
  const stem = plainName(name.replace(/^(?:[gG]et|[iI]s)(?=[_A-Z])/, ''));
  return synonyms.find((group) => group.includes(stem))?.[0] ?? stem;
}

/** The share of letter pairs that two names have in common. */
function likeness(a: string, b: string): number {
  const pairsOf = (name: string): string[] =>
    [...name].slice(1).map((letter, at) => name.charAt(at) + letter);
  const [first, second] = [pairsOf(a), pairsOf(b)];
  return (2 * first.filter((pair) => second.includes(pair)).length) / (first.length + second.length);
}
