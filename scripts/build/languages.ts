import { cpSync } from 'node:fs';
import path from 'node:path';
import { variantGrammars } from '../../src/languages/common/parsing/parser';
import { knownLanguages } from '../../src/languages/registry';
import { bundledPackages, root } from '../bundle';

const collection = 'node_modules/@vscode/tree-sitter-wasm/wasm';

export default function copyGrammars(): void {
  copy(collection, 'tree-sitter.wasm');
  for (const grammar of Object.values(variantGrammars)) copy(collection, `tree-sitter-${grammar}.wasm`);
  for (const { grammar, grammarPackage } of knownLanguages().flatMap(({ syntax }) => syntax ?? [])) {
    const ownFolder = grammarPackage && `node_modules/${grammarPackage}`;
    copy(ownFolder ?? collection, `tree-sitter-${grammar}.wasm`);
    if (ownFolder) bundledPackages.add(ownFolder);
  }
}

function copy(folder: string, file: string): void {
  cpSync(path.join(root, folder, file), path.join(root, 'dist', 'assets', 'grammars', file));
}
