import path, { posix } from 'node:path';
import { foldersAbove } from '../languages/modules';
import { languageNamed } from '../languages/registry';
import type { Build, BuildSource, Toolchain } from '../languages/runtime';
import type { Program } from '../problem/program';
import type { Place } from '../problem/snapshot';
import { openSharedMirror } from '../workspace/mirror';

/** Builds a program where it stands in the mirror of its project, which is held for as long as the build. */
export async function buildInProject(
  toolchain: Toolchain,
  program: Program,
  source: BuildSource,
  signal: AbortSignal,
): Promise<Build> {
  const { place } = program;
  // A solution in a site's style has to stand alone there, unless the user says otherwise.
  const isInProject = place && (source.conventions.standalone || place.snapshot.project.added.length > 0);
  if (!isInProject || !mayUseProject(program, place)) return toolchain.build(source, signal);
  const mirror = await openSharedMirror(place.snapshot);
  try {
    const project = {
      folder: mirror.root,
      file: path.join(mirror.root, place.path),
      ...place,
      readable: [mirror.top, ...mirror.packages],
    };
    const build = await toolchain.build({ ...source, project }, signal);
    return { ...build, dispose: async () => void (await Promise.all([build.dispose?.(), mirror.release()])) };
  } catch (error) {
    await mirror.release();
    throw error;
  }
}

/**
 * Code reaches another file only by spelling some part of its name. Code that spells none is spared the mirror,
 * and runs in a process that was started ahead.
 */
export function mayUseProject({ language, code }: Program, { snapshot, path: own }: Place): boolean {
  const { modules, extensions } = languageNamed(language);
  const file = { path: own, text: code };
  if (snapshot.disk.refusal) return modules?.usesPackages?.(file, snapshot) ?? false;
  if (modules?.usesPackages?.(file, snapshot) || modules?.imports(file, snapshot, own).length) return true;
  const words = new Set(wordsIn(code));
  const near = foldersAbove(own).map((folder) => (folder === '.' ? '' : `${folder}/`));
  const names = new Set<string>();
  for (const other of snapshot.files()) {
    const folder = near.find((it) => other.startsWith(it)) ?? '';
    if (other !== own)
      names.add(
        other
          .slice(folder.length)
          .replace(/^src\//, '')
          .split('/', 1)[0] ?? '',
      );
  }
  return [...names].some((name) =>
    (extensions.includes(posix.extname(name).slice(1)) ? [posix.parse(name).name] : wordsIn(name)).some(
      (it) => words.has(it),
    ),
  );
}

function wordsIn(text: string): string[] {
  return text.match(/[\p{L}\d_]+/gu) ?? [];
}
