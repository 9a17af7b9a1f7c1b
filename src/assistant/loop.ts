import { isFailure } from '../execution/verdict';
import type { Judgement } from '../judge/judgement';
import { ModelFault, type Model, type ModelRequest, type Reply, type ToolCall } from '../models/model';
import { writtenCalls } from '../models/written-calls';
import { isSameCandidate, type Candidate } from '../problem/candidate';
import type { Snapshot } from '../problem/snapshot';
import { failureMessage } from '../prompts/feedback';
import { describeExamples } from '../prompts/question';
import { renderPrompt } from '../prompts/render';
import type { Answers } from './answers';
import { judgeInOrder, type Check } from './checks';
import type { RunControl } from './events';
import { excused, excuseIn, readReply } from './remarks';
import { earlierFailure, isRepeated, isStuck } from './repetition';
import { abandonReview, beginReview } from './review';
import { addUsage, currentAttempts, keepFailedCases, tokensUsed, type RunState } from './state';
import { areRepeats, isUsable, type Tool } from './tools';

export interface Plan {
  /** Without one, the loop stops when it needs a reply, and `receiveReply` supplies it. */
  model?: Model;
  /** Gets each reply some other way than by sending the model the conversation, such as part by part. */
  compose?: (request: ModelRequest) => Promise<Reply>;
  firstPrompt: string;
  /** The project that a candidate changes. A lone problem has none. */
  snapshot?: Snapshot;
  answers: Answers;
  tools?: Tool[];
  checks: Check[];
  /** Checks that a candidate meets before it counts as an attempt. A failure spends a tool call instead. */
  rehearsal?: () => Check[];
  /** What to tell the model of a failure. Without it, the first prompt is asked again. */
  followUp?: (judgement: Judgement) => string;
  /** What the model should still hear of an attempt that has not failed. It may then hand in another. */
  review?: (judgement: Judgement) => string | undefined;
  /** Ask once, and judge every solution in the reply. */
  judgesAll?: boolean;
  /** Drop the conversation when the model repeats itself or fills its context. */
  freshStarts?: boolean;
  /** Whether a user is there to hear the model's questions, and its objections to a failure. */
  hasUser?: boolean;
}

export type Ending =
  'settled' | 'out-of-attempts' | 'out-of-tokens' | 'no-code' | 'needs-reply' | 'needs-answer';

const mostRepliesWithoutCode = 3;

/** Prompt, model, change, checks, feedback, and round again, until a candidate does not fail. */
export async function runLoop(plan: Plan, state: RunState, control: RunControl = {}): Promise<Ending> {
  if (state.messages.length === 0) tell(state, plan.firstPrompt);
  for (;;) {
    control.signal?.throwIfAborted();
    const step = nextStep(plan, state, control);
    if (typeof step === 'string') return step;
    await step();
    await control.checkpoint?.();
  }
}

/** Takes a reply into the conversation, and what it hands in into the queue for the checks. */
export async function receiveReply(
  plan: Plan,
  state: RunState,
  { message, cutOff, usage }: Reply,
): Promise<void> {
  addUsage(state, usage);
  const usable =
    plan.model && !cutOff && message.toolCalls.length === 0
      ? (plan.tools ?? []).filter((it) => isUsable(it, state))
      : [];
  const written = usable.flatMap(({ definition }) => writtenCalls(message.text, definition.name).calls);
  const runsWritten = !areRepeats(written, state.messages);
  state.messages.push(runsWritten ? { ...message, toolCalls: written } : message);
  if (runsWritten || message.toolCalls.length > 0) return;

  const read = await readReply(plan, state, { text: message.text, cutOff });
  state.repliesWithoutCode = typeof read === 'string' ? state.repliesWithoutCode + 1 : 0;
  if (typeof read === 'string') tell(state, read);
  else if (!Array.isArray(read)) state.questions = [read];
  else
    state.candidates = plan.judgesAll
      ? read.slice(0, state.budget.attempts - currentAttempts(state).length)
      : read;
}

export function tell(state: RunState, text: string): void {
  state.messages.push({ role: 'user', text });
}

/** A new conversation knows of no edit that an earlier one made. */
function startWith(state: RunState, text: string): void {
  state.messages = [{ role: 'user', text }];
  delete state.edits;
  delete state.questions;
}

/** The one thing that the state calls for, or why nothing is left to do. */
function nextStep(plan: Plan, state: RunState, control: RunControl): Ending | (() => Promise<void> | void) {
  const [candidate] = state.candidates;
  if (candidate) return () => judgeCandidate(plan, state, candidate, control);

  if (state.questions) return 'needs-answer';

  const last = state.messages.at(-1);
  if (last?.role === 'assistant') {
    if (last.toolCalls.length > 0) return () => runTools(plan, state, last.toolCalls, control);
    const attempts = currentAttempts(state);
    const considered = plan.judgesAll ? attempts : attempts.slice(-1);
    const standing = considered.find(({ judgement }) => !isFailure(judgement.verdict));
    const hasRoom = attempts.length < state.budget.attempts && tokensUsed(state) < state.budget.tokens;
    const review = standing && hasRoom && plan.review?.(standing.judgement);
    if (standing) return review ? () => beginReview(state, review) : 'settled';
    if (plan.judgesAll || attempts.length >= state.budget.attempts) return 'out-of-attempts';
    return () => followUp(plan, state, control);
  }

  if (state.repliesWithoutCode >= mostRepliesWithoutCode)
    return state.reviewFrom === undefined ? 'no-code' : () => abandonReview(state);
  if (tokensUsed(state) >= state.budget.tokens) return 'out-of-tokens';
  const { model } = plan;
  return model ? () => ask(plan, model, state, control) : 'needs-reply';
}

async function ask(plan: Plan, model: Model, state: RunState, control: RunControl): Promise<void> {
  const tools = model.supportsTools && plan.tools?.length ? plan.tools : undefined;
  control.emit?.({ type: 'asking' });
  try {
    const request: ModelRequest = {
      messages: state.messages,
      tools: tools?.map(({ definition }) => definition),
      forbidTools: tools && !tools.some((tool) => isUsable(tool, state)),
      signal: control.signal,
      onText: (delta) => control.emit?.({ type: 'text', delta }),
      // What a small model writes after its solution takes most of its time, and makes the solution no better.
      isEnough: (text) => Boolean(model.isWeak && plan.answers.isComplete?.(text, state)),
    };
    await receiveReply(plan, state, await (plan.compose?.(request) ?? model.reply(request)));
  } catch (error) {
    if (error instanceof ModelFault && state.reviewFrom !== undefined) {
      abandonReview(state);
      return control.emit?.({
        type: 'notice',
        message: `The model has not looked over the differences. ${error.message}`,
      });
    }
    const isFull = error instanceof ModelFault && error.kind === 'context-full';
    if (!isFull || !plan.freshStarts || state.messages.length === 1) throw error;
    startAfresh(plan, state, control, "The conversation filled the model's context");
  }
}

async function runTools(plan: Plan, state: RunState, calls: ToolCall[], control: RunControl): Promise<void> {
  const { tools = [] } = plan;
  const results: RunState['messages'] = [];
  let [runs, isRefused] = [0, true];
  let handedIn: Candidate | undefined;
  for (const call of calls) {
    // The first tool tells a model that has named none of them how to call.
    const tool = tools.find(({ definition }) => definition.name === call.name) ?? tools[0];
    const mayAnswer = tool !== undefined && isUsable(tool, { ...state, toolCalls: state.toolCalls + runs });
    const answer = mayAnswer
      ? await tool.answer(call, control)
      : { text: renderPrompt('no-more-runs', { hasOthers: tools.length > 1 }) };
    results.push({ role: 'tool', callId: call.id, text: answer.text });
    handedIn = answer.handsIn;
    isRefused &&= !mayAnswer;
    if (tool?.runsCode ?? true) runs += 1;
  }
  // A model that keeps calling after it was told to stop must not hold the loop for ever.
  if (isRefused) state.repliesWithoutCode += 1;
  state.toolCalls += runs;
  state.messages.push(...results);
  // A model that runs an earlier attempt again is looking into its failure.
  if (!handedIn || state.attempts.some((attempt) => isSameCandidate(attempt, handedIn))) return;
  // Some providers refuse a user's turn directly after a tool's.
  state.messages.push({ role: 'assistant', text: renderPrompt('handed-in', {}), toolCalls: [] });
  Object.assign(state, { candidates: [handedIn], repliesWithoutCode: 0 });
}

async function judgeCandidate(
  plan: Plan,
  state: RunState,
  candidate: Candidate,
  control: RunControl,
): Promise<void> {
  const reply = state.messages.at(-1)?.text ?? '';
  const rehearsal = plan.rehearsal?.() ?? [];
  if (rehearsal.length > 0 && state.toolCalls < state.budget.toolCalls) {
    const rehearsed = await judgeInOrder(rehearsal, candidate, plan.snapshot, control);
    if (isFailure(rehearsed.verdict)) {
      state.toolCalls += 1;
      state.candidates.shift();
      return state.candidates.length > 0 ? undefined : tell(state, failureMessage(rehearsed));
    }
  }
  const found =
    earlierFailure(state, candidate) ?? (await judgeInOrder(plan.checks, candidate, plan.snapshot, control));
  // New code answers an excuse for the old, and may fail for reasons of its own.
  const isExcusable =
    plan.hasUser && isFailure(found.verdict) && (state.attempts.length === 0 || isRepeated(state, candidate));
  const excuse = isExcusable ? excuseIn(reply) : undefined;
  const judgement = excuse ? excused(found, excuse) : found;
  const attempt = { ...candidate, judgement, reply };
  state.candidates.shift();
  state.attempts.push(attempt);
  delete state.reviewFrom;
  keepFailedCases(state, judgement);
  control.emit?.({ type: 'attempt', attempt, number: state.attempts.length });
}

function followUp(plan: Plan, state: RunState, control: RunControl): void {
  const failure = state.attempts.at(-1)?.judgement;
  if (!plan.followUp || !failure) startWith(state, plan.firstPrompt);
  else if (plan.freshStarts && isStuck(state)) startAfresh(plan, state, control, 'The model repeated itself');
  else tell(state, plan.followUp(failure));
}

function startAfresh({ firstPrompt }: Plan, state: RunState, control: RunControl, cause: string): void {
  const text = renderPrompt('fresh-start', { firstPrompt, examples: describeExamples(state.failedCases) });
  startWith(state, text);
  control.emit?.({ type: 'notice', message: `${cause}, so it starts afresh.` });
}
