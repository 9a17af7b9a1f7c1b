import { posix } from 'node:path';
import { withoutComments } from '../languages/common/scanning/comments';
import type { Language } from '../languages/language';
import { findLanguage } from '../languages/registry';
import {
  definedNames,
  importsModule,
  isConstructorName,
  isImportLine,
  isPlaceholder,
  withImportsUngrouped,
} from '../languages/common/scanning/snippets';
import type { Candidate } from '../problem/candidate';
import { blocksOf, type Block } from './blocks';

export interface Wanted {
  language: Language;
  /** Code whose definitions a solution repeats, such as the template. It tells a solution from its usage. */
  outline?: string;
  /** The last attempt, whose other files a reply may repair on their own. */
  earlier?: Candidate;
  /** Whether several solutions were asked for, so that those offered as alternatives count too. */
  several?: boolean;
}

const notCode = ['text', 'txt', 'plaintext', 'output', 'console', 'json', 'markdown', 'md', 'diff', 'math'];

/**
 * Every complete solution in a reply, in order; the last is the model's final answer.
 * A reply that was cut off inside its code has none, since that code was to replace what came before.
 */
export function extractSolutions(
  reply: string,
  { language, outline = '', earlier: attempt, several }: Wanted,
  cutOff = false,
): string[] {
  const blocks = blocksIn(blocksOf(reply), language);
  const last = blocks.at(-1);
  if (cutOff && last && (!last.closed || reply.trimEnd().endsWith(last.code.slice(-20)))) return [];

  const wanted = definedNames(withoutComments(outline, language));
  const codes = blocks
    .filter((block) => !attempt?.change.slice(1).some(({ path }) => path === block.path))
    .filter((block, _, rest) => !isImported(block, rest, wanted))
    .map(({ code }) => code);
  const solutions = completeOnes(codes, wanted);
  const meant = several ? solutions : withoutAlternatives(solutions, blocks, attempt);
  return meant.map((solution) => {
    const earlier = codes.slice(0, codes.lastIndexOf(solution)).filter((code) => !solutions.includes(code));
    return `${[...earlier.filter((code) => supports(code, solution)), solution].join('\n\n')}\n`;
  });
}

/** The code of the block that a reply has just closed, if that defines all that the outline does. */
export function solutionJustClosed(reply: string, { language, outline = '' }: Wanted): string | undefined {
  if (!/```\s*$/.test(reply)) return undefined;
  const wanted = definedNames(withoutComments(outline, language));
  const last = blocksIn(blocksOf(reply), language).at(-1);
  if (wanted.length === 0 || !last?.closed || isPlaceholder(last.code)) return undefined;
  return wanted.every((name) => definedNames(last.code).includes(name)) ? last.code : undefined;
}

/** Code that is offered as just another way does not replace an answer. The last attempt, quoted back, is no answer. */
function withoutAlternatives(solutions: string[], blocks: Block[], attempt?: Candidate): string[] {
  const answers = solutions.filter((code) =>
    blocks.some((block) => block.code === code && !block.isAlternative),
  );
  return answers.some((code) => code !== attempt?.code.trimEnd()) ? answers : solutions;
}

/** Whether a block is a module that another file of the answer uses, and so not the solution itself. */
function isImported({ path, code }: Block, blocks: Block[], wanted: string[]): boolean {
  const stem = path && posix.parse(path).name;
  if (!stem || definedNames(code).some((name) => wanted.includes(name))) return false;
  return blocks.some(
    (other) =>
      other.path !== undefined &&
      other.path !== path &&
      !/test|spec|example|demo|usage/i.test(other.path) &&
      importsModule(other.code, stem),
  );
}

/** Blocks tagged with the language; failing that, those that claim to be nothing else; failing that, any code. */
function blocksIn(blocks: Block[], language: Language): Block[] {
  const code = blocks.filter(({ tag }) => !notCode.includes(tag));
  const tagged = code.filter(({ tag }) => tag === language.fence || findLanguage(tag) === language);
  const untagged = code.filter(({ tag }) => !findLanguage(tag));
  const defining = code.filter(
    ({ tag, code }) => !findLanguage(tag)?.isShell && definedNames(code).length > 0,
  );
  // A language that we do not know may go by the tag of one that we do, as PostgreSQL does.
  const related = findLanguage(language.id) ? [] : code.filter(({ tag }) => !findLanguage(tag)?.isShell);
  return [tagged, untagged, defining, related].find((group) => group.length > 0) ?? [];
}

function completeOnes(codes: string[], wanted: string[]): string[] {
  const filled = preferring(codes, (code) => !isPlaceholder(code));
  const covered = (code: string): number => definedNames(code).filter((name) => wanted.includes(name)).length;
  const most = Math.max(...filled.map(covered));
  if (most > 0) return filled.filter((code) => covered(code) === most);

  const standalone = preferring(
    filled,
    (code) => !filled.some((other) => other !== code && demonstrates(code, other)),
  );
  const defining = preferring(standalone, (code) => definedNames(code).length > 0);
  const longest = Math.max(...defining.map((code) => code.length));
  return defining.filter((code) => code.length >= longest / 4);
}

function preferring(codes: string[], holds: (code: string) => boolean): string[] {
  const kept = codes.filter(holds);
  return kept.length > 0 ? kept : codes;
}

/** Whether the code only shows how to call what the other defines. */
function demonstrates(code: string, other: string): boolean {
  const own = definedNames(code).filter((name) => !/^(?:main|Main|test|Test)/.test(name));
  return (
    own.length === 0 && definedNames(other).some((name) => !/^main$/i.test(name) && mentions(code, name))
  );
}

/** Whether a block holds imports or helpers that the solution uses but does not repeat. */
function supports(code: string, solution: string): boolean {
  const lines = withImportsUngrouped(code)
    .split('\n')
    .filter((line) => line.trim());
  if (lines.every(isImportLine)) return !solution.includes(code);
  const own = definedNames(solution);
  const offered = definedNames(code).filter((name) => !isConstructorName(name));
  return offered.some((name) => mentions(solution, name)) && !offered.some((name) => own.includes(name));
}

function mentions(code: string, name: string): boolean {
  return new RegExp(`\\b${name}\\b`).test(code);
}
