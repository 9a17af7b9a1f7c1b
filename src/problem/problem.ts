import * as z from 'zod';
import { calleeOf, valuesOf } from './arguments';
import { comparisonSchema } from './comparison';
import { programSchema } from './program';
import { signatureSchema } from './signature';

export const caseSchema = z.object({
  input: z
    .string()
    .default('')
    .describe('`name = value, …`, or one argument a line, or the text of standard input.'),
  args: z.array(z.string()).optional().describe("A script's arguments."),
  files: z
    .record(z.string(), z.string())
    .optional()
    .describe('The text of each file that a script starts with, by its name.'),
  expectedFiles: z
    .record(z.string(), z.string().nullable())
    .optional()
    .describe(
      'The text that a script must leave in each of these files, or null where it must leave no such file.',
    ),
  expected: z.string().optional().describe('The right output. Without it the case runs, but is unchecked.'),
  explanation: z.string().optional(),
  origin: z
    .enum(['user', 'site', 'reference'])
    .optional()
    .describe('Who gave the expected output, where it was not the statement.'),
  sentence: z
    .string()
    .optional()
    .describe('The sentence of the task that it was read from, which may have meant something else.'),
});

const clarificationSchema = z.object({
  question: z.string(),
  answer: z.string(),
  case: caseSchema
    .optional()
    .describe('The input that it was about. The task no longer gives an example for it.'),
  checker: programSchema
    .optional()
    .describe('Where either output will do, it tells the other differences of that kind.'),
});

const sourceSchema = z.object({
  site: z.string().optional().describe('The host name, such as leetcode.com.'),
  url: z.string().optional(),
  slug: z.string().optional(),
  number: z.string().optional().describe('The number that the site displays.'),
  difficulty: z.enum(['Easy', 'Medium', 'Hard']).optional(),
  tags: z.array(z.string()).optional(),
  date: z.string().optional().describe('When it was published, as YYYY-MM-DD.'),
  hasImages: z.boolean().optional(),
});

export const problemSchema = z.object({
  title: z.string().default(''),
  task: z.string().describe('What the solution must do.'),
  examples: z.array(caseSchema).default([]).describe('Shown to the model, and judged.'),
  cases: z
    .array(caseSchema)
    .default([])
    .describe('Judged after the examples; the model sees one once it fails.'),
  constraints: z
    .string()
    .default('')
    .describe('Bounds on the input and requirements on the method, one a line.'),
  clarifications: z.array(clarificationSchema).optional().describe('What the user has answered in words.'),
  templates: z.record(z.string(), z.string()).default({}).describe('The code to start with, by language.'),
  functionName: z
    .string()
    .optional()
    .describe('The function to write. Read from the examples or the task when absent.'),
  style: z
    .enum(['plain', 'leetcode'])
    .optional()
    .describe(
      "Whether code is judged as an ordinary file, or with LeetCode's imports. Inferred when absent.",
    ),
  signature: signatureSchema.optional().describe('Read from the template or the solution when absent.'),
  comparison: comparisonSchema
    .optional()
    .describe("When absent, it is exact for a plain task, and inferred from a site's statement."),
  limits: z
    .object({
      timeMs: z.number().positive().max(600_000).optional(),
      memoryMb: z.number().positive().max(16_384).optional(),
    })
    .optional(),
  source: sourceSchema.optional(),
});

export type Case = z.infer<typeof caseSchema>;
export type Clarification = z.infer<typeof clarificationSchema>;
export type Problem = z.infer<typeof problemSchema>;

/** A problem with every field that is not given left empty. */
export function problemOf(fields: Partial<Problem>): Problem {
  return { title: '', task: '', examples: [], cases: [], constraints: '', templates: {}, ...fields };
}

/** A site's limits, without those that are missing or beyond what a problem may ask for. */
export function limitsOf(timeMs: number | undefined, memoryMb: number | undefined): Problem['limits'] {
  const { shape } = problemSchema.shape.limits.unwrap();
  const limits = {
    ...(timeMs && shape.timeMs.safeParse(timeMs).success && { timeMs }),
    ...(memoryMb && shape.memoryMb.safeParse(memoryMb).success && { memoryMb }),
  };
  return Object.keys(limits).length > 0 ? limits : undefined;
}

/** The problem with one more case, or the same object when it has that input with that output already. */
export function withCase(problem: Problem, added: Case): Problem {
  const plain = (text: string | undefined): string | undefined =>
    (problem.signature?.shape !== 'stdin' && text && valuesOf(text)?.join('\n')) || text?.trim();
  const [input, expected] = [plain(added.input), plain(added.expected)];
  const isKnown = [...problem.examples, ...problem.cases].some(
    (known) =>
      plain(known.input) === input &&
      stagingKey(known) === stagingKey(added) &&
      (expected === undefined || plain(known.expected) === expected),
  );
  return isKnown ? problem : { ...problem, cases: [...problem.cases, added] };
}

/** Whether two cases give the code the same, however each is written. */
export function hasSameInput(a: Case, b: Case): boolean {
  if (stagingKey(a) !== stagingKey(b)) return false;
  if (a.input === b.input) return true;
  const [first, second] = [calleeOf(a.input), calleeOf(b.input)];
  const keyOf = ({ input }: Case): string => (valuesOf(input) ?? [input.trim()]).join('\n');
  return (!first || !second || first === second) && keyOf(a) === keyOf(b);
}

/** Whether a case is a script's by what it gives or expects. */
export function isStaged({ args, files, expectedFiles }: Case): boolean {
  return (args ?? files ?? expectedFiles) !== undefined;
}

/** Whether a case says what should come of it. */
export function hasExpectation({ expected, expectedFiles }: Case): boolean {
  return expected !== undefined || Object.keys(expectedFiles ?? {}).length > 0;
}

/** What a case gives the code, without what it expects. */
export function inputOf({ input, args, files }: Case): Case {
  return { input, ...(args && { args }), ...(files && { files }) };
}

/** A case without what a run has added to it. */
export function caseIn(result: Case): Case {
  const { expected, expectedFiles, origin, sentence } = result;
  return {
    ...inputOf(result),
    ...(expected !== undefined && { expected }),
    ...(expectedFiles && { expectedFiles }),
    ...(origin && { origin }),
    ...(sentence && { sentence }),
  };
}

function stagingKey({ args = [], files = {} }: Case): string {
  return JSON.stringify([args, Object.entries(files).sort()]);
}
