import { parse } from 'jsonc-parser';
import { isBuiltin } from 'node:module';
import path, { posix } from 'node:path';
import * as z from 'zod';
import type { Snapshot } from '../../problem/snapshot';
import { captured, filesAbove, foldersAbove, importedBy, type MirroredPlace, type Modules } from '../modules';
import type { ProjectLinks } from './harness/project';

const specifiers =
  /\b(?:from|import|(?:require(?:\.resolve)?|import|(?:vi|jest)\.\w+)\s*\()\s*['"`]([^'"`\n]+)['"`]/g;
const sourceExtensions = ['ts', 'tsx', 'js', 'jsx', 'mjs', 'cjs', 'mts', 'cts'];
/** An import opens these alone, so that it is no way to read any file at all. */
const importable = /\.([cm]?[jt]sx?|json|vue|svelte|s?css|less|svg|png|jpe?g|wasm)$/;
const settingsSchema = z.object({
  extends: z.union([z.string(), z.array(z.string())]).optional(),
  references: z.array(z.object({ path: z.string() })).default([]),
  compilerOptions: z
    .object({ baseUrl: z.string().optional(), paths: z.record(z.string(), z.array(z.string())).optional() })
    .optional(),
});

export const modules: Modules = {
  manifests: ['package.json', 'pnpm-workspace.yaml'],
  workspace: /"workspaces"\s*:|^packages:/m,
  packageFolder: { name: 'node_modules', isNeverCommitted: true },
  imports({ path: file, text }, project) {
    if (!/\.([cm]?[jt]sx?|vue|svelte)$/.test(file)) return [];
    return specifiersIn(text).flatMap((name) => meaningOf(name, file, project));
  },
  usesPackages: ({ path: file, text }) =>
    /\.[jt]sx$/.test(file) || specifiersIn(text).some((name) => !name.startsWith('.') && !isBuiltin(name)),
  missing:
    /\b(?:Cannot find (?:module|package|dependency)|Failed to (?:resolve import|load url)) ['"]?((?![./]|@\/|~\/|\w:\\)[@\w][\w@./-]*)/,
};

/** What each import of each of a program's files means, for the harness to load. */
export function linksIn(place: MirroredPlace, code: string): ProjectLinks {
  const { folder, snapshot } = place;
  const home = place.path;
  const linksOf = (file: string): [string, string][] =>
    specifiersIn(file === home ? code : (snapshot.read(file) ?? '')).flatMap((name) =>
      meaningOf(name, file, snapshot).map((it): [string, string] => [name, path.join(folder, it)]),
    );
  return {
    file: place.file,
    links: Object.fromEntries(
      [home, ...importedBy(place, code, modules)].map((file) => [
        path.join(folder, file),
        Object.fromEntries(linksOf(file)),
      ]),
    ),
  };
}

function meaningOf(name: string, file: string, project: Snapshot): string[] {
  const stems = name.startsWith('.') ? [posix.join(file, '..', name)] : aliasesOf(name, file, project);
  return stems.flatMap((stem) => resolved(stem, project)).slice(0, 1);
}

export function specifiersIn(text: string): string[] {
  return captured(text, specifiers);
}

/** The file that a path means once its extension, or its `index`, is filled in. */
function resolved(stem: string, project: Snapshot): string[] {
  const candidates = [
    stem,
    // TypeScript imports a file by the name that it will have when compiled.
    ...['t$2', 't$2x'].map((ending) => stem.replace(/(\.[cm]?)j(s)x?$/, `$1${ending}`)),
    ...[...sourceExtensions, 'json', 'd.ts'].map((extension) => `${stem}.${extension}`),
    ...sourceExtensions.map((extension) => posix.join(stem, `index.${extension}`)),
  ];
  return candidates.filter((file) => importable.test(file) && project.has(file)).slice(0, 1);
}

/** What a name such as `@/lib/money` may mean, by the `paths` of the nearest tsconfig.json. */
function aliasesOf(name: string, file: string, project: Snapshot): string[] {
  const nearest = filesAbove(file, ['tsconfig.json', 'jsconfig.json'], project).slice(0, 1);
  const stated = [...nearest, ...nearest.flatMap((it) => settingsLinkedFrom(it, project))].flatMap(
    (settings) => {
      const { baseUrl, paths = {} } = settingsIn(settings, project)?.compilerOptions ?? {};
      const targets = Object.entries(paths).flatMap(([pattern, places]) => {
        const prefix = pattern.replace(/\*$/, '');
        const fits = prefix === pattern ? name === pattern : name.startsWith(prefix);
        return fits ? places.map((place) => place.split('*').join(name.slice(prefix.length))) : [];
      });
      return [...targets, ...(baseUrl ? [name] : [])].map((it) =>
        posix.join(settings, '..', baseUrl ?? '.', it),
      );
    },
  );
  // A bundler's own settings are code, but nearly all give these two the same meaning.
  const usual = /^[@~]\//.test(name)
    ? foldersAbove(file).map((it) => posix.join(it, 'src', name.slice(2)))
    : [];
  return [...stated, ...usual];
}

function settingsLinkedFrom(file: string, project: Snapshot): string[] {
  const settings = settingsIn(file, project);
  return [settings?.extends ?? [], settings?.references.map((it) => it.path) ?? []].flat().flatMap((name) => {
    const stem = posix.join(file, '..', name);
    const candidates = [stem, `${stem}.json`, `${stem}/tsconfig.json`];
    return candidates.find((it) => it.endsWith('.json') && project.has(it)) ?? [];
  });
}

function settingsIn(file: string, project: Snapshot): z.infer<typeof settingsSchema> | undefined {
  return settingsSchema.safeParse(parse(project.read(file) ?? '')).data;
}
