import { fileURLToPath } from 'node:url';
import { isInside, realPathOf } from '../jobs/agent/files';
import { isCommonFolder } from '../workspace/paths';

/**
 * The folders that a call may use: the client's roots, within those that the server was started with. With neither, it
 * is the working folder, unless that is the home folder or one above it, where a client starts what has no project.
 */
export function foldersOf(uris: string[], given: string[]): string[] {
  if (uris.length === 0) return given.length > 0 || isCommonFolder(process.cwd()) ? given : [process.cwd()];
  const roots = uris.flatMap(pathOf);
  if (given.length === 0) return roots;
  const within = (inner: string[], outer: string[]): string[] =>
    inner.filter((folder) => outer.some((it) => isInside(realPathOf(it), realPathOf(folder))));
  return [...new Set([...within(roots, given), ...within(given, roots)])];
}

/** Nothing for a root that is not a folder of this machine. */
function pathOf(uri: string): string[] {
  try {
    return [fileURLToPath(uri)];
  } catch {
    return [];
  }
}
