import path from 'node:path';
import type { Build, BuildSource, Toolchain } from '../languages/common/building/runtime';
import type { Program } from '../problem/program';
import type { Place, Snapshot } from '../problem/snapshot';
import { openSharedMirror, type Mirror } from '../workspace/mirror';
import type { FolderContents } from './working-folder';

export interface PlacedBuild {
  build: Build;
  /** Absent where a process can start in an empty scratch folder. */
  folderContents?: FolderContents;
}

/** What contestants call the files that stand in for the standard streams on their own machines. */
const streamFile = /^(in|out)(put)?\d*\.\w+$|\.(in|out)$/i;

/** Builds a program where it stands in the mirror of its project, which is held for as long as the build. */
export async function buildInProject(
  toolchain: Toolchain,
  { place, code }: Program,
  source: BuildSource,
  signal: AbortSignal,
): Promise<PlacedBuild> {
  // A solution in a site's style has to stand alone there, unless the user says otherwise.
  const isInProject = place && (source.conventions.standalone || place.snapshot.project.added.length > 0);
  const mirrors: Mirror[] = [];
  const release = async (): Promise<void> => void (await Promise.all(mirrors.map((it) => it.release())));
  try {
    const own = isInProject && hasOtherFiles(place) ? await openSharedMirror(place.snapshot) : undefined;
    if (own) mirrors.push(own);
    if (place?.data && isLaidOut(place.data)) mirrors.push(await openSharedMirror(place.data));
    const readable = mirrors.flatMap(({ top, packages }) => [top, ...packages]);
    const project = own &&
      place && { ...place, folder: own.root, file: path.join(own.root, place.path), readable };
    const build = await toolchain.build({ ...source, project }, signal);
    const roots = mirrors.map(({ root }) => root);
    return {
      build: { ...build, dispose: async () => void (await Promise.all([build.dispose?.(), release()])) },
      folderContents: folderContentsFor(
        source,
        { roots, readable, mayWrite: (name) => code.includes(name) },
        place,
      ),
    };
  } catch (error) {
    await release();
    throw error;
  }
}

/** A file that is all of its project is spared the mirror, and can run in a process that was started ahead. */
export function hasOtherFiles({ snapshot, path: own }: Place): boolean {
  return (
    isLaidOut(snapshot) && (snapshot.disk.packages.length > 0 || snapshot.files().some((it) => it !== own))
  );
}

function isLaidOut({ disk }: Snapshot): boolean {
  return disk.refusal === undefined;
}

function folderContentsFor(
  { mode, whole, observing }: BuildSource,
  folderContents: Omit<FolderContents, 'isOffered'>,
  place?: Place,
): FolderContents | undefined {
  if (mode === 'check' || (!observing && folderContents.roots.length === 0)) return undefined;
  if (observing || !whole) return { ...folderContents, isOffered: () => true };
  // A whole program starts anew for each input, so it gets only what it names.
  const isOffered = (name: string): boolean =>
    folderContents.mayWrite(name) &&
    !streamFile.test(name) &&
    ![whole.inputFile, whole.answerFile].includes(name);
  const names = new Set(place?.snapshot.files().map((file) => file.split('/', 1)[0] ?? ''));
  return [...names].some(isOffered) ? { ...folderContents, isOffered } : undefined;
}
