import type { Ending } from '../../assistant/loop';
import {
  bestAttempt,
  standingAttempts,
  tokensUsed,
  type Attempt,
  type RunState,
} from '../../assistant/state';
import { isFailure } from '../../execution/verdict';
import type { SolveRun } from '../../store/history';
import { counted } from '../../wording';

/** Why a run stopped short of a pass, in words, or undefined where its verdict says it all. */
export function describeEnding({ state, ending }: SolveRun): string | undefined {
  const count = standingAttempts(state).length;
  const reasons: Partial<Record<Ending, string>> = {
    'out-of-attempts':
      count === 1
        ? 'The run has used its one attempt, which did not pass.'
        : `The run has used its ${count} attempts, and none passed.`,
    'out-of-tokens': `The run stopped after ${counted(tokensUsed(state), 'token')}, which uses up its budget.`,
    'no-code':
      'The model gave no complete code in three replies. A stronger model or a higher output limit may help.',
  };
  const reason = ending && reasons[ending];
  return reason && earlierSolution(state)
    ? `${reason} The solution from before your last change is untouched.`
    : reason;
}

/** The solution that stood before the user's last note or edit, if it did not fail. */
export function earlierSolution(state: RunState): Attempt | undefined {
  const attempts = state.attempts.slice(0, state.supersededAttempts ?? 0);
  const best = bestAttempt({ ...state, attempts, supersededAttempts: 0 });
  return best && !isFailure(best.judgement.verdict) ? best : undefined;
}

/** Whether a run was stopped part of the way, by a cancel, a fault or a reload. */
export function isInterrupted({ state, ending }: SolveRun): boolean {
  if (ending) return false;
  // A run that an earlier release stored has no ending, so its conversation has to tell.
  const last = state.messages.at(-1);
  const best = bestAttempt(state);
  const isAnswered =
    last?.role === 'assistant' && last.toolCalls.length === 0 && state.candidates.length === 0;
  return !isAnswered || !best || isFailure(best.judgement.verdict);
}
