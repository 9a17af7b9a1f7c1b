import * as z from 'zod';
import { isFailure, verdictSchema, type Verdict } from '../execution/verdict';
import { caseSchema } from '../problem/problem';
import { programSchema, type Program } from '../problem/program';
import { mostQuestions, questionSchema, type Question } from '../problem/question';

const caseResultSchema = caseSchema.omit({ explanation: true }).extend({
  /** It is one of the user's tests, and `input` is its name. */
  isTest: z.boolean().optional(),
  /** Present only when the solution ran to its end. */
  output: z.string().optional(),
  /** What a script left in each file that it changed, and in each that was expected. */
  outputFiles: caseSchema.shape.expectedFiles,
  verdict: verdictSchema,
  /** The error, or why the case is unchecked. */
  reason: z.string().optional(),
  /** What the solution printed, where that is not its answer. */
  printed: z.string().optional(),
  timeMs: z.number().optional(),
  memoryKb: z.number().optional(),
  /** What to ask the user, should the model stand by code that fails it. */
  doubt: questionSchema.optional(),
});

/** One thing that was seen to hold. */
const evidenceSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('compiles') }),
  z.object({
    kind: z.enum(['examples', 'tests', 'added-tests', 'reference', 'hidden-tests']),
    count: z.number(),
    /** So few that they say little. */
    isThin: z.boolean().optional(),
    /** The reference is the original of a translation. */
    isOriginal: z.boolean().optional(),
  }),
  /** The most that any of `count` worst cases took. */
  z.object({
    kind: z.literal('largest-input'),
    count: z.number().optional(),
    timeMs: z.number(),
    memoryKb: z.number().optional(),
  }),
  z.object({
    kind: z.literal('leetcode'),
    /** The site's figures. A percentile is the share of other submissions that this one beats. */
    measures: z
      .array(z.object({ name: z.string(), amount: z.string(), percentile: z.number().optional() }))
      .optional(),
  }),
]);

/** What a change did to the project's tests, by their names. `failingBefore` fail with it and without it. */
const testChangesSchema = z.object({
  fixed: z.array(z.string()),
  broken: z.array(z.string()),
  failingBefore: z.array(z.string()),
});

/** One way in which a change makes code behave differently. `input` is the smallest call that shows it. */
const differenceSchema = z.object({
  name: z.string(),
  input: z.string(),
  before: z.string(),
  after: z.string(),
  /** Where the function is now. */
  file: z.string(),
  line: z.number(),
});

export const judgementSchema = z.object({
  verdict: verdictSchema,
  /** Empty when the code was not run. */
  checks: z.array(evidenceSchema),
  /** Why it is unchecked, or the error text with the solution's own line numbers. */
  reason: z.string().optional(),
  /** Places in the solution that the error points at, counted from 1. */
  diagnostics: z
    .array(z.object({ line: z.number(), column: z.number().optional(), message: z.string() }))
    .optional(),
  cases: z.array(caseResultSchema),
  /** It is unchecked because of a disagreement in which neither side is known to be wrong. */
  isUnsettled: z.boolean().optional(),
  /** What the user has to settle. While there is one, the verdict is `unchecked`. */
  questions: z.array(questionSchema).optional(),
  /** A checker that a model wrote and that passed vetting, for the user to keep with the problem. */
  checker: programSchema.optional(),
  tests: testChangesSchema.optional(),
  differences: z.array(differenceSchema).optional(),
  /** The changed lines that neither a test nor an input ran. */
  unrun: z.array(z.object({ file: z.string(), lines: z.array(z.number()) })).optional(),
  /** The files of the user's project that the code could see, or the first of many. */
  projectFiles: z.array(z.string()).optional(),
  /** How many there are, where they are not all listed. */
  projectFileCount: z.number().optional(),
  /** The files of which the model was sent any part. */
  sentFiles: z.array(z.string()).optional(),
  isolation: z.string().optional(),
  isolationGaps: z.array(z.string()).optional(),
  /** What the user should know that does not change the verdict. */
  notes: z.array(z.string()).optional(),
});

export type CaseResult = z.infer<typeof caseResultSchema>;
export type Evidence = z.infer<typeof evidenceSchema>;
export type Measure = NonNullable<Extract<Evidence, { kind: 'leetcode' }>['measures']>[number];
export type TestChanges = z.infer<typeof testChangesSchema>;
export type Difference = z.infer<typeof differenceSchema>;
export type Judgement = z.infer<typeof judgementSchema>;

/** Anything that can pass or fail a candidate: the examples, a stress test, a site, hidden tests. */
export type Judge = (candidate: Program, signal?: AbortSignal) => Promise<Judgement>;

export function notRun(reason: string): Judgement {
  return { verdict: 'unchecked', checks: [], reason, cases: [] };
}

/** How any check raises questions. Its evidence stays, and later checks still run. */
export function withQuestions(questions: Question[], judgement: Judgement = notRun('')): Judgement {
  if (questions.length === 0) return judgement;
  const all = [...(judgement.questions ?? []), ...questions];
  const distinct = [...new Map(all.map((it) => [JSON.stringify([it.text, it.input]), it])).values()];
  return {
    ...judgement,
    verdict: 'unchecked',
    reason: 'The result waits on what only you can settle.',
    isUnsettled: true,
    questions: distinct.slice(0, mostQuestions),
    diagnostics: undefined,
  };
}

/** The first failing case decides; else any unchecked case, or no case at all, leaves it unchecked. */
export function verdictOf(cases: CaseResult[]): Verdict {
  const failing = cases.find(({ verdict }) => isFailure(verdict));
  if (failing) return failing.verdict;
  return cases.length > 0 && cases.every(({ verdict }) => verdict === 'passed') ? 'passed' : 'unchecked';
}
