import { isSame } from '../problem/merge-problems';
import type { Problem } from '../problem/problem';
import { fenced } from '../prompts/render';
import { patchOf } from '../workspace/patch';
import { planFor, type SolveRequest } from './solve';
import {
  bestAttempt,
  currentAttempts,
  standingAttempts,
  tokensUsed,
  type Budget,
  type RunState,
} from './state';

/** Lets a run that has stopped go on: with the budget as it is now, or with a new one on top where that is spent too. */
export function resume(state: RunState, budget: Budget): void {
  const tokens = Math.max(state.budget.tokens, budget.tokens);
  const isOutOfAttempts =
    state.candidates.length === 0 && currentAttempts(state).length >= state.budget.attempts;
  if (isOutOfAttempts || tokensUsed(state) >= tokens) renewBudget(state, budget);
  else state.budget.tokens = tokens;
  state.repliesWithoutCode = 0;
}

/** Asks the first prompt again, for a strategy that takes no feedback. The attempts so far stay, and count no more. */
export function startOver(state: RunState): void {
  const attempts = standingAttempts(state).length + state.budget.attempts - currentAttempts(state).length;
  state.budget.attempts = currentAttempts(state).length + attempts;
  Object.assign(state, {
    messages: [],
    edits: undefined,
    questions: undefined,
    reviewFrom: undefined,
    repliesWithoutCode: 0,
    supersededAttempts: state.attempts.length,
  });
}

/** Whether a problem asks something else than it did. A case that a site rejected was in the run already. */
export function isRevised(before: Problem, after: Problem): boolean {
  const fields = [
    'task',
    'constraints',
    'clarifications',
    'examples',
    'templates',
    'comparison',
    'limits',
    'signature',
  ] as const;
  const asked = (problem: Problem): unknown => fields.map((field) => problem[field]);
  const cases = after.cases.filter(
    (it) => it.origin !== 'site' || before.cases.some((old) => isSame(old, it)),
  );
  return !isSame(asked(before), asked(after)) || !isSame(before.cases, cases);
}

/**
 * Turns a run to its problem as the user has corrected it. The conversation quoted the old one, so it starts again,
 * and the best code so far is judged first, since it may have been right all along.
 */
export function revise(request: SolveRequest, state: RunState, before: Problem, budget: Budget): void {
  const best = state.candidates[0] ?? bestAttempt(state) ?? currentAttempts(state).at(-1);
  // Edits are kept as they are, since they have been brought up to the project as it is now.
  const kept = state.edits ? best && state.edits.length > 0 && { ...best, change: state.edits } : best;
  const listed = [...before.examples, ...before.cases];
  state.failedCases = state.failedCases.filter(({ input }) => !listed.some((it) => it.input === input));
  state.supersededAttempts = state.attempts.length;
  state.messages = [{ role: 'user', text: planFor(request, state).firstPrompt }];
  delete state.questions;
  state.candidates = kept ? [{ language: kept.language, code: kept.code, change: kept.change }] : [];
  if (!kept) return;
  state.messages.push({
    role: 'assistant',
    text: state.edits ? fenced(patchOf(state.edits), 'diff') : fenced(kept.code),
    toolCalls: [],
  });
  renewBudget(state, request.strategy.onFailure === 'stop' ? { ...budget, attempts: 1 } : budget);
}

/** Gives a run a whole budget on top of what it has spent. */
export function renewBudget(state: RunState, { attempts, toolCalls, tokens }: Budget): void {
  // What the user has added is no part of a review that was cut short.
  delete state.reviewFrom;
  state.budget = {
    attempts: currentAttempts(state).length + attempts,
    toolCalls: state.toolCalls + toolCalls,
    tokens: tokensUsed(state) + tokens,
  };
}
