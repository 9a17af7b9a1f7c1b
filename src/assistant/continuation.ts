import { isFailure } from '../execution/verdict';
import { isInWords } from '../importers/user-answers';
import type { Judgement } from '../judge/judgement';
import { mergeJudgements } from '../judge/merge';
import { hasSameInput } from '../problem/problem';
import type { UserAnswer } from '../problem/question';
import { failureMessage } from '../prompts/feedback';
import { withoutPrompts } from '../prompts/pasted-reply';
import { describeClarifications } from '../prompts/question';
import { fenced, renderPrompt } from '../prompts/render';
import { receiveReply, tell } from './loop';
import { renewBudget } from './resuming';
import { planFor, type SolveRequest } from './solve';
import { bestAttempt, keepFailedCases, standingAttempts, type Budget, type RunState } from './state';

/** Takes in a reply that the user got from a chat elsewhere. */
export async function continueWithReply(
  request: SolveRequest,
  state: RunState,
  pasted: string,
): Promise<void> {
  const prompts = state.messages.flatMap(({ role, text }) => (role === 'user' ? text : []));
  // The user was given each prompt without its secrets.
  const redactor = await request.project?.redactorFor(prompts);
  const reply = withoutPrompts(
    pasted,
    prompts.map((it) => redactor?.hide(it) ?? it),
  );
  const text = redactor?.restore(reply) ?? reply;
  state.repliesWithoutCode = 0;
  delete state.questions;
  await receiveReply(planFor(request, state), state, {
    message: { role: 'assistant', text, toolCalls: [] },
    cutOff: false,
    usage: { inputTokens: 0, outputTokens: 0 },
  });
}

/** Reopens a finished run with a word from the user, and a new budget on top of what was spent. */
export function continueWithNote(state: RunState, note: string, budget: Budget): void {
  const latest = standingAttempts(state).at(-1)?.judgement;
  const failure = latest && isFailure(latest.verdict) ? failureMessage(latest) : '';
  state.supersededAttempts = state.attempts.length;
  reopen(state, renderPrompt('user-note', { note, failure }), budget);
}

/** Reopens a run whose result a site rejected when the user submitted it by hand. */
export function continueWithRejection(state: RunState, rejection: Judgement, budget: Budget): void {
  const rejected = bestAttempt(state);
  if (rejected) rejected.judgement = mergeJudgements([rejected.judgement, rejection]);
  keepFailedCases(state, rejection);
  const isLatest = rejected === state.attempts.at(-1);
  const code = rejected && !isLatest ? fenced(rejected.code) : '';
  reopen(state, renderPrompt('site-rejection', { code, failure: failureMessage(rejection) }), budget);
}

/**
 * Reopens a run with the user's answers to its questions. The code may have been right all along, so it is judged
 * again before the model is asked, unless an answer is one that only a model can act on.
 */
export function continueWithAnswers(state: RunState, answers: UserAnswer[], budget: Budget): void {
  state.userAnswers = [...(state.userAnswers ?? []), ...answers];
  if (state.messages.length === 0) return;
  const best = state.questions || answers.some(isInWords) ? undefined : bestAttempt(state);
  const asked = answers.flatMap(({ question }) => question.case ?? []);
  state.failedCases = state.failedCases.filter((failed) => !asked.some((it) => hasSameInput(it, failed)));
  state.supersededAttempts = state.attempts.length;
  reopen(state, renderPrompt('user-answers', { answers: describeAnswers(answers), asks: !best }), budget);
  if (!best) return;
  state.messages.push({ role: 'assistant', text: renderPrompt('same-code', {}), toolCalls: [] });
  state.candidates = [{ language: best.language, code: best.code, change: best.change }];
}

function describeAnswers(answers: UserAnswer[]): string {
  return describeClarifications(
    answers.map(({ question: { text, input }, text: answer }) => ({
      question: [text, input].join(' ').trim(),
      answer,
    })),
  );
}

function reopen(state: RunState, text: string, budget: Budget): void {
  renewBudget(state, budget);
  state.repliesWithoutCode = 0;
  // Providers refuse a conversation in which a tool call was never answered, as after a cancel.
  const last = state.messages.at(-1);
  if (last?.role === 'assistant' && last.toolCalls.length > 0) state.messages.pop();
  state.candidates = [];
  delete state.questions;
  tell(state, text);
}
