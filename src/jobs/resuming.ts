import { continueWithNote, continueWithRejection, continueWithReply } from '../assistant/continuation';
import type { RunControl } from '../assistant/events';
import { rebaseEdits } from '../assistant/project/answers';
import { isRevised, resume, revise, startOver } from '../assistant/resuming';
import type { SolveRequest } from '../assistant/solve';
import type { Budget, RunState } from '../assistant/state';
import type { Judgement } from '../judge/judgement';
import type { Problem } from '../problem/problem';

/** What the user adds to a run that has stopped. */
export type Continuation =
  | { kind: 'note'; text: string }
  /** From a chat elsewhere. */
  | { kind: 'reply'; text: string }
  /** A site's verdict on the code, which the user submitted by hand. */
  | { kind: 'rejection'; judgement: Judgement }
  | { kind: 'start-over' };

export interface Resumption {
  /** The budget as it is now. */
  budget: Budget;
  continuation?: Continuation;
  /** The problem that the conversation is about, where the user may have changed it since. */
  earlierProblem?: Problem;
  /** Whether the answer is now to take another form, as when tests have been named since. */
  hasNewAim?: boolean;
}

/** Brings a run that has stopped up to its problem and its project as they are now, so that the loop can go on. */
export async function reopen(
  request: SolveRequest,
  state: RunState,
  { budget, continuation, earlierProblem, hasNewAim }: Resumption,
  { emit }: RunControl,
): Promise<void> {
  if (request.project) rebaseEdits(request.project, state);
  if (
    state.messages.length > 0 &&
    (hasNewAim || (earlierProblem && isRevised(earlierProblem, request.problem)))
  ) {
    revise(request, state, earlierProblem ?? request.problem, budget);
    emit?.({
      type: 'notice',
      message: 'You have changed the problem, so the run goes on with it as it is now.',
    });
  }
  switch (continuation?.kind) {
    case 'note':
      return continueWithNote(state, continuation.text, budget);
    case 'reply':
      return continueWithReply(request, state, continuation.text);
    case 'rejection':
      return continueWithRejection(state, continuation.judgement, budget);
    case 'start-over':
      return startOver(state);
    default:
      return resume(state, budget);
  }
}
