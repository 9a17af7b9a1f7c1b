import { stressTest } from '../../differential/stress/stress-test';
import type { TranslationCheck } from '../../differential/translation';
import type { ParsedProgram } from '../../differential/translation/listing';
import { isFailure } from '../../execution/verdict';
import { verdictNames } from '../../judge/evidence';
import type { Judge } from '../../judge/judgement';
import type { Language } from '../../languages/language';
import { languageNamed } from '../../languages/registry';
import type { Usage } from '../../models/model';
import type { Problem } from '../../problem/problem';
import type { Program } from '../../problem/program';
import { failureMessage } from '../../prompts/feedback';
import { renderPrompt } from '../../prompts/render';
import { translationPrompt } from '../../prompts/requests';
import { shortened } from '../../wording';
import { solutionAnswers } from '../answers';
import { checkOfProgram } from '../checks';
import type { RunControl } from '../events';
import { examplesCheck } from '../examples-check';
import type { Plan } from '../loop';
import type { Helpers } from '../obtain';
import { addUsage, type RunState } from '../state';
import { withTemplates } from '../templates';
import { Comparing } from './comparing';
import { TranslationInParts } from './in-parts';
import { translatedPath } from './neighbours';
import { briefFor, feedbackOn } from './prompts';
import { partsOf } from './splitting';

export interface TranslateRequest extends Pick<Helpers, 'model' | 'workbench'> {
  original: Program;
  target: Language;
  /** The problem that the original solves. */
  problem?: Problem;
  /** The original's. */
  fileName?: string;
  /** The user's own, in place of ours. */
  firstPrompt?: string;
  /** From `newRunState(target.id, budget)`. The run fills it in as it goes. */
  state: RunState;
}

/** How one kind of file goes through the loop. */
export interface Approach {
  plan: Plan;
  /** What the user should hear before anything else. */
  warning?: string;
  /** Whether the model can be asked about the whole file in one conversation. */
  isWhole: boolean;
  checkOf?: (code?: string) => TranslationCheck | undefined;
  close?: () => Promise<void>;
}

const ownWordingWarning =
  "The file is too long for one request, so it is translated in parts, with Assay's own prompt and not yours.";

/** A solution with a problem: the paper's prompt, judged on the problem's cases and then against the original. */
export async function asSolution(
  request: TranslateRequest,
  stated: Problem,
  control: RunControl,
): Promise<Approach> {
  const { original, target, model, workbench, state } = request;
  const problem = await withTemplates(await withTemplates(stated, languageNamed(original.language)), target);
  workbench.warm(target.id, problem);
  control.emit?.({ type: 'working', activity: 'Running the original' });
  const { verdict, cases, reason } = await workbench.judge(stated, original, { signal: control.signal });
  const input = cases.find((it) => isFailure(it.verdict))?.input;
  const detail = input === undefined ? `: ${reason}` : ` on ${input.trim().replaceAll('\n', ', ')}`;
  const warning = `The original itself fails its problem (${verdictNames[verdict]}${shortened(detail, 200)}). The translation is judged on the problem's cases, so it may not behave as the original does.`;
  const helpers = { model, workbench, spend: (usage: Usage): void => addUsage(state, usage) };
  const againstOriginal = checkOfProgram('Comparing it with the original', (candidate, signal) =>
    stressTest(workbench, problem, candidate, {
      helpers: { reference: original },
      skipsWorstCases: true,
      signal,
    }),
  );
  return {
    plan: {
      model,
      firstPrompt: request.firstPrompt ?? translationPrompt(problem, original, target),
      answers: solutionAnswers({ outline: problem.templates[target.id] }),
      checks: [
        examplesCheck(problem, state, helpers, control),
        ...(verdict === 'passed' ? [againstOriginal] : []),
      ],
      followUp: failureMessage,
      freshStarts: true,
    },
    isWhole: true,
    ...(isFailure(verdict) && { warning }),
  };
}

/** Any other file: the original is the reference. One of more than `room` tokens goes to the model in parts. */
export function asFile(
  request: TranslateRequest,
  original: ParsedProgram,
  room: number,
  control: RunControl,
): Approach {
  const { emit } = control;
  const { target, model, workbench, state, fileName, firstPrompt } = request;
  const parts = partsOf(original, room);
  const { place } = original;
  const sent = new Set(place && [place.path]);
  const brief = briefFor(original, target, fileName, sent);
  if (place) state.sentFiles = [...sent];
  const source = languageNamed(original.language);
  const inParts =
    parts.length > 1 ? new TranslationInParts(model, parts, { source, target, brief, emit }) : undefined;
  for (const { id } of [source, target]) workbench.warm(id);

  const helpers = { model, workbench, spend: (usage: Usage): void => addUsage(state, usage) };
  const comparing = new Comparing(original, helpers, control);
  const comparisons = new Map<string, TranslationCheck>();
  const checkOf = (code = ''): TranslationCheck | undefined => comparisons.get(code);
  const judge: Judge = async (candidate) => {
    const replies = [...state.attempts.map(({ reply }) => reply), state.messages.at(-1)?.text ?? ''];
    const comparison =
      comparisons.get(candidate.code) ??
      (await comparing.compare(
        { ...candidate, place: place && { ...place, path: translatedPath(place.path, target) } },
        replies,
      ));
    comparisons.set(candidate.code, comparison);
    inParts?.blame(comparison.judgement, comparison.findings);
    return comparison.judgement;
  };
  return {
    plan: {
      model,
      compose: inParts && ((asked) => inParts.compose(asked)),
      firstPrompt: firstPrompt
        ? `${firstPrompt}\n\n${brief.inputs}`.trim()
        : renderPrompt(model.isWeak ? 'translate-briefly' : 'translate-file', brief),
      answers: solutionAnswers(),
      checks: [checkOfProgram('Comparing it with the original', judge)],
      followUp: (judgement) => feedbackOn(judgement, checkOf(state.attempts.at(-1)?.code)?.findings ?? []),
      freshStarts: !inParts,
    },
    ...(inParts && firstPrompt && { warning: ownWordingWarning }),
    isWhole: !inParts,
    checkOf,
    close: () => comparing.close(),
  };
}
