import type { Input } from '../../execution/run-result';
import { isFailure } from '../../execution/verdict';
import { formatInput, formatOutput } from '../../judge/cases';
import { fewInputs, verdictNames } from '../../judge/evidence';
import { diagnosticsIn } from '../../judge/grading';
import { notRun, type Judgement } from '../../judge/judgement';
import type { Signature } from '../../problem/signature';
import { counted, shortened } from '../../wording';
import { describeCoverage, isThin, type Coverage } from '../coverage';
import { caseOf, isLarge, type RunPair } from '../engine';
import type { StressResult } from './policy';

/** `origin` says what the input is, for one that is too large to read. */
export function counterexampleReport(found: RunPair<Input>, signature: Signature, origin: string): Judgement {
  const { printed } = found.actual;
  const result = caseOf(found, 'wrong-answer', formatInput(found.input), ({ output }) =>
    formatOutput(signature, output),
  );
  const isLong = isLarge(found.input) || result.verdict === 'time-limit';
  const reason = isLong
    ? `On ${origin}:\n${result.reason ?? "The answer differs from the reference's."}`
    : result.reason;
  return {
    verdict: result.verdict,
    checks: [],
    // A large input is worth its room only with the two answers.
    cases: isLarge(found.input) && !found.actual.ok ? [] : [{ ...result, ...(printed && { printed }) }],
    ...(reason && { reason, ...diagnosticsIn(reason) }),
  };
}

/** A failure that did not come again in new processes. It stands if the reference is known not to be what varies. */
export function unrepeatedReport(failure: Judgement, referenceRepeats: boolean): Judgement {
  if (!referenceRepeats)
    return unsettled(
      failure,
      'It failed on this input once, but not again, so one of the two programs keeps state between calls, or is random.',
    );
  const cause =
    'The code does not give this answer every time. It may keep state between calls, read memory that is not its own, or be random.';
  return { ...failure, reason: [failure.reason, cause].filter(Boolean).join('\n') };
}

/** A failure on an input that may be invalid is no verdict. */
export function doubted(failure: Judgement, doubts: string[]): Judgement {
  if (doubts.length === 0 || !isFailure(failure.verdict)) return failure;
  return unsettled(
    failure,
    `${verdictNames[failure.verdict]} on an input that may not be valid. ${describeDoubts(doubts)}`,
  );
}

/** What a search without a counterexample shows. `more` inputs were compared beside it. */
export function searchReport(
  results: StressResult[],
  doubts: string[],
  { more = 0, isComplete = false },
): Judgement {
  const count = (cause: StressResult['cause']): number => results.filter((it) => it.cause === cause).length;
  const [agreed, survived, undecided] = [
    count(undefined) + more,
    count('no-reference'),
    count('several-answers'),
  ];
  const isFew = agreed < fewInputs && !(isComplete && count(undefined) === results.length);
  const checks: Judgement['checks'] =
    agreed > 0 ? [{ kind: 'reference', count: agreed, ...(isFew && { isThin: true }) }] : [];
  const notes = [
    ...(doubts.length > 0 ? [describeDoubts(doubts)] : []),
    ...(isFew && agreed > 0 && undecided === 0
      ? [describeThinness(count('too-hard'), count('invalid'))]
      : []),
  ];
  if (agreed > 0 && undecided === 0) return { verdict: 'passed', checks, cases: [], notes };
  let reason = 'Assay found no valid input that the reference can answer.';
  if (survived > 0)
    reason = `It ran on ${counted(survived, 'input')} without a crash, but no reference checked its answers.`;
  if (undecided > 0)
    reason = `It differs from the reference on ${counted(undecided, 'input')}, but several answers are valid.`;
  return { ...notRun(reason), checks, notes };
}

/** A crash on an input that the task may not be about. */
export function uncoveredReport({ verdict, cases: [found], reason = '' }: Judgement): Judgement {
  const input = found ? ` on ${shortened(found.input.replaceAll('\n', ', '), 200)}` : '';
  return notRun(
    `${verdictNames[verdict]}${input}, but nothing says that the task covers that input.\n${shortened(reason, 500)}`.trim(),
  );
}

/** Agreement says little of code that did not run. That is no pass, and holds back one on the examples too. */
export function withCoverage(agreement: Judgement, coverage: Coverage | undefined): Judgement {
  if (!coverage) return agreement;
  const noted = {
    ...agreement,
    notes: [describeCoverage(coverage, "the code's"), ...(agreement.notes ?? [])],
  };
  return isThin(coverage) ? asThin(noted, 'Too much of the code did not run.') : noted;
}

export function asThin(agreement: Judgement, reason: string): Judgement {
  const checks = agreement.checks.map((it) => (it.kind === 'reference' ? { ...it, isThin: true } : it));
  return { ...agreement, verdict: 'unchecked', reason, isUnsettled: true, checks };
}

export function unfitReferenceReport({ verdict, reason, cases }: Judgement): Judgement {
  const input = cases.find((result) => isFailure(result.verdict))?.input;
  const cause = [verdictNames[verdict], input && `on ${shortened(input, 200)}`].filter(Boolean).join(' ');
  return notRun(
    `The reference cannot be used, since it does not pass the examples: ${cause}.\n${reason ?? ''}`.trim(),
  );
}

function unsettled({ cases, reason: detail }: Judgement, reason: string): Judgement {
  const input = cases[0] && `The input: ${shortened(cases[0].input.replaceAll('\n', ', '), 200)}`;
  return {
    ...notRun(`${reason}\n${input ?? detail}`),
    isUnsettled: true,
    cases: cases.map((result) => ({ ...result, verdict: 'unchecked' })),
  };
}

function describeThinness(tooHard: number, invalid: number): string {
  if (tooHard + invalid === 0)
    return 'The two programs are slow, so there was no time to compare more inputs.';
  return `Few inputs could be compared: the reference was too slow on ${tooHard}, and refused ${invalid}.`;
}

function describeDoubts(doubts: string[]): string {
  return `Assay could not read these constraints, so generated inputs may break them: ${doubts.map((text) => `“${shortened(text, 200)}”`).join('; ')}.`;
}
