import { parse } from 'jsonc-parser';
import { posix } from 'node:path';
import type { Snapshot } from '../../problem/snapshot';
import { filesAbove, foldersAbove } from '../common/projects/modules';

/** The harness has the mirror's files, and Assay the snapshot's. */
type Files = Pick<Snapshot, 'has' | 'read'>;

interface Settings {
  extends?: string | string[];
  references?: { path: string }[];
  compilerOptions?: { baseUrl?: string; paths?: Record<string, string[]> };
}

const sourceExtensions = ['ts', 'tsx', 'js', 'jsx', 'mjs', 'cjs', 'mts', 'cts'];
/** An import opens these alone, so that it is no way to read any file at all. */
const importable = /\.([cm]?[jt]sx?|json|vue|svelte|s?css|less|svg|png|jpe?g|wasm)$/;

/** The project's file that an import means, as a bundler would find it. */
export function fileImportedAs(name: string, from: string, project: Files): string | undefined {
  const stems = name.startsWith('.') ? [posix.join(from, '..', name)] : aliasesOf(name, from, project);
  return stems.flatMap(withEndings).find((file) => importable.test(file) && project.has(file));
}

function withEndings(stem: string): string[] {
  return [
    stem,
    // TypeScript imports a file by the name that it will have when compiled.
    ...['t$2', 't$2x'].map((ending) => stem.replace(/(\.[cm]?)j(s)x?$/, `$1${ending}`)),
    ...[...sourceExtensions, 'json', 'd.ts'].map((extension) => `${stem}.${extension}`),
    ...sourceExtensions.map((extension) => posix.join(stem, `index.${extension}`)),
  ];
}

/** What a name such as `@/lib/money` may mean, by the `paths` of the nearest tsconfig.json. */
function aliasesOf(name: string, file: string, project: Files): string[] {
  // A bundler's own settings are code, but nearly all give these two the same meaning.
  const usual = /^[@~]\//.test(name)
    ? foldersAbove(file).map((it) => posix.join(it, 'src', name.slice(2)))
    : [];
  const nearest = filesAbove(file, ['tsconfig.json', 'jsconfig.json'], project).slice(0, 1);
  try {
    const all = [...nearest, ...nearest.flatMap((it) => settingsLinkedFrom(it, project))];
    return [...all.flatMap((settings) => statedMeaningsOf(name, settings, project)), ...usual];
  } catch {
    // The settings have another shape than TypeScript takes.
    return usual;
  }
}

function statedMeaningsOf(name: string, settings: string, project: Files): string[] {
  const { baseUrl, paths = {} } = settingsIn(settings, project).compilerOptions ?? {};
  const targets = Object.entries(paths).flatMap(([pattern, places]) => {
    const prefix = pattern.replace(/\*$/, '');
    const fits = prefix === pattern ? name === pattern : name.startsWith(prefix);
    return fits ? places.map((place) => place.split('*').join(name.slice(prefix.length))) : [];
  });
  return [...targets, ...(baseUrl ? [name] : [])].map((it) => posix.join(settings, '..', baseUrl ?? '.', it));
}

function settingsLinkedFrom(file: string, project: Files): string[] {
  const settings = settingsIn(file, project);
  return [settings.extends ?? [], settings.references?.map((it) => it.path) ?? []].flat().flatMap((name) => {
    const stem = posix.join(file, '..', name);
    const candidates = [stem, `${stem}.json`, `${stem}/tsconfig.json`];
    return candidates.find((it) => it.endsWith('.json') && project.has(it)) ?? [];
  });
}

function settingsIn(file: string, project: Files): Settings {
  return (parse(project.read(file) ?? '') as Settings | undefined) ?? {};
}
