import { UserError } from '../errors';
import { isFailure } from '../execution/verdict';
import { verdictNames } from '../judge/evidence';
import type { CaseResult, Judgement } from '../judge/judgement';
import { resultFields } from '../judge/result-fields';
import { isPlain } from '../languages/conventions';
import { readArguments } from '../problem/arguments';
import type { Case, Problem } from '../problem/problem';
import { shortened } from '../wording';
import { describeExamples, labelled, promptedCharacters } from './question';
import { renderPrompt } from './render';

const failuresShown = 3;

/** A failure as a judge's site would show it: the verdict, then the error or the failing cases. */
export function failureMessage(judgement: Judgement): string {
  const failures = judgement.cases.filter(({ verdict }) => isFailure(verdict));
  return describeRun(judgement, failures.slice(0, failuresShown));
}

/** A failure with its inputs written as the examples write theirs. */
export function namedFailure(judgement: Judgement, problem: Problem): string {
  const cases = judgement.cases.map((result) => ({
    ...result,
    input: result.isTest ? result.input : withParameterNames(result.input, problem),
  }));
  return failureMessage({ ...judgement, cases });
}

/** What the model is told of a failure outside evaluations: the failure, and then what to do about it. */
export function repairMessage(
  judgement: Judgement,
  problem: Problem,
  { canRun = false, isChange = false } = {},
): string {
  const failures = judgement.cases.filter(({ verdict }) => isFailure(verdict));
  const isError = judgement.verdict !== 'wrong-answer' || failures.some(({ isTest }) => isTest);
  const objections = renderPrompt('objections', {
    isInferred: failures.some(({ sentence, doubt }) => sentence && doubt),
    isDoubted: failures.some(({ doubt }) => doubt),
    mayBeEnvironment: isError && isPlain(problem) && !failures.some(({ origin }) => origin === 'reference'),
  });
  return renderPrompt(isChange ? 'change-repair' : 'repair', {
    failure: namedFailure(judgement, problem),
    canRun,
    objections,
  });
}

/** Why a helper program was refused. Vetting that tried no case has only its reason to give. */
export function refusalOf(judgement: Judgement): string {
  const isVetting = judgement.verdict === 'wrong-answer' && judgement.cases.length === 0;
  return isVetting && judgement.reason ? judgement.reason : failureMessage(judgement);
}

/** Writes an input that has one argument a line as `nums = [1,2], k = 3`. */
export function withParameterNames(input: string, problem: Problem): string {
  const names = parameterNames(problem);
  const values = input.trim().split('\n');
  const isBare = values.length === names.length && values.every((value) => !/^\s*\w+\s*[=(]/.test(value));
  return isBare ? values.map((value, at) => `${names[at]} = ${value}`).join(', ') : input;
}

export function parameterNames({ signature, examples }: Problem): string[] {
  if (signature) return signature.shape === 'function' ? signature.params.map(({ name }) => name) : [];
  try {
    return readArguments(examples[0]?.input ?? '').flatMap(({ name }) => name ?? []);
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}

/** The paper's follow-up for a model with an interpreter: a wrong answer lists every case to check. */
export function interpreterFollowUp(judgement: Judgement, cases: Case[]): string {
  const failure = failureMessage(judgement);
  if (judgement.verdict !== 'wrong-answer' || cases.length === 0) return failure;
  return renderPrompt('failed-examples', { examples: describeExamples(cases), failure });
}

/** What the model's code tool answers: every case, passed or not. */
export function interpreterReport(judgement: Judgement): string {
  // With nothing run, the reason is about this machine, and the model must not try to mend it.
  if (judgement.verdict === 'unchecked' && judgement.cases.length === 0) {
    return judgement.checks.length > 0
      ? 'The code compiles. No input could be run.'
      : 'The interpreter is not available. That is no fault of the code; give your answer without it.';
  }
  const ranWithoutFault = judgement.verdict === 'unchecked';
  if (!ranWithoutFault) return describeRun(judgement, judgement.cases);
  return [
    'No case failed.',
    ...judgement.cases.map((result) => describeCase({ ...result, reason: undefined })),
  ].join('\n\n');
}

function describeRun({ verdict, reason }: Judgement, cases: CaseResult[]): string {
  const toldByCase = cases.some((result) => result.reason === reason);
  const error = reason && !toldByCase ? [shortened(reason, 2 * promptedCharacters)] : [];
  return [verdictNames[verdict], ...error, ...cases.map(describeCase)].join('\n\n');
}

function describeCase(result: CaseResult): string {
  const { origin, sentence, reason, verdict } = result;
  const { given, expected, actual } = resultFields(
    result,
    origin === 'reference' ? 'A reference solution gives' : 'Expected',
  );
  const { Printed, ...outputs } = actual;
  return labelled({
    ...given,
    ...outputs,
    ...expected,
    'That was read from': sentence,
    Printed,
    Error: isFailure(verdict) ? reason : undefined,
  }).join('\n');
}
