import type { Judgement } from '../judge/judgement';
import type { Workbench } from '../judge/workbench';
import type { Model, Usage } from '../models/model';
import type { Program } from '../problem/program';
import { refusalOf } from '../prompts/feedback';
import { renderPrompt } from '../prompts/render';
import { solutionAnswers } from './answers';
import { checkOfProgram } from './checks';
import type { RunControl } from './events';
import { runLoop } from './loop';
import { bestAttempt, newRunState } from './state';

/** What a job that needs both a model and the judge works with. */
export interface Helpers {
  model: Model;
  workbench: Workbench;
  /** Told of tokens spent beside the main conversation, so that the run's total is whole. */
  spend?: (usage: Usage) => void;
}

export interface ProgramRequest {
  /** Shown while the model writes, such as "Writing a checker". */
  activity: string;
  prompt: string;
  language: string;
  outline?: string;
  /** `reply` is all that the model wrote, the program included. */
  vet: (program: Program, signal?: AbortSignal, reply?: string) => Promise<Judgement>;
  attempts?: number;
  /** Hears why, when no program passes. */
  onRefused?: (reason: string) => void;
}

/** Has the model write a supporting program, in a conversation of its own, until it passes vetting. */
export async function obtainProgram(
  { model, spend }: Helpers,
  { activity, prompt, language, outline, vet, attempts = 2, onRefused }: ProgramRequest,
  { signal, emit }: RunControl = {},
): Promise<Program | undefined> {
  emit?.({ type: 'working', activity });
  const state = newRunState(language, { attempts });
  const plan = {
    model,
    firstPrompt: prompt,
    answers: solutionAnswers({ outline }),
    checks: [checkOfProgram(activity, (program, stop) => vet(program, stop, state.messages.at(-1)?.text))],
    followUp: (judgement: Judgement) => renderPrompt('program-refused', { failure: refusalOf(judgement) }),
  };
  try {
    await runLoop(plan, state, { signal });
  } finally {
    spend?.(state.usage);
  }
  const best = bestAttempt(state);
  if (best?.judgement.verdict === 'passed') return { language, code: best.code };
  onRefused?.(best ? refusalOf(best.judgement) : 'Its replies held no code.');
  return undefined;
}
