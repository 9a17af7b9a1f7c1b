import { functionsIn, wordsIn, type ParsedProgram } from '../../differential/translation/parsed-program';
import type { Scope } from '../../differential/translation/scope';
import { isFailure } from '../../execution/verdict';
import { verdictNames } from '../../judge/evidence';
import type { Language } from '../../languages/language';
import { languageNamed } from '../../languages/registry';
import type { Usage } from '../../models/model';
import type { Problem } from '../../problem/problem';
import type { Program } from '../../problem/program';
import type { Place } from '../../problem/snapshot';
import { blocksOf } from '../../prompts/blocks';
import { failureMessage } from '../../prompts/feedback';
import { renderPrompt } from '../../prompts/render';
import { translationPrompt } from '../../prompts/requests';
import { shortened } from '../../wording';
import { solutionAnswers, type Answers } from '../answers';
import { checkOfProgram } from '../checks';
import type { RunControl } from '../events';
import { examplesCheck } from '../examples-check';
import type { Plan } from '../loop';
import type { Helpers } from '../obtain';
import { addUsage, type RunState } from '../state';
import { withTemplates } from '../templates';
import { AssistedComparer, type AssistedComparison } from './assisted-comparer';
import { TranslationInParts } from './in-parts';
import { placeBeside } from './neighbours';
import { briefFor, feedbackOn } from './prompts';
import { holdsDispute, withoutGenerator } from './proposals';
import { againstOriginal, comparingActivity } from './solution';
import { partsOf } from './splitting';

export interface TranslateRequest extends Pick<Helpers, 'model' | 'workbench'> {
  original: Program;
  /** The part of the original that is to be translated, with all that it needs. By default, the whole. */
  selection?: string;
  target: Language;
  /** Where the translation will stand. By default, beside the original. */
  destination?: Place;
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
  comparisonOf?: (code?: string) => AssistedComparison | undefined;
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
  return {
    plan: {
      model,
      firstPrompt: request.firstPrompt ?? translationPrompt(problem, original, target),
      answers: solutionAnswers({ outline: problem.templates[target.id] }),
      checks: [
        examplesCheck(problem, state, helpersOf(request), control),
        ...(verdict === 'passed' ? [againstOriginal(workbench, problem, original)] : []),
      ],
      followUp: failureMessage,
      freshStarts: true,
    },
    isWhole: true,
    ...(isFailure(verdict) && { warning }),
  };
}

/**
 * Any other file. One of more than `room` tokens goes to the model in parts.
 *
 * @param shown What the model is to translate. The whole of `original` is what runs.
 */
export function asFile(
  request: TranslateRequest,
  { original, shown }: Record<'original' | 'shown', ParsedProgram>,
  room: number,
  control: RunControl,
): Approach {
  const { emit } = control;
  const { target, model, workbench, state, fileName, firstPrompt } = request;
  const parts = partsOf(shown, room);
  const place = request.destination ?? (original.place && placeBeside(original.place, target));
  const sent = new Set(original.place && [original.place.path]);
  const brief = briefFor(shown, target, fileName, place, sent);
  if (place) state.sentFiles = [...sent];
  const source = languageNamed(original.language);
  const inParts =
    parts.length > 1 ? new TranslationInParts(model, parts, { source, target, brief, emit }) : undefined;
  for (const { id } of [source, target]) workbench.warm(id);

  const scope: Scope = shown === original ? {} : { only: publicNamesIn(shown), isPart: true };
  const comparer = new AssistedComparer(original, helpersOf(request), control, sent);
  comparer.prepare({ language: target.id, place }, scope);
  const comparisons = new Map<string, AssistedComparison>();
  const check = checkOfProgram(comparingActivity, async ({ language, code }) => {
    const replies = [
      ...new Set([...state.attempts.map(({ reply }) => reply), state.messages.at(-1)?.text ?? '']),
    ];
    const comparison = await comparer.compare({ language, code, place }, replies, {
      ...scope,
      answers: state.userAnswers,
    });
    comparisons.set(code, comparison);
    inParts?.blame(comparison.judgement, comparison.findings);
    return comparison.judgement;
  });
  return {
    plan: {
      model,
      compose: inParts && ((asked) => inParts.compose(asked)),
      firstPrompt: firstPrompt
        ? `${firstPrompt}\n\n${brief.inputs}`.trim()
        : renderPrompt(model.isWeak ? 'translate-briefly' : 'translate-file', brief),
      answers: translationAnswers(),
      checks: [check],
      followUp(judgement) {
        const { findings = [], driver } = comparisons.get(state.attempts.at(-1)?.code ?? '') ?? {};
        return feedbackOn(judgement, findings, { driver, mayDispute: !model.isWeak });
      },
      freshStarts: !inParts,
    },
    ...(inParts && firstPrompt && { warning: ownWordingWarning }),
    isWhole: !inParts,
    comparisonOf: (code = '') => comparisons.get(code),
    close: () => comparer.close(),
  };
}

/** A reply that only disputes a difference stands by the last translation. */
function translationAnswers(): Answers {
  const answers = solutionAnswers();
  return {
    ...answers,
    async read({ text, cutOff }, state) {
      const last = state.attempts.at(-1);
      const hasCode = blocksOf(text).some(({ tag }) => tag !== 'json');
      if (last && holdsDispute(text) && !hasCode)
        return [{ language: last.language, code: last.code, change: last.change }];
      return answers.read({ text: withoutGenerator(text), cutOff }, state);
    },
  };
}

/** Those that nothing else in the part calls were selected, private or not. */
function publicNamesIn(part: ParsedProgram): string[] {
  const words = wordsIn(part.bare);
  const isSelected = (name: string): boolean => words.indexOf(name) === words.lastIndexOf(name);
  return [
    ...part.definitions
      .filter((it) => it.kind === 'class' && it.constructors.length > 0)
      .map(({ name }) => name),
    ...functionsIn(part)
      .filter((it) => (it.isPublic && !it.isInternal) || isSelected(it.name))
      .map(({ name }) => name),
  ];
}

function helpersOf({ model, workbench, state }: TranslateRequest): Helpers {
  return { model, workbench, spend: (usage: Usage) => addUsage(state, usage) };
}
