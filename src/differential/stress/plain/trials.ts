import { isFailure, isLimit } from '../../../execution/verdict';
import { shorter } from '../../../inputs/generation/edits';
import type { CaseResult } from '../../../judge/judgement';
import { calleeOf, readArguments } from '../../../problem/arguments';
import { callsOfCase, caseOfCalls } from '../../../problem/calls';
import { fileFields, joinFields } from '../../../problem/case-fields';
import { inputOf, type Case } from '../../../problem/problem';
import { readRaised } from '../../../problem/raised';
import { formatValue } from '../../../problem/values';
import { timeBudget } from '../../engine';
import type { Side } from './side';

/** Both programs on one case. */
export interface Trial {
  /** Its `expected` is what the reference gives. */
  case: Case;
  /** The same, with the whole of an error. */
  shown?: string;
  /** The solution's. Its `output` tells of an error too. */
  result: CaseResult;
  /** `outside` is for an input that the reference takes to be no part of the task. */
  status: 'agreed' | 'differs' | 'outside' | 'skipped';
}

export interface Sides {
  solution: Side;
  reference: Side;
  /** The user's own reference refuses an input by any error, and its word is final. */
  isTrusted: boolean;
}

/** The error by which a model's reference says that an input is outside the task. */
export const refusal = 'NotImplementedError';
const batch = 10;
const shrinking = { ms: 1500, tries: 200 };
/** What is left of a sum that should be zero. */
const residue = /-?\d(?:\.\d+)?e-(?:1[3-9]|[2-9]\d)\b/g;

/** Compares the two on as many of the cases as there is time for. */
export async function runTrials(sides: Sides, cases: Case[], budgetMs = 3000): Promise<Trial[]> {
  const isSpent = timeBudget(budgetMs);
  const trials: Trial[] = [];
  const chunk = (at: number): Case[] => cases.slice(at, at + batch);
  let outcomes = await sides.reference.outcomesOf(chunk(0));
  for (let at = 0; at < cases.length && !isSpent(at); at += batch) {
    const [tried, next] = await Promise.all([
      trialsOf(sides, chunk(at), outcomes),
      sides.reference.outcomesOf(chunk(at + batch)),
    ]);
    trials.push(...tried);
    outcomes = next;
    if (tried.some(({ status, result }) => status === 'differs' && isLimit(result.verdict))) break;
  }
  return trials;
}

/** Tries a difference again in new processes, where nothing is left over from other inputs. */
export async function retried(
  sides: Sides,
  trial: Trial,
): Promise<'repeats' | 'solution-varies' | 'reference-varies'> {
  if (isLimit(trial.result.verdict)) return 'repeats';
  await Promise.all([sides.solution.restart(), sides.reference.restart()]);
  const again = await trialOf(sides, trial.case);
  if (again?.shown !== trial.shown) return 'reference-varies';
  return again?.status === 'differs' ? 'repeats' : 'solution-varies';
}

/** The difference with as many calls and items left out as can be, while it stays of the kind that `isAlike` tells. */
export async function shrunk(
  sides: Sides,
  trial: Trial,
  isAlike: (trial: Trial) => Promise<boolean>,
): Promise<Trial> {
  const isSpent = timeBudget(shrinking.ms);
  const formOf = ({ case: { expected = '' }, result }: Trial): string =>
    `${result.verdict} ${Boolean(readRaised(expected))}`;
  let [best, tries] = [trial, 0];
  for (let previous; best !== previous && !isLimit(trial.result.verdict);) {
    previous = best;
    for (const input of shorterInputs(best.case.input, sides.solution)) {
      if (++tries > shrinking.tries || isSpent(tries)) return best;
      const next = await trialOf(sides, { input });
      if (next?.status !== 'differs' || formOf(next) !== formOf(trial) || !(await isAlike(next))) continue;
      best = next;
      break;
    }
  }
  return best;
}

export async function trialOf(sides: Sides, example: Case): Promise<Trial | undefined> {
  return (await trialsOf(sides, [example], await sides.reference.outcomesOf([example])))[0];
}

/** Holds the solution to what an earlier reference gave. Nothing where it gives that too. */
export async function differenceFrom(solution: Side, example: Case): Promise<Trial | undefined> {
  const trial: Trial = { case: example, result: { ...example, verdict: 'unchecked' }, status: 'agreed' };
  await settle(solution, [trial]);
  return trial.status === 'differs' ? trial : undefined;
}

async function trialsOf(
  { solution, isTrusted }: Sides,
  cases: Case[],
  outcomes: CaseResult[],
): Promise<Trial[]> {
  const { task } = solution.problem;
  const trials = cases.map((given, at) =>
    trialFor(given, outcomes[at] ?? { ...given, verdict: 'unchecked' }, task, isTrusted),
  );
  await settle(
    solution,
    trials.filter(({ status }) => status === 'agreed'),
  );
  return trials;
}

/** Runs the solution on trials that have an expected outcome. */
async function settle(solution: Side, trials: Trial[]): Promise<void> {
  const results = await solution.grade(trials.map((it) => it.case));
  for (const [at, trial] of trials.entries()) {
    trial.result = results[at] ?? trial.result;
    holdToOtherFiles(trial);
    const { verdict } = trial.result;
    trial.status = verdict === 'passed' ? 'agreed' : isFailure(verdict) ? 'differs' : 'skipped';
  }
  const crashed = trials.filter(({ result }) => result.verdict === 'runtime-error');
  const errors = await solution.outcomesOf(crashed.map((it) => it.case));
  for (const [at, { result }] of crashed.entries()) result.output = errors[at]?.output;
}

/** A trial as far as the reference takes it. One that is to be compared counts as agreed until it has been. */
function trialFor(given: Case, outcome: CaseResult, task: string, isTrusted: boolean): Trial {
  const { output, outputFiles, printed = '' } = outcome;
  const raised = outcome.verdict === 'passed' ? readRaised(output ?? '') : undefined;
  // The kind of an error counts only where the task names it, and its words never do.
  const error = raised && (raised.type && task.includes(raised.type) ? `raises ${raised.type}` : 'raises');
  // A script that is to write files may also say that it has.
  const expected = error ?? (outputFiles && !output ? undefined : output?.replace(residue, '0'));
  const isOutside = raised && (isTrusted || raised.type === refusal || printed.includes(refusal));
  return {
    case: {
      ...inputOf(given),
      expected,
      ...(outputFiles && { expectedFiles: outputFiles }),
      origin: 'reference',
    },
    shown: describeOutcome(outcome),
    result: outcome,
    status: isOutside ? 'outside' : output === undefined ? 'skipped' : 'agreed',
  };
}

/** A file that the reference leaves as it is, or does not make, is as much a part of its answer as one that it writes. */
function holdToOtherFiles(trial: Trial): void {
  const { files = {}, expectedFiles = {} } = trial.case;
  const others = Object.keys(trial.result.outputFiles ?? {}).filter((name) => !(name in expectedFiles));
  if (others.length === 0) return;
  trial.case.expectedFiles = {
    ...expectedFiles,
    ...Object.fromEntries(others.map((name) => [name, files[name] ?? null])),
  };
  Object.assign(trial.result, { expectedFiles: trial.case.expectedFiles, verdict: 'wrong-answer' });
}

/** Nothing where the program crashed or did not end. */
export function describeOutcome({ output, outputFiles }: CaseResult): string | undefined {
  return output === undefined
    ? undefined
    : joinFields(
        {
          Output: outputFiles && !output ? undefined : output,
          ...fileFields(outputFiles, (name) => `In ${name}`),
        },
        'Output',
      );
}

/** Leaving things out is all that can be done without knowing what makes an input valid. */
function* shorterInputs(input: string, { signature }: Side): Generator<string> {
  // Other notations, such as a date's, would be lost in writing the input anew.
  const isJson = !/[({]/.test(
    input.replace(/"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/g, '""').replace(/^[^(\n]*\(|\{\s*""\s*:/g, ''),
  );
  if (!isJson || signature.shape === 'stdin') return;
  const [made, ...calls] = (signature.shape === 'class' && callsOfCase(input)) || [];
  if (made) {
    for (const kept of shorter(calls)) if (kept.length > 0) yield caseOfCalls([made, ...kept]);
    return;
  }
  const args = readArguments(input);
  for (const [at, { value }] of args.entries())
    for (const kept of Array.isArray(value) ? shorter(value) : []) {
      const written = args.map(
        (it, other) => `${it.name ? `${it.name}=` : ''}${formatValue(other === at ? kept : it.value)}`,
      );
      if (kept.length > 0) yield `${calleeOf(input)}(${written.join(', ')})`;
    }
}
