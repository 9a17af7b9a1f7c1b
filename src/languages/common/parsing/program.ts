import type { Program } from '../../../problem/program';
import type { Definition, FunctionDefinition } from './definitions';
import { withTree } from './parser';
import { findLanguage } from '../../registry';
import { definedNames } from '../scanning/snippets';

/** The top-level functions and classes of a program, in order. None, in a language that Assay does not parse. */
export async function definitionsOf({ language, code }: Program): Promise<Definition[]> {
  const syntax = findLanguage(language)?.syntax;
  return syntax ? withTree(syntax.grammar, syntax.prepare?.(code) ?? code, (root) => syntax.read(root)) : [];
}

/** Its functions, and the methods of its classes. */
export async function functionsOf(program: Program): Promise<FunctionDefinition[]> {
  return (await definitionsOf(program)).flatMap((it) => (it.kind === 'class' ? it.methods : it));
}

/**
 * Its top-level definitions, followed by those inside namespaces and classes.
 *
 * @param importedTypes The declarations of types that the code uses and other files hold.
 */
export async function allDefinitionsOf(
  { language, code }: Program,
  importedTypes = '',
): Promise<Definition[]> {
  const syntax = findLanguage(language)?.syntax;
  if (!syntax) return [];
  const text = `${code}\n\n${importedTypes}`;
  return withTree(syntax.grammar, syntax.prepare?.(text) ?? text, (root) =>
    [...syntax.read(root), ...(syntax.readNested?.(root) ?? [])].filter(
      ({ range }) => range.start <= code.length,
    ),
  );
}

export function isMainName(name: string): boolean {
  return /^[mM]ain$/.test(name);
}

export function readsInput({ language, code }: Program): boolean {
  return findLanguage(language)?.input?.test(code) ?? false;
}

/** Whether a program seems to take its input from a file, which it names or is given as an argument. */
export function opensInput({ code }: Program): boolean {
  return /["'][\w./-]+\.(?:txt|[ct]sv|jsonl?|log|in|dat)["']|\barg(?:v|parse)\b|\b(?:os\.Args|env::args|args\[0\])/.test(
    code,
  );
}

/** Whether code that Assay has no grammar for seems to be a function to call, rather than a whole program. */
export function onlyDefines({ language, code }: Program): boolean {
  const { syntax, input } = findLanguage(language) ?? {};
  if (syntax || !input || input.test(code)) return false;
  const names = definedNames(code);
  return names.length > 0 && !names.some(isMainName);
}
