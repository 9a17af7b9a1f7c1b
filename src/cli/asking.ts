import { createInterface } from 'node:readline';
import type { Budget } from '../assistant/state';
import { messageOf, UserError } from '../errors';
import type { JobHost, StatedProblem } from '../jobs/host';
import { answerRun, keepAnswers } from '../jobs/questions';
import type { Judgement } from '../judge/judgement';
import { eitherWillDo, type Question, type UserAnswer } from '../problem/question';
import { readRun, type Run } from '../store/history';
import { readOpenQuestions, saveOpenQuestions, type OpenQuestions } from '../store/open-questions';
import { counted } from '../wording';
import { describeQuestion, letterOf, printable, progress } from './output';

export interface AnswerFlags {
  answer?: string[];
  json?: boolean;
}

export const answerOption = [
  '--answer <text>',
  'answer a question that this command last stopped at; give one for each, in order',
  (text: string, earlier: string[] = []) => [...earlier, text],
] as const;

interface Asking {
  /** The command's name and arguments, by which its questions are found again from the same folder. */
  command: unknown[];
  flags: AnswerFlags;
  /** The problem in whose file the answers are saved. */
  owner?: StatedProblem;
  /** What a run gets on top, with each round of answers. */
  budget?: Budget;
}

/** Gets all the answers so far, and the run that it named by `runId`, which has been given them. */
type Work<Result> = (answers: UserAnswer[], run?: Run) => Promise<Result>;

/** Does a command's work until it has no question, or the user leaves one open. A terminal is asked at once. */
export async function withAsking<Result extends { judgement: Judgement; runId?: string }>(
  host: JobHost,
  { command, flags, owner, budget }: Asking,
  work: Work<Result>,
): Promise<Result> {
  const key = [process.cwd(), ...command];
  const earlier = flags.answer && (await readOpenQuestions(key));
  let open: OpenQuestions = earlier ?? { questions: [], answers: [] };
  let fresh = earlier ? paired(earlier.questions, flags.answer ?? []) : [];
  let unspent = earlier ? [] : (flags.answer ?? []);
  for (;;) {
    const run = open.runId === undefined ? undefined : await readRun({ id: open.runId });
    if (run && fresh.length > 0) await answerRun(host, run, fresh, budget);
    else if (owner && fresh.length > 0) await keepAnswers(host, owner, fresh);
    const answers = [...open.answers, ...fresh];
    const result = await work(answers, run);
    const { questions = [] } = result.judgement;
    open = { questions, answers, runId: result.runId };
    await saveOpenQuestions(key, open).catch((error: unknown) => {
      if (questions.length > 0) host.warn(`The questions cannot be kept for --answer. ${messageOf(error)}`);
    });
    // Words may be given ahead. A choice may not, since it would be made without seeing what there is to choose.
    const takesUnspent = unspent.length > 0 && questions.length > 0 && questions.every((it) => !it.choices);
    if (unspent.length > 0 && !takesUnspent)
      progress('No question was waiting here, so --answer was not used.');
    fresh = takesUnspent
      ? paired(questions, [unspent.join('\n')])
      : await askAtTerminal(questions, flags, host.control.signal);
    unspent = [];
    if (fresh.length === 0) return result;
  }
}

function paired(questions: Question[], texts: string[]): UserAnswer[] {
  if (texts.length > questions.length)
    throw new UserError(
      `You gave ${counted(texts.length, 'answer')} to ${counted(questions.length, 'open question')}. Earlier answers need not be given again.`,
    );
  return questions.flatMap((question, at) => answerOf(question, texts[at] ?? '') ?? []);
}

/** A choice is given by its text or its letter. An empty answer leaves the question open. */
function answerOf(question: Question, typed: string): UserAnswer | undefined {
  const text = typed.trim();
  if (!text) return undefined;
  const { choices = [], takes } = question;
  const word = /^either$/i.test(text) ? eitherWillDo.toLowerCase() : text.toLowerCase();
  const choice =
    choices.find((it) => it.text.trim() === text) ??
    choices.find((it, at) => letterOf(at) === word || (!it.example && it.text.toLowerCase() === word));
  if (choice ?? takes) return { question, text: choice?.text ?? text };
  throw new UserError(
    `"${text}" is none of the choices. Answer with a letter, from a to ${letterOf(choices.length - 1)}.`,
  );
}

/** Gives no answer where there is no terminal to ask at. */
export async function askAtTerminal(
  questions: Question[],
  { json }: AnswerFlags,
  signal?: AbortSignal,
): Promise<UserAnswer[]> {
  if (questions.length === 0 || json || !process.stdin.isTTY || !process.stderr.isTTY) return [];
  const reader = createInterface({ input: process.stdin, signal });
  const lines = reader[Symbol.asyncIterator]();
  const nextLine = async (): Promise<string | undefined> => (await lines.next()).value as string | undefined;
  async function ask(question: Question): Promise<UserAnswer | undefined> {
    const isLong = question.takes === 'statement';
    process.stderr.write(
      printable(
        isLong
          ? 'Paste it, and end with a line that holds only a full stop:\n'
          : 'Your answer (leave it empty to skip): ',
      ),
    );
    const typed = [(await nextLine()) ?? ''];
    while (isLong && typed[0] !== '' && typed.at(-1) !== '.') typed.push((await nextLine()) ?? '.');
    try {
      return answerOf(question, (isLong ? typed.slice(0, -1) : typed).join('\n'));
    } catch (error) {
      progress(messageOf(error));
      return ask(question);
    }
  }
  const answers: UserAnswer[] = [];
  for (const [at, question] of questions.entries()) {
    progress(`\n${describeQuestion(question, at)}`);
    answers.push(...[(await ask(question)) ?? []].flat());
  }
  reader.close();
  return signal?.aborted ? [] : answers;
}
