import * as z from 'zod';
import { isFailure } from '../execution/verdict';
import { judgementSchema, type Judgement } from '../judge/judgement';
import { messageSchema, usageSchema, type Usage } from '../models/model';
import { candidateSchema } from '../problem/candidate';
import { changeSchema } from '../problem/change';
import { caseIn, caseSchema, hasSameInput } from '../problem/problem';
import { questionSchema, userAnswerSchema } from '../problem/question';
import { withChanges } from './state-migration';

const attemptSchema = candidateSchema.extend({
  judgement: judgementSchema,
  /** What the model wrote around the code. */
  reply: z.string(),
});

const budgetSchema = z.object({ attempts: z.number(), toolCalls: z.number(), tokens: z.number() });

/** All that the loop knows. It is plain data, so a run can be stored after any step and resumed. */
const currentStateSchema = z.object({
  language: z.string(),
  budget: budgetSchema,
  /** The conversation since the last fresh start. Empty until the loop opens it. */
  messages: z.array(messageSchema),
  /** What the model has handed in, and the checks have yet to see. */
  candidates: z.array(candidateSchema),
  /** In a project, all the edits that the model has made so far. */
  edits: changeSchema.optional(),
  /** The project's files of which the model has been sent any part. */
  sentFiles: z.array(z.string()).optional(),
  attempts: z.array(attemptSchema),
  /** Every case that an attempt has failed. Those of a reference are left out, since it may be wrong. */
  failedCases: z.array(caseSchema),
  usage: usageSchema,
  toolCalls: z.number(),
  repliesWithoutCode: z.number(),
  /** How many attempts were made before the user last changed what is asked, by a note or by editing the problem. */
  supersededAttempts: z.number().optional(),
  /** What the model has asked the user. A check's questions are in the judgement of its attempt. */
  questions: z.array(questionSchema).optional(),
  /** Each difference in behaviour that the model has been told of. */
  seenDifferences: z.array(z.string()).optional(),
  /** While the model looks over an attempt that has not failed, the place of the message that asked it to. */
  reviewFrom: z.number().optional(),
  /** All that the user has answered so far. */
  userAnswers: z.array(userAnswerSchema).optional(),
});

export const runStateSchema = z.preprocess(withChanges, currentStateSchema);

export type Attempt = z.infer<typeof attemptSchema>;
export type Budget = z.infer<typeof budgetSchema>;
export type RunState = z.infer<typeof runStateSchema>;

export const defaultBudget: Budget = { attempts: 5, toolCalls: 12, tokens: 400_000 };

export function newRunState(language: string, budget: Partial<Budget> = {}): RunState {
  const {
    attempts = defaultBudget.attempts,
    toolCalls = defaultBudget.toolCalls,
    tokens = defaultBudget.tokens,
  } = budget;
  return {
    language,
    budget: { attempts, toolCalls, tokens },
    messages: [],
    candidates: [],
    attempts: [],
    failedCases: [],
    usage: { inputTokens: 0, outputTokens: 0 },
    toolCalls: 0,
    repliesWithoutCode: 0,
  };
}

/** The attempts in the language now being written; a run by way of Python has others before them. */
export function currentAttempts({ attempts, language }: RunState): Attempt[] {
  return attempts.filter((attempt) => attempt.language === language);
}

/** The attempts at what is asked now. An earlier one may pass its cases and still ignore the user's note. */
export function standingAttempts(state: RunState): Attempt[] {
  return currentAttempts({ ...state, attempts: state.attempts.slice(state.supersededAttempts) });
}

/** The standing attempt that got furthest; of equals, the latest. */
export function bestAttempt(state: RunState): Attempt | undefined {
  return standingAttempts(state).reduce<Attempt | undefined>(
    (best, attempt) => (best && compareProgress(best.judgement, attempt.judgement) > 0 ? best : attempt),
    undefined,
  );
}

export function tokensUsed({ usage }: Pick<RunState, 'usage'>): number {
  return usage.inputTokens + usage.outputTokens;
}

export function addUsage({ usage }: Pick<RunState, 'usage'>, more: Usage): void {
  usage.inputTokens += more.inputTokens;
  usage.outputTokens += more.outputTokens;
}

/** Notes the cases that a judgement failed, so that every later candidate meets them. */
export function keepFailedCases({ failedCases }: RunState, { cases }: Judgement): void {
  for (const result of cases) {
    const isNew =
      !result.isTest &&
      isFailure(result.verdict) &&
      !failedCases.some((known) => hasSameInput(known, result));
    if (isNew && result.origin !== 'reference') failedCases.push(caseIn(result));
  }
}

function compareProgress(a: Judgement, b: Judgement): number {
  const measures: ((judgement: Judgement) => number)[] = [
    ({ verdict }) => (verdict === 'passed' ? 2 : Number(verdict === 'unchecked')),
    ({ checks }) => checks.length,
    ({ cases }) => cases.filter(({ verdict }) => verdict === 'passed').length,
    ({ verdict }) => Number(verdict !== 'compile-error'),
  ];
  return measures.map((measure) => measure(a) - measure(b)).find((difference) => difference !== 0) ?? 0;
}
