import { messageOf, UserError } from '../errors';
import type { Input, RunResult } from '../execution/run-result';
import { isFailure } from '../execution/verdict';
import { calledPart } from '../problem/as-written';
import type { Comparison } from '../problem/comparison';
import type { Case } from '../problem/problem';
import { formatRaised, readRaised } from '../problem/raised';
import type { Signature } from '../problem/signature';
import { shortened } from '../wording';
import { formatOutput, readExpected, readInput } from './cases';
import type { Claim, Ruling } from './checker';
import { outputsMatch, type MatchOptions } from './compare';
import { askingAbout, type Doubt } from './doubts';
import { verdictOf, type CaseResult, type Judgement } from './judgement';
import { printedAnswerOf, printedMatches } from './printed-answers';
import { errorMatches } from './raised-errors';

export interface Grader {
  signature: Signature;
  comparison: MatchOptions;
  /** The id of the solution's language. */
  language: string;
  /** Whether a function that returns nothing is judged by what it prints. */
  isPrinting: boolean;
  run(inputs: Input[]): Promise<RunResult[]>;
  /** Present for a plain task, whose examples are the user's own and may be at fault. */
  doubt?(
    example: Case,
    result: CaseResult,
    matchesUnder: (comparison: Comparison) => boolean,
  ): Doubt | undefined;
  /** Present when the comparison has a checker. */
  consult?(claims: Claim[]): Promise<Ruling[]>;
}

const keptOutputCharacters = 1_000_000;

/** Runs the cases that can be read, and compares what comes out. */
export async function grade(cases: Case[], grader: Grader): Promise<CaseResult[]> {
  const results = cases.map(({ input, expected, origin, sentence }): CaseResult => ({
    input,
    ...(expected !== undefined && { expected }),
    ...(origin && { origin }),
    ...(sentence && { sentence }),
    verdict: 'unchecked',
  }));
  const runnable = results.flatMap((result, at) => {
    try {
      return [{ result, example: cases[at] ?? result, input: readInput(grader.signature, result.input) }];
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      result.reason = messageOf(error);
      return [];
    }
  });

  const outcomes = await grader.run(runnable.map(({ input }) => input));
  const disputed = runnable.flatMap(({ result, example, input }, index) => {
    const outcome = outcomes[index];
    const claim = outcome && record(result, input, outcome, grader);
    const matchesUnder = (other: Comparison): boolean => {
      const copy = { ...result };
      if (outcome)
        record(copy, input, outcome, { ...grader, comparison: { ...grader.comparison, ...other } });
      return copy.verdict === 'passed';
    };
    const doubt =
      claim && grader.consult
        ? undefined
        : result.verdict !== 'unchecked' && grader.doubt?.(example, result, matchesUnder);
    if (doubt) Object.assign(result, { doubt: doubt.question }, doubt.isPressing && { verdict: 'unchecked' });
    return claim ? [{ result, claim }] : [];
  });
  if (grader.consult && disputed.length > 0) {
    const rulings = await grader.consult(disputed.map(({ claim }) => claim));
    disputed.forEach(({ result }, index) => applyRuling(result, rulings[index] ?? false));
  }
  return results;
}

export function judgementOf(cases: CaseResult[], compiles: boolean): Judgement {
  const verdict = verdictOf(cases);
  const passed = cases.filter((result) => result.verdict === 'passed');
  const byReference = passed.filter(({ origin }) => origin === 'reference').length;
  const checks: Judgement['checks'] = compiles ? [{ kind: 'compiles' }] : [];
  if (passed.length > byReference) checks.push({ kind: 'examples', count: passed.length - byReference });
  if (byReference > 0) checks.push({ kind: 'reference', count: byReference });
  const reason = cases.find((result) => result.verdict === verdict)?.reason;
  const judgement = {
    verdict,
    checks,
    cases,
    ...(reason && { reason }),
    ...(isFailure(verdict) && diagnosticsIn(reason ?? '')),
  };
  return askingAbout(judgement, () => false);
}

/** The places that an error names: each of a compiler's errors, or the innermost frame of a trace. */
export function diagnosticsIn(text: string): Pick<Judgement, 'diagnostics'> {
  const place = /\bsolution\.\w+:(\d+)(?::(\d+))?(?::\s*(.*))?/i;
  const lines = text.split('\n');
  const errors = lines.filter((line) => /^solution\.\w+:\d+(:\d+)?: (?!note|warning| )/i.test(line));
  const diagnostics = (errors.length > 0 ? errors : lines.filter((line) => place.test(line)).slice(0, 1)).map(
    (found) => {
      const [, line, column, message] = place.exec(found) ?? [];
      return {
        line: Number(line),
        ...(column && { column: Number(column) }),
        message: (errors.length > 0 ? message : lines[0]) ?? '',
      };
    },
  );
  return diagnostics.length > 0 ? { diagnostics } : {};
}

/** Fills in a case's result. An output that differs comes back as a claim for the checker. */
function record(
  result: CaseResult,
  input: Input,
  outcome: RunResult,
  { signature, comparison, language, isPrinting }: Grader,
): Claim | undefined {
  const { printed, timeMs, memoryKb } = outcome;
  Object.assign(result, printed && { printed }, timeMs !== undefined && { timeMs }, memoryKb && { memoryKb });
  const conclude = (verdict: CaseResult['verdict'], reason?: string): undefined => {
    Object.assign(result, { verdict }, reason && { reason });
  };
  const wanted = signature.shape === 'stdin' ? undefined : readRaised(result.expected ?? '');
  if (!outcome.ok) {
    if (!wanted || !outcome.raised) return conclude(outcome.verdict, outcome.reason);
    result.output = formatRaised(outcome.raised);
    if (errorMatches(outcome.raised, wanted, language)) return conclude('passed');
    return conclude('wrong-answer', outcome.reason);
  }

  const { output, type } = outcome;
  const printedAnswer = isPrinting
    ? printedAnswerOf(outcome, calledPart(signature, result.input))
    : undefined;
  result.output = printedAnswer ?? shortened(formatOutput(signature, output), keptOutputCharacters);
  if (result.expected === undefined) return conclude('unchecked', 'The case has no expected output.');
  if (wanted) return conclude('wrong-answer', 'The call should have raised an error, but it returned.');
  if (printedAnswer !== undefined)
    return conclude(printedMatches(printedAnswer, result.expected, comparison) ? 'passed' : 'wrong-answer');
  const given =
    typeof output === 'string' && (type?.kind ?? 'unknown') === 'unknown'
      ? ({ kind: 'string' } as const)
      : type;
  const expected = readExpected(calledPart(signature, result.input), result.expected, given);
  const types = type && { output: type, expected: { kind: 'unknown' } as const };
  const accepted = expected ? [expected.value, ...(expected.alternatives ?? [])] : [];
  if (accepted.some((value) => outputsMatch(output, value, { ...comparison, types })))
    return conclude('passed');
  if (expected?.isDoubtful && signature.shape === 'sql')
    return conclude(
      'unchecked',
      'The expected table has parts left out or wrapped, so Assay cannot compare with it.',
    );
  if (!expected || expected.isDoubtful)
    return conclude('unchecked', 'The expected output is not a value that Assay can read.');

  if (comparison.mode !== 'several-answers') conclude('wrong-answer');
  else conclude('unchecked', 'The output differs, but several answers are valid and there is no checker.');
  return { input, output, expected: expected.value };
}

function applyRuling(result: CaseResult, ruling: Ruling): void {
  delete result.reason;
  if (ruling === true) result.verdict = 'passed';
  else if (ruling === false)
    Object.assign(result, { verdict: 'wrong-answer', reason: 'The checker rejects the output.' });
  else Object.assign(result, { verdict: 'unchecked', reason: `The checker failed. ${ruling.failure}` });
}
