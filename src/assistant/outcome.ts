import { notRun, withQuestions, type Judgement } from '../judge/judgement';
import type { Change } from '../problem/change';
import type { Ending } from './loop';
import { bestAttempt, type RunState } from './state';

export interface RunOutcome {
  code?: string;
  change?: Change;
  judgement: Judgement;
}

const explanations: Partial<Record<Ending, string>> = {
  'out-of-tokens': 'The run used up its tokens. Raise the token budget to go on.',
  'no-code':
    'The model gave no complete code in three replies. Try a stronger model, or a higher output limit.',
};

/** The best attempt of a run that has ended, with the reason if it ended early. */
export function outcomeOf(state: RunState, ending?: Ending): RunOutcome {
  const explanation = ending && explanations[ending];
  const best = bestAttempt(state);
  const sent = state.sentFiles?.length ? { sentFiles: state.sentFiles } : {};
  const judgement = withQuestions(
    state.questions ?? [],
    best?.judgement ?? notRun(explanation ?? 'No code was written.'),
  );
  if (!best) return { judgement: { ...judgement, ...sent } };
  const { code, change } = best;
  return {
    code,
    change,
    judgement: {
      ...judgement,
      ...(explanation && { notes: [...(judgement.notes ?? []), explanation] }),
      ...sent,
    },
  };
}
