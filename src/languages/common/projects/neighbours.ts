import escapeRegExp from 'lodash/escapeRegExp';
import { posix } from 'node:path';
import type { Place, Snapshot } from '../../../problem/snapshot';
import { captured, stemOf } from './modules';

/** How a compiler that has no search path says what it lacks, and where that may be found. */
export interface Lookup {
  /** Matches an error about an unknown name. Its first group that matches is the name. */
  unknown: RegExp;
  /** The file of the project that may supply a name to the file `own`. */
  fileFor: (name: string, own: string, project: Snapshot) => string | undefined;
}

/**
 * Finds the nearest file that is named after a name, or else that seems to declare it.
 *
 * @param declaration Gives the source of a pattern.
 */
export function byDeclaration(
  isCandidate: (file: string, own: string) => boolean,
  declaration: (name: string) => string,
): Lookup['fileFor'] {
  return (name, own, project) => {
    const candidates = nearestFirst(
      own,
      project.files().filter((it) => isCandidate(it, own)),
    );
    const declares = new RegExp(declaration(escapeRegExp(name)), 'm');
    const declaring = (files: string[]): string | undefined =>
      files.find((it) => declares.test(project.read(it) ?? ''));
    return declaring(candidates.filter((it) => stemOf(it) === name)) ?? declaring(candidates);
  };
}

/** By place, the files that its last compilation took. Its copies with probes or drivers need the same. */
const taken = new WeakMap<Snapshot, Map<string, string[]>>();

/**
 * Compiles a program, and then again with the files that declare what the compiler has missed, until it misses
 * nothing that the project has. A folder may hold many programs with the same names, so none is added unasked.
 */
export async function compileWithNeighbours<Result extends { errors: string[] }>(
  place: Place | undefined,
  lookup: Lookup,
  compile: (neighbours: string[]) => Promise<Result>,
): Promise<Result> {
  if (!place) return compile([]);
  const { snapshot, path } = place;
  const known = taken.get(snapshot) ?? new Map<string, string[]>();
  taken.set(snapshot, known);
  const remembered = known.get(path) ?? [];
  const early = remembered.length > 0 ? await compile(remembered) : undefined;
  if (early?.errors.length === 0) return early;

  const neighbours = new Set<string>();
  for (;;) {
    const result = await compile([...neighbours]);
    const before = neighbours.size;
    for (const name of new Set(captured(result.errors.join('\n'), lookup.unknown))) {
      const file = lookup.fileFor(name, path, snapshot);
      if (file) neighbours.add(file);
    }
    if (result.errors.length === 0) known.set(path, [...neighbours]);
    if (neighbours.size === before) return result;
  }
}

/** Without the file itself. */
export function nearestFirst(own: string, files: string[]): string[] {
  const stepsTo = (file: string): number =>
    posix.relative(posix.dirname(own), posix.dirname(file)).split('/').filter(Boolean).length;
  return files
    .filter((file) => file !== own)
    .map((file) => ({ file, steps: stepsTo(file) }))
    .sort((a, b) => a.steps - b.steps)
    .map(({ file }) => file);
}

/** The texts of some files, under flat names that no solution has. */
export function textsOf(files: string[], place: Place | undefined): Record<string, string> {
  return Object.fromEntries(
    files.map((file) => [`project.${file.replaceAll('/', '.')}`, place?.snapshot.read(file) ?? '']),
  );
}
