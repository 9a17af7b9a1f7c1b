import { hasCode } from '../errors';
import { isFailure } from '../execution/verdict';
import {
  describeDifference,
  describeEvidence,
  describeProject,
  listEvidence,
  verdictNames,
} from '../judge/evidence';
import type { CaseResult, Judgement } from '../judge/judgement';
import { resultFields } from '../judge/result-fields';
import type { Question } from '../problem/question';
import { describeIsolation, shortened } from '../wording';

const shownCharacters = 2000;
let isClosed = false;

/** Programs, models and sites must not drive the terminal with their text. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, (control) => (control === '\r' ? '' : '\ufffd'));
}

/** Prints what a person is to read. It may reach a terminal through a pipe, as with `| tee`. */
export function print(text: string): void {
  printContent(printable(text));
}

/** Prints code, a prompt or a file, which goes to a pipe or a file exactly as it is. */
export function printContent(text: string): void {
  const line = text.endsWith('\n') ? text : `${text}\n`;
  process.stdout.write(process.stdout.isTTY ? printable(line) : line);
}

/** JSON escapes the first 32 control characters by itself, but terminals obey the later ones too. */
export function printJson(result: object): void {
  print(
    JSON.stringify(result).replace(/\p{Cc}/gu, (control) => `\\u00${control.charCodeAt(0).toString(16)}`),
  );
}

/** A reader such as `head` may leave early, which is no fault. Any other loss of output is one. */
export function watchOutput(): void {
  process.stderr.on('error', () => {});
  process.stdout.on('error', (error: Error) => {
    const isFirst = !isClosed;
    isClosed = true;
    if (!isFirst || hasCode(error, 'EPIPE', 'EOF', 'ECONNRESET')) return;
    progress(`assay: The result could not be written to standard output: ${error.message}`);
    process.once('exit', () => (process.exitCode = 2));
  });
}

export function isOutputClosed(): boolean {
  return isClosed;
}

export function progress(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

/** The object that `--json` and `--batch` print. */
export function judgementJson(judgement: Judgement): object {
  return {
    ...judgement,
    cases: judgement.cases.map((result) => ({ ...result, doubt: undefined })),
    questions: judgement.questions?.map(({ text, input, choices }) => ({
      text,
      input,
      choices: choices?.map((it) => it.text),
    })),
    evidence: describeEvidence(judgement),
  };
}

/** The verdict with its evidence, on one line. */
export function describeVerdict({ verdict, checks }: Judgement): string {
  if (!isFailure(verdict)) return `${verdictNames[verdict]}: ${describeEvidence({ checks })}`;
  const passed = listEvidence(checks).join(' and ');
  return `${verdictNames[verdict]}${passed && `, although it ${passed}`}.`;
}

export function describeJudgement(judgement: Judgement): string {
  const { reason, cases, isolation, isolationGaps, notes = [], questions = [] } = judgement;
  const culprit = cases.find((result) => isFailure(result.verdict));
  return [
    describeVerdict(judgement),
    ...(culprit ? describeCase(culprit) : []),
    reason && shortened(reason, shownCharacters),
    ...(judgement.differences ?? []).map(describeDifference),
    ...notes,
    ...describeProject(judgement),
    isolation && `Isolation: ${describeIsolation(isolation, isolationGaps)}`,
    ...questions.map((question, at) => `\n${describeQuestion(question, at)}`),
    questions.length > 0 &&
      `\nTo go on, run the same command with --answer TEXT${questions.length > 1 ? ' for each question, in order' : ''}.`,
  ]
    .filter(Boolean)
    .join('\n');
}

export function describeQuestion({ text, input, choices = [], takes }: Question, at: number): string {
  const line = (label: string, content: string): string =>
    `  ${label}${shortened(content.trimEnd(), shownCharacters).replaceAll('\n', `\n  ${' '.repeat(label.length)}`)}`;
  const own =
    takes === 'output'
      ? 'Or something else: give the right output, or say the rule in words.'
      : 'Or answer in your own words.';
  return [
    `Question ${at + 1}. ${text}`,
    ...(input === undefined ? [] : [line('', input)]),
    ...choices.map(({ text: choice, givenBy }, index) =>
      line(
        `${letterOf(index)}) `,
        givenBy
          ? `${choice.trimEnd()}${choice.trim().includes('\n') ? '\n' : '   '}(from ${givenBy})`
          : choice,
      ),
    ),
    ...(takes && choices.length > 0 ? [line('', own)] : []),
  ].join('\n');
}

/** Choices go by letters, since a number may be an output. */
export function letterOf(index: number): string {
  return String.fromCharCode('a'.charCodeAt(0) + index);
}

function describeCase(result: CaseResult): string[] {
  const { given, expected, actual } = resultFields(
    result,
    result.origin === 'reference' ? 'Reference' : 'Expected',
  );
  const fields = Object.entries({ ...given, ...expected, ...actual, 'Read from': result.sentence }).filter(
    ([, text]) => text !== undefined,
  );
  const width = Math.max(10, ...fields.map(([label]) => label.length + 2));
  return fields.map(
    ([label, text = '']) =>
      `  ${label.padEnd(width)}${shortened(text.trimEnd(), shownCharacters).replaceAll('\n', `\n  ${' '.repeat(width)}`)}`,
  );
}

export function exitWith({ verdict }: Pick<Judgement, 'verdict'>): void {
  process.exitCode = verdict === 'passed' ? 0 : 1;
}

/** Prints a judgement as the result of a command, and sets the exit status. */
export function reportJudgement(judgement: Judgement, { json }: { json?: boolean }): void {
  if (json) printJson(judgementJson(judgement));
  else print(describeJudgement(judgement));
  exitWith(judgement);
}
