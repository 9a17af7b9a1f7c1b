import { captured, type Modules } from '../common/projects/modules';
import { fileImportedAs } from './resolving';

const specifiers =
  /\b(?:from|import|(?:require(?:\.resolve)?|import|(?:vi|jest)\.\w+)\s*\()\s*['"`]([^'"`\n]+)['"`]/g;

export const modules: Modules = {
  manifests: ['package.json', 'pnpm-workspace.yaml'],
  workspace: /"workspaces"\s*:|^packages:/m,
  packageFolder: { name: 'node_modules', isNeverCommitted: true },
  imports({ path: file, text }, project) {
    if (!/\.([cm]?[jt]sx?|vue|svelte)$/.test(file)) return [];
    return specifiersIn(text).flatMap((name) => fileImportedAs(name, file, project) ?? []);
  },
  passesOn: /\bexport\s*\*|\.\.\.|\bexports\s*(\[|=\s*[^\s{])|\bObject\.(assign|defineProp)/,
  missing:
    /\b(?:Cannot find (?:module|package|dependency)|Failed to (?:resolve import|load url)) ['"]?((?![./]|@\/|~\/|\w:\\)[@\w][\w@./-]*)/,
};

export function specifiersIn(text: string): string[] {
  return captured(text, specifiers);
}
