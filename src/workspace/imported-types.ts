import type { Node } from '@vscode/tree-sitter-wasm';
import { childrenOf, fieldText } from '../languages/common/parsing/definitions';
import { withTree } from '../languages/common/parsing/parser';
import { languageNamed, languageOfFile } from '../languages/registry';
import type { Program } from '../problem/program';

interface Declaration {
  name: string;
  text: string;
}

const mostFiles = 100;

/** The source text of the types that a program takes from other files of its project, where a harness can build them. */
export async function importedTypes(program: Program): Promise<string> {
  const language = languageNamed(program.language);
  const { grammar = '', sharedTypes } = language.syntax ?? {};
  const { place } = program;
  if (!place || !sharedTypes || !language.modules) return '';
  const texts = language.modules
    .imports({ path: place.path, text: program.code }, place.snapshot, place.path)
    .filter(
      (file, at, all) => languageOfFile(file) === language && file !== place.path && all.indexOf(file) === at,
    )
    .slice(0, mostFiles)
    .map((file) => place.snapshot.read(file) ?? '');
  if (texts.length === 0 || [program.code, ...texts].some((it) => sharedTypes.unless?.test(it))) return '';

  const declaredIn = (text: string, kinds?: string[]): Promise<Declaration[]> =>
    withTree(grammar, text, (root) =>
      childrenOf(root)
        .filter(
          (statement) => kinds?.includes(unwrapped(statement).type) ?? !statement.type.includes('import'),
        )
        .map((statement) => ({ name: nameOf(unwrapped(statement)), text: statement.text })),
    );
  const imported = (await Promise.all(texts.map((text) => declaredIn(text, sharedTypes.kinds)))).flat();
  const all = [...(await declaredIn(program.code)), ...imported];
  // Where two files declare one name, only the compiler knows which is meant.
  return imported
    .filter((it) => !all.some((other) => other !== it && other.name === it.name))
    .map(({ text }) => text)
    .join('\n');
}

/** Without its `export` or its decorators. */
function unwrapped(statement: Node): Node {
  return statement.childForFieldName('declaration') ?? statement.childForFieldName('definition') ?? statement;
}

function nameOf(declaration: Node): string {
  return fieldText(declaration, 'name') || fieldText(childrenOf(declaration)[0], 'name');
}
