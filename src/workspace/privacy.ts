// What is private, as docs/security.md has it in a table. The snapshot applies it for code, and `Disclosure` for models.
import ignore from 'ignore';
import { posix } from 'node:path';
import { knownModules, languageOfFile } from '../languages/registry';
import { leadsOut } from '../paths';
import { chosenFileOf, type Project } from '../problem/project';
import type { Snapshot, Withholding } from '../problem/snapshot';
import { baseNameOf, isAmong } from './paths';

const secretFile =
  /(^|\/)(\.env(\.(?!(example|sample|template|dist)$)[^/]*)?|[^/]*\.env|\.envrc|[._]netrc|\.pypirc|\.git-credentials|id_(rsa|dsa|ecdsa|ed25519))$|\.(pem|key|p12|pfx|jks|keystore|ppk)$/i;
/** Beyond those of the languages that Assay knows. */
const otherSource =
  /\.(vue|svelte|astro|s[ac]ss|less|pyi|pyx|groovy|clj|fs|vb|mm?|pl|pm|zig|proto|graphql|j2|jinja2?|ejs|hbs|erb|mustache)$/;
const document = /\.(md|mdx|rst|adoc)$|^(README|LICEN[CS]E|CHANGE(S|LOG)|CONTRIBUTING|NOTICE)\b/i;
const buildSetting =
  /\.(toml|ini|cfg|gradle|cmake|mk|csproj|sln|mod|work|gemspec)$|^([jt]sconfig|package|composer|deno|turbo|nx)\b[\w.-]*(?<!-lock)\.jsonc?$|\.config\.json$|^\.[\w-]*(rc|ignore|config|attributes)(\.\w+)?$|^((GNU)?[Mm]akefile|Dockerfile|Gemfile|Rakefile|pom\.xml|CMakeLists\.txt|meson\.build|requirements[\w.-]*\.txt|pnpm-workspace\.yaml)$/;
const workflow = /^\.(github|circleci)\/.*\.ya?ml$|^\.[\w-]+\.ya?ml$/;

export function isSecretFile(file: string): boolean {
  return secretFile.test(file);
}

export function isSource(file: string): boolean {
  return languageOfFile(file) !== undefined || otherSource.test(file);
}

/** Gives the way to tell why code in the sandbox may not see a file, if it may not. */
export function withholdingIn(
  project: Project,
  { withModel }: { withModel: boolean },
): (file: string, isIgnored: boolean) => Withholding | undefined {
  const { added, removed, removedPatterns } = project;
  const chosen = chosenIn(project);
  const patterns = removedPatterns?.length ? ignore().add(removedPatterns) : undefined;
  return (file, isIgnored) => {
    if (chosen.has(file)) return undefined;
    if (isAmong(file, removed) || patterns?.ignores(file.replace(/^(\.\.\/)+/, ''))) return 'excluded';
    if (file === project.problemFile || file.endsWith('.assay.json')) return 'a problem with its answers';
    if (isSecretFile(file)) return 'a key or a secret';
    if (!isIgnored || isLockFile(file)) return undefined;
    return isSource(file) && (!withModel || isAmong(file, added)) ? undefined : 'ignored by git';
  };
}

/** @param named The files that the user's task names. */
export function mayModelRead(file: string, snapshot: Snapshot, named: string[] = []): boolean {
  const { project, disk, overlay } = snapshot;
  if (!snapshot.has(file) || leadsOut(file)) return false;
  if (chosenIn(project).has(file) || (overlay.has(file) && !disk.stamps.has(file))) return true;
  // A link is as private as what it leads to.
  const target = disk.links.get(file);
  if (target !== undefined) return !disk.links.has(target) && mayModelRead(target, snapshot, named);
  if (disk.ignored.has(file)) return isSource(file) && isAmong(file, project.added);
  const name = posix.basename(file);
  const isOrdinary = isSource(file) || document.test(name) || buildSetting.test(name) || workflow.test(file);
  return isOrdinary || named.includes(file) || isAmong(file, project.added);
}

/** The files that the user gave by name. */
export function chosenIn(project: Project): Set<string> {
  return new Set([...project.added, ...project.tests, chosenFileOf(project) ?? ''].filter(Boolean));
}

function isLockFile(file: string): boolean {
  return knownModules().some(({ lockFiles }) => lockFiles?.includes(baseNameOf(file)));
}
