import { outputQuestion } from '../../../judge/doubts';
import { fewInputs } from '../../../judge/evidence';
import { diagnosticsIn } from '../../../judge/grading';
import { notRun, type Judgement } from '../../../judge/judgement';
import { callsOfCase } from '../../../problem/calls';
import { inputFields, joinFields } from '../../../problem/case-fields';
import { isStaged } from '../../../problem/problem';
import type { Program } from '../../../problem/program';
import type { Question } from '../../../problem/question';
import { readRaised } from '../../../problem/raised';
import { formatValue, tryParseValue } from '../../../problem/values';
import { counted, shortened } from '../../../wording';
import type { Coverage } from '../../coverage';
import { asThin, withCoverage } from '../reports';
import { sizeOf } from './generated-cases';
import type { Trial } from './trials';

export function bySize(a: Trial, b: Trial): number {
  return sizeOf(a.case) - sizeOf(b.case);
}

/** An input as a person reads it. A class's is its calls, one a line. */
export function describeInput({ case: example }: Trial): string {
  return (
    (!isStaged(example) && callsOfCase(example.input)?.join('\n')) ||
    joinFields(inputFields(example), 'Input')
  );
}

/** @param point Present where a review has named the point. Its checker tells the other differences on it. */
export function questionAbout(trial: Trial, text: string, point?: { checker?: Program }): Question {
  const { output, outputFiles, verdict } = trial.result;
  // An error's words are the code's own, and no later code need repeat them.
  const own = readRaised(output ?? '') ? output?.replace(/:.*/s, '') : output;
  const question = outputQuestion(text, [
    ...(own === undefined || verdict === 'time-limit'
      ? []
      : [
          {
            givenBy: 'the code',
            example: {
              ...trial.case,
              expected: outputFiles && trial.case.expected === undefined ? undefined : own,
              expectedFiles: outputFiles,
            },
          },
        ]),
    { givenBy: 'a second solution', example: trial.case },
  ]);
  return {
    ...aboutLastCall(question),
    input: describeInput(trial),
    ...(point && { ...point, point: `It answers: ${text}` }),
  };
}

export function failureReport(trial: Trial, { isDisputable }: { isDisputable: boolean }): Judgement {
  const { result } = trial;
  const reason =
    result.verdict === 'wrong-answer' && !readRaised(trial.case.expected ?? '') ? undefined : result.reason;
  const doubt = isDisputable
    ? questionAbout(trial, 'Two solutions disagree on this input. What should it give?')
    : undefined;
  return {
    verdict: result.verdict,
    checks: [],
    cases: [{ ...result, doubt }],
    ...(reason && { reason, ...diagnosticsIn(reason) }),
  };
}

/** What the trials show where no difference stands. Thin evidence is no pass, and holds back one on the examples too. */
export function agreementReport(trials: Trial[], coverage: Coverage | undefined): Judgement {
  const agreed = trials.filter(({ status }) => status === 'agreed');
  const outside = trials.filter(({ status }) => status === 'outside').sort(bySize);
  const notes = outside
    .slice(0, 1)
    .map(
      (it) =>
        `${counted(outside.length, 'input')} had no answer to compare, since the reference takes them to be outside the task. One is ${shortened(describeInput(it).replaceAll('\n', ', '), 200)}.`,
    );
  if (agreed.length === 0) return { ...notRun('No input could be compared with the reference.'), notes };
  const agreement = withCoverage(
    { verdict: 'passed', checks: [{ kind: 'reference', count: agreed.length }], cases: [], notes },
    coverage,
  );
  if (new Set(agreed.map(({ shown }) => shown)).size === 1 && agreed.length > 1)
    return asThin(
      agreement,
      'Every input gave the same output, so the inputs may not try what the code does.',
    );
  const isFew = agreed.length < fewInputs && coverage?.unreached.length !== 0;
  return isFew ? asThin(agreement, 'Few inputs could be compared.') : agreement;
}

/** A class's output lists what each call gave. Where only the last is in question, the rest would only hide it. */
function aboutLastCall(question: Question): Question {
  const { choices = [], case: example } = question;
  const lists = choices.flatMap(({ example: it }) =>
    it && !readRaised(it.expected ?? '') ? [tryParseValue(it.expected ?? '')] : [],
  );
  const earlier = new Set(lists.map((it) => (Array.isArray(it) ? formatValue(it.slice(0, -1)) : undefined)));
  const [earlierResults] = earlier;
  if (!callsOfCase(example?.input ?? '') || earlier.size > 1 || !earlierResults) return question;
  const lastOf = (text: string): string => {
    const list = tryParseValue(text);
    return Array.isArray(list) ? formatValue(list.at(-1) ?? null) : text;
  };
  return {
    ...question,
    text: `${question.text} Choose what the last call gives.`,
    earlierResults,
    choices: choices.map((it) => ({ ...it, text: lastOf(it.text) })),
  };
}
