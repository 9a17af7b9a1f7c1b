import { isDirective, withoutDocTags } from '../../languages/common/scanning/snippets';
import { ModelFault } from '../../models/model';
import { renderPrompt } from '../../prompts/render';
import type { RunControl } from '../events';
import { runLoop, tell, type Plan } from '../loop';
import { bestAttempt, type RunState } from '../state';

/** A shorter comment, such as a closing label or a directive, may rightly go. */
const fewestWords = 3;

/** Spends one more attempt on comments that were left out. It replaces the last only if it does as well. */
export async function restoreComments(
  plan: Plan,
  state: RunState,
  comments: string[],
  control: RunControl,
): Promise<void> {
  const lost = lostComments(comments, bestAttempt(state)?.code ?? '');
  if (lost.length === 0 || state.attempts.length >= state.budget.attempts) return;
  control.emit?.({
    type: 'notice',
    message: 'Comments were left out, so the model is asked to put them back.',
  });
  state.budget.attempts = state.attempts.length + 1;
  tell(state, renderPrompt('translate-comments', { comments: lost.join('\n\n') }));
  try {
    await runLoop(plan, state, control);
  } catch (error) {
    // The translation in hand stands, and the result says what it lacks.
    if (!(error instanceof ModelFault)) throw error;
  }
}

/** The comments of which the code has kept less than half the words. Names, examples and markup may change. */
export function lostComments(comments: string[], code: string): string[] {
  const kept = new Set(wordsOf(code));
  return comments.filter((comment) => {
    if (isDirective(comment)) return false;
    const words = wordsOf(withoutDocTags(comment));
    return words.length >= fewestWords && words.filter((word) => kept.has(word)).length < words.length / 2;
  });
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/\p{Script=Han}|\p{L}{3,}/gu) ?? [];
}
