import {
  descendantsOf,
  type Definition,
  type FunctionDefinition,
} from '../../languages/common/parsing/definitions';
import { withTree } from '../../languages/common/parsing/parser';
import { allDefinitionsOf, readsInput } from '../../languages/common/parsing/program';
import { assumedSemantics, type Semantics } from '../../languages/common/parsing/semantics';
import { commentNodesIn, quotedIn, skeletonOf, type Quoted } from '../../languages/common/parsing/skeleton';
import type { Variable } from '../../languages/common/parsing/variables';
import { masked, spanOf } from '../../languages/common/scanning/spans';
import { languageNamed } from '../../languages/registry';
import type { Program } from '../../problem/program';
import { importedTypes } from '../../workspace/imported-types';
import { withOptionTypes } from './untyped-parameters';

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
  /** Its constants and variables, each as the function that would read it. */
  variables: (FunctionDefinition & { owner?: string })[];
}

/** The part of a program that some of its definitions may run. */
export type ReachedCode = Pick<ParsedProgram, 'bare' | 'skeleton' | 'quoted'>;

export async function parseProgram(program: Program): Promise<ParsedProgram> {
  const { language, code } = program;
  const { syntax, lineComment, semantics = assumedSemantics } = languageNamed(language);
  const known = { ...program, semantics };
  if (!syntax) {
    const comments = code.split('\n').filter((line) => line.trimStart().startsWith(lineComment));
    return {
      ...known,
      definitions: [],
      variables: [],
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
    const comments = commentNodesIn(root);
    const bare = masked(code, comments.map(spanOf));
    return {
      ...known,
      definitions: definitions.map((it) => withOptionTypes(it, bare, semantics)),
      variables: (semantics.variablesIn?.(root) ?? []).map(readerOf),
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

function readerOf({ name, owner, isPublic, node }: Variable): ParsedProgram['variables'][number] {
  return {
    kind: 'function',
    ...{ name, owner, isPublic, access: 'field', isMethod: false, range: spanOf(node) },
    ...{ params: [], required: 0, returns: { kind: 'unknown' }, declared: { params: [], returns: '' } },
  };
}

/** The first and the last line of a definition, counted from 1. */
export function linesOf({ code }: ParsedProgram, { range }: Pick<Definition, 'range'>): [number, number] {
  const lineAt = (offset: number): number => code.slice(0, offset).split('\n').length;
  return [lineAt(range.start), lineAt(range.end)];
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

/** These definitions, and the file's functions that they seem to call. */
export function definitionsReachedFrom(program: ParsedProgram, starts: Definition[]): Definition[] {
  const functions = functionsIn(program);
  const reached = new Set(starts);
  for (const definition of reached) {
    const words = new Set(wordsIn(textOf(program, definition)));
    for (const other of [...functions, ...program.variables]) if (words.has(other.name)) reached.add(other);
    for (const other of program.definitions)
      if (other.kind === 'class' && words.has(other.name))
        other.constructors.forEach((it) => reached.add(it));
  }
  return [...reached];
}

/** The code of these definitions, of all that they call, and of the constants that they name. */
export function reachedFrom(program: ParsedProgram, starts: Definition[]): ReachedCode {
  const ranges = definitionsReachedFrom(program, starts).map(({ range }) => range);
  const cut = (text: string): string => ranges.map(({ start, end }) => text.slice(start, end)).join('\n');
  const quoted = program.quoted.filter((it) =>
    ranges.some(({ start, end }) => start <= it.start && it.start < end),
  );
  return { bare: cut(program.bare), skeleton: cut(program.skeleton), quoted };
}

export function wordsIn(text: string): string[] {
  return text.match(/[\p{L}\d_$]+/gu) ?? [];
}
