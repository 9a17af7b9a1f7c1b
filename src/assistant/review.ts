// A candidate that has not failed may still go back to the model once, with what it should know of it.
import { shortened } from '../wording';
import { standingAttempts, type RunState } from './state';

const longestReasons = 1500;

export function beginReview(state: RunState, text: string): void {
  state.reviewFrom = state.messages.length;
  state.messages.push({ role: 'user', text });
}

/** The model stands by its last attempt, and the user gets its reasons. */
export function concludeReview(state: RunState, reasons: string): void {
  delete state.reviewFrom;
  const judgement = standingAttempts(state).at(-1)?.judgement;
  const note = `The model says of the differences: ${shortened(reasons.trim(), longestReasons)}`;
  if (judgement && reasons.trim()) judgement.notes = [note, ...(judgement.notes ?? [])];
}

/** Where the model gives no usable answer, the last attempt stands as it was judged. */
export function abandonReview(state: RunState): void {
  state.messages = state.messages.slice(0, state.reviewFrom);
  state.edits &&= standingAttempts(state).at(-1)?.change;
  state.repliesWithoutCode = 0;
  delete state.reviewFrom;
}
