import { readdirSync, realpathSync } from 'node:fs';
import path, { posix } from 'node:path';
import { knownModules } from '../languages/registry';
import { leadsOut } from '../paths';
import type { Snapshot } from '../problem/snapshot';
import { baseNameOf, isAmong, possibleRoots, relativeTo, statsOf } from './paths';

/** How a mirror reaches the packages that are installed for its project. */
export interface PackageLinks {
  /** What the sandbox shows read-only. */
  readable: string[];
  /** By its path from the root, where each link leads: an absolute path, or a path from the root into the mirror. */
  links: Map<string, string>;
  /** Changes when something is installed or removed. */
  stamp: number;
}

/** Folders that only group packages, or their programs. */
const group = /^(@|\.bin$)/;
/** Tools write to these, so the mirror has to have its own. */
const toolCache = /^\.(cache|tmp|vite.*)$/;

/**
 * Links each package and not their folder. A workspace's own package is installed as a link to its sources, and
 * that link has to lead to the mirror's copy of them.
 */
export function packageLinksOf({ project, disk }: Snapshot): PackageLinks {
  const root = realpathSync(project.root);
  const found: PackageLinks = { readable: [], links: new Map(), stamp: 0 };

  function linkEntries(folder: string, real: string): void {
    found.stamp += statsOf(real)?.mtimeMs ?? 0;
    for (const entry of readdirSync(real, { withFileTypes: true })) {
      const [name, installed] = [`${folder}/${entry.name}`, path.join(real, entry.name)];
      if (toolCache.test(entry.name)) continue;
      if (entry.isDirectory() && group.test(entry.name)) linkEntries(name, installed);
      else found.links.set(name, (entry.isSymbolicLink() && ownSourcesOf(installed)) || installed);
    }
  }

  function ownSourcesOf(link: string): string | undefined {
    const target = statsOf(link) && relativeTo(root, realpathSync(link));
    return target && !leadsOut(target) && !isAmong(target, disk.packages) ? target : undefined;
  }

  for (const folder of [...disk.packages.filter(isPackageFolder), ...foldersAboveRoot(root)]) {
    const real = statsOf(path.join(root, folder))?.isDirectory() && realpathSync(path.join(root, folder));
    // A link that leads elsewhere would show the sandbox whatever it points at.
    if (!real || path.basename(real) !== baseNameOf(folder)) continue;
    found.readable.push(real);
    linkEntries(folder, real);
  }
  return found;
}

function isPackageFolder(folder: string): boolean {
  return knownModules().some(({ packageFolder }) => packageFolder?.name === baseNameOf(folder));
}

/** The user may have opened one package of a monorepo, which keeps what is installed further up. */
function foldersAboveRoot(root: string): string[] {
  const names = knownModules().flatMap(({ packageFolder }) =>
    packageFolder?.isNeverCommitted ? packageFolder.name : [],
  );
  return possibleRoots(path.dirname(root)).flatMap((above) =>
    names.map((name) => posix.join(relativeTo(root, above), name)),
  );
}
