import { parseProgram, type ParsedProgram } from '../../differential/translation/parsed-program';
import { UserError } from '../../errors';
import { withPlainNewlines } from '../../importers/text';
import type { Language } from '../../languages/language';
import { ModelFault } from '../../models/model';
import { estimateTokens } from '../../models/tokens';
import type { Program } from '../../problem/program';
import { counted } from '../../wording';
import type { RunControl } from '../events';
import { runLoop, type Ending } from '../loop';
import { outcomeOf, type RunOutcome } from '../outcome';
import type { RunState } from '../state';
import { asFile, asSolution, type Approach, type TranslateRequest } from './approaches';
import type { AssistedComparison } from './assisted-comparer';
import { lostComments, restoreComments } from './comments';
import { fileNameFor } from './file-name';
import { roomOf } from './splitting';

export { describeFinding, type Finding } from '../../differential/translation/findings';

/** There are no findings where a problem's cases are the judge. */
export interface Translation extends RunOutcome, Omit<AssistedComparison, 'judgement'> {
  /** As the target language expects it, without a folder. */
  fileName: string;
  /** What ended the run early, after it had given code. */
  fault?: UserError;
}

interface Run {
  approach: Approach;
  ending?: Ending;
  fault?: UserError;
}

const mostCharacters = 1_000_000;
/** A file of fewer tokens is not what keeps a model from finishing. */
const leastWorthSplitting = 600;

/** Has the model translate a file, and mend the translation until running it shows no difference. */
export async function translate(request: TranslateRequest, control: RunControl = {}): Promise<Translation> {
  const { original, target, problem, state } = request;
  refuseUnfit(original, target);
  const parsed = (code: string): Promise<ParsedProgram> =>
    parseProgram({ ...original, code: withPlainNewlines(code.replace(/^\ufeff/, '')) });
  const whole = await parsed(original.code);
  const shown = request.selection === undefined ? whole : await parsed(request.selection);
  // A template's comments belong to its language.
  const comments = shown.comments.filter((it) => !problem?.templates[original.language]?.includes(it));
  const hasCases =
    problem && [...problem.examples, ...problem.cases].some(({ expected }) => expected !== undefined);
  const { approach, ending, fault } = hasCases
    ? await run(await asSolution(request, problem, control), state, comments, control)
    : await runFile(request, { original: whole, shown }, comments, control);
  const { code, change, judgement } = outcomeOf(state, ending);
  if (fault && code === undefined) throw fault;

  const lost = code === undefined ? 0 : lostComments(comments, code).length;
  const notes = [
    approach.warning,
    ...(judgement.notes ?? []),
    lost > 0 ? `The translation lacks ${counted(lost, 'comment')} of the original.` : undefined,
  ].filter((note) => note !== undefined);
  return {
    ...(approach.comparisonOf?.(code) ?? { findings: [], differences: [] }),
    code,
    change,
    judgement: notes.length > 0 ? { ...judgement, notes } : judgement,
    fileName: await fileNameFor(target, request.fileName, code),
    ...(fault && { fault }),
  };
}

function refuseUnfit({ language, code }: Program, target: Language): void {
  if (!code.trim())
    throw new UserError('There is no code to translate. Open a source file, or select some code.');
  if (language === target.id)
    throw new UserError(`The code is in ${target.name} already. Choose another language.`);
  if (code.length > mostCharacters)
    throw new UserError('The file is longer than a million characters. Select a part of it.');
}

/** Many models do not state their limits, so a file that proves too long is tried once more, in smaller parts. */
async function runFile(
  request: TranslateRequest,
  programs: Parameters<typeof asFile>[1],
  comments: string[],
  control: RunControl,
): Promise<Run> {
  const { model, state } = request;
  const inPartsOf = (room: number): Promise<Run> =>
    run(asFile(request, programs, room, control), state, comments, control);
  const room = Math.min(roomOf(model), estimateTokens(programs.shown.code));
  const first = await inPartsOf(room);
  const isTooLong =
    first.ending === 'no-code' || (first.fault instanceof ModelFault && first.fault.kind === 'context-full');
  if (!isTooLong || state.attempts.length > 0 || room < leastWorthSplitting) return first;

  control.emit?.({
    type: 'notice',
    message: 'The model could not finish the file, so Assay is sending it in smaller parts.',
  });
  Object.assign(state, { messages: [], repliesWithoutCode: 0 });
  return inPartsOf(Math.floor(room / 3));
}

async function run(
  approach: Approach,
  state: RunState,
  comments: string[],
  control: RunControl,
): Promise<Run> {
  const { plan, isWhole, close } = approach;
  if (approach.warning) control.emit?.({ type: 'notice', message: approach.warning });
  try {
    const ending = await runLoop(plan, state, control);
    if (ending === 'settled' && isWhole) await restoreComments(plan, state, comments, control);
    return { approach, ending };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { approach, fault: error };
  } finally {
    await close?.();
  }
}
