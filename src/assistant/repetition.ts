import { isFailure } from '../execution/verdict';
import type { Judgement } from '../judge/judgement';
import { isSameCandidate, type Candidate } from '../problem/candidate';
import { failureMessage } from '../prompts/feedback';
import { standingAttempts, type RunState } from './state';

/** Models lose most of their power to repair after two tries that change nothing. */
const stalledAttempts = 3;

/** Whether the model handed in code that it had before, or failed in the very same way three times running. */
export function isStuck(state: RunState): boolean {
  const attempts = standingAttempts(state);
  const latest = attempts.at(-1);
  if (latest && attempts.slice(0, -1).some((earlier) => isSameCandidate(earlier, latest))) return true;

  const repliesSinceStart = state.messages.filter(({ role }) => role === 'assistant').length;
  const failures = attempts.slice(-stalledAttempts).map(({ judgement }) => failureMessage(judgement));
  return Math.min(repliesSinceStart, failures.length) >= stalledAttempts && new Set(failures).size === 1;
}

/** How the same code failed before, which spares a site a second submission. One that can be disputed is looked at anew. */
export function earlierFailure(state: RunState, candidate: Candidate): Judgement | undefined {
  return standingAttempts(state).find(
    ({ judgement, ...earlier }) =>
      isSameCandidate(earlier, candidate) && isFailure(judgement.verdict) && !isDisputable(judgement),
  )?.judgement;
}

export function isRepeated(state: RunState, candidate: Candidate): boolean {
  return standingAttempts(state).some((earlier) => isSameCandidate(earlier, candidate));
}

/** Whether a failure rests on something that may be wrong itself, so that the model may stand by its code. */
export function isDisputable({ cases }: Judgement): boolean {
  return cases.some(({ verdict, origin, doubt }) => isFailure(verdict) && (origin === 'reference' || doubt));
}

/** A model that is only asked the same again cannot be said to stand by its code. */
export function hasHeardOfFailure({ messages }: RunState): boolean {
  return messages.filter(({ role }) => role === 'user').length > 1;
}
