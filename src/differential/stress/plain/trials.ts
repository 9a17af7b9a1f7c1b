import { isFailure, isLimit } from '../../../execution/verdict';
import { shorter } from '../../../inputs/generation/edits';
import type { CaseResult } from '../../../judge/judgement';
import { calleeOf, readArguments } from '../../../problem/arguments';
import { callsOfCase, caseOfCalls } from '../../../problem/calls';
import type { Case } from '../../../problem/problem';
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
  if (again?.case.expected !== trial.case.expected) return 'reference-varies';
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

async function trialOf(sides: Sides, example: Case): Promise<Trial | undefined> {
  return (await trialsOf(sides, [example], await sides.reference.outcomesOf([example])))[0];
}

async function trialsOf(
  { solution, isTrusted }: Sides,
  cases: Case[],
  outcomes: CaseResult[],
): Promise<Trial[]> {
  const { task } = solution.problem;
  const trials = cases.map((given, at): Trial => {
    const outcome = outcomes[at] ?? { input: given.input, verdict: 'unchecked' };
    const raised = outcome.verdict === 'passed' ? readRaised(outcome.output ?? '') : undefined;
    // The kind of an error counts only where the task names it, and its words never do.
    const error = raised && (raised.type && task.includes(raised.type) ? `raises ${raised.type}` : 'raises');
    const isOutside = raised && (isTrusted || raised.type === refusal);
    const status = isOutside ? 'outside' : outcome.output === undefined ? 'skipped' : 'agreed';
    return {
      case: { ...given, expected: error ?? outcome.output?.replace(residue, '0'), origin: 'reference' },
      shown: outcome.output,
      result: outcome,
      status,
    };
  });
  const compared = trials.filter(({ status }) => status === 'agreed');
  const results = await solution.grade(compared.map((it) => it.case));
  for (const [at, trial] of compared.entries()) {
    trial.result = results[at] ?? trial.result;
    const { verdict } = trial.result;
    trial.status = verdict === 'passed' ? 'agreed' : isFailure(verdict) ? 'differs' : 'skipped';
  }
  const crashed = compared.filter(({ result }) => result.verdict === 'runtime-error');
  const errors = await solution.outcomesOf(crashed.map((it) => it.case));
  for (const [at, { result }] of crashed.entries()) result.output = errors[at]?.output;
  return trials;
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
