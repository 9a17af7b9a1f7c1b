import type * as TreeSitter from '@vscode/tree-sitter-wasm';
import { assetPath } from '../../../paths';

let library: Promise<typeof TreeSitter> | undefined;
const parsers = new Map<string, Promise<TreeSitter.Parser>>();

/** By grammar, the one to try on code that it cannot parse. */
export const variantGrammars: Record<string, string> = { typescript: 'tsx' };

/** Parses code and reads its tree, which lives in WebAssembly memory and is gone afterwards. */
export async function withTree<T>(
  grammar: string,
  code: string,
  read: (root: TreeSitter.Node) => T,
): Promise<T> {
  let tree = await parse(grammar, code);
  const variant = variantGrammars[grammar];
  if (variant && tree.rootNode.hasError) {
    const other = await parse(variant, code);
    const [better, worse] = other.rootNode.hasError ? [tree, other] : [other, tree];
    worse.delete();
    tree = better;
  }
  try {
    return read(tree.rootNode);
  } finally {
    tree.delete();
  }
}

async function parse(grammar: string, code: string): Promise<TreeSitter.Tree> {
  const tree = (await parserFor(grammar)).parse(code);
  if (!tree) throw new Error(`The ${grammar} grammar did not load.`);
  return tree;
}

function parserFor(grammar: string): Promise<TreeSitter.Parser> {
  const parser = parsers.get(grammar) ?? loadParser(grammar);
  parsers.set(grammar, parser);
  return parser;
}

async function loadParser(grammar: string): Promise<TreeSitter.Parser> {
  const { Language, Parser } = await (library ??= loadLibrary());
  return new Parser().setLanguage(await Language.load(assetPath('grammars', `tree-sitter-${grammar}.wasm`)));
}

async function loadLibrary(): Promise<typeof TreeSitter> {
  const loaded: typeof TreeSitter & { default?: typeof TreeSitter } =
    await import('@vscode/tree-sitter-wasm');
  const treeSitter = loaded.default ?? loaded;
  await treeSitter.Parser.init({ locateFile: () => assetPath('grammars', 'tree-sitter.wasm') });
  return treeSitter;
}
