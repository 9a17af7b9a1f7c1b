import { descendantsOf, type Definition } from '../../languages/definitions';
import { allDefinitionsOf, readsInput } from '../../languages/outline';
import { withTree } from '../../languages/parser';
import { languageNamed } from '../../languages/registry';
import { assumedSemantics, type Semantics } from '../../languages/semantics';
import { commentsIn, masked, quotedIn, rangeOf, skeletonOf, type Quoted } from '../../languages/skeleton';
import type { Program } from '../../problem/program';
import { importedTypes } from '../../workspace/imported-types';
import { testsNear } from './nearby-tests';
import { withOptionTypes } from './untyped-parameters';

/** A line with the further indented ones that follow it, as a table of constants is written. */
const indentedBlock = /^([ \t]*).*(?:\r?\n\1[ \t].*)*/;

/** A program as read, before anything is run. */
export interface ParsedProgram extends Program {
  semantics: Semantics;
  definitions: Definition[];
  /** Doc strings included. */
  comments: string[];
  /** Its quoted texts and regular expressions. */
  quoted: Quoted[];
  /** The code with its comments blanked out, so that offsets hold. */
  bare: string;
  /** The same, without quoted texts and the names of variables. */
  skeleton: string;
  /** Where its classes declare the state of an instance. */
  fields: number[];
  readsInput: boolean;
  /** The text of the tests that stand near it in its project, whose calls show what it takes. */
  tests: string;
}

/** The part of a program that some of its definitions may run. */
export type ReachedCode = Pick<ParsedProgram, 'bare' | 'skeleton' | 'quoted'>;

export async function parseProgram(program: Program): Promise<ParsedProgram> {
  const { language, code } = program;
  const { syntax, lineComment, semantics = assumedSemantics } = languageNamed(language);
  const known = {
    ...program,
    semantics,
    tests: program.place ? testsNear(program.place, languageNamed(language)) : '',
  };
  if (!syntax) {
    const comments = code.split('\n').filter((line) => line.trimStart().startsWith(lineComment));
    return {
      ...known,
      definitions: [],
      comments,
      quoted: [],
      bare: code,
      skeleton: code,
      fields: [],
      readsInput: readsInput(program),
    };
  }
  const definitions = await allDefinitionsOf(program, await importedTypes(program));
  return withTree(syntax.grammar, syntax.prepare?.(code) ?? code, (root) => {
    const comments = commentsIn(root);
    const bare = masked(code, comments.map(rangeOf));
    return {
      ...known,
      definitions: definitions.map((it) => withOptionTypes(it, bare, semantics)),
      comments: comments.map(({ text }) => text),
      quoted: quotedIn(root, bare),
      bare,
      skeleton: skeletonOf(root, code, semantics),
      readsInput: readsInput({ language, code: bare }),
      fields: descendantsOf(root, ...(semantics.fieldKinds ?? []))
        .filter(({ text }) => !/\bstatic\b/.test(text))
        .map(({ startIndex }) => startIndex),
    };
  });
}

/** Every function, method and constructor. */
export function functionsIn({ definitions }: ParsedProgram): Extract<Definition, { kind: 'function' }>[] {
  return definitions.flatMap((it) => (it.kind === 'class' ? [...it.constructors, ...it.methods] : it));
}

export function textOf({ bare }: ParsedProgram, { range }: Definition): string {
  return bare.slice(range.start, range.end);
}

/** The code that stands outside every one of these definitions. */
export function textOutside({ bare }: ParsedProgram, definitions: Definition[]): string {
  return masked(
    bare,
    definitions.map(({ range }) => range),
  );
}

/** The code of these definitions, of all that they call, and of the constants that they name. */
export function reachedFrom(listing: ParsedProgram, starts: Definition[]): ReachedCode {
  const functions = functionsIn(listing);
  const reached = new Set(starts);
  const words = new Set<string>();
  for (const definition of reached) {
    for (const word of wordsIn(textOf(listing, definition))) words.add(word);
    for (const other of functions) if (words.has(other.name)) reached.add(other);
  }
  const outside = textOutside(listing, functions);
  const constants = [...outside.matchAll(/^.+/gm)]
    .filter(([line]) => words.has(/(\w+)\s*(?::[^=]*)?=/.exec(line.trim().slice(0, 200))?.[1] ?? ''))
    .map(({ index: start }) => ({
      start,
      end: start + (indentedBlock.exec(outside.slice(start))?.[0].length ?? 0),
    }));
  const ranges = [...constants, ...[...reached].map(({ range }) => range)];
  const cut = (text: string): string => ranges.map(({ start, end }) => text.slice(start, end)).join('\n');
  const quoted = listing.quoted.filter((it) =>
    ranges.some(({ start, end }) => start <= it.start && it.start < end),
  );
  return { bare: cut(listing.bare), skeleton: cut(listing.skeleton), quoted };
}

export function wordsIn(text: string): string[] {
  return text.match(/[\p{L}\d_$]+/gu) ?? [];
}
