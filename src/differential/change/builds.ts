// Whether a change leaves the project's files able to build, and to find what they use of one another.
import memoize from 'lodash/memoize';
import xor from 'lodash/xor';
import { discountEnvironmentErrors } from '../../judge/environment-errors';
import { notRun, type Judgement } from '../../judge/judgement';
import type { Workbench } from '../../judge/workbench';
import { conventions } from '../../languages/conventions';
import { withTree } from '../../languages/common/parsing/parser';
import type { Export } from '../../languages/common/harness/protocol';
import { languageNamed, languageOfFile } from '../../languages/registry';
import type { Use } from '../../languages/common/projects/uses';
import type { Snapshot } from '../../problem/snapshot';
import { isTestFile, wholeSuitesOf } from '../../runners/table';
import type { Versions } from '../../workspace/base';
import { wordsIn, type ParsedProgram } from '../translation/parsed-program';
import { exportsOf } from '../translation/offers';
import { filesNaming, membersOf, sourceAt, type ChangedCode } from './changed-code';
import { lostMethodsIn } from './lost-methods';

export interface Building {
  workbench: Workbench;
  versions: Versions;
  /** Whether the project's own tests have run, so that its own compiler has had its say. */
  wasTested: boolean;
  signal?: AbortSignal;
}

/** Gives a file, and what it offers once it is loaded. */
type Loader = (path: string) => Promise<{ program?: ParsedProgram; listed?: Export[] }>;

const mostUsersCompiled = 20;

/** A judgement against the change if it has broken anything, or else the doubts that remain. */
export async function brokenBuildsIn(code: ChangedCode[], building: Building): Promise<Judgement[]> {
  const { versions, wasTested } = building;
  const loaders = [loaderOf(versions.before, building), loaderOf(versions.after, building)] as const;
  const lost = await lostExportsIn(code, versions, ...loaders);
  if (lost.length > 0) return [{ ...notRun(lost.join('\n')), verdict: 'compile-error' }];
  const wasBuilt = ({ language, semantics }: ParsedProgram): boolean =>
    wasTested && !semantics.isDynamic && wholeSuitesOf(versions.after, [language]).length > 0;
  const unbuilt = code.filter(({ before, after = before }) => after && !wasBuilt(after));
  const users = unbuilt.flatMap(({ path, before, after }) =>
    before ? filesNaming(redeclared(before, after), path, versions.before) : [],
  );
  let doubt: Judgement | undefined;
  for (const path of new Set([...unbuilt.map((it) => it.path), ...users.slice(0, mostUsersCompiled)])) {
    const judgement = await compileError(path, building);
    if (judgement?.verdict === 'compile-error') return [judgement];
    doubt ??= judgement;
  }
  const methods = await lostMethodsIn(code, versions.after, (path) =>
    Promise.all(loaders.map(async (load) => (await load(path)).listed)),
  );
  return [...(doubt ? [doubt] : []), ...methods.map((it) => ({ ...notRun(it), isUnsettled: true }))];
}

function loaderOf(snapshot: Snapshot, { workbench, signal }: Building): Loader {
  return memoize(async (path: string) => {
    const program = await sourceAt(path, snapshot);
    const listed = program && (await exportsOf(program, workbench, { observing: { seed: 0 }, signal }));
    return { program, listed };
  });
}

/** Assay builds a file alone, which not every file allows. So an error counts only where the file built before. */
async function compileError(
  path: string,
  { workbench, versions, wasTested, signal }: Building,
): Promise<Judgement | undefined> {
  const compile = async (snapshot: Snapshot): Promise<Judgement | undefined> => {
    const program = await sourceAt(path, snapshot);
    return (
      program &&
      discountEnvironmentErrors(await workbench.compile(program, signal, conventions.file), {
        program,
        snapshot,
      })
    );
  };
  const after = await compile(versions.after);
  if (after?.verdict !== 'compile-error') return undefined;
  const before = await compile(versions.before);
  // Assay gives the file a name of its own while it builds it.
  const error = after.reason?.replace(/\bsolution(\.\w+)/gi, (name, ending) =>
    path.endsWith(String(ending)) ? path : name,
  );
  if (before?.checks.length)
    return { ...after, reason: `${path} no longer builds.\n${error}`, diagnostics: undefined };
  if (before) return undefined;
  return { ...notRun(`${path} is new, and does not build alone.\n${error}`), isUnsettled: !wasTested };
}

/** The names whose declarations, bodies aside, are not what they were. */
function redeclared(before: ParsedProgram, after?: ParsedProgram): string[] {
  const declarationsOf = (program?: ParsedProgram): string[] =>
    program
      ? [
          ...program.definitions.map(
            (it) => `${it.name} ${it.isInternal} ${'type' in it && JSON.stringify(it.type)}`,
          ),
          ...membersOf(program).map(
            ({ name, isPublic, definition: { declared, required } }) =>
              `${name} ${JSON.stringify([isPublic, declared, required])}`,
          ),
        ]
      : [];
  return xor(declarationsOf(before), declarationsOf(after)).map((it) => it.replace(/ .*/s, ''));
}

/** The grammar finds each use, and the module is loaded before and after to see what it offers. */
async function lostExportsIn(
  code: ChangedCode[],
  versions: Versions,
  offeredBefore: Loader,
  offeredAfter: Loader,
): Promise<string[]> {
  const faultOf = async ({ from, name, call }: Use): Promise<string | undefined> => {
    if (!versions.after.has(from)) return `imports ${from}, which the change removes`;
    if (!name) return undefined;
    const [before, after] = await Promise.all([offeredBefore(from), offeredAfter(from)]);
    const [was, now] = [before, after].map((it) => it.listed?.find((offer) => offer.name === name));
    const isGone = was && after.listed ? !now : isErased(name, before.program, after.program);
    if (isGone) return `uses ${name}, which ${from} no longer offers`;
    return call && was && now && takes(was, call) && !takes(now, call)
      ? `calls ${name} with arguments that it no longer takes`
      : undefined;
  };

  const suspects = new Set<string>();
  const scripts = code.filter(({ path, before }) => before && languageOfFile(path)?.modules?.usesIn);
  for (const { path, after } of scripts) {
    const [was, now] = await Promise.all([offeredBefore(path), offeredAfter(path)]);
    const kept = new Set(now.listed?.map((it) => JSON.stringify(it)));
    for (const { name } of was.listed?.filter((it) => !kept.has(JSON.stringify(it))) ?? [])
      suspects.add(name);
    for (const name of was.program ? redeclared(was.program, after) : []) suspects.add(name);
  }
  const removed = scripts.filter(({ after }) => !after).map(({ path }) => path);
  const faults = new Set<string>();
  for (const path of suspects.size + removed.length > 0 ? versions.after.files() : []) {
    const isWanted = (text: string): boolean =>
      removed.length > 0 || suspects.has('default') || wordsIn(text).some((it) => suspects.has(it));
    for (const use of await usesAt(path, versions, isWanted)) {
      const fault = (removed.includes(use.from) || suspects.has(use.name ?? '')) && (await faultOf(use));
      if (fault) faults.add(`${path}:${use.line} ${fault}.`);
    }
  }
  return [...faults];
}

/** An import that now finds another file, as when a module has become a package, is that file's. */
async function usesAt(
  path: string,
  { before, after }: Versions,
  isWanted: (text: string) => boolean,
): Promise<Use[]> {
  const { syntax, modules } = languageOfFile(path) ?? {};
  const read = modules?.usesIn;
  const text = read && !isTestFile(path) && !after.disk.ignored.has(path) && after.read(path);
  if (!text || !syntax || !isWanted(text)) return [];
  return withTree(syntax.grammar, text, (root) => {
    const now = read(root, path, after);
    const orphans = read(root, path, before).filter(
      ({ from, line }) => !after.has(from) && !now.some((it) => it.line === line && !before.has(it.from)),
    );
    return [...now, ...orphans];
  });
}

/** For a module that cannot be loaded alone, or a private name: it was defined there, and nothing could define it now. */
function isErased(name: string, before?: ParsedProgram, after?: ParsedProgram): boolean {
  if (!before || !after || languageNamed(after.language).modules?.passesOn?.test(after.bare)) return false;
  const definition = [...before.definitions, ...before.variables].find((it) => it.name === name);
  const isValue = definition?.kind === 'function' || Boolean(definition?.methods.length);
  return isValue && !wordsIn(after.bare).includes(name);
}

function takes({ binding }: Export, { positional, keywords }: NonNullable<Use['call']>): boolean {
  if (!binding) return true;
  const given = [...binding.positional.slice(0, positional), ...keywords];
  return (
    (positional <= binding.positional.length || binding.takesMore) &&
    (keywords.every((it) => binding.named.includes(it)) || binding.takesOthers) &&
    binding.required.every((it) => given.includes(it))
  );
}
