import { UserError } from '../errors';
import type { Input, RunResult, Staging } from '../execution/run-result';
import { isFailure, isLimit } from '../execution/verdict';
import { calledPart } from '../problem/as-written';
import type { Comparison } from '../problem/comparison';
import { caseIn, isStaged, type Case } from '../problem/problem';
import { formatRaised, readRaised } from '../problem/raised';
import type { Signature } from '../problem/signature';
import { tryParseValue, type Value } from '../problem/values';
import { shortened } from '../wording';
import { formatOutput, readExpected, readInput } from './cases';
import type { Claim, CheckerAnswer } from './checker';
import { outputsMatch, type MatchOptions } from './compare';
import { askingAbout, type Doubt } from './doubts';
import { verdictOf, type CaseResult, type Judgement } from './judgement';
import { printedAnswerOf, printedMatches } from './printed-answers';
import { errorMatches } from './raised-errors';
import {
  asAnswer,
  faultOfFiles,
  scriptInputOf,
  otherScriptInputOf,
  recordFiles,
  type ScriptInput,
} from './scripts';

export interface Grader {
  signature: Signature;
  comparison: MatchOptions;
  /** The id of the solution's language. */
  language: string;
  /** Whether a function that returns nothing is judged by what it prints. */
  isPrinting: boolean;
  run(inputs: Input[], staging?: Staging): Promise<RunResult[]>;
  /** Present for a plain task. It may name the file that a script is to read. */
  task?: string;
  /** Present for a plain task, whose examples are the user's own and may be at fault. */
  doubt?(
    example: Case,
    result: CaseResult,
    matchesUnder: (comparison: Comparison) => boolean,
  ): Doubt | undefined;
  /** Present when the comparison has a checker. */
  consult?(claims: Claim[]): Promise<CheckerAnswer[]>;
}

const keptOutputCharacters = 1_000_000;
/** The harnesses take a deeper result for one that contains itself. */
const mostDepth = 200;

/** A case that has been run, with a way to grade the same outcome by another comparison. */
interface Graded {
  result: CaseResult;
  claim?: Claim;
  /** Whether a whole program chose to end with a status. */
  hasRefused?: boolean;
  passesUnder?: (comparison: Comparison) => boolean;
}

/** Runs the cases that can be read, and compares what comes out. */
export async function grade(cases: Case[], grader: Grader): Promise<CaseResult[]> {
  const isScript = grader.signature.shape === 'stdin' && (grader.task !== undefined || cases.some(isStaged));
  const graded = await (isScript ? gradeScript : gradeTogether)(cases, grader);
  for (const [at, { result, claim, passesUnder }] of graded.entries()) {
    if (!passesUnder || result.verdict === 'unchecked' || (claim && grader.consult)) continue;
    const doubt = grader.doubt?.(cases[at] ?? result, result, passesUnder);
    if (doubt) Object.assign(result, { doubt: doubt.question }, doubt.isPressing && { verdict: 'unchecked' });
  }
  const disputed = graded.flatMap(({ result, claim }) => (claim ? { result, claim } : []));
  if (grader.consult && disputed.length > 0) {
    const rulings = await grader.consult(disputed.map(({ claim }) => claim));
    disputed.forEach(({ result }, index) => applyRuling(result, rulings[index] ?? false));
  }
  return graded.map(({ result }) => result);
}

async function gradeTogether(cases: Case[], grader: Grader): Promise<Graded[]> {
  const inputs = cases.map(({ input }) => {
    try {
      return readInput(grader.signature, input);
    } catch (error) {
      if (error instanceof UserError) return error;
      throw error;
    }
  });
  const outcomes = await grader.run(inputs.filter((it): it is Input => !(it instanceof UserError)));
  return cases.map((example, at) => {
    const input = inputs[at] ?? '';
    if (input instanceof UserError) return unrun(example, input.message);
    const outcome = outcomes.shift();
    return outcome ? gradedBy(example, input, outcome, grader) : unrun(example, 'The case was not run.');
  });
}

/** Each case has a folder and arguments of its own, and may have to be handed over in a second way. */
async function gradeScript(cases: Case[], grader: Grader): Promise<Graded[]> {
  async function attempt(example: Case, { stdin, staging }: ScriptInput): Promise<Graded> {
    const [outcome] = await grader.run([stdin], staging);
    return outcome
      ? gradedBy(example, stdin, asAnswer(outcome, example, grader.comparison), grader)
      : unrun(example, 'The case was not run.');
  }
  async function gradeOne(example: Case): Promise<Graded> {
    const first = await attempt(
      example,
      scriptInputOf(example, readInput(grader.signature, example.input) as string),
    );
    const { verdict } = first.result;
    const scriptInput =
      isFailure(verdict) && !isLimit(verdict) && otherScriptInputOf(example, first.result, grader.task ?? '');
    const second = scriptInput && (await attempt(example, scriptInput));
    const getsFurther =
      second &&
      (second.result.verdict === 'passed' ||
        (first.result.output === undefined && second.result.output !== undefined));
    if (getsFurther || (second && first.hasRefused && !second.hasRefused)) return second;
    // A sample from the task's words says nothing of the options that a script may insist on.
    const mayLackOptions = isFailure(verdict) && first.hasRefused && example.sentence && !example.args;
    return mayLackOptions
      ? unrun(
          example,
          `The script refused the task's sample, which gives no arguments.\n${first.result.reason}`,
        )
      : first;
  }
  const graded: Graded[] = [];
  for (const example of cases) {
    const hasRunAway = graded.some(({ result }) => isLimit(result.verdict));
    const fault = hasRunAway
      ? 'This case was not run, because an earlier case went over a limit.'
      : faultOfFiles(example);
    graded.push(fault ? unrun(example, fault) : await gradeOne(example));
  }
  return graded;
}

function gradedBy(example: Case, input: Input, outcome: RunResult, grader: Grader): Graded {
  const under = (comparison: MatchOptions): Graded => {
    const result: CaseResult = { ...caseIn(example), verdict: 'unchecked' };
    const claim = record(result, input, outcome, { ...grader, comparison });
    recordFiles(result, outcome, comparison);
    return { result, claim: result.expectedFiles ? undefined : claim };
  };
  return {
    ...under(grader.comparison),
    hasRefused: !outcome.ok && outcome.exit !== undefined,
    passesUnder: (other) => under({ ...grader.comparison, ...other }).result.verdict === 'passed',
  };
}

function unrun(example: Case, reason: string): Graded {
  return { result: { ...caseIn(example), verdict: 'unchecked', reason } };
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
  { signature, comparison, language, isPrinting, task }: Grader,
): Claim | undefined {
  const { printed, timeMs, memoryKb } = outcome;
  Object.assign(result, printed && { printed }, timeMs !== undefined && { timeMs }, memoryKb && { memoryKb });
  const conclude = (verdict: CaseResult['verdict'], reason?: string): undefined => {
    Object.assign(result, { verdict }, reason && { reason });
  };
  const isWhole = signature.shape === 'stdin';
  const wanted = isWhole && task === undefined ? undefined : readRaised(result.expected ?? '');
  if (!outcome.ok) {
    // A script has one way to fail, whether it ends with a status or with an exception.
    if (wanted && isWhole && outcome.verdict === 'runtime-error') {
      Object.assign(result, { output: 'raises', printed: outcome.reason });
      return conclude('passed');
    }
    if (!isWhole && outcome.verdict === 'runtime-error' && isTooDeep(tryParseValue(result.expected ?? '')))
      return conclude('unchecked', `Assay cannot read a result that is nested more than ${mostDepth} deep.`);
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
  if (wanted)
    return conclude(
      'wrong-answer',
      isWhole
        ? 'The script should have ended with an error.'
        : 'The call should have raised an error, but it returned.',
    );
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
  if (outcome.caveat) return conclude('unchecked', `The output differs, but may be right. ${outcome.caveat}`);

  if (comparison.mode !== 'several-answers') conclude('wrong-answer');
  else conclude('unchecked', 'The output differs, but several answers are valid and there is no checker.');
  return { input, output, expected: expected.value };
}

function isTooDeep(value: Value | undefined, depth = 0): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth >= mostDepth || Object.values(value).some((part) => isTooDeep(part, depth + 1));
}

function applyRuling(result: CaseResult, ruling: CheckerAnswer): void {
  delete result.reason;
  if (ruling === true) result.verdict = 'passed';
  else if (ruling === false)
    Object.assign(result, { verdict: 'wrong-answer', reason: 'The checker rejects the output.' });
  else Object.assign(result, { verdict: 'unchecked', reason: `The checker failed. ${ruling.failure}` });
}
