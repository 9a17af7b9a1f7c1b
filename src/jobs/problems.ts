import path from 'node:path';
import type { HelperStore } from '../assistant/stress/writer';
import { messageOf } from '../errors';
import { isFailure } from '../execution/verdict';
import { completeImport, keptProblem } from '../importers/fetch';
import { cphFile, importFile } from '../importers/files';
import type { Imported } from '../importers/imported';
import { hasMarkers, markedReference } from '../importers/markers';
import { compareSources } from '../importers/same-source';
import { readTextFile } from '../importers/text';
import type { Judgement } from '../judge/judgement';
import { caseIn, withCase, type Case, type Problem } from '../problem/problem';
import type { Program } from '../problem/program';
import { helperStoreFor } from '../store/helper-programs';
import { changeProblem, problemExtension, readProblem, setChecker } from '../store/problem-file';
import { problemFileBeside } from '../store/problem-folder';
import type { JobHost, StatedProblem } from './host';

/** A source file, with what an editor holds of it if that is not saved. */
export interface SourceFile {
  file: string;
  text?: string;
}

/** What can be told of a source file's problem without asking a site. */
export interface Identity {
  /** The problem file beside it, unless the source file says that it solves another problem. */
  problemFile?: string;
  /** What its markers, its comments or another tool's records give. */
  imported?: Imported;
  /** Present when markers or CPH's records name its problem: the cases that the user keeps there. */
  ownCases?: Case[];
}

/** A source file's own markers outrank its folder. With `onlyByName`, so does a name that is not a solution's. */
export async function identify(source: SourceFile, { onlyByName = false } = {}): Promise<Identity> {
  const { file } = source;
  const text = source.text ?? (await readTextFile(file).catch(() => ''));
  const hasRecords = (await cphFile(file)) !== undefined;
  const namesItself = hasRecords || markedReference(hasMarkers(text) ? text : '', file) !== undefined;
  const beside = await problemFileBeside(file, { onlyByName });
  if (beside && !namesItself) return { problemFile: beside };

  const imported = await importFile(file, { text }).catch(() => undefined);
  if (!imported) return { problemFile: beside };
  const { examples, cases, source: origin } = imported.problem;
  const isMarked = hasRecords || (namesItself && hasMarkers(text));
  const identity = { imported, ...(isMarked && { ownCases: hasRecords ? [...examples, ...cases] : cases }) };
  if (!beside) return identity;
  const stored = await readProblem(beside).catch(() => undefined);
  const sources = compareSources(origin, stored?.source);
  const isNamedAlike = path.basename(beside) === path.parse(file).name + problemExtension;
  const isOwn = sources === 'same' || (sources === 'unknown' && (isNamedAlike || !isMarked));
  return isOwn ? { ...identity, problemFile: beside } : identity;
}

/**
 * The problem that a source file solves. With `onlyIfNamed`, the file has to say that it is a solution: examples in
 * its comments are not enough.
 */
export async function problemOfFile(
  host: JobHost,
  source: SourceFile,
  { onlyIfNamed = false } = {},
): Promise<StatedProblem | undefined> {
  const { problemFile, imported } = await identify(source, { onlyByName: onlyIfNamed });
  if (problemFile) return { problem: await readProblem(problemFile), problemFile };
  if (!imported || (onlyIfNamed && !imported.reference && !imported.problem.source)) return undefined;
  const { problem } = await withStatement(host, imported);
  return onlyIfNamed || problem.examples.length + problem.cases.length > 0 ? { problem } : undefined;
}

/** Fetches the statement that an import only names, or takes the site's own for a copy. */
export async function withStatement(host: JobHost, imported: Imported): Promise<Imported> {
  const { reference, copyOf } = imported;
  if (!reference && !copyOf) return imported;
  const client = await host.leetCode((reference ?? copyOf)?.site, reference ? 'fetch' : 'guard');
  return completeImport(imported, client, host.control.signal);
}

/** The site's own record of a problem, if it has been fetched before. */
export async function sitesRecordOf(host: JobHost, { source = {} }: Problem): Promise<Imported | undefined> {
  const { site, slug, number } = source;
  return keptProblem(await host.leetCode(site, 'guard'), { slug, number });
}

/** Makes a lasting change to a problem, where it has a home. With `whatChanged`, the user is told that it is saved. */
export async function amendProblem(
  host: JobHost,
  owner: StatedProblem,
  change: (problem: Problem) => Problem,
  whatChanged?: string,
): Promise<void> {
  const { problemFile } = owner;
  if (problemFile && !host.amend) await changeProblem(problemFile, change);
  const home = host.amend ? await host.amend(owner, change) : problemFile;
  if (home && whatChanged)
    host.control.emit?.({
      type: 'notice',
      message: `${whatChanged} is saved in ${home}. Every run now includes it.`,
    });
}

/** Adds a case to a problem, so that every later run meets it. */
export function keepCase(host: JobHost, owner: StatedProblem, result: Case): Promise<void> {
  const kept = caseIn(result);
  return amendProblem(host, owner, (problem) => withCase(problem, kept), 'The failing case');
}

/** Makes a checker the problem's own, so that later runs need no model to judge other answers. */
export async function keepChecker({ problemFile }: StatedProblem, checker: Program): Promise<void> {
  if (problemFile) await setChecker(problemFile, checker);
}

/** Where the programs that a model writes to test a problem's solutions wait for the next run. */
export function helperStoreOf(host: JobHost, problem: Problem): HelperStore {
  return helperStoreFor(problem, (error) =>
    host.warn(`The stress test's programs could not be saved for the next run. ${messageOf(error)}`),
  );
}

/** Keeps the cases on which a site rejected the code. */
export async function keepSiteCases(
  host: JobHost,
  owner: StatedProblem,
  { cases }: Judgement,
): Promise<void> {
  for (const result of cases)
    if (result.origin === 'site' && isFailure(result.verdict)) await keepCase(host, owner, result);
}
