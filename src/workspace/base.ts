import { createHash } from 'node:crypto';
import path from 'node:path';
import pLimit from 'p-limit';
import { UserError } from '../errors';
import { leadsOut } from '../paths';
import type { DiskState, Snapshot } from '../problem/snapshot';
import { git, gitNames } from './git';
import { isAmong, repositoryOf, statsOf } from './paths';
import { withholdingIn } from './privacy';
import { requireWhole, snapshotOfDisk } from './snapshot';

/** A project before a change and after it. */
export interface Versions {
  before: Snapshot;
  after: Snapshot;
  /** The files that differ. */
  changed: string[];
}

const mostGitProcesses = 8;

/**
 * The working tree beside what a commit had. What is private stays out of both. Packages, ignored files, links and
 * submodules are the working tree's on both sides.
 *
 * @param paths The files and folders to take from the commit. The rest then stays as it is now.
 */
export async function versionsSince(
  revision: string,
  after: Snapshot,
  paths: string[] = [],
): Promise<Versions> {
  requireWhole(after);
  const { project, disk, overlay } = after;
  const { root } = project;
  const commit = await commitNamed(revision, root);
  const [entries, touched] = await Promise.all([
    gitNames(root, 'ls-tree', '-r', commit),
    gitNames(root, 'diff-index', '--name-only', '--relative', '--ignore-submodules', commit, '--'),
  ]);
  const blobs = new Map<string, string>();
  const borrowed = [...disk.packages];
  for (const entry of entries) {
    const [, mode = '', id = '', file = ''] = /^(\d+) \w+ (\w+)\t(.*)$/s.exec(entry) ?? [];
    if (mode.startsWith('100')) blobs.set(file, id);
    else borrowed.push(file);
  }
  const stray = paths.find(
    (it) => !statsOf(path.join(root, it)) && !touched.some((file) => isAmong(file, [it])),
  );
  if (stray) throw new UserError(`There is no file or folder ${stray}, either now or in ${revision}.`);

  const withholdingOf = withholdingIn(project, { withModel: true });
  const added = after.files().filter((it) => !blobs.has(it) && !disk.ignored.has(it) && !disk.links.has(it));
  const suspects = [...new Set([...touched, ...overlay.keys(), ...added])].filter(
    (it) =>
      (blobs.has(it) || (after.has(it) && !disk.ignored.has(it))) &&
      !(leadsOut(it) || isAmong(it, borrowed) || disk.withheld.has(it) || withholdingOf(it, false)),
  );
  const wanted = suspects.filter((it) => paths.length === 0 || isAmong(it, paths));

  const past: DiskState = {
    ...disk,
    ...{ stamps: new Map(disk.stamps), pinned: new Map(disk.pinned), links: new Map(disk.links) },
  };
  const changed: string[] = [];
  await pLimit(mostGitProcesses).map(wanted, async (file) => {
    const [id, now] = [blobs.get(file), after.bytes(file)];
    // Git lists a file that was only touched, too. Its filters give the line ends that a checkout would have.
    const isSame = id !== undefined && now !== undefined && blobIdOf(now, id) === id;
    const then = isSame ? now : id && (await git(root, 'cat-file', '--filters', `${commit}:./${file}`));
    if (!then || !now?.equals(then)) changed.push(file);
    else if (!overlay.has(file)) return;
    for (const known of [past.stamps, past.pinned, past.links]) known.delete(file);
    if (!id || !then) return;
    past.stamps.set(file, parseInt(id.slice(0, 12), 16));
    past.pinned.set(file, then);
  });
  const taken = new Set(wanted);
  for (const file of suspects) if (!taken.has(file)) blobs.delete(file);
  past.commit = { id: commit, files: [...blobs.keys()].filter((it) => past.stamps.has(it)) };
  const before = snapshotOfDisk(project, past, new Map([...overlay].filter(([file]) => !taken.has(file))));
  return { before, after, changed: changed.sort() };
}

async function commitNamed(revision: string, root: string): Promise<string> {
  if (!repositoryOf(root))
    throw new UserError(`${root} is not in a git repository, so there is no commit to compare it with.`);
  // Git would take such a name for an option.
  const found =
    !/^-|\0/.test(revision) &&
    (await git(root, 'rev-parse', '--verify', '--quiet', `${revision}^{commit}`).catch(() =>
      // This fails in its turn, with git's own words, where the fault is not the name's.
      git(root, 'rev-parse', '--git-dir').then(() => undefined),
    ));
  const id = found ? found.toString().trim() : '';
  if (/^[\da-f]+$/.test(id)) return id;
  throw new UserError(
    revision === 'HEAD'
      ? 'The repository has no commit yet, so there is nothing to compare it with.'
      : `The repository has no commit, branch or tag named ${revision}.`,
  );
}

/** @param like Another id of the repository, whose length tells its kind of hash. */
function blobIdOf(bytes: Buffer, like: string): string {
  return createHash(like.length > 40 ? 'sha256' : 'sha1')
    .update(`blob ${bytes.length}\0`)
    .update(bytes)
    .digest('hex');
}
