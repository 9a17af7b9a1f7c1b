import { existsSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../errors';
import { foldersAbove } from '../languages/common/projects/modules';
import { ask } from '../languages/common/building/tools';
import { assetPath } from '../paths';
import { installationOf } from '../sandbox/engines/start';
import { findProgram, toolsOfProgram } from './programs';
import type { Session, Tools } from './runner';

export interface NodeTools extends Tools {
  node: string;
  version: string;
}

/** The user's own Node, for which their packages were built, or else the one that runs Assay. */
export async function nodeTools(file: string, { mirror }: Session): Promise<NodeTools> {
  const found = findProgram('node');
  // A version manager's shim has to be asked which Node it stands for.
  const answer =
    found &&
    found.file !== process.execPath &&
    (await ask(found.file, '-p', 'process.execPath + "\\n" + process.versions.node').catch(() => ''));
  const [node = process.execPath, version = process.versions.node] = answer ? answer.split(/\r?\n/) : [];
  const isEditor = node === process.execPath && 'electron' in process.versions;
  const own = foldersAbove(file).map((folder) => path.join(mirror.root, folder, 'node_modules', '.bin'));
  return {
    node,
    version,
    readable: [
      ...(isEditor ? installationOf(node, true) : toolsOfProgram(node).readable),
      assetPath('runners', 'reporters'),
    ],
    programs: [...own, path.dirname(node)],
    env: isEditor ? { ELECTRON_RUN_AS_NODE: '1' } : {},
  };
}

/** A file of an installed package, as Node would find that package from a folder of the mirror. */
export function installedFile(
  name: string,
  file: string,
  folder: string,
  { mirror }: Session,
): string | undefined {
  for (
    let above = path.join(mirror.root, folder);
    above.startsWith(mirror.top);
    above = path.dirname(above)
  ) {
    const candidate = path.join(above, 'node_modules', name, file);
    if (existsSync(candidate)) return candidate;
  }
  return undefined;
}

export function requireInstalled(name: string, files: string[], folder: string, session: Session): string {
  const found = files.map((file) => installedFile(name, file, folder, session)).find(Boolean);
  if (found) return found;
  throw new UserError(`The tests need ${name}, which is not installed. Run npm install in the project.`);
}

export function reporterPath(name: string): string {
  return assetPath('runners', 'reporters', name);
}
