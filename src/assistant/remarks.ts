import { isFailure } from '../execution/verdict';
import type { Judgement } from '../judge/judgement';
import type { Candidate } from '../problem/candidate';
import type { Question } from '../problem/question';
import { blocksOf, proseOf } from '../prompts/blocks';
import { shortened } from '../wording';
import type { Answers } from './answers';
import { isDisputable } from './repetition';
import { standingAttempts, type RunState } from './state';

const longestRemark = 2000;

/** What a reply hands in, what it asks the user, or else what to tell the model. */
export async function readReply(
  { answers, hasUser }: { answers: Answers; hasUser?: boolean },
  state: RunState,
  reply: { text: string; cutOff: boolean },
): Promise<Candidate[] | Question | string> {
  const { text } = reply;
  const isProse = hasUser && !reply.cutOff && blocksOf(text).length === 0 && !text.includes('<<<<<<<');
  const question = isProse && asQuestion(marked('QUESTION', text));
  if (question) return question;
  // An objection is to the last failure, and not to what the model has tried since with its tools.
  const last = standingAttempts(state).at(-1);
  const again = last &&
    isFailure(last.judgement.verdict) && [
      { language: last.language, code: last.code, change: state.edits ?? last.change },
    ];
  if (isProse && again && excuseIn(text)) return again;

  const read = await answers.read(reply, state);
  if (typeof read === 'string' || Array.isArray(read)) return read;
  if (!hasUser) return read.reminder;
  if (again && (isDisputable(last.judgement) || excuseIn(text))) return again;
  return (
    asQuestion(marked('QUESTION', text) ?? (/[?？][\s*_)]*$/m.test(text) ? text.trim() : undefined)) ??
    read.reminder
  );
}

/** Why the model holds that a failure is the sandbox's and not the code's, if it does. */
export function excuseIn(reply: string): string | undefined {
  return marked('ENVIRONMENT', reply);
}

/** Nothing but the model's word stands behind an excuse, so it is no pass. */
export function excused(judgement: Judgement, excuse: string): Judgement {
  const failure = judgement.reason ? `\nThe failure: ${shortened(judgement.reason, longestRemark / 2)}` : '';
  return {
    ...judgement,
    verdict: 'unchecked',
    reason: `The code failed here, and the model says that the environment is the cause: ${excuse}${failure}`,
    isUnsettled: true,
    cases: judgement.cases.map((it) => (isFailure(it.verdict) ? { ...it, verdict: 'unchecked' } : it)),
    diagnostics: undefined,
  };
}

/** What follows a mark such as "QUESTION:" at the start of a line. */
export function marked(mark: string, reply: string): string | undefined {
  const text = new RegExp(String.raw`^[ \t*_]*${mark}[*_]*:[*_]*([^]+)`, 'm')
    .exec(proseOf(reply))?.[1]
    ?.trim();
  return text ? shortened(text, longestRemark) : undefined;
}

function asQuestion(text: string | undefined): Question | undefined {
  return text ? { text: shortened(text, longestRemark), takes: 'words' } : undefined;
}
