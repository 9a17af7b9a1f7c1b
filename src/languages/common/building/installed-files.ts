import path from 'node:path';
import glob from 'fast-glob';

/** The folder in which a tool is installed: the one that holds it, or its `bin`. */
export function homeOf(tool: string): string {
  return path.dirname(tool).replace(/[\\/]bin$/, '');
}

/** Matches a glob in which `${home}` may stand. Of several versions side by side, only the newest one's folder counts. */
export async function newestMatches(pattern: string, home: string): Promise<string[]> {
  const filled = pattern.replaceAll('${home}', glob.convertPathToPattern(home || '/'));
  const matches = await glob(filled, { absolute: true, onlyFiles: false });
  const newest = matches.sort(new Intl.Collator('en', { numeric: true }).compare).at(-1) ?? '';
  return matches.filter((match) => path.dirname(match) === path.dirname(newest));
}
