// What several tools take, and how that becomes a part of a job's request.
import path from 'node:path';
import * as z from 'zod';
import { UserError } from '../../errors';
import { importProblem } from '../../importers';
import { withWrittenExamples } from '../../importers/everyday';
import { describeCorrection, describeNotice } from '../../importers/imported';
import { markedCode } from '../../importers/markers';
import { withPlainNewlines } from '../../importers/text';
import { languageNamed, languageOfFile, runnableLanguages } from '../../languages/registry';
import { problemOf, type Problem } from '../../problem/problem';
import type { Source } from '../../problem/program';
import type { AgentFiles } from './files';

/** What a tool has to make its request with. */
export interface Call {
  files: AgentFiles;
  /** The problem that the user has open, for a call that gives none. */
  openProblem?: Problem;
  /** Adds a remark to the result. */
  note: (text: string) => void;
}

export const programInput = z.strictObject({
  file: z
    .string()
    .optional()
    .describe("The path of a source file, which then runs with its project's other files."),
  code: z.string().optional().describe('The complete code, in place of a file.'),
  language: z
    .string()
    .optional()
    .describe(
      `Needed with code. One of ${runnableLanguages()
        .map(({ id }) => id)
        .join(', ')}.`,
    ),
});

export const problemInput = z.strictObject({
  problem: z
    .string()
    .optional()
    .describe(
      "The task's whole statement, with its constraints and its examples, such as add(1, 2) -> 3. A solution in LeetCode's style always needs it.",
    ),
  problemFile: z
    .string()
    .optional()
    .describe('The path of a .assay.json or Markdown file, in place of the statement.'),
  cases: z
    .array(z.strictObject({ input: z.string(), expected: z.string().optional() }))
    .optional()
    .describe(
      'Further cases. Give an expected output only if the user or the site gave it. Without one, you get the output.',
    ),
});

/** @param name What the input calls it. */
export async function sourceOf(
  { file: named, code, language }: z.infer<typeof programInput>,
  { files }: Call,
  {
    name = 'the code',
    tests = [],
    problemFile,
  }: { name?: string; tests?: string[]; problemFile?: string } = {},
): Promise<Source & { fileName: string }> {
  // Some agents send an empty text for each field that they do not use.
  if (!named === !code) throw new UserError(`Give ${name} as either \`file\` or \`code\`.`);
  const { file, text = code ?? '' } = named ? await files.read(named) : {};
  const known = language ? languageNamed(language) : languageOfFile(file ?? '');
  if (!known) throw new UserError(`Give the \`language\` of ${name}.`);
  if (!file && tests.length > 0)
    throw new UserError('Tests run on a file of the project. Give `file` in place of `code`.');
  const testFiles = await Promise.all(tests.map(async (test) => (await files.read(test)).file));
  return {
    language: known.id,
    code: markedCode(withPlainNewlines(text)),
    fileName: file ? path.basename(file) : `code.${known.extensions[0] ?? 'txt'}`,
    ...(file && { project: await files.projectOf(file, testFiles, problemFile) }),
  };
}

/** @param mayLack Whether something else will judge the code, as tests do. */
export async function problemFor(
  { problem: statement, problemFile: named, cases = [] }: z.infer<typeof problemInput>,
  { files, openProblem, note }: Call,
  { mayLack = false } = {},
): Promise<{ problem: Problem; problemFile?: string }> {
  if (statement?.trim() && named) throw new UserError('Give only one of `problem` and `problemFile`.');
  const { file, text = statement } = named ? await files.readProblem(named) : {};
  if (!text?.trim()) {
    if (openProblem && !mayLack)
      return { problem: { ...openProblem, cases: [...openProblem.cases, ...cases] } };
    if (!mayLack && cases.length === 0)
      throw new UserError(
        'There is nothing to check the code against. Give the whole statement as `problem`.',
      );
    return { problem: problemOf({ examples: cases, ...(mayLack && { style: 'plain' }) }) };
  }
  const {
    problem: stated,
    reference,
    notices,
    corrections,
  } = importProblem(text, { fileName: file && named });
  if (reference)
    throw new UserError('Assay fetches no problem for an agent. Give its whole statement as `problem`.');
  for (const line of [...notices.map(describeNotice), ...corrections.map(describeCorrection)]) note(line);
  const { problem } = withWrittenExamples(stated);
  return { problem: { ...problem, cases: [...problem.cases, ...cases] }, problemFile: file };
}
