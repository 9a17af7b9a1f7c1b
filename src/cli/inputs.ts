import { existsSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../errors';
import { importProblem } from '../importers';
import { importTask, withWrittenExamples } from '../importers/everyday';
import { completeImport, fetchProblem } from '../importers/fetch';
import { importFile } from '../importers/files';
import { describeCorrection, describeNotice, type Imported, type ImportOptions } from '../importers/imported';
import { markedCode, markedLanguage } from '../importers/markers';
import { noExample } from '../importers/statement';
import { readText, readTextFile, withPlainNewlines } from '../importers/text';
import type { StatedProblem } from '../jobs/host';
import { isPlain } from '../languages/conventions';
import { languageNamed, languageOfFile } from '../languages/registry';
import { parseReference, referenceOfUrl } from '../leetcode/locator';
import type { Problem } from '../problem/problem';
import type { Program } from '../problem/program';
import { problemExtension } from '../store/problem-file';
import { leetCodeClient } from './leetcode';
import { progress } from './output';

/** Reads a PROBLEM argument: a file, `-`, a LeetCode URL, or `leetcode:` before a slug, a number or `daily`. */
export async function loadProblem(source: string, options: ImportOptions = {}): Promise<Problem> {
  const read = await importSource(source, options);
  const onSite = read.reference ?? read.copyOf;
  return toldOf(onSite ? await completeImport(read, leetCodeClient(onSite.site)) : read, source);
}

/** Reads a task that was given on the command line itself. */
export function problemOfTask(task: string): Problem {
  return toldOf(importTask(task), '-');
}

/** Tells the user of what could not be read, and of what was corrected. */
function toldOf({ problem, notices, corrections }: Imported, source: string): Problem {
  const written = withWrittenExamples(problem);
  const untold = [
    // An everyday task need have no example.
    ...notices.filter((it) => it !== noExample || !isPlain(problem)),
    ...[...written.faults].map(([at, fault]) => ({ reason: `Example ${at + 1}: ${fault}` })),
    // An import has told of its own task's examples already.
    ...written.notices.flatMap(({ reason }) =>
      notices.some((it) => it.reason === reason) ? [] : { reason },
    ),
  ];
  for (const line of [...untold.map(describeNotice), ...corrections.map(describeCorrection)]) {
    progress(source === '-' ? line : `${source}: ${line}`);
  }
  return written.problem;
}

/** The same, with the problem file in which cases can be kept, if the argument names one. */
export async function loadStatedProblem(source: string): Promise<StatedProblem> {
  const problemFile = source.endsWith(problemExtension) ? path.resolve(source) : undefined;
  return { problem: await loadProblem(source), problemFile };
}

/** Reads a solution file. Where it has code markers, only the code between them counts. */
export async function readProgram(file: string, language?: string): Promise<Program> {
  const text = withPlainNewlines(await readTextFile(file));
  const name = language ?? languageOfFile(file)?.id ?? markedLanguage(text);
  if (!name)
    throw new UserError(`Cannot tell the language of ${file}. Give it the language's usual extension.`);
  return { language: languageNamed(name).id, code: markedCode(text) };
}

async function importSource(source: string, options: ImportOptions): Promise<Imported> {
  if (source === '-') return importProblem(await readText(process.stdin, 'Standard input'), options);
  if (existsSync(source)) return importFile(source, options);
  if (source === 'leetcode:daily')
    return fetchProblem(leetCodeClient(), await leetCodeClient().catalog.daily());

  const reference = source.startsWith('leetcode:')
    ? parseReference(source.slice('leetcode:'.length))
    : referenceOfUrl(source, process.env.ASSAY_LEETCODE_URL);
  if (reference) return fetchProblem(leetCodeClient(reference.site), reference);
  if (/^https?:\/\//.test(source)) return importProblem(source);
  // A mistyped file name must not become a request to the site.
  const hint = parseReference(source) ? ` To fetch it from LeetCode, write leetcode:${source}.` : '';
  throw new UserError(`There is no file ${source}.${hint}`);
}
