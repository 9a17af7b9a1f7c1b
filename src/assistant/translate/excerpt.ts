import {
  definitionsReachedFrom,
  functionsIn,
  parseProgram,
  wordsIn,
  type ParsedProgram,
} from '../../differential/translation/parsed-program';
import { childrenOf, type Definition } from '../../languages/common/parsing/definitions';
import { withTree } from '../../languages/common/parsing/parser';
import { masked, spanOf } from '../../languages/common/scanning/spans';
import { languageNamed } from '../../languages/registry';
import type { Program } from '../../problem/program';

type Range = Definition['range'];

/** The part of a file that a selection stands for. */
export interface Excerpt {
  /** Of the definitions that were selected. None where Assay could not tell them. */
  names: string[];
  code: string;
}

/**
 * The selected definitions with all that they need from their file: imports, constants, types, the functions that
 * they call, and a method's class. Nothing for a selection that is only a word or a phrase.
 */
export async function excerptOf(program: Program, selection: Range): Promise<Excerpt | undefined> {
  const { code } = program;
  const parsed = await parseProgram(program);
  const functions = functionsIn(parsed);
  const isPartOfALine = !code.slice(selection.start, selection.end).trim().includes('\n');
  const selected = functions.filter(({ range, name }) =>
    isPartOfALine
      ? selection.end >= range.end && selection.start <= parsed.bare.indexOf(name, range.start)
      : range.start < selection.end && selection.start < range.end,
  );
  const { syntax } = languageNamed(program.language);
  if (!syntax || selected.length === 0) {
    const outside = [
      { start: 0, end: selection.start },
      { start: selection.end, end: code.length },
    ];
    return isPartOfALine ? undefined : { names: [], code: without(code, outside) };
  }

  const statements = await withTree(syntax.grammar, code, (root) => childrenOf(root).map(spanOf));
  const { kept, needed } = closureOf(parsed, selected, statements);
  const classes = parsed.definitions.filter((it) => it.kind === 'class');
  const used = new Set(
    [...needed, ...[...kept].map(({ range }) => range)].flatMap((it) => wordsAt(parsed, it)),
  );
  const dropped: Definition[] = [
    ...classes.filter(({ methods }) => methods.length > 0 && methods.every((it) => !kept.has(it))),
    ...functions.filter((it) => !kept.has(it) && it.range.end > it.range.start),
  ].filter(({ name }) => !used.has(name));
  const isKept = (statement: Range): boolean =>
    [...needed, ...[...kept].map(({ range }) => range)].some((it) => overlap(it, statement));
  const usesDropped = ({ start, end }: Range): boolean =>
    wordsIn(parsed.skeleton.slice(start, end)).some((word) => dropped.some(({ name }) => name === word));
  const gone = [
    ...dropped.map(({ range }) => range),
    ...statements.filter((it) => !isKept(it) && usesDropped(it)),
  ];
  return { names: selected.map(({ name }) => name), code: without(code, gone) };
}

/** The definitions that the selected ones need, and the statements that set up the variables which any of them reads. */
function closureOf(
  parsed: ParsedProgram,
  selected: Definition[],
  statements: Range[],
): { kept: Set<Definition>; needed: Set<Range> } {
  const functions = functionsIn(parsed);
  const classes = parsed.definitions.filter((it) => it.kind === 'class');
  const kept = new Set(selected);
  const needed = new Set<Range>();
  const runAsItLoads = statements.filter(
    (it) =>
      !/^(if\b.*\b(__name__|require\.main|import\.meta)\b|(module\.)?exports\b|export\s*\{)/.test(
        parsed.bare.slice(it.start, it.end),
      ) &&
      parsed.definitions.every(
        ({ name, range }) =>
          name === 'init' || !overlap(range, it) || /^\s*@/.test(parsed.bare.slice(range.start, range.end)),
      ),
  );
  const touches = (statement: Range, variables: Set<string>): boolean => {
    const { start, end } = statement;
    const own = parsed.definitions.find(({ range }) => overlap(range, statement));
    // A decorated definition runs only its decorators.
    const decorators =
      own?.name === 'init' ? undefined : own && parsed.bare.slice(start, end).match(/^@.*/gm)?.join();
    const words = decorators ? wordsIn(decorators) : wordsAt(parsed, statement);
    const called = definitionsReachedFrom(
      parsed,
      functions.filter(({ name }) => words.includes(name)),
    );
    const isDeclaration = parsed.variables.some(
      ({ name, range }) => overlap(range, statement) && !variables.has(name),
    );
    return (
      !isDeclaration &&
      [...words, ...called.flatMap(({ range }) => wordsAt(parsed, range))].some((it) => variables.has(it))
    );
  };
  for (let size = -1; size < kept.size + needed.size;) {
    size = kept.size + needed.size;
    const words = new Set(
      [...needed, ...[...kept].map(({ range }) => range)].flatMap((it) => wordsAt(parsed, it)),
    );
    for (const other of functions) if (words.has(other.name)) kept.add(other);
    for (const { name, constructors, methods } of classes) {
      // An instance is of no use without all its methods.
      const instance = [...constructors, ...methods.filter(({ isMethod }) => isMethod)];
      if (words.has(name) || instance.some((it) => kept.has(it))) instance.forEach((it) => kept.add(it));
    }
    const variables = parsed.variables.filter(
      ({ name }) => words.has(name) && !functions.some((it) => it.name === name),
    );
    for (const { range } of variables) needed.add(range);
    for (const statement of runAsItLoads)
      if (touches(statement, new Set(variables.map(({ name }) => name)))) needed.add(statement);
  }
  return { kept, needed };
}

function wordsAt({ bare }: ParsedProgram, { start, end }: Range): string[] {
  return wordsIn(bare.slice(start, end));
}

function overlap(first: Range, second: Range): boolean {
  return first.start < second.end && second.start < first.end;
}

function without(code: string, ranges: Range[]): string {
  const before = code.split('\n');
  return masked(code, ranges)
    .split('\n')
    .map((text, at) => (text === before[at] ? text : text.trimEnd()))
    .filter((text, at) => text !== '' || before[at] === '')
    .join('\n');
}
