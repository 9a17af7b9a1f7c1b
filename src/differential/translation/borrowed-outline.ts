import type { Definition, FunctionDefinition } from '../../languages/common/parsing/definitions';
import { definedNames } from '../../languages/common/scanning/snippets';
import { languageNamed } from '../../languages/registry';
import { plainName, type ValueType } from '../../problem/signature';
import type { Both } from './matching';
import { mentions } from './names';
import type { ParsedProgram } from './parsed-program';
import type { Suggestions } from './proposals';

const unknown: ValueType = { kind: 'unknown' };

export function lacksHarness({ language }: ParsedProgram): boolean {
  const { syntax, runtime } = languageNamed(language);
  return runtime !== undefined && syntax === undefined;
}

/**
 * Gives definitions to a side that Assay has no grammar for: those of the other side that it mentions. Where neither
 * has a grammar, they are the functions for which the model proposed inputs.
 */
export function withOutlines(
  programs: Both<ParsedProgram>,
  suggestions: Suggestions = new Map(),
): Both<ParsedProgram> {
  const { original, translation } = programs;
  const known = [original, translation].find((it) => !lacksHarness(it));
  const outline = known ?? { fields: [], definitions: suggestedFunctions(original, suggestions) };
  const borrowing = (program: ParsedProgram): ParsedProgram => {
    if (!lacksHarness(program)) return program;
    const range = { start: 0, end: program.code.length };
    const moved = (it: FunctionDefinition): FunctionDefinition => ({ ...it, range });
    const definitions = outline.definitions
      .filter(({ kind, name }) => kind === 'class' || mentions(program, name))
      .map((it): Definition =>
        it.kind === 'function'
          ? moved(it)
          : {
              ...it,
              range,
              constructors: it.constructors.map(moved),
              methods: it.methods.map(moved),
              fields: [],
            },
      );
    return { ...program, definitions, fields: outline.fields.length > 0 ? [0] : [] };
  };
  return { original: borrowing(original), translation: borrowing(translation) };
}

/** What an original with no grammar seems to define, and its translation does not even name. */
export function namesLeftOut({ original, translation }: Both<ParsedProgram>): string[] {
  const kept = new Set(translation.bare.match(/\w+/g)?.map(plainName));
  const isLeftOut = (name: string): boolean => plainName(name) !== 'main' && !kept.has(plainName(name));
  return lacksHarness(original) ? definedNames(original.bare).filter(isLeftOut) : [];
}

function suggestedFunctions({ bare }: ParsedProgram, suggestions: Suggestions): FunctionDefinition[] {
  return [...new Set(bare.match(/\w+/g))].flatMap((name): FunctionDefinition[] => {
    const [args] = suggestions.get(plainName(name)) ?? [];
    if (!Array.isArray(args)) return [];
    return [
      {
        kind: 'function',
        name,
        params: args.map((_, at) => ({ name: `argument${at + 1}`, type: unknown })),
        returns: unknown,
        declared: { params: args.map(() => ''), returns: '' },
        required: args.length,
        isMethod: false,
        isPublic: true,
        range: { start: 0, end: 0 },
      },
    ];
  });
}
